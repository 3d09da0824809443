"""The command that needs the simulation extra, which is imported only when it runs."""

import sys
from argparse import Namespace

from .options import Commands, add_command, add_rules, rules_of


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "simulate", simulate, "play many rounds of basic strategy")
    add_rules(parser)
    parser.add_argument("--rounds", default="1e7", help="how many (default: 1e7)")
    parser.add_argument("--seed", help="any text; the same seed gives the same report")
    parser.add_argument("--workers", help="how many threads (default: one for each core)")


def simulate(options: Namespace) -> None:
    from blackjack_rules import simulation

    rules = rules_of(options)
    report = simulation.simulate(
        rules,
        rounds=options.rounds,
        seed=options.seed,
        workers=options.workers,
        progress=sys.stderr.isatty(),
    )
    print(f"{rules.name}, basic strategy, flat bets", report, sep="\n")

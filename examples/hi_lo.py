"""Count cards with Hi-Lo, spread the bet, and measure the edge.

python examples/hi_lo.py --rounds 1e6
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal

import blackjack_rules as bj
from blackjack_rules.simulation import simulate

UNITS = [1, 1, 4, 8, 12]
"""The bet in table minimums at a true count of 0 or less, 1, 2, 3, and 4 or more."""


def true_count(table: bj.View) -> float:
    """Low cards seen less high cards seen, for each deck left.

    A full shoe has as many of each, so the count can be read from what is unseen.
    """
    unseen = table.unseen
    high = sum(unseen[bj.Rank(rank)] for rank in ("10", "J", "Q", "K", "A"))
    low = sum(unseen[bj.Rank(rank)] for rank in ("2", "3", "4", "5", "6"))
    return (high - low) * 52 / sum(unseen.values())


def bet(table: bj.View) -> Decimal:
    rules = table.rules
    wanted = rules.min_bet * UNITS[min(max(int(true_count(table)), 0), len(UNITS) - 1)]
    return min(wanted, rules.max_bet or wanted)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure a Hi-Lo counter's edge.")
    parser.add_argument("--rules", default="vegas_strip", help="a preset or a rules file")
    parser.add_argument("--rounds", type=float, default=1e6)
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    try:
        rules = bj.load_rules(options.rules)
        # A bet function runs in Python, so processes are the way to use every core.
        with ProcessPoolExecutor() as pool:
            report = simulate(
                rules,
                rounds=options.rounds,
                bet=bet,
                seed=options.seed,
                executor=pool,
                progress=True,
            )
    except bj.BlackjackError as error:
        parser.error(str(error))
    print(report)


if __name__ == "__main__":
    main()

"""What the commands share."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from typing import TypeAlias

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"

RULES_HELP = "a preset's name, or a TOML or JSON file"


def add_command(
    commands: Commands, name: str, run: Callable[[Namespace], int | None], summary: str
) -> ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
    parser.set_defaults(run=run)
    return parser


def add_rules(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", default="classic", help=f"{RULES_HELP} (default: classic)")

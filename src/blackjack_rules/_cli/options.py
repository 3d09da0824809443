"""What the commands share."""

import sys
from argparse import ArgumentParser, Namespace, _ActionsContainer, _SubParsersAction
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

import blackjack_rules as bj

from .._text.messages import one_line

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"

RULES_HELP = "a preset's name, shorthand such as '6D H17', or a TOML or JSON file"


def add_command(
    commands: Commands, name: str, run: Callable[[Namespace], int | None], summary: str
) -> ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
    parser.set_defaults(run=run)
    return parser


def add_rules(parser: ArgumentParser) -> None:
    """One table, given by a flag or as the last argument."""
    table = parser.add_mutually_exclusive_group()
    table.add_argument("table", nargs="?", metavar="TABLE", help=f"{RULES_HELP} (default: classic)")
    table.add_argument("--rules", help="the same as TABLE")


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument("--language", default="en", help=f"{', '.join(bj.LANGUAGES)} (default: en)")


def add_output(parser: _ActionsContainer) -> None:
    parser.add_argument("--output", type=Path, metavar="FILE", help="write to this file, as UTF-8")


def rules_of(options: Namespace) -> bj.Rules:
    given = options.table if options.rules is None else options.rules
    return bj.CLASSIC if given is None else bj.load_rules(given)


def print_or_write(page: str, options: Namespace) -> None:
    if options.output is None:
        print(page, end="")
    else:
        with file_errors("write", options.output):
            options.output.write_bytes(page.encode())


@contextmanager
def file_errors(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise bj.InvalidInputError(f"Cannot {verb} {path}: {error.strerror}.") from None


def warn(message: object, *_: object) -> None:
    """One line on the error stream. It can stand in for ``warnings.showwarning``."""
    print(f"blackjack-rules: warning: {one_line(str(message))}", file=sys.stderr)

"""The ``blackjack-rules`` command."""

import io
import os
import sys
import warnings
from argparse import ArgumentParser
from collections.abc import Sequence

import blackjack_rules as bj

from . import advice, pages, play, review, schema, simulate, strategy
from .options import protect_inputs, warn


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command. Bad input or a failure to write exits with 2, and an interrupt with 130."""
    if sys.stdout is None:
        return _fail("Cannot write the output: it is closed.")
    if isinstance(sys.stdout, io.TextIOWrapper):  # Suits and pages are the same when redirected.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _run(arguments)
    except (bj.BlackjackError, ModuleNotFoundError) as error:
        return _fail(error)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python would try again as it exits.
        has_seen_enough = isinstance(error, BrokenPipeError)  # The reader is one such as head.
        return 141 if has_seen_enough else _fail(f"Cannot write the output: {error.strerror}.")
    except KeyboardInterrupt:
        return _fail("interrupted", 130)


def _run(arguments: Sequence[str] | None) -> int:
    try:
        options = _parser().parse_args(arguments)
        protect_inputs(options)
        with warnings.catch_warnings(action="default", category=UserWarning):
            warnings.showwarning = warn  # type: ignore[assignment]
            return int(options.run(options) or 0)
    finally:
        sys.stdout.flush()


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="blackjack-rules", description="Play blackjack, and document and analyse its rules."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {bj.__version__}")
    parser.set_defaults(run=lambda _: parser.print_help())
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (play, review, pages, advice, strategy, simulate, schema):
        module.add_commands(commands)
    return parser


def _fail(cause: object, status: int = 2) -> int:
    print(f"blackjack-rules: {cause}", file=sys.stderr)
    return status

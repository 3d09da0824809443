"""The command that prints a JSON Schema."""

import json
from argparse import Namespace

import blackjack_rules as bj

from .options import Commands, add_command, add_output, check_ending, print_or_write


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "schema", schema, "print the schema of a kind of JSON document")
    parser.add_argument("kind", metavar="KIND", help="view, move, rules, save or round")
    add_output(parser)


def schema(options: Namespace) -> None:
    check_ending(options.output, [".json"])
    print_or_write(json.dumps(bj.json_schema(options.kind), indent=2) + "\n", options)

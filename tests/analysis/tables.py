from pathlib import Path

from blackjack_rules import load_rules


def table_file(name):
    """The rules of one of the examples' tables."""
    return load_rules(Path(__file__).parents[2] / "examples" / "tables" / f"{name}.toml")

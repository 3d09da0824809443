"""Reading a table's list of side bets."""

from .errors import InvalidInputError, brief
from .pay_lines import SideBet, from_table
from .reading import is_none, keyword, letters, read_items, unknown

MAX_SIDE_BETS = 12


def read_side_bets(value: object, field: str) -> tuple[SideBet, ...]:
    if is_none(value):
        return ()
    if isinstance(value, str):
        value = value.split(",", MAX_SIDE_BETS) if value.strip() else []
    items = read_items(value, field, "a list of side bets or their names", MAX_SIDE_BETS)
    side_bets = tuple(map(_side_bet, items))
    names = [keyword(side_bet.name) for side_bet in side_bets]
    for name in names:
        if names.count(name) > 1:
            raise InvalidInputError(f"{field} has {brief(name)} twice.")
    return side_bets


def _side_bet(item: object) -> SideBet:
    if not isinstance(item, str):
        return from_table(SideBet, item, "side bet")
    from .known_side_bets import SIDE_BETS  # Made on first use, which keeps the import quick.

    for name, side_bet in SIDE_BETS.items():
        if letters(name) == letters(item):
            return side_bet
    raise unknown("side bet", item, SIDE_BETS)

"""Cards for a hand that is named as a chart names it: ``hard 16``, ``soft 18`` or ``pair 8``."""

import re
from itertools import combinations_with_replacement

from .._spec.cards import RANKS, Card, Rank, read_cards, read_rank, score
from .._spec.errors import InvalidInputError, brief
from .._spec.game import Deck

_NAME = r"(hard|soft) ?([0-9]{1,2})|pair (?:of )?(six|\w+?)(?:'?s|(?<=x)es)?"


def read_hand(hand: object, deck: Deck, fewest: int, field: str) -> list[Card | Rank]:
    """The cards given or, for a name, typical ones: as few as will do."""
    name = re.fullmatch(_NAME, hand[:100].lower().strip()) if isinstance(hand, str) else None
    if name is None:
        return read_cards(hand, field)
    by_value = {rank.points: rank for rank in reversed(RANKS) if rank not in deck.removed}
    if name[3]:
        rank = read_rank(name[3])
        return [by_value.get(rank.points, rank) if rank in deck.removed else rank] * 2
    wanted = int(name[2]), name[1] == "soft"
    hands = [
        cards if size == 2 else cards[::-1]  # A longer hand takes its highest card last.
        for size in range(fewest, 5)
        for cards in combinations_with_replacement(by_value.values(), size)
        if score(bytes(4 * RANKS.index(rank) for rank in cards)) == wanted
    ]
    if not hands:
        raise InvalidInputError(f"No hand at this table is {brief(hand)}.")
    return [*min(hands, key=_oddness)]


def _oddness(cards: tuple[Rank, ...]) -> tuple[bool, int]:
    """A pair and a blackjack have names of their own, and a typical hand has few aces."""
    values = {rank.points for rank in cards[:2]}
    return values == {1, 10} or (len(cards), len(values)) == (2, 1), cards.count(Rank.ACE)

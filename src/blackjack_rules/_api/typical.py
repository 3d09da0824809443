"""Cards for a hand that is named as a chart names it: ``hard 16``, ``soft 18`` or ``pair 8``."""

import re
from itertools import combinations_with_replacement, product

from .._spec.cards import RANKS, Card, Rank, read_cards, read_rank, score_ranks
from .._spec.errors import InvalidInputError, brief
from .._spec.game import Deck

_NAME = r"(hard|soft) ?([0-9]{1,2})|pair (?:of )?(six|\w+?)(?:'?s|(?<=x)es)?"


def hands_meant(hand: object, deck: Deck, field: str) -> list[list[Card | Rank]]:
    """The cards given or, for a name, each hand of two or three that has it: most typical first."""
    name = re.fullmatch(_NAME, hand[:100].lower().strip()) if isinstance(hand, str) else None
    if name is None:
        return [read_cards(hand, field)]
    ranks = [rank for rank in RANKS if rank not in deck.removed]
    if name[3]:
        wanted = read_rank(name[3])
        alike = [
            rank for rank in (wanted, *ranks) if rank in ranks and rank.points == wanted.points
        ]
        hands: list[tuple[Rank, ...]] = [(rank, rank) for rank in alike]
    else:
        falling = sorted(ranks, key=lambda rank: -rank.points)
        every = [*combinations_with_replacement(falling, 2), *product(ranks, repeat=3)]
        total = int(name[2]), name[1] == "soft"
        hands = [cards for cards in every if score_ranks(cards) == total]
    if not hands:
        raise InvalidInputError(f"No hand at this table is {brief(hand)}.")
    return [[*cards] for cards in sorted(hands, key=_oddness)]


def _oddness(cards: tuple[Rank, ...]) -> tuple[bool, int, int]:
    """A pair and a blackjack have names of their own. A typical hand has few cards and few aces."""
    values = {rank.points for rank in cards[:2]}
    has_a_name = values == {1, 10} or (len(cards), len(values)) == (2, 1)
    return has_a_name, len(cards), cards.count(Rank.ACE)

"""Cards, their text, and how they add up.

Inside the engine a card is a code from 0 to 51, four times its rank's place plus its suit's, and a
run of cards is ``bytes``: immutable, hashable and one byte a card.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from enum import StrEnum
from numbers import Integral
from typing import TypeAlias

from attrs import field, frozen

from .card_spelling import RANK_SPELLINGS, SUIT_SPELLINGS, plain_spelling, spellings
from .errors import InvalidInputError, invalid
from .reading import read_items
from .totals import ACE as ACE
from .totals import TEN as TEN
from .totals import add_value as add_value
from .totals import is_ace_and_ten

MAX_CARDS = 20_000
"""The most cards that one text or collection may name: many times the largest shoe."""


class Rank(StrEnum):
    """One of the thirteen ranks."""

    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"

    @property
    def points(self) -> int:
        """What a card of this rank counts, with an ace as 1."""
        return min(RANKS.index(self) + 1, 10)


class Suit(StrEnum):
    """One of the four suits."""

    SPADES = "s"
    HEARTS = "h"
    DIAMONDS = "d"
    CLUBS = "c"

    @property
    def symbol(self) -> str:
        """``♠``, ``♥``, ``♦`` or ``♣``."""
        return "♠♥♦♣"[SUITS.index(self)]


RANKS = tuple(Rank)
SUITS = tuple(Suit)


def read_rank(rank: Rank | str | int) -> Rank:
    if isinstance(rank, Rank):
        return rank
    written = _pips(rank)
    if isinstance(written, str) and (known := RANK_SPELLINGS.get(plain_spelling(written))):
        return Rank(known)
    raise invalid("rank", rank, "A, 2 to 10, J, Q or K")


def _read_suit(suit: Suit | str) -> Suit:
    if isinstance(suit, Suit):
        return suit
    if isinstance(suit, str) and (known := SUIT_SPELLINGS.get(plain_spelling(suit))):
        return Suit(known)
    raise invalid("suit", suit, "s, h, d or c")


def _pips(value: object) -> object:
    """The integers 2 to 10 as ranks. Programs disagree on whether 11 is an ace or a jack."""
    return str(int(value)) if isinstance(value, Integral) and 2 <= int(value) <= 10 else value


@frozen(repr=False)
class Card:
    """A playing card. It prints as ``As``, ``10h`` or ``Kd``."""

    rank: Rank = field(converter=read_rank)
    suit: Suit = field(converter=_read_suit)

    @property
    def value(self) -> int:
        """What the card counts, with an ace as 1."""
        return self.rank.points

    def _repr_svg_(self) -> str:
        from ..pictures import svg

        return svg(self)

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    def __repr__(self) -> str:
        return f"Card('{self.rank}', '{self.suit}')"


Cards: TypeAlias = str | Card | Iterable[Card | str | int]
"""Cards as a caller may give them. Where the suit does not matter, a rank alone will do."""

CARDS = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
CODES = {card: code for code, card in enumerate(CARDS)}
NAMES = tuple(str(card) for card in CARDS)
VALUES: tuple[int, ...] = tuple(card.value for card in CARDS)

_WORDS: dict[str, Card | Rank] = {str(card).lower(): card for card in CARDS}
_WORDS |= {rank.lower(): rank for rank in Rank}


def score(codes: bytes) -> tuple[int, bool]:
    total, is_soft = 0, False
    for code in codes:
        total, is_soft = add_value(total, is_soft, VALUES[code])
    return total, is_soft


def score_ranks(ranks: Iterable[Rank]) -> tuple[int, bool]:
    return score(bytes(4 * RANKS.index(rank) for rank in ranks))


def is_natural(first: int, second: int) -> bool:
    """Whether two cards are an ace and a ten-value card."""
    return is_ace_and_ten(VALUES[first], VALUES[second])


def shoe_of(decks: int, removed: Collection[Rank]) -> bytes:
    """A full shoe, sorted."""
    kept = [code for code, card in enumerate(CARDS) if card.rank not in removed]
    return b"".join([code.to_bytes() * decks for code in kept])


def cards_of(codes: bytes) -> tuple[Card, ...]:
    return tuple([CARDS[code] for code in codes])


def text_of(codes: bytes) -> str:
    return " ".join([NAMES[code] for code in codes])


def read_cards(cards: object, field: str) -> list[Card | Rank]:
    """Cards and bare ranks, from text or a collection."""
    accepted = "cards such as 'As 10h' or 'K♦, 7♣'"
    if isinstance(cards, str):
        if len(cards) > 10 * MAX_CARDS:
            raise InvalidInputError(f"{field} may be at most {10 * MAX_CARDS:,} characters long.")
        words = cards.lower().split()
        cards = words if all(word in _WORDS for word in words) else spellings(cards)
    elif isinstance(cards, Card | Integral):
        cards = [cards]
    found: list[Card | Rank] = []
    for item in read_items(cards, field, accepted, MAX_CARDS):
        if (card := item if isinstance(item, Card) else _read_card(_pips(item))) is None:
            raise invalid(field, item, accepted)
        found.append(card)
    return found


def _read_card(text: object) -> Card | Rank | None:
    if not isinstance(text, str) or len(text) > 100:
        return None
    return _WORDS.get(text.lower()) or _WORDS.get(" ".join(spellings(text)))


def read_ranks(ranks: object, field: str) -> list[Rank]:
    """Ranks without suits, from text or a collection."""
    with suppress(InvalidInputError):
        cards = read_cards(ranks.replace("-", " ") if isinstance(ranks, str) else ranks, field)
        if len(found := [card for card in cards if isinstance(card, Rank)]) == len(cards):
            return found
    raise invalid(field, ranks, "ranks such as '6 7 8' or 'Q K'")


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards such as ``"As 10h"``, ``"A♠, T♥"`` or ``"ace of spades"``, in any letter case."""
    cards = []
    for card in read_cards(text, "text"):
        if not isinstance(card, Card):
            raise invalid("text", str(card), "cards with their suits, such as 'As 10h'")
        cards.append(card)
    return tuple(cards)

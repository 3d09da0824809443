"""A shoe by itself, for games of one's own."""

from attrs import frozen

from .._core.secrets import Secrets, Seed, seed_key
from .._spec.cards import CARDS, Card, shoe_of
from .._spec.errors import InvalidInputError
from .._spec.reading import read_integer
from .._spec.rule_values import MAX_DECKS


@frozen(init=False, repr=False)
class Shoe:
    """So many shuffled decks. Like a state, a shoe never changes: drawing gives a new one.

    It deals the cards that :func:`new_game` deals from as many decks with the same ``seed``.
    ``len(shoe)`` counts the cards that are left. Only pickling reveals which they are.
    """

    _secrets: Secrets

    def __init__(self, decks: int = 1, *, seed: Seed | None = None) -> None:
        cards = shoe_of(read_integer(decks, "decks", 1, MAX_DECKS), ())
        self.__attrs_init__(Secrets(seed_key(seed), bytearray(cards)))

    def draw(self) -> "tuple[Card, Shoe]":
        """The next card, and the shoe without it. An empty one raises an error."""
        if not self:
            raise InvalidInputError("The shoe is empty, so make a new one.")
        secrets, rest = self._secrets.copy(), object.__new__(Shoe)
        card = CARDS[secrets.draw()]
        rest.__attrs_init__(secrets)
        return card, rest

    def __len__(self) -> int:
        return len(self._secrets.cards)

    def __repr__(self) -> str:
        return f"<Shoe, {len(self)} left>"

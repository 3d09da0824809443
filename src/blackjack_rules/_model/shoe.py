"""The shoe, which is never shuffled up front: each card is picked when it is drawn.

``docs/shoe.md`` specifies the algorithm. A seed's cards must never change between releases.
"""

from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
from secrets import token_bytes
from struct import Struct
from typing import NoReturn, TypeAlias

from attrs.exceptions import FrozenInstanceError

from .errors import invalid

Seed: TypeAlias = int | str | bytes

_WORDS_A_BLOCK = 8
_unpack_words = Struct("<8Q").unpack

_Contents: TypeAlias = tuple[bytes, int, int, bytes, bytes, int | None, tuple[int, ...]]


def seed_key(seed: Seed | None) -> bytes:
    """The 32 bytes from which all of a game's cards follow."""
    if seed is None:
        return token_bytes(32)
    if isinstance(seed, int) and not isinstance(seed, bool) and seed.bit_length() <= 2048:
        seed = f"{seed:d}"
    if isinstance(seed, str):
        seed = seed.encode("utf-8", "surrogatepass")
    if not isinstance(seed, bytes):
        raise invalid("seed", seed, "text, bytes, an int of up to 2048 bits, or None")
    return blake2b(seed, digest_size=32).digest()


def sorted_cards(counts: Iterable[int]) -> bytes:
    """Cards in order, from how many there are of each code."""
    return b"".join([code.to_bytes() * count for code, count in enumerate(counts)])


@cache
def full_shoe(decks: int) -> bytes:
    return sorted_cards([decks] * 52)


class Secrets:
    """A shoe and a hole card, frozen.

    This is neither an attrs class nor a tuple, so that ``attrs.asdict`` cannot open it.
    """

    __slots__ = ("_contents",)
    _contents: _Contents

    def __init__(self, contents: _Contents) -> None:
        object.__setattr__(self, "_contents", contents)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise FrozenInstanceError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Secrets) and self._contents == other._contents

    def __hash__(self) -> int:
        return hash(self._contents)

    def __reduce__(self) -> tuple[object, ...]:
        return Secrets, (self._contents,)

    def __repr__(self) -> str:
        return "<secret>"

    def thaw(self) -> "Shoe":
        return Shoe(*self._contents)


class Shoe:
    """The working copy of :class:`Secrets`, which lives for one call."""

    __slots__ = ("cards", "drawn", "hole", "key", "shuffles", "stacked", "words")

    def __init__(
        self,
        key: bytes,
        shuffles: int,
        drawn: int,
        cards: bytes,
        stacked: bytes = b"",
        hole: int | None = None,
        words: tuple[int, ...] | None = None,
    ) -> None:
        self.key = key
        self.shuffles = shuffles
        self.drawn = drawn  # Since the last shuffle, not counting stacked cards.
        self.cards = bytearray(cards)  # Sorted, and without the stacked cards.
        self.stacked = stacked
        self.hole = hole
        self.words = self._unused_words() if words is None else words

    def freeze(self) -> Secrets:
        cards = bytes(self.cards)
        return Secrets(
            (self.key, self.shuffles, self.drawn, cards, self.stacked, self.hole, self.words)
        )

    def draw(self) -> int:
        if self.stacked:
            card, self.stacked = self.stacked[0], self.stacked[1:]
            return card
        words = self.words or self._block()
        self.words = words[1:]
        self.drawn += 1
        return self.cards.pop(words[0] % len(self.cards))

    def shuffle(self, cards: bytes) -> None:
        """Start afresh with these sorted cards."""
        self.shuffles += 1
        self.drawn = 0
        self.cards = bytearray(cards)
        self.stacked = b""
        self.words = ()

    def _block(self) -> tuple[int, ...]:
        """The eight random words among which is the next card's."""
        counter = (self.drawn // _WORDS_A_BLOCK).to_bytes(8, "little")
        key = self.key + self.shuffles.to_bytes(8, "little")
        return _unpack_words(blake2b(counter, key=key).digest())

    def _unused_words(self) -> tuple[int, ...]:
        used = self.drawn % _WORDS_A_BLOCK
        return self._block()[used:] if used else ()

"""The hole card and the shoe, which is never shuffled up front: a card is picked when drawn.

``docs/shoe.md`` specifies both algorithms. A seed's cards must never change between releases.
"""

import hashlib
import hmac
import os
from collections.abc import Iterable
from numbers import Integral
from struct import Struct
from typing import ClassVar, Final, TypeAlias

from .._spec.errors import invalid
from .names import ONE_CARD
from .native import mypyc_attr
from .records import Holds, Record

Seed: TypeAlias = int | str | bytes

_blake2b: Final = hashlib.blake2b
_sha256: Final = hashlib.sha256
_eight_words: Final = Struct("<8Q").unpack
_as_word: Final = Struct("<Q").pack


def seed_key(seed: object) -> bytes:
    """The 32 bytes from which all of a game's cards follow."""
    if seed is None:
        return os.urandom(32)
    if isinstance(seed, Integral) and not isinstance(seed, bool) and int(seed).bit_length() <= 2048:
        seed = str(int(seed))
    if isinstance(seed, str):
        seed = seed.encode("utf-8", "surrogatepass")
    if not isinstance(seed, bytes):
        raise invalid("seed", seed, "text, bytes, an int of up to 2048 bits, or None")
    return _blake2b(seed, digest_size=32).digest()


def sorted_cards(counts: Iterable[int]) -> bytes:
    """Cards in order, from how many there are of each code."""
    return b"".join([ONE_CARD[code] * count for code, count in enumerate(counts)])


def card_counts(cards: bytes | bytearray) -> list[int]:
    """How many there are of each code."""
    return [cards.count(code) for code in range(52)]


def commitment_to(server_seed: str) -> str:
    return _sha256(server_seed.encode()).hexdigest()


def fair_word(server_seed: str, client_seeds: tuple[str, ...], draw: int) -> int:
    message = f"{','.join(client_seeds)}:{draw}"
    return int.from_bytes(hmac.digest(server_seed.encode(), message.encode(), "sha256")[:8])


@mypyc_attr(acyclic=True)
class Secrets(Record):
    """The secrets: the cards to come and the hole card. A step deals from a copy."""

    FIELDS: ClassVar[dict[str, Holds]] = {
        "key": "key",
        "cards": "counts",
        "shuffles": "count",
        "drawn": "count",
        "stacked": "cards",
        "hole": "card?",
        "reserved": "card?",
        "server_seed": "digest?",
        "dealt": "cards",
        "refill": "count",
        "burned_cards": "later_cards",
    }
    __slots__ = (*FIELDS, "words")

    def __init__(
        self,
        key: bytes,
        cards: bytearray,
        shuffles: int = 0,
        drawn: int = 0,
        stacked: bytes = b"",
        hole: int | None = None,
        reserved: int | None = None,
        server_seed: str | None = None,
        dealt: bytes = b"",
        refill: int = 0,
        burned_cards: bytes = b"",
        words: tuple[int, ...] = (),
    ) -> None:
        self.key = key
        self.cards = cards  # Sorted, and without those that are stacked or reserved.
        self.shuffles = shuffles
        self.drawn = drawn  # Since the last shuffle, not counting stacked cards.
        self.stacked = stacked
        self.hole = hole
        self.reserved = reserved  # A scripted second card for a dealer who takes it after play.
        # Only a provably fair shoe has the next three.
        self.server_seed = server_seed
        self.dealt = dealt
        self.refill = refill  # How many of those were shuffled back when it ran dry.
        self.burned_cards = burned_cards
        self.words = words  # The last hash, which serves eight draws. It is made again if missing.

    def copy(self) -> "Secrets":
        return Secrets(
            self.key,
            self.cards.copy(),
            self.shuffles,
            self.drawn,
            self.stacked,
            self.hole,
            self.reserved,
            self.server_seed,
            self.dealt,
            self.refill,
            self.burned_cards,
            self.words,
        )

    def draw(self) -> int:
        """The next card that is not stacked, from an ordinary shoe."""
        drawn = self.drawn
        if not drawn & 7 or not self.words:
            key = self.key + _as_word(self.shuffles)
            self.words = _eight_words(_blake2b(_as_word(drawn >> 3), key=key).digest())
        self.drawn = drawn + 1
        return self.cards.pop(self.words[drawn & 7] % len(self.cards))

    def draw_fairly(self, server_seed: str, client_seeds: tuple[str, ...]) -> int:
        """The same, from a provably fair shoe."""
        card = self.cards.pop(fair_word(server_seed, client_seeds, self.drawn) % len(self.cards))
        self.drawn += 1
        self.dealt += ONE_CARD[card]
        return card

    def shuffle(self, cards: bytes) -> None:
        """Start afresh with these sorted cards."""
        self.cards = bytearray(cards)
        self.shuffles += 1
        self.drawn = 0
        self.words = ()
        self.stacked = b""

    def commit(self) -> str:
        """Make this shuffle provably fair, and return its commitment."""
        seed: str = _sha256(b"server seed" + self.key + _as_word(self.shuffles)).hexdigest()
        self.server_seed, self.dealt, self.refill = seed, b"", 0
        return commitment_to(seed)

    def __repr__(self) -> str:
        return "<secret>"

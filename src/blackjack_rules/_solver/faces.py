"""The cards that a table's rules tell apart.

Most of the analyser sees only values. A *face* is a set of cards that are alike in every other way
too: in what they pair with, and in each bonus that names ranks or suits. Classic has ten faces.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, permutations, product
from typing import NamedTuple

import numpy as np

from .._spec.cards import VALUES, score
from .._spec.game import Game
from .._spec.matching import best_line, names_cards, sizes_of
from .._spec.pay_lines import PayLine
from .draws import Array
from .prospects import READER


class Faces(NamedTuple):
    of_code: Array
    values: Array
    """By face, as are the next two."""
    groups: Array
    """Faces of one group are a pair, and groups are numbered from 0."""
    same_value: Array
    pays: Array
    """The odds of each *level* of bonus. Level 0 is none."""
    two: Array
    """The level of two cards, by whether their hand was split and by their faces."""
    three: Array
    symmetries: Array
    """Each way to swap suits that changes no bonus, as the face that each face becomes."""

    @property
    def have_bonuses(self) -> bool:
        return len(self.pays) > 1

    def counts(self, by_code: Sequence[int] | Array) -> Array:
        """Counts by face, from counts of the 52 codes."""
        return np.bincount(self.of_code, by_code, len(self.values)).astype(np.int64)

    def level(self, cards: bytes, is_split: bool) -> int:
        if len(cards) > 3:
            return 0
        levels = self.three if len(cards) == 3 else self.two[int(is_split)]
        return int(levels[tuple(self.of_code[[*cards]])])

    def odds_within_value(self, counts: Array) -> Array:
        """The chance that a card drawn from some counts has each face, once its value is known."""
        return np.asarray(counts / np.maximum(counts @ self.same_value, 1))


def read_faces(game: Game, splits_unlike_tens: bool) -> Faces:
    lines = tuple(bonus for bonus in game.bonuses if names_cards(bonus))
    if any(max(sizes_of(line)) > 3 for line in lines):
        raise NotImplementedError(f"{READER} cannot follow ranks or suits in four cards or more.")
    return _faces(lines, splits_unlike_tens)


@lru_cache(maxsize=16)
def _faces(lines: tuple[PayLine, ...], splits_unlike_tens: bool) -> Faces:
    pays = sorted({Fraction(0), *(line.pays for line in lines)})
    level_of: dict[PayLine | None, int] = {line: pays.index(line.pays) for line in lines}
    two = np.stack([_levels(level_of, 2, is_split) for is_split in (False, True)])
    three = _levels(level_of, 3, False)
    values = np.array(VALUES) - 1
    groups = values if splits_unlike_tens else np.arange(52) // 4

    known: dict[tuple[int, bytes, bytes], int] = {}
    traits = [(groups[code], two[:, code].tobytes(), three[code].tobytes()) for code in range(52)]
    of_code = np.array([known.setdefault(own, len(known)) for own in traits])
    codes = np.unique(of_code, return_index=True)[1]
    return Faces(
        of_code,
        values[codes],
        groups[codes],
        same_value=1.0 * (values[codes, None] == values[codes]),
        pays=np.array(pays, float),
        two=two[:, codes[:, None], codes],
        three=three[np.ix_(codes, codes, codes)],
        symmetries=np.array(sorted({(*of_code[swap[codes]],) for swap in _swaps(two, three)})),
    )


def _swaps(two: Array, three: Array) -> Iterator[Array]:
    for suits in permutations(range(4)):
        swap = np.add.outer(4 * np.arange(13), suits).ravel()
        if (two[:, swap][:, :, swap] == two).all() and (
            not three.any() or (three[swap][:, swap][:, :, swap] == three).all()
        ):
            yield swap


def _levels(level_of: dict[PayLine | None, int], size: int, is_split: bool) -> Array:
    """The level of every hand of a size, by its codes."""
    lines = [line for line in level_of if line and size in sizes_of(line)]
    levels = np.zeros((13, 4) * size, np.int8)
    # A line sees which suits there are, and not which card has which.
    suits = [*product(range(4), repeat=size)]
    examples = {frozenset(some): some for some in suits}
    for ranks in combinations_with_replacement(range(13), size) if lines else ():
        if score(bytes([4 * rank for rank in ranks]))[0] > 21:
            continue
        found = {}
        for present, some in examples.items():
            cards = bytes([4 * rank + suit for rank, suit in zip(ranks, some, strict=True)])
            found[present] = level_of.get(best_line(lines, cards, split=is_split), 0)
        by_suits = np.reshape([found[frozenset(some)] for some in suits], (4,) * size)
        for order in permutations(ranks):
            levels[tuple(index for rank in order for index in (rank, slice(4)))] = by_suits
    return levels.reshape((52,) * size)

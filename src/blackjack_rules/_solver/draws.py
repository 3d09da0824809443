"""Every multiset of cards that a hand can draw without busting."""

from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

POINTS = np.arange(1, 11)
KEY_OF_CARD = 64 ** np.arange(10, dtype=np.int64)
"""A multiset's key is its counts as a number in base 64."""
ONE = np.eye(10, dtype=np.int64)
"""One card of each value, as counts. A value's index is one less than the value."""
NO_CARDS = np.zeros(10, np.int64)


class Draws(NamedTuple):
    """Multisets in order of size. The first is empty."""

    keys: Array
    counts: Array
    """By multiset and value."""
    after: Array
    """By multiset and value: the multiset with that card added, or one past the last if bust."""
    levels: list[slice]
    """The multisets of each size."""


@lru_cache(maxsize=128)
def draws(room: int, most_cards: int) -> Draws:
    """The draws of at most ``most_cards`` cards that come to at most ``room`` points."""
    keys, points = np.zeros(1, np.int64), np.zeros(1, np.int64)
    by_size: list[Array] = []
    while len(keys) and len(by_size) <= most_cards:
        by_size.append(keys)
        more_points = points[:, None] + POINTS
        fits = more_points <= room
        keys, firsts = np.unique((keys[:, None] + KEY_OF_CARD)[fits], return_index=True)
        points = more_points[fits][firsts]

    keys = np.concatenate(by_size)
    rows, is_found = _find(keys[:, None] + KEY_OF_CARD, among=keys)
    bounds = accumulate(map(len, by_size), initial=0)
    return Draws(
        keys=keys,
        counts=counts_of(keys),
        after=np.where(is_found, rows, len(keys)),
        levels=[slice(*ends) for ends in pairwise(bounds)],
    )


def counts_of(keys: Array) -> Array:
    """The multisets of some keys, as counts by value."""
    return keys[:, None] // KEY_OF_CARD % 64


def _find(keys: Array, among: Array) -> tuple[Array, Array]:
    """The row of each key, and whether it was found there."""
    order = np.argsort(among)
    rows = order[np.searchsorted(among[order], keys).clip(max=len(among) - 1)]
    return rows, among[rows] == keys

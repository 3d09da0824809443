"""Counting a shoe by value, and what to do when it might run dry."""

from collections.abc import Sequence

import numpy as np

from .._model.cards import VALUES
from ._draws import POINTS
from ._tables import Array

_MOST_POINTS_USED = 41
"""A hand of hard 21 that draws again has used these, with a ten up and a ten in the hole."""


def by_value(codes: bytes) -> Array:
    return np.bincount([VALUES[code] - 1 for code in codes], minlength=10)


def by_rank(counts: Sequence[int]) -> Array:
    """Counts of each of the 52 cards, added up by rank."""
    return np.asarray(np.reshape(counts, (13, 4)).sum(axis=1))


def values_of(ranks: Array) -> Array:
    return np.append(ranks[:9], ranks[9:].sum())


def may_run_dry(shoe: Array, split_value: int = 0) -> bool:
    """Whether one hand and the dealer could need more cards than these, their own included."""
    return bool(shoe @ POINTS <= _MOST_POINTS_USED + split_value)

"""Counting a shoe by value, and what to do when it might run dry."""

from collections.abc import Sequence

import numpy as np

from .._spec.cards import VALUES
from .draws import ONE, POINTS, Array

_DEALER_DRAWS_TO = 16
_VALUE_OF_CODE = ONE[np.array(VALUES) - 1]

WHOLE_HAND = 25
"""The points to allow for a hand that may hit. It can ask for a card on hard 21, when the dealer
holds two tens: four more than a dealer who is still drawing."""


def by_code(cards: bytes) -> Array:
    return np.bincount(np.frombuffer(cards, np.uint8), minlength=52)


def by_value(counts: Sequence[int] | Array) -> Array:
    """Counts of each of the 52 codes, added up by value."""
    return np.asarray(counts @ _VALUE_OF_CODE)


def may_run_dry(shoe: Array, players_points: int) -> bool:
    """Whether the dealer and a player who takes this much of a shoe could need more cards."""
    return bool(shoe @ POINTS <= _DEALER_DRAWS_TO + players_points)

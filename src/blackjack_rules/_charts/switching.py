"""The values of hands by which a chart decides a switch."""

from functools import lru_cache

import numpy as np

from .._solver.draws import Array
from .._solver.model import model_of
from .._solver.openings import Openings
from .._solver.switches import hand_values
from .._spec.rules import Rules
from .cells import columns_of

_WHOLE = 10**9
"""Values are whole numbers of this part of a bet, so that every reader adds them up alike."""


@lru_cache(maxsize=32)
def values_by_column(rules: Rules) -> Array:
    """By column, by whether the hand was switched, and by each card's value less one."""
    model, counts = model_of(rules), np.array(rules._game.deck.counts)
    openings = Openings(model, counts)
    values = hand_values(openings, counts)
    chances = openings.hands.live[0] * [len({*start}) for start in model.starts]
    found = []
    for column in columns_of(rules._game):
        shares = chances * [model.score_of(start) == column for start in model.starts]
        found.append(values @ shares / (shares.sum() or 1))
    return np.asarray(np.rint(_WHOLE * np.array(found)), np.int64)

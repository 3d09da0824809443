"""Charts that make every kind of play, at once and for any table."""

import random

from blackjack_rules._charts.cells import columns_of
from blackjack_rules._charts.rows import KEYS, PAIRS, Part
from blackjack_rules.analysis import Chart

_TOTALS = ["H", "H", "S", "Dh", "Ds", "Uh", "Es", "H4S", "S3Dh", "Udh5S"]


def _chart(rules, cell_for):
    width = range(len(columns_of(rules._game)))
    parts = {part: {key: [cell_for(part) for _ in width] for key in KEYS[part]} for part in Part}
    return Chart(rules, **parts)


def any_chart(rules, seed):
    cells = dict.fromkeys(PAIRS, ("Ph", "Pdh", "Ps", "Uph", "H")) | {Part.RESCUE: "SU"}
    chance = random.Random(seed)
    return _chart(rules, lambda part: chance.choice(cells.get(part, _TOTALS)))


def same_everywhere(rules, cell):
    """Where the cell splits, other hands get the rest of it."""
    rest = cell.removeprefix("P").capitalize()
    cells = dict.fromkeys(PAIRS, cell) | {Part.RESCUE: "U" if "u" in cell else "S"}
    return _chart(rules, lambda part: cells.get(part, rest))

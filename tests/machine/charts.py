"""Charts that make every kind of play, at once and for any table."""

import random

from blackjack_rules._charts.cells import columns_of
from blackjack_rules._charts.rows import DOUBLED, KEYS, PAIRS, Part
from blackjack_rules.analysis import Chart

_TOTALS = ["H", "H", "S", "Dh", "Ds", "Uh", "Es", "H4S", "S3Dh", "Udh5S"]


def _chart(rules, cell_for):
    width = range(len(columns_of(rules._game)))
    parts = {part: {key: [cell_for(part) for _ in width] for key in KEYS[part]} for part in Part}
    return Chart(rules, **parts)


def any_chart(rules, seed):
    cells = dict.fromkeys(PAIRS, ("Ph", "Pdh", "Ps", "Uph", "H"))
    cells |= dict.fromkeys(DOUBLED, ("S", "U", "Ds", "Dus"))
    chance = random.Random(seed)
    return _chart(rules, lambda part: chance.choice(cells.get(part, _TOTALS)))


def same_everywhere(rules, cell):
    """Where the cell splits, other hands get the rest of it."""
    rest = cell.removeprefix("P").capitalize()
    doubled = "D" * ("d" in cell.lower()) + "u" * ("u" in cell) + "s"
    cells = dict.fromkeys(PAIRS, cell) | dict.fromkeys(DOUBLED, doubled.capitalize())
    return _chart(rules, lambda part: cells.get(part, rest))

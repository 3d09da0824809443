"""The hands behind each cell of a chart, and what each way to play them is worth."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._solver.draws import Array
from .._solver.survey import Survey
from .._spec.actions import Action
from .._spec.patterns import Pair, Shape
from .cells import Column
from .labels import Holding


class CellHands(NamedTuple):
    """Arrays are by hand, once for each way that the dealer makes the column. Figures are joint."""

    sizes: Array
    cards: Array
    """By hand and value: its cards and the dealer's."""
    weights: Array
    live: Array
    caught: Array
    """The chance that the check ends the round. ``live`` is the chance that it does not."""
    profits: dict[Action, Array]
    """It is minus infinity for a play that is not allowed."""
    giving_up: Array
    """The same for a surrender before the check."""

    def worth(self, plays: Sequence[Action], surrenders_early: bool) -> Array:
        """The profit of each hand's first legal play."""
        profit = self.profits[Action.STAND]
        wanted = [self.profits[play] for play in plays if play in self.profits]
        for better in reversed([self.giving_up] * surrenders_early + wanted):
            profit = np.where(np.isfinite(better), better, profit)
        return profit


def shape_of(holding: Holding, cards: int) -> Shape:
    return Shape(cards, holding.total, holding.is_soft, Pair.RANK if holding.is_pair else Pair.NONE)


def starts_of(survey: Survey, column: Column) -> Array:
    return np.flatnonzero([survey.model.score_of(start) == column for start in survey.model.starts])


def cell_hands(survey: Survey, holding: Holding, starts: Array) -> CellHands:
    tree = survey.hands.tree
    if holding.is_pair:
        rows = np.array([tree.pair(holding.key - 1)])
    else:
        is_made = (tree.total == holding.total) & (tree.is_soft == holding.is_soft)
        rows = np.flatnonzero(is_made & (tree.size >= 2))
    cells = np.ix_(rows, starts)
    profits = {action: profit[cells].ravel() for action, profit in survey.profits.items()}
    weights = survey.weights[cells]
    if holding.is_pair and holding.key - 1 in survey.splits:
        profits[Action.SPLIT] = survey.splits[holding.key - 1][starts]
        # A survey gives a pair no weight. It comes in as many orders as its first card does.
        weights = survey.weights[tree.draws.after[0, holding.key - 1], starts]
    return _gathered(survey, rows, starts, weights, profits)


def doubled_hands(survey: Survey, totals: range, starts: Array) -> CellHands:
    """The hands of some totals that best play makes by doubling. Profits are above a bust's."""
    tree, count = survey.hands.tree, len(survey.weights)
    weights = np.zeros((count + 1, survey.weights.shape[1]))
    np.add.at(weights, tree.draws.after, (survey.weights * survey.doubles)[:, None])
    (stood, rescued), _ = survey.hands.doubled(count, 1, False)
    rows = np.flatnonzero(np.isin(tree.total, totals))
    cells = np.ix_(rows, starts)
    profits = {Action.STAND: stood[cells].ravel(), Action.SURRENDER: rescued[cells].ravel()}
    return _gathered(survey, rows, starts, weights[cells], profits)


def _gathered(
    survey: Survey, rows: Array, starts: Array, weights: Array, profits: dict[Action, Array]
) -> CellHands:
    tree, cells = survey.hands.tree, np.ix_(rows, starts)
    dealers = np.array([np.bincount(survey.model.starts[start], minlength=10) for start in starts])
    return CellHands(
        sizes=tree.size[rows].repeat(len(starts)),
        cards=(tree.draws.counts[rows, None] + dealers).reshape(-1, 10),
        weights=weights.ravel(),
        live=survey.hands.live[cells].ravel(),
        caught=survey.hands.caught[cells].ravel(),
        profits=profits,
        giving_up=survey.giving_up[cells].ravel(),
    )

"""Indices for any table, from the effects of removal on each play.

A play's worth is found exactly for a full shoe, and for the shoe less one card of each value. Its
worth at a count is then the least-squares line through those effects against the system's tags.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from .._charts.cells import Column
from .._charts.hands import CellHands, cell_hands, shape_of, starts_of
from .._charts.labels import Holding, column_name
from .._charts.rows import PAID
from .._solver.draws import ONE, Array
from .._solver.model import model_of
from .._solver.openings import Openings
from .._solver.shoes import by_value
from .._solver.survey import Survey, paid_survey
from .._spec.actions import Action
from .._spec.cards import ACE, TEN, VALUES
from .._spec.game import Deck, Game
from .._spec.patterns import Shape
from .._spec.rules import Rules, check_rules
from ..analysis import Chart, basic_strategy
from ._indices import MAX_COUNT, Index
from ._systems import CARDS_IN_A_DECK, System, Tally, read_system, tally_of

_REACH = 12 / CARDS_IN_A_DECK
"""How far the line is trusted, in the tags' standard deviations a card. It is 10 in Hi-Lo."""
_ONE_ROUND = 20
"""The cards that are seen even at a table that shuffles after every round."""


def find_indices(rules: Rules, system: System | str) -> tuple[Index, ...]:
    """Every play at a table that changes within ten or so of a neutral count, insurance first.

    They are for the count that a :class:`Counter` goes by. The others follow in a chart's order.
    """
    game = check_rules(rules)._game
    tally = tally_of(read_system(system), game.deck)
    shoe = by_value(game.deck.counts)
    if len({tag for tag, cards in zip(tally.tags, shoe, strict=True) if cards}) == 1:
        return ()  # Such a count says nothing of the cards that are left.
    fit, chart = _fit_of(tally, game.deck), basic_strategy(rules)
    surveys = [paid_survey(Openings(model_of(rules), counts)) for counts in _shoes(game.deck)]
    found = [*_insurance(game, fit)]
    for part in PAID:
        for key in chart._rows(part):
            for column in chart._columns:
                found += _for_cell(chart, part.holding(key), column, surveys, fit)
    return tuple(found)


def _shoes(deck: Deck) -> Iterator[Array]:
    """A full shoe, then the same less a card of each value that it has."""
    yield (whole := np.array(deck.counts))
    for card in {VALUES[card]: card for card in deck.cards}.values():
        yield whole - (np.arange(len(whole)) == card)


class _Fit(NamedTuple):
    shoe: Array
    tags: Array
    """By value, less their mean."""
    counts: Array
    richness: Array
    """At each count, how far the mean tag of the unseen cards is below that of a full shoe."""

    def line(self, worths: Array, held: Array) -> Array:
        """A play's worth at each count, from its worth in each shoe and the cards on the table."""
        shares, tags = self.shoe[self.shoe > 0], self.tags[self.shoe > 0]
        slope = (shares * tags) @ (worths[1:] - worths[0]) / (shares @ tags**2)
        # The full shoe's worth is already that of the count which the cards on the table make.
        unseen = self.shoe.sum() - held.sum()
        return np.asarray(worths[0] + slope * (self.richness * unseen - self.tags @ held))

    def crossing(self, hand: str, upcard: str, action: Action, gains: Array) -> Iterator[Index]:
        """The index at which a play's gain changes sign, nearest to a neutral count, if it does."""
        is_best = gains > 1e-12
        if len(changes := np.flatnonzero(is_best[1:] != is_best[:-1]) + 1):
            at = changes[np.abs(self.richness[changes]).argmin()]
            yield Index(hand, upcard, action, int(self.counts[at]), below=not is_best[at])


def _fit_of(tally: Tally, deck: Deck) -> _Fit:
    shoe, tags = by_value(deck.counts), np.array(tally.tags) / tally.scale
    size, mean = shoe.sum(), np.average(tags, weights=shoe)
    variance = np.average((tags - mean) ** 2, weights=shoe)
    counts = np.arange(-MAX_COUNT, MAX_COUNT + 1)
    if tally.is_balanced:
        richness = (counts + 0.5) / CARDS_IN_A_DECK  # The middle of what rounds down to each.
    else:
        # A running count means more the deeper it comes, so each depth has its share of that count.
        dealt = np.arange(1, min(max(deck.cut, _ONE_ROUND), size - 1) + 1)[:, None]
        middles = counts + (1 - 1 / tally.scale) / 2
        excess = middles - tally.start / tally.scale - mean * dealt
        spread = variance * dealt * (size - dealt) / (size - 1)
        logs = -(excess**2) / (2 * spread) - np.log(spread) / 2
        richness = np.average(excess / (size - dealt), 0, np.exp(logs - logs.max(axis=0)))
    near = np.abs(richness) <= _REACH * np.sqrt(variance)
    return _Fit(shoe, tags - mean, counts[near], richness[near])


def _insurance(game: Game, fit: _Fit) -> Iterator[Index]:
    """It is priced as a bet on the hole card alone."""
    held = ONE[ACE - 1]
    if fit.shoe[ACE - 1] and not game.offers[Action.INSURE].objection(Shape(2, 16, upcard=ACE)):
        shoes = np.array([fit.shoe, *(fit.shoe - ONE[fit.shoe > 0])]) - held
        worths = float(game.insurance_odds + 1) * shoes[:, TEN - 1] / shoes.sum(axis=1) - 1
        yield from fit.crossing("any", "A", Action.INSURE, fit.line(worths, held))


_RIVALS: Mapping[Action, tuple[Action, ...]] = {
    Action.SURRENDER: (Action.SPLIT, Action.DOUBLE, Action.HIT, Action.STAND),
    Action.SPLIT: (Action.DOUBLE, Action.HIT, Action.STAND),
    Action.DOUBLE: (Action.HIT, Action.STAND),
    Action.STAND: (Action.HIT,),
}
"""What each play must beat: all that a counter would try after it."""


def _for_cell(
    chart: Chart, holding: Holding, column: Column, surveys: list[Survey], fit: _Fit
) -> Iterator[Index]:
    starts = starts_of(surveys[0], column)
    shoes = [cell_hands(survey, holding, starts) for survey in surveys]
    whole, plays = shoes[0], chart._plays(shape_of(holding, 2), column, False)
    sizes = [n for n in {*whole.sizes} if chart._goes_by_total(shape_of(holding, n), column, False)]
    # A hand that one of the shoes cannot deal, or may not hit, has nothing to compare.
    is_open = np.isin(whole.sizes, sizes) & np.isfinite(whole.profits[Action.HIT])
    is_open &= np.all([hands.live > 1e-30 for hands in shoes], axis=0)
    for action, rivals in _RIVALS.items():
        if holding.is_pair and action not in (Action.SURRENDER, Action.SPLIT):
            return  # An unsplit pair follows its total.
        if action is Action.STAND and Action.DOUBLE in plays:
            return  # An index to stand would go ahead of the double.
        gains = _gains(shoes, action, rivals, is_open, fit)
        found = [*fit.crossing(str(holding), column_name(column), action, gains)]
        yield from found
        if action is plays[0] is Action.SURRENDER and not found and holding.is_pair:
            return  # An index to split would go ahead of a surrender that is always better.


def _gains(
    shoes: list[CellHands], action: Action, rivals: tuple[Action, ...], is_open: Array, fit: _Fit
) -> Array:
    """At each count, what a play gains on the best of its rivals, where it is legal."""
    whole, is_early = shoes[0], action is Action.SURRENDER
    is_legal = np.isfinite(whole.profits.get(action, -np.inf)) | (
        is_early & np.isfinite(whole.giving_up)
    )
    if not (some := is_open & is_legal).any():
        return np.zeros(len(fit.counts))
    met = whole.weights[some] * whole.live[some]
    held = np.average(whole.cards[some], axis=0, weights=met)

    def line(play: Action) -> Array:
        worths = [hands.worth([play], is_early and play is action) for hands in shoes]
        each_time = [
            worth[some] / hands.live[some] for worth, hands in zip(worths, shoes, strict=True)
        ]
        return fit.line(np.average(each_time, axis=1, weights=met), held)

    return np.asarray(line(action) - np.max([line(rival) for rival in rivals], axis=0))

"""The best play of one hand, and of every hand that it can become.

Every figure here is *joint*: an expectation multiplied by the chance of drawing the hand's cards
in one order, and then the upcard. That leaves no division, so a hand that the shoe cannot deal is
simply zero, and the worth of a hit is a plain sum over the hands that it leads to. A *return* is
the profit on a bet of 1, plus that 1, which makes a bust zero as well.

The hole card is treated as drawn last, which changes no chance. Where the dealer checks, the
rounds in which a blackjack is found are left out, and ``live`` is the chance of the others.
"""

import numpy as np

from ._dealer import DealerOdds
from ._draws import POINTS, draws
from ._tables import BLACKJACK, Array, Tables

ONE = np.eye(10, dtype=np.int64)
"""One card of each value, as counts."""
NO_CARDS = np.zeros(10, np.int64)

STAND, HIT, DOUBLE = range(3)


class Setting:
    """What a hand is played against."""

    def __init__(
        self, tables: Tables, shoe: Array, upcards: tuple[int, ...], checked: Array
    ) -> None:
        self.tables = tables
        self.shoe = shoe  # Counts by value, before the hand and the upcard are drawn.
        self.upcards = upcards
        self.checked = checked  # By upcard: whether the dealer checks before the hand plays.
        self.dealer = DealerOdds(tables.dealer_draws, shoe, upcards)


class Hands:
    """A starting hand, first, and all that it can become. Arrays are by hand and then upcard."""

    def __init__(
        self,
        setting: Setting,
        kind: int,
        start: Array,
        gone: Array = NO_CARDS,
        plays: Array | None = None,
    ) -> None:
        """``gone`` are other cards that have been drawn. ``plays`` replaces the best play."""
        tables = self.tables = setting.tables
        self.upcards = [*setting.upcards]
        room = 21 - int(start @ POINTS)
        self.draws = draws(room, min(room, _longest_hand(tables, kind) - int(start.sum())))
        self.cards = self.draws.counts + start
        self.size = self.cards.sum(axis=1)
        hard = self.cards @ POINTS
        self.is_soft = (self.cards[:, 0] > 0) & (hard <= 11)
        self.total = hard + 10 * self.is_soft
        shape = kind, self.size.clip(max=tables.most_cards), self.total, self.is_soft.astype(int)
        self.may_hit, self.may_double = tables.may_hit[shape], tables.may_double[shape]
        self.payoffs = tables.payoff[tables.outcome[shape]]

        self.odds = setting.dealer.without(self.cards + gone)
        self.caught = self.odds[:, :, BLACKJACK] * setting.checked
        self.odds[:, :, BLACKJACK] -= self.caught
        self.live = self.odds @ np.ones(self.odds.shape[2])
        self.returns, self.best = self._solve(plays)

    def _solve(self, plays: Array | None) -> tuple[Array, Array]:
        """The return of each play, and of the one chosen. The extra last row is any bust hand."""
        hands, upcards = self.live.shape
        returns = np.full((3, hands + 1, upcards), -np.inf)
        stand, hit, double = returns
        stand[:-1] = np.einsum("huf,hf->hu", self.odds, 1 + self.payoffs)
        stand[-1] = 0
        after = self.draws.after
        rows = np.flatnonzero(self.may_double)
        double[rows] = 2 * stand[after[rows].T].sum(axis=0) - self.live[rows]

        best = (
            np.maximum(stand, double) if plays is None else np.where(plays == DOUBLE, double, stand)
        )
        for level in reversed(self.draws.levels):
            drawn = best.take(after[level].T, axis=0).sum(axis=0)
            np.copyto(hit[level], drawn, where=self.may_hit[level, None])
            if plays is None:
                np.maximum(best[level], hit[level], out=best[level])
            else:
                np.copyto(best[level], drawn, where=plays[level] == HIT)
        return returns, best

    def plays(self) -> Array:
        """The best play of each hand. A tie, to within rounding, goes to standing, then hitting."""
        margin = 1e-12 * np.pad(self.live, [(0, 1), (0, 0)])
        return np.asarray(
            np.argmax(self.returns + np.array([2, 1, 0])[:, None, None] * margin, axis=0)
        )

    def profit(self, play: int | None = None) -> Array:
        """The joint profit of a play, or of the one chosen. It is minus infinity if illegal."""
        returns = self.best if play is None else self.returns[play]
        return np.asarray(returns[:-1] - self.live)

    def surrender(self) -> Array:
        """The joint profit of surrendering as the first play, which is for two unsplit cards."""
        profit = self.odds @ self.tables.payoff[self.tables.surrender_outcome]
        return np.where(self.tables.may_surrender[self.upcards], profit, -np.inf)

    def lost_to_check(self) -> Array:
        """The joint profit of the rounds that the dealer's check ends."""
        return np.asarray(self.caught * self.payoffs[:, BLACKJACK, None])

    def early_surrender(self) -> Array:
        """The joint profit of surrendering before the check."""
        refund = self.tables.payoff[self.tables.surrender_outcome[BLACKJACK]]
        offered = self.tables.offers_surrender[self.upcards]
        return np.where(offered, (self.live + self.caught) * refund, -np.inf)


def _longest_hand(tables: Tables, kind: int) -> int:
    may_draw = (tables.may_hit[kind] | tables.may_double[kind]).any(axis=(1, 2))
    return 21 if may_draw[-1] else int(may_draw.argmin())

"""What the bonuses that name ranks or suits add to the values of hands.

The dealer's odds depend only on values, and cards of one value are drawn in any order alike. So a
joint figure for some faces is the figure for their values, times the odds of each face within its
value. These bonuses end at three cards, so only the first three need faces.
"""

from typing import Self

import numpy as np

from .dealer import BLACKJACK
from .draws import Array
from .faces import Faces
from .hands import HIT, STAND, HandValues, best_plays


class Bonuses:
    """Arrays are by hand of up to three cards, column and level. A last hand is any other."""

    def __init__(self, faces: Faces, hands: HandValues, like: Self | None = None) -> None:
        self._faces, self.hands = faces, hands
        count = hands.tree.count_up_to(3)
        rows, shapes = np.r_[:count, -1], hands.tree.shapes[:count]
        usual = hands.prospects.stood[shapes, :, None]
        more = hands.prospects.takes_bonus[shapes, :, None] * np.maximum(faces.pays - usual, 0)

        self.caught = hands.caught[:count, :, None] * (usual + more)[:, None, BLACKJACK]
        """The joint profit of the rounds that the dealer's check ends."""
        self._premiums = np.pad(hands.odds[:count] @ more, [(0, 1), (0, 0), (0, 0)])
        self.stood = hands.returns[STAND, rows, :, None] + self._premiums
        best = hands.best[rows, :, None]
        self._stands: Array = (
            like._stands if like else self.stood >= best - hands.margin[rows, :, None]
        )
        self._gains = np.where(self._stands, self.stood - best, 0)

    def third_card(self, rows: Array, levels: Array, column: int) -> Array:
        """What a bonus adds to the best play of some two-card hands, by the face that they draw."""
        after = self.hands.tree.draws.after[rows][..., self._faces.values]
        return np.asarray(self._gains[np.minimum(after, len(self._gains) - 1), column, levels])

    def hit(self, rows: Array, levels: Array, column: int, left: Array) -> Array:
        """What bonuses add to a hit on some two-card hands, each with the faces that it leaves."""
        odds = self._faces.odds_within_value(left)
        return np.asarray((odds * self.third_card(rows, levels, column)).sum(axis=-1))

    def on_average(self, counts: Array) -> Array:
        """The returns of a tree that starts with no cards, over the faces that a shoe may give."""
        faces, hands, after = self._faces, self.hands, self.hands.tree.draws.after
        two = after[after[0, faces.values, None], faces.values]
        three = np.minimum(after[two][..., faces.values], len(self.stood) - 1)
        one, odds = np.eye(len(counts)), faces.odds_within_value
        of_two = odds(counts)[:, None] * odds(counts - one)
        shares = np.zeros((len(self.stood), len(faces.pays)))
        np.add.at(shares, (two, faces.two[int(hands.origin.split)]), of_two)
        np.add.at(
            shares, (three, faces.three), of_two[..., None] * odds(counts - one[:, None] - one)
        )
        shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1)  # Each order adds up to 1.

        returns, dealt = hands.returns.copy(), np.flatnonzero(np.bincount(two.ravel()))
        returns[STAND, : len(shares) - 1] += np.einsum("hcl,hl->hc", self._premiums, shares)[:-1]
        gains = np.einsum("hcl,hl->hc", self._gains, shares)
        returns[HIT, dealt] += gains.take(after[dealt].T, axis=0, mode="clip").sum(axis=0)
        return returns


class SplitBonuses:
    """What bonuses add to the hands that a split makes from one group, against one column.

    Each is played knowing its own cards and the dealer's, and that some other pair card is gone.
    """

    def __init__(
        self, faces: Faces, by_power: list[Bonuses], column: int, counts: Array, members: Array
    ) -> None:
        """``counts`` are by face, without the dealer's cards. ``members`` are the group's faces."""
        self._faces, self._by_power, self._column, self._members = faces, by_power, column, members
        self._one = np.eye(len(counts))
        self._in_group = self._one[members].sum(axis=0)
        hands = by_power[0].hands
        self._rows = hands.tree.draws.after[0, faces.values]

        left = counts - self._one[members, None] - self._one
        returns = self._returns(by_power[0])
        odds = left * self._per_card(left, others=1)
        returns[HIT] += (odds * self._third_card(by_power[0])).sum(axis=-1)
        self._plays = best_plays(returns, hands.margin[self._rows, column])

    def gain(self, power: int, left: Array, others: int, weights: Array) -> Array:
        """The gain by the faces of the pair that was split, and by the hand's own first card.

        ``left`` counts, by that first card, the faces before the pair and ``others`` more pair
        cards are taken out. Each second card counts as much as ``weights`` says.
        """
        bonuses, members = self._by_power[power], self._members
        some = left[0] - 2 * self._one[members[0]]  # Any pair leaves as many of each value.
        weights = weights * self._per_card(some, others)
        third = self._third_card(bonuses) * self._per_card(some - self._one, others)
        third *= ((self._plays == HIT) * weights)[:, :, None]
        second = np.choose(self._plays, self._returns(bonuses))
        second -= bonuses.hands.best[self._rows, self._column]
        second = second * weights - np.einsum("axx->ax", third)

        # With m cards of each face, the gain is m·second + m·third·m. Each pair card takes one off.
        onward, back = np.einsum("axy,ay->ax", third, left), np.einsum("axy,ax->ay", third, left)
        whole = (left * (second + onward)).sum(axis=1)
        both = third[:, members[:, None], members].T
        each = np.einsum("xxa->xa", both) - (second + onward + back)[:, members].T
        return np.asarray(whole + each[:, None] + each + both + both.swapaxes(0, 1))

    def _returns(self, bonuses: Bonuses) -> Array:
        """By play, first card and second card. A hit is without the third card's bonus."""
        returns = bonuses.hands.returns[:, None, self._rows, self._column]
        returns = returns.repeat(len(self._members), axis=1)
        returns[STAND] = bonuses.stood[self._rows, self._column, self._faces.two[1, self._members]]
        return returns

    def _third_card(self, bonuses: Bonuses) -> Array:
        return bonuses.third_card(self._rows, self._faces.three[self._members], self._column)

    def _per_card(self, left: Array, others: int) -> Array:
        """The odds within its value of any one card of each face, once more pair cards are gone."""
        same_value = self._faces.same_value
        pair_cards = (left @ self._in_group)[..., None]
        kept = np.maximum(pair_cards - others, 0) / np.maximum(pair_cards, 1)
        of_value = left @ same_value - others * same_value[self._members[0]]
        return np.asarray(np.where(self._in_group, kept, 1) / np.maximum(of_value, 1))

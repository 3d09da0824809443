"""The worth of a split.

A split hand is played best knowing its own cards and that one other pair card is gone, and it is
split again whenever it may be. Since its play does not depend on what the other hands drew, those
draws do not change its expectation, with one exception: whether each second card made a pair,
which decides how many hands there are.

Write x for "this card is a pair card". A history of second cards is then a product of x and 1 − x,
and expanding it leaves only powers of x. The power k means "k more pair cards are gone", which is
one more evaluation of the hand. So the result is exact for that way of playing.
"""

from collections import Counter
from functools import cache
from math import comb

import numpy as np

from ._hands import ONE, Hands, Setting
from ._shoes import WHOLE_HAND, may_run_dry
from ._tables import SPLIT, SPLIT_ACE, Array


class Split:
    """Splitting a pair of one value, on a spot that has ``hands`` hands beforehand."""

    def __init__(self, setting: Setting, value: int, hands: int = 1) -> None:
        resplits = int(setting.tables.split_limit[value]) - hands - 1
        # The expansion is sound only while the shoe could finish a hand without those pair cards.
        while resplits and may_run_dry(
            setting.shoe, WHOLE_HAND + (value + 1) * min(1 + 2 * resplits, setting.shoe[value] - 1)
        ):
            resplits -= 1
        self.any_second, self.pair_second = _weights(resplits)
        self.left = setting.shoe[value] - 2 - (np.array(setting.upcards) == value)
        kind, card = SPLIT_ACE if value == 0 else SPLIT, ONE[value]
        first = Hands(setting, kind, card, gone=card)
        powers = min(len(self.any_second), int(setting.shoe[value]) - 1)
        plays = first.plays() if powers > 1 else None
        self.profits = [self._profits(first, value)] + [
            self._profits(Hands(setting, kind, card, (1 + more) * card, plays), value)
            for more in range(1, powers)
        ]

    @staticmethod
    def _profits(hands: Hands, value: int) -> Array:
        """Of the hand before its second card, and of the hand when that is of the same value."""
        return hands.profit()[[0, hands.draws.after[0, value]]]

    def profit(self, pair_cards: Array | int) -> Array:
        """The joint profit by upcard, given how many of the value's remaining cards would pair."""
        total, share = np.zeros(len(self.left)), np.ones(len(self.left))
        for power, (whole, paired) in enumerate(self.profits):
            total += self.any_second[power] * share * whole
            share = share * np.maximum(pair_cards - power, 0) / np.maximum(self.left - power, 1)
            total -= self.pair_second[power] * share * paired
        return total


@cache
def _weights(resplits: int) -> tuple[Counter[int], Counter[int]]:
    """The coefficients of each power of x, summed over every second card that might be dealt.

    The first set is for the hand that takes the card. The second is for taking away the cases in
    which the card pairs and the hand is split instead.
    """
    any_second: Counter[int] = Counter()
    pair_second: Counter[int] = Counter()

    def deal(pairs: int, others: int) -> None:
        waiting = 2 + pairs - others
        if not waiting:
            return
        at_limit = pairs == resplits
        for power in range(others + 1):
            coefficient = (-1) ** power * comb(others, power)
            any_second[pairs + power] += coefficient * (waiting if at_limit else 1)
            pair_second[pairs + power] += 0 if at_limit else coefficient
        if not at_limit:
            deal(pairs + 1, others)
            deal(pairs, others + 1)

    deal(0, 0)
    return any_second, pair_second

"""Random rules and games, for Hypothesis."""

from hypothesis import strategies as st

import blackjack_rules as bj
from tests.helpers import random_game

MONEY = [
    {},
    {"min_bet": 1, "max_bet": 250, "bet_step": None},
    {"money_unit": 1, "min_bet": 1, "bet_step": 1, "chips": [1, 5, 25], "max_bet": 30},
    {"money_unit": "0.25", "min_bet": 2, "bet_step": "0.5", "chips": ["0.5", 5]},
]


def _totals(low):
    every = range(low, 22)
    return st.sampled_from([every, every, (), range(low, low + 7)]) | st.sets(
        st.sampled_from(every)
    )


@st.composite
def rules(draw, **fixed):
    flags = (
        "dealer_hits_soft_17", "hole_card_first", "insurance", "even_money", "double_after_split",
        "double_after_hit", "resplit_aces", "hit_split_aces", "auto_stand_21",
    )  # fmt: skip
    fields = {
        **dict.fromkeys(flags, st.booleans()),
        "decks": st.sampled_from([1, 1, 2, 6, 16]),
        "penetration": st.sampled_from([0, 0.5, 0.95]),
        "hole_card": st.sampled_from(bj.HoleCard),
        "blackjack_payout": st.sampled_from(["3:2", "6:5", "1:1", "7:3"]),
        "blackjack_tie": st.sampled_from(bj.BlackjackTie),
        "double_hard": _totals(4),
        "double_soft": _totals(12),
        "split_by": st.sampled_from(bj.SplitBy),
        "max_hands": st.integers(1, 8),
        "surrender": st.sampled_from(bj.Surrender),
        "charlie": st.sampled_from([None, None, 5, 6, 10]),
        "spots": st.sampled_from([1, 3, 16]),
    }
    return bj.Rules(**draw(st.fixed_dictionaries(fields)) | draw(st.sampled_from(MONEY)) | fixed)


seeds = st.integers(0, 10**6)


@st.composite
def states(draw):
    *_, last = random_game(draw(rules()), draw(seeds), steps=draw(st.integers(0, 40)))
    return last

"""Options with no outside figure: every deal of a small shoe, through ``step`` itself."""

import pytest

from blackjack_rules import SIX_DECK_HOUSE, Rules
from blackjack_rules.analysis import action_values, house_edge
from tests.analysis.walker import Walker, others

CASES = {
    "house": (SIX_DECK_HOUSE, "A A 5 5 K K K K K K Q Q"),
    "house, checking under aces": (
        SIX_DECK_HOUSE.replace(hole_card="peek_ace"),
        "A A 9 9 K K K K K K K",
    ),
    "resplits by rank": (Rules(split_by="rank", max_hands=3), "6 6 K K K K K Q Q Q Q Q"),
    "resplit aces, even money, ties to the player": (
        Rules(max_hands=4, resplit_aces=True, blackjack_tie="player", blackjack_payout="6:5"),
        "A A A A 9 9 9 K K K K K K K K K",
    ),
    "early surrender": (Rules(surrender="early", max_hands=1), "A A 6 6 8 K K K K K"),
    "early but not against aces": (
        Rules(surrender="early_except_ace", max_hands=1),
        "A 6 6 K K K K K",
    ),
    "early with a paid look": (
        Rules(surrender="early", hole_card="peek_if_insured", max_hands=1),
        "A A 5 6 K K K K K",
    ),
    "late surrender, no check": (
        Rules(surrender="late", hole_card="no_peek"),
        "A 6 6 K K K K K K K K",
    ),
    "no hole card, hits soft 17": (
        Rules(hole_card="not_dealt", dealer_hits_soft_17=True, double_after_split=False),
        "A A 6 6 K K K K K K K K",
    ),
    "Charlie and late doubles": (
        Rules(
            charlie=5, double_after_hit=True, auto_stand_21=True, max_hands=1, hole_card="peek_ace"
        ),
        "A 2 2 2 2 2 K K K K K",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_analyser_matches_a_walk_of_every_deal(name):
    rules, shoe = CASES[name]
    walker = Walker(rules, shoe)
    walked = walker.house_edge()
    assert house_edge(rules, seen=others(rules, shoe)) == pytest.approx(float(walked), abs=1e-12)
    assert len(walker.decisions) > 20
    for table, values in walker.decisions:
        assert action_values(table) == pytest.approx(values, abs=1e-12), table

from functools import cache

import numpy as np
import pytest

import blackjack_rules as bj
from blackjack_rules import CLASSIC, Rules
from blackjack_rules.analysis import action_values, house_edge
from blackjack_rules.counting import (
    FAB_4,
    FAB_4_H17,
    ILLUSTRIOUS_18,
    ILLUSTRIOUS_18_H17,
    SYSTEMS,
    Counter,
    System,
    effects_of_removal,
    find_indices,
    true_count,
)

pytestmark = pytest.mark.slow

GRIFFINS_TABLE = Rules(decks=1, double_after_split=False, max_hands=4)
DECK = [*range(10), 9, 9, 9]
effects = cache(effects_of_removal)


def by_play(indices):
    return {(index.hand, index.upcard, index.action): index for index in indices}


def test_the_effects_of_removal_are_griffins():
    published = [-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0, -0.18, -0.51]
    found = 100 * np.array(effects(GRIFFINS_TABLE))
    assert found == pytest.approx(published, abs=0.06)
    # His sum to nothing over a deck, as they must for fixed play. Best play adds a little to each.
    assert found - found[DECK].mean() == pytest.approx(published, abs=0.035)


def test_the_betting_correlations_are_the_published_ones():
    correlations = [
        np.corrcoef(np.take(system.tags, DECK), np.take(effects(GRIFFINS_TABLE), DECK))[0, 1]
        for system in SYSTEMS.values()
    ]
    assert correlations == pytest.approx([0.97, 0.98, 0.88, 0.91, 0.92, 0.96, 0.99], abs=0.011)


def test_a_value_that_the_decks_lack_has_no_effect():
    assert effects(Rules(decks=2, removed_ranks="5"))[4] == 0


@pytest.mark.parametrize(
    ("rules", "published"),
    [
        (CLASSIC, ILLUSTRIOUS_18),
        (Rules(surrender="late"), FAB_4),
        (Rules(surrender="late", dealer_hits_soft_17=True), ILLUSTRIOUS_18_H17 + FAB_4_H17),
    ],
)
def test_the_indices_are_within_one_of_schlesingers(rules, published):
    found = by_play(find_indices(rules, "hi_lo"))
    for play, index in by_play(published).items():
        assert abs(found[play].count - index.count) <= 1, found[play]
        assert not found[play].below


def test_tags_of_the_other_sign_turn_the_indices_round():
    backwards = System("backwards", [-tag for tag in SYSTEMS["hi_lo"].tags])
    index = by_play(find_indices(CLASSIC, backwards))["12", "2", "stand"]
    assert (index.count, index.below) == (-3, True)


def test_a_count_that_says_nothing_has_no_indices():
    assert find_indices(CLASSIC, System("cards", [1] * 10)) == ()


def half_a_shoe(lean):
    """The cards seen: ten of each rank, with more of the low ones and as many fewer high ones."""
    return [*"23456" * (10 + lean), *"789" * 10, *"TJQKA" * (10 - lean)]


@pytest.mark.parametrize(("system", "lean"), [("hi_lo", -2), ("hi_lo", 2), ("ko", 2)])
def test_at_a_table_that_no_book_covers_they_win_back_most_of_what_a_chart_loses(system, lean):
    rules = bj.SIX_DECK_HOUSE.replace(penetration=0.75)
    plain, indexed = Counter(system), Counter(system, indices=find_indices(rules, system))
    losses = np.zeros(2)
    for hand in "5 3", "5 4", "6 4", "10 2", "10 3", "10 4", "10 5", "9 7", "A 7", "K K", "9 9":
        for up in "23456789TA":
            table = bj.position(rules, hand, up, seen=half_a_shoe(lean))
            assert abs(true_count(table)) > 4
            values = action_values(table)
            losses += [max(values.values()) - values[one(table)] for one in (plain, indexed)]
    assert losses[1] < losses[0] / 10


def test_indices_follow_barred_pairs_and_surrender_after_a_hit():
    rules = Rules(split_values="2-9", max_hands=2, surrender="late", surrender_any_time=True)
    indices = by_play(find_indices(rules, "hi_lo"))
    assert not {hand for hand, _, _ in indices} & {"10,10", "A,A"}
    assert ("soft 12", "5", "double") in indices
    # The published index is for two cards, and those of more cards cannot be far from it.
    assert indices["15", "10", "surrender"].count == pytest.approx(0, abs=1)


def test_an_effect_of_removal_at_switch_includes_the_switch():
    rules = bj.SWITCH.replace(decks=2, max_hands=1)
    assert effects(rules)[0] == pytest.approx(house_edge(rules) - house_edge(rules, seen="A"))
    assert effects(rules)[0] != pytest.approx(effects(rules.replace(switch=False))[0], rel=0.02)

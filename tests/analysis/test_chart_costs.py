import attrs
import pytest

import blackjack_rules as bj
from blackjack_rules import CLASSIC, Rules
from blackjack_rules._charts.costs import differences
from blackjack_rules.analysis import action_values, basic_strategy


def changed(rules, part, key, column, cell):
    """The one difference that a change to a cell of basic strategy makes."""
    chart = basic_strategy(rules)
    row = [*getattr(chart, part)[key]]
    row[column] = cell
    (difference,) = differences(attrs.evolve(chart, **{part: {**getattr(chart, part), key: row}}))
    return difference


def loss(best, played, *position, **how):
    values = action_values(bj.position(*position, **how))
    return values[best] - values[played]


def test_basic_strategy_has_no_difference():
    assert differences(basic_strategy(CLASSIC)) == []


def test_a_cost_is_the_loss_on_each_hand_times_how_often_it_is_dealt():
    losses = [loss("double", "hit", CLASSIC, hand, "7") for hand in ("2 9", "3 8", "5 6", "4 7")]
    ways = [2 * 24 * 24 * sevens for sevens in (24, 24, 24, 23)]
    total = sum(one * count for one, count in zip(losses, ways, strict=True))
    difference = changed(CLASSIC, "hard", 11, 5, "H")
    assert difference.each_time == pytest.approx(total / sum(ways))
    assert difference.each_round == pytest.approx(total / (312 * 311 * 310))


def test_a_pair_is_played_only_if_the_dealer_has_no_blackjack():
    difference = changed(CLASSIC, "pairs", 8, 9, "H")
    assert difference.each_time == pytest.approx(loss("split", "hit", CLASSIC, "8 8", "A"))
    dealt = 24 * 23 * 24 / (312 * 311 * 310) * (1 - 96 / 309)
    assert difference.each_round == pytest.approx(difference.each_time * dealt)


def test_tens_that_pair_by_rank_are_seldom_split():
    by_value, by_rank = (
        changed(Rules(split_by=by), "pairs", 10, 4, "P") for by in ("value", "rank")
    )
    assert by_rank.each_round / by_value.each_round == pytest.approx(23 / 95)


def test_a_fallback_counts_where_a_hand_has_drawn():
    difference = changed(CLASSIC, "soft", 18, 2, "Dh")
    hit = loss("stand", "hit", CLASSIC, "A 2 5", "4")
    assert difference.each_time == pytest.approx(hit, abs=0.005)


def test_an_early_surrender_saves_half_from_a_blackjack():
    early = Rules(surrender="early")
    given_up = loss("surrender", "decline", early, "2 3", "A", at_offer=True)
    assert changed(early, "hard", 5, 9, "H").each_time == pytest.approx(given_up)


@pytest.mark.slow
def test_a_redouble_is_priced():
    rules = Rules(max_doubles=2)
    lost = loss("double", "stand", rules, "A 2 2", "6", doubled=True)
    assert changed(rules, "rescue_soft", 15, 4, "S").each_time == pytest.approx(lost, abs=0.01)


@pytest.mark.slow
def test_rescues_and_free_hands_are_priced():
    rescue = loss("surrender", "stand", bj.SPANISH_21, "6 5 5", "9", doubled=True)
    assert changed(bj.SPANISH_21, "rescue", 16, 7, "S").each_time == pytest.approx(rescue, abs=0.01)
    free = changed(Rules(free_split="except_tens"), "free_hard", 18, 5, "H")
    # Against a 7, about one round in 400 splits 8s or a lower pair into a free hand that makes 18.
    assert 1 / 4000 < free.each_round / free.each_time < 1 / 100

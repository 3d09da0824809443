import pytest
from hypothesis import given, settings

import blackjack_rules as bj
from blackjack_rules import analysis, history
from tests import strategies
from tests.helpers import dealt, play, ranks
from tests.history.games import settled_rounds


def reviews(state, *moves):
    return analysis.review(history.record(play(state, *moves)))


def test_a_decision_is_valued_without_the_cards_of_other_hands():
    values = analysis.action_values(bj.position(bj.SINGLE_DECK, "6 5", "6"))
    _, second = reviews(dealt(bj.SINGLE_DECK, hand="K Q,6 5", bet=20), "stand", "stand")
    assert (second.player, ranks(second.cards), ranks(second.dealer)) == ("player", "6 5", "6")
    assert (second.played, second.best) == ("stand", "double")
    assert second.cost == pytest.approx(20 * (values["double"] - values["stand"]))


def test_the_best_play_costs_nothing():
    state = dealt(hand="8 8", then="3 K K")
    assert [one.cost for one in reviews(state, "split", "double", "stand")] == [0, 0, 0]


@pytest.mark.parametrize(("move", "stake"), [("insure", 5), ("insure 2", 2)])
def test_insurance_costs_its_house_edge_on_what_was_staked(move, stake):
    state = dealt(bj.Rules(insure_for_less=True), hand="9 9", up="A", hole="7")
    insured, _ = reviews(state, move, "stand")
    assert insured.best == "decline"
    assert insured.cost == pytest.approx(stake * (1 - 3 * 96 / 309))  # 96 tens in 309 cards.


def test_a_double_for_less_gives_up_its_share_of_the_gain():
    rules = bj.Rules(double_for_less=True)
    full = analysis.action_values(bj.position(rules, "6 5", "6"))["double"]
    (doubled,) = reviews(dealt(rules, hand="6 5"), "double 4")
    assert doubled.cost == pytest.approx(full / 2 * 6)


@settings(max_examples=8)
@given(strategies.rules(), strategies.seeds)
def test_any_round_has_a_review_of_each_decision(rules, seed):
    for state, *_ in settled_rounds(rules, seed, steps=40):
        round = history.record(state)
        for made, one in zip(round.decisions, analysis.review(round), strict=True):
            assert (one.player, one.played) == (round.hands[made.hand].player, made.move)
            assert one.cost == 0 if one.played == one.best else one.cost >= 0

import json

import pytest

import blackjack_rules as bj
from blackjack_rules import SWITCH, Bet
from tests.helpers import invalid, kinds, legal, play, ranks, refusal, results


def dealt(left, right, up="6", hole="10", then="", rules=SWITCH, sides=()):
    state = play(bj.new_game(rules, bankroll=100, seed=0), Bet(10))
    state = play(state, *(Bet(5, spot=spot, side=side) for spot, side in sides))
    return play(bj.stack(state, hands=[left, right], upcard=up, hole=hole, then=then), "deal")


def held(state):
    return [ranks(hand.cards) for hand in state.hands]


@pytest.mark.parametrize(("spot", "pair"), [(None, [0, 1]), (2, [2, 3]), (5, [4, 5])])
def test_a_bet_on_either_spot_stakes_both(spot, pair):
    state = bj.new_game(SWITCH, bankroll=100)
    assert bj.cost(state, Bet(10, spot=spot)) == 20
    state = play(state, Bet(10, spot=spot))
    assert [(event.spot, event.amount) for event in state.events] == [(n, 10) for n in pair]
    assert state.balance == 80


def test_limits_are_for_each_spot_and_funds_for_both():
    assert play(bj.new_game(SWITCH, bankroll=2000), Bet(1000)).balance == 0
    short = bj.new_game(SWITCH, bankroll=19)
    assert refusal(short, Bet(10)).startswith("insufficient_funds")
    assert [bet.amount for bet in bj.legal_bets(short)] == [5]


def test_each_player_takes_a_whole_pair():
    state = play(bj.new_game(SWITCH.replace(max_spots_per_player=2)), Bet(5), player="ann")
    assert refusal(state, Bet(5, spot=1), "bob").startswith("spot_taken")
    assert refusal(state, Bet(5, spot=2), "ann").startswith("spot_limit")
    assert [bet.spot for bet in play(state, Bet(5), player="bob").bets] == [0, 1, 2, 3]


def test_a_rebet_is_the_same_pair_again():
    state = play(dealt("10 9", "10 8"), "decline", "stand", "stand")
    assert bj.cost(state, "rebet") == 20
    assert [(bet.spot, bet.amount) for bet in play(state, "rebet").bets] == [(0, 10), (1, 10)]


def test_a_switch_trades_the_second_cards():
    state = dealt("10 5", "6 K")
    assert (state.phase, state.active, legal(state)) == ("offers", 0, "switch decline")
    state = play(state, "switch")
    assert kinds(state) == ["ActionTaken", "HandsSwitched", "TurnStarted"]
    assert (state.events[1].hand, state.events[1].partner) == state.hands
    assert (state.phase, held(state)) == ("playing", ["10 K", "6 5"])
    assert all(hand.is_switched for hand in state.hands)
    assert refusal(state, "switch").startswith("wrong_phase")


def test_a_switched_21_is_no_blackjack_so_it_pushes_with_22():
    cards = {"up": "6", "hole": "10", "then": "6"}
    state = play(dealt("A 9", "10 K", **cards), "switch", "stand")
    assert not state.hands[0].is_blackjack
    assert results(state) == [("push", 0), ("push", 0)]
    natural = play(dealt("A K", "10 9", **cards), "decline", "stand")
    assert results(natural) == [("blackjack", 10), ("push", 0)]


def test_a_switch_comes_after_insurance_and_the_check():
    state = play(dealt("10 5", "6 K", up="A", hole="5"), "decline", "insure")
    assert (state.dealer.checked, state.active, legal(state)) == (True, 0, "switch decline")
    assert bj.restore(bj.save(state)) == state
    assert dealt("A 5", "6 K", up="K", hole="A").phase == "settled"


def test_every_pair_is_asked_before_any_hand_plays():
    state = play(bj.new_game(SWITCH), Bet(5), player="ann")
    state = bj.stack(play(state, Bet(5), player="bob"), hands=["2 3"] * 4, upcard="6")
    state = play(state, "deal", "decline")
    assert (state.turn, state.active, legal(state)) == ("bob", 2, "switch decline")
    state = play(state, bj.Leave(), player="bob")
    assert (state.phase, state.turn, state.decision_number) == ("playing", "ann", 3)


def test_a_void_ends_the_offer():
    state = play(dealt("10 5", "6 K"), bj.VoidRound())
    assert bj.restore(bj.save(state)) == state
    state = bj.stack(play(state, "rebet"), hands=["10 5", "6 K"], upcard="A", hole="5")
    assert legal(play(state, "deal")) == "insure decline"


def test_side_bets_judge_the_cards_as_dealt():
    rules = SWITCH.replace(side_bets=["lucky_ladies", "super_sevens"])
    sides = [(0, "lucky_ladies"), (1, "super_sevens")]
    state = dealt("Ks 7h", "7d Qh", then="7c 5", rules=rules, sides=sides)
    state = play(state, "switch", "stand", "hit")
    assert held(state) == ["K Q", "7 7 7"]
    assert [bet.net for bet in state.side_bets] == [-5, 15]
    assert bj.restore(bj.save(state)) == state


def test_split_hands_stay_switched():
    state = play(dealt("8 5", "6 8", then="2"), "switch", "split")
    assert [hand.is_switched for hand in state.hands] == [True] * 3


def test_other_tables_have_no_switch():
    assert bj.why_not(bj.position(bj.CLASSIC, "10 6", "9"), "switch").reason == "not_offered"
    with invalid("partner is for a table with switch"):
        bj.position(bj.CLASSIC, "10 6", "9", partner="5 5")


def test_a_position_can_stop_at_the_switch():
    offer = bj.position(SWITCH, "10 5", "A", partner="6 K", at_offer=True)
    assert (legal(offer), offer.dealer.checked) == ("switch decline", True)
    state = bj.resample(offer, seed=1)
    assert held(play(bj.restore(bj.save(state)), "switch")) == ["10 K", "6 5"]
    assert legal(bj.position(SWITCH, "10 5", "A", partner="6 K")) == "hit stand double"
    alone = bj.resample(bj.position(SWITCH, "10 5", "A", at_offer=True), seed=2)
    assert "switch" not in legal(play(bj.restore(bj.save(alone)), "decline"))
    again = play(bj.resample(bj.position(SWITCH, "10 6", "9"), seed=1), "stand", "rebet")
    assert [bet.spot for bet in again.bets] == [0, 1]
    with invalid("partner must be two cards"):
        bj.position(SWITCH, "10 5", "A", partner="6")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda save: save["hands"][0].update(is_switched=True), "pair do not fit"),
        (lambda save: save["hands"][1].update(spot=2), "pair do not fit"),
        (lambda save: save.update(phase="playing"), "switching does not fit"),
        (lambda save: save["rules"].pop("switch"), "switching does not fit"),
    ],
)
def test_a_save_whose_switch_does_not_fit_is_refused(damage, message):
    damage(save := json.loads(bj.save(dealt("10 5", "6 K"))))
    with invalid(message):
        bj.restore(json.dumps(save))

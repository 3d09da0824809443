import math

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import blackjack_rules as bj
from blackjack_rules import CLASSIC, Rules
from blackjack_rules._spec.cards import CARDS
from blackjack_rules.analysis import action_values, best_action, dealer_odds, house_edge
from tests import strategies
from tests.analysis.walker import alone, others, small_game, with_facts, worlds_of
from tests.helpers import dealt, invalid, play, random_game

ONE_DECK = Rules(decks=1)


def with_unseen(rules, hand, upcard, unseen, hands=1):
    return bj.position(
        rules, hand, upcard, seen=others(rules, f"{hand} {upcard} {unseen}"), hands=hands
    )


def test_dealer_odds_count_the_check_only_where_it_was_made():
    def odds(hole_card):
        table = with_unseen(Rules(hole_card=hole_card), "10 10", "K", "A 7 7 9 K K K K")
        return {final: chance for final, chance in dealer_odds(table).items() if chance > 1e-12}

    assert odds("peek") == pytest.approx({17: 2 / 7, 19: 1 / 7, 20: 4 / 7})
    assert odds("no_peek") == pytest.approx({17: 2 / 8, 19: 1 / 8, 20: 4 / 8, "blackjack": 1 / 8})


def test_the_dealer_busts_on_a_shoe_of_tens():
    assert dealer_odds(with_unseen(CLASSIC, "10 10", "6", "K K K K K"))["bust"] == pytest.approx(1)


def test_insurance_and_even_money_are_valued_from_the_tens_left():
    values = action_values(dealt(hand="9 9", up="A"))
    assert values["insure"] - values["decline"] == pytest.approx((3 * 96 / 309 - 1) / 2)
    values = action_values(dealt(hand="A K", up="A"))
    assert values == pytest.approx({"even_money": 1, "decline": 1.5 * (1 - 95 / 309)})


def test_other_hands_cards_count_as_seen():
    table = dealt(hand="10 6, 5 5, 4 5", up="10")
    assert action_values(table) == action_values(bj.position(CLASSIC, "10 6", "10", seen="5 5 4 5"))
    assert (best_action(table), best_action(dealt(hand="10 6", up="10"))) == ("stand", "hit")


def test_a_resplit_counts_the_hands_already_on_the_spot():
    one_more = bj.position(Rules(max_hands=3), "8 8", "6", hands=2)
    first_of_two = bj.position(Rules(max_hands=2), "8 8", "6", seen="8")
    assert action_values(one_more) == pytest.approx(action_values(first_of_two))


def test_a_split_21_is_no_blackjack():
    table = play(dealt(hand="K K", then="A"), "split")
    assert action_values(table)["stand"] == pytest.approx(1 - dealer_odds(table)[21])


def test_only_a_play_that_might_empty_the_shoe_is_valued_with_the_discards_back_in():
    rules = ONE_DECK.replace(surrender="late")
    nearly_dry = with_unseen(rules, "10 8", "10", "K")
    refilled = action_values(bj.position(rules, "10 8", "10"))
    assert action_values(nearly_dry) == pytest.approx(refilled | {"stand": -1})
    assert dealer_odds(nearly_dry)[20] == pytest.approx(1)
    assert house_edge(ONE_DECK, seen=others(ONE_DECK, "A K 5")) == house_edge(ONE_DECK)


def test_insurance_is_a_sure_thing_when_only_tens_are_left():
    state = small_game(ONE_DECK, "9 9 A K Q")
    values = action_values(play(bj.stack(state, "9 K 9 A"), "deal"))
    assert values == pytest.approx({"insure": 0, "decline": -1})


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.sampled_from(["A", "2", "8", "K"]),
    st.integers(0, 8),
    st.lists(st.sampled_from(["A", "3", "6", "9", "K"]), max_size=8),
    st.integers(2, 8),
)
def test_a_split_in_a_thin_shoe_is_worth_no_more_than_its_stakes(rank, more, rest, limit):
    rules = Rules(max_hands=limit, resplit_aces=True, double_after_split=False)
    table = with_unseen(rules, f"{rank} {rank}", "6", " ".join([rank] * more + rest + ["9"]))
    assert abs(action_values(table)["split"]) <= limit + 1e-9


@pytest.mark.slow
@settings(max_examples=15, phases=[Phase.generate])
@given(strategies.rules(decks=16), strategies.seeds)
def test_any_play_of_any_game_is_worth_what_step_pays_for_it(rules, seed):
    # So small a unit leaves nothing that matters to be rounded away.
    for state in random_game(rules.replace(money_unit="1e-8", side_bets=()), seed):
        if not state.turn:
            continue
        values = action_values(bj.view(state))
        assert tuple(values) == bj.legal_actions(state)
        assert all(map(math.isfinite, values.values()))
        if state.phase == "playing":
            table = dealt_down(state)
            worlds = worlds_of(table)
            walked = alone(worlds, table.active)
            live, values = sum(chance for *_, chance in worlds), action_values(table)
            assert {play: live * values[play] for play in walked} == pytest.approx(walked, abs=1e-6)


def dealt_down(table):
    """The same table, with all its unseen cards discarded but an ace, two 6s and some kings."""
    facts, kept = table._facts, {"As": 1, "6s": 2, "Ks": 16}
    counts = zip(CARDS, facts.unseen_counts(), strict=True)
    gone = [max(count - kept.get(str(card), 0), 0) for card, count in counts]
    more = bytes(code for code, count in enumerate(gone) for _ in range(count))
    return with_facts(table, discards=facts.discards + more, burned=0)


def test_bad_questions_are_refused():
    for ask in action_values, best_action, dealer_odds:
        with pytest.raises(bj.IllegalActionError, match="No hand is in play"):
            ask(bj.new_game())
    with invalid("too few of 5"):
        house_edge(ONE_DECK, seen="5 5 5 5 5")

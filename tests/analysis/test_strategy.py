"""What basic strategy says at tables that need more than the usual chart."""

import pytest

import blackjack_rules as bj
from blackjack_rules import CLASSIC, DOUBLE_EXPOSURE, SPANISH_21, PayLine, Rules
from blackjack_rules.analysis import ChartCell, action_values, basic_strategy
from tests.helpers import dealt, invalid, play

FREE_BETS = Rules(free_double="9-11", free_split="except_tens", max_hands=3)


def advice(rules, hand, upcard, **more):
    return basic_strategy(rules)(bj.position(rules, hand, upcard, **more))


def test_a_soft_hand_one_card_short_of_a_charlie_hits_whatever_its_total():
    rules = Rules(charlie=5)
    assert [advice(rules, hand, "6") for hand in ("A 9", "A 2 3 4")] == ["stand", "hit"]


def test_spanish_21_hits_a_long_hand_for_its_bonus():
    assert [advice(SPANISH_21, hand, "4") for hand in ("K 5", "2 2 2 4 5")] == ["stand", "hit"]


def test_a_bonus_that_names_cards_counts_in_the_chart():
    rich = Rules(bonuses=[PayLine("Nine and sixes", 1000, ranks="6 6 9")])
    assert (advice(CLASSIC, "6 6", "5"), advice(rich, "6 6", "5")) == ("split", "hit")


def test_a_double_is_rescued_against_a_high_card_only():
    plays = [advice(SPANISH_21, "6 5 3", upcard, doubled=True) for upcard in ("6", "K")]
    assert plays == ["stand", "surrender"]
    assert advice(SPANISH_21, "6 5 8", "K", doubled=True) == "stand"
    assert not basic_strategy(CLASSIC).rescue


def test_a_doubled_hand_doubles_again_by_its_total_and_softness():
    rules = Rules(max_doubles=2)
    hands = "5 4 2", "A 2 2", "6 5 4", "A 2 7"
    plays = [advice(rules, hand, "6", doubled=True) for hand in hands]
    assert plays == ["double", "double", "stand", "stand"]
    chart = basic_strategy(rules)
    assert chart.cell(bj.position(rules, "A 2 2", "6", doubled=True)).row == "doubled soft 15"
    assert "Play a lower total" not in str(chart)


def test_a_hand_surrenders_after_a_hit_or_a_split_where_it_may():
    late = Rules(surrender="late")
    for how in {"hand": "4 2 10"}, {"hand": "7 9", "hands": 2}:
        assert advice(late, upcard="A", **how) == "hit"
        assert advice(late.replace(surrender_any_time=True), upcard="A", **how) == "surrender"


def test_a_pair_that_may_not_split_is_played_by_its_total():
    rules = Rules(split_values="2-7")
    assert [advice(rules, hand, "2") for hand in ("A A", "8 8", "7 7")] == ["hit", "stand", "split"]


@pytest.mark.parametrize(
    ("hand", "partner", "answer"),
    [
        ("K 6", "5 K", "switch"),  # It makes 20 and 11.
        ("K K", "5 6", "decline"),
        ("K 6", "9 6", "decline"),  # It changes nothing.
        ("A K", "K A", "decline"),
        ("A A", "K K", "switch"),
    ],
)
def test_a_switch_is_taken_if_the_new_hands_are_worth_more(hand, partner, answer):
    table, chart = (
        bj.position(bj.SWITCH, hand, "7", partner=partner, at_offer=True),
        basic_strategy(bj.SWITCH),
    )
    assert chart(table) == answer
    assert chart.cell(table) == ChartCell("switch", "7", "Y" if answer == "switch" else "N")


def test_a_switch_makes_no_blackjack():
    # It would turn two 20s into 21 and 19, which is worth it only if the 21 is paid 5 to 1.
    rules = bj.SWITCH.replace(blackjack_payout=5)
    assert advice(rules, "A 9", "9", partner="K K", at_offer=True) == "decline"


def test_a_free_hand_hits_soft_18_against_an_8_since_a_push_pays_it_nothing():
    chart = basic_strategy(FREE_BETS)
    paid = play(dealt(FREE_BETS, hand="7 7", up="8", then="A A"), "split")
    assert (chart(paid), chart(play(paid, "stand"))) == ("stand", "hit")
    assert not basic_strategy(Rules(free_double="9-11")).free_hard


def test_an_exposed_dealer_who_stands_must_be_beaten():
    chart = basic_strategy(DOUBLE_EXPOSURE)
    assert {len(row) for row in chart.hard.values()} == {17 + 9}
    for dealer in range(17, 21):
        cells = [chart.hard[total][dealer - 4] for total in range(12, 22)]
        assert cells == ["H" if total <= dealer else "S" for total in range(12, 22)]


def test_a_chart_follows_the_cards_that_are_gone():
    sixteen = bj.position(CLASSIC, "10 6", "10")
    assert basic_strategy(CLASSIC, seen="4 5 " * 12)(sixteen) == "stand"
    assert basic_strategy(CLASSIC, seen="K Q " * 12)(sixteen) == "hit"
    with invalid("too few of 5"):
        basic_strategy(Rules(decks=1), seen="5 " * 5)


def test_a_hand_that_the_shoe_cannot_deal_still_has_a_sane_cell():
    chart = basic_strategy(Rules(decks=1), seen="2 2 2 2 3 3 3 3")
    assert (set(chart.hard[4] + chart.hard[5]), set(chart.hard[20])) == ({"H"}, {"S"})


@pytest.mark.slow
@pytest.mark.parametrize("name", bj.PRESETS)
def test_a_presets_chart_comes_within_a_tenth_of_a_percent_of_best_play(name):
    # What each decision gives up on best play has far less variance than the money won.
    rules = bj.PRESETS[name].replace(penetration=0)
    chart, given_up = basic_strategy(rules), []

    def strategy(table):
        action = chart(table)
        if not table.hand.is_split and table.phase == "playing":
            values = action_values(table)
            given_up.append(max(values.values()) - values[action])
        return action

    state, rounds = bj.new_game(rules, seed=name), 400
    for _ in range(rounds):
        state = bj.play_round(state, strategy, bet=10)
    assert len(given_up) > rounds
    assert sum(given_up) / rounds < 0.001

"""The newer rules against published figures, and against what must follow from the rules."""

import pytest

import blackjack_rules as bj
from blackjack_rules import CLASSIC, DOUBLE_EXPOSURE, SPANISH_21, PayLine, Rules
from blackjack_rules.analysis import action_values, dealer_odds, house_edge
from tests.analysis.tables import table_file
from tests.analysis.walker import others, small_game
from tests.helpers import play

LADY_LUCK = [
    PayLine("Ace and jack of hearts", 2, ranks="A J", suits="hearts"),
    PayLine("Suited 6-7-8", 2, ranks="6 7 8", suits="same"),
]
SPLIT_ONCE = DOUBLE_EXPOSURE.replace(max_hands=2, double_after_split=False, resplit_aces=False)

# The Wizard of Odds' figures, which are for play by totals. Double Exposure's are second-hand.
PUBLISHED = {
    "Spanish 21": (SPANISH_21, 0.0040),
    "Spanish 21, hitting soft 17": (SPANISH_21.replace(dealer_hits_soft_17=True), 0.0076),
    "Free Bet": (bj.FREE_BET, 0.0104),
    # Its rule is "split up to four times", which makes five hands.
    "Double Exposure at the Stratosphere": (DOUBLE_EXPOSURE.replace(max_hands=5), 0.0068),
    "Double Exposure at the Grand, Tunica": (SPLIT_ONCE.replace(dealer_hits_soft_17=False), 0.0096),
    "Double Exposure at the Lady Luck": (
        SPLIT_ONCE.replace(double_hard="any", double_soft="any", bonuses=LADY_LUCK),
        0.0026,
    ),
    "Switch": (bj.SWITCH, 0.0058),
    "Spanish 21, redoubled": (table_file("spanish-21-redoubled"), 0.0042),
    "Infinite Blackjack": (table_file("infinite-blackjack"), 0.0053),
    "Macau": (table_file("macau"), 0.0016),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PUBLISHED)
def test_published_house_edge(name):
    rules, published = PUBLISHED[name]
    assert house_edge(rules) == pytest.approx(published, abs=0.0005)


@pytest.mark.parametrize(
    ("change", "worth"),
    [
        ({"player_21_wins": True}, 0.0054),
        ({"bonuses": [PayLine("Suited blackjack", 2, blackjack=True, suits="same")]}, 0.0057),
    ],
)
def test_published_worth_of_a_rule_with_eight_decks(change, worth):
    rules = Rules(decks=8, max_hands=4)
    assert house_edge(rules) - house_edge(rules.replace(**change)) == pytest.approx(worth, abs=5e-5)


def test_edges_for_which_the_sources_give_a_range():
    assert 0.0077 < house_edge(bj.SUPER_FUN_21) < 0.0116
    assert 0.003 < house_edge(bj.AUSTRALIAN_PONTOON) < 0.005


def test_published_cost_of_barring_split_aces():
    rules = Rules(decks=8, max_hands=4)
    cost = house_edge(rules.replace(split_values="2-10")) - house_edge(rules)
    assert cost == pytest.approx(0.0018, abs=1e-4)


def test_published_cost_of_a_dealers_22_that_pushes():
    def cost(hits_soft_17):
        rules = Rules(decks=8, max_hands=4, dealer_hits_soft_17=hits_soft_17)
        return house_edge(rules.replace(dealer_22_pushes=True)) - house_edge(rules)

    # A dealer who hits soft 17 makes 22 more often. The published figure lies between the two.
    assert 0.0691 - 0.001 < cost(False) < 0.0691 < cost(True) < 0.0691 + 0.001


@pytest.mark.slow
@pytest.mark.parametrize("hole_card", ["no_peek", "not_dealt", "peek_ace"])
@pytest.mark.parametrize(
    "rules",
    [CLASSIC, SPANISH_21.replace(max_hands=3), Rules(free_split="all", free_double="9-11")],
    ids=["Classic", "Spanish 21", "free bets"],
)
def test_losing_only_the_original_bet_is_as_good_as_a_check(rules, hole_card):
    unchecked = rules.replace(hole_card=hole_card, dealer_blackjack_takes="original")
    assert house_edge(unchecked) == pytest.approx(house_edge(rules), abs=1e-9)


def test_staking_less_is_never_worth_choosing_and_side_bets_change_nothing():
    rules = Rules(double_for_less=True, insure_for_less=True, side_bets=["buster"])
    assert house_edge(rules) == house_edge(CLASSIC)


def test_a_player_who_is_short_doubles_or_insures_with_what_is_left():
    def short(cards):  # The bet is 0.1, which leaves a fifth as much.
        rules = Rules(double_for_less=True, insure_for_less=True)
        state = small_game(rules, cards + " K" * 6, bankroll="0.12")
        *hand, upcard = cards.split()
        return action_values(play(bj.stack(state, hands=[hand], upcard=upcard), "deal"))

    # Only kings are left, so a 6 busts and an ace has a blackjack.
    assert short("6 5 6")["double"] == pytest.approx(1.2)
    assert short("9 9 A") == pytest.approx({"insure": 2 * 0.2 - 1, "decline": -1})


def test_a_doubled_hand_is_rescued_when_standing_would_lose_more_than_the_opening_bet():
    seen = others(SPANISH_21, "6 5 2 K 9 9 9 9 9")
    table = bj.position(SPANISH_21, "6 5 2", "K", seen=seen, doubled=True)
    assert action_values(table) == pytest.approx({"stand": -2, "surrender": -1})


@pytest.mark.parametrize(
    ("hand", "seven", "pays"), [("6s 8s", "7s", 3), ("6h 8h", "7h", 2), ("6h 8h", "7s", 1.5)]
)
def test_a_hit_is_valued_by_the_suits_in_the_hand_and_in_the_shoe(hand, seven, pays):
    seen = others(SPANISH_21, f"{hand} {seven} K K K K K K")
    values = action_values(bj.position(SPANISH_21, hand, "K", seen=seen))
    assert values["hit"] == pytest.approx(pays * 1 / 6 - 5 / 6)


def test_an_exposed_dealers_odds_start_from_both_cards():
    odds = dealer_odds(bj.position(DOUBLE_EXPOSURE, "9 9", "10 6"))
    assert [*odds] == [17, 18, 19, 20, 21, "blackjack", "bust"]
    assert [*odds.values()] == pytest.approx([24 / 308] * 5 + [0, 188 / 308])

import pytest

import blackjack_rules as bj
from blackjack_rules import Action, Bet, history
from tests.helpers import dealt, play, random_game

PAIRS = bj.Rules(side_bets="perfect_pairs, buster", surrender="late", double_for_less=True)


def lines(value, **options):
    return bj.say(value, **options).split("\n")


def test_a_table_between_rounds_shows_the_bets():
    state = bj.new_game(PAIRS)
    assert lines(state) == ["Place your bets."]
    state = play(state, Bet(10, spot=2), Bet(1, side="buster"), player="7")
    assert lines(state, names={7: "Ann"}) == [
        "Ann, spot 2: bet 10, 1 on Buster",
        "Bet more, or deal.",
    ]


def test_a_turn_lists_the_choices_that_the_funds_allow():
    state = dealt(hand="8s 8h", up="6d", bankroll=None)
    assert lines(bj.view(state)) == [
        "Dealer: 6♦ ??",
        "player: 8♠ 8♥ (16), bet 10",
        "player to act on 8♠ 8♥ (16): Hit, Stand, Double or Split.",
    ]
    assert lines(state, funds=9)[-1] == "player to act on 8♠ 8♥ (16): Hit or Stand."


def test_the_hand_to_play_is_marked_and_a_surrender_shows_at_once():
    state = play(dealt(PAIRS, hand="10s 6s, 10s 6s", up="9d"), "surrender")
    assert lines(state)[1:3] == [
        "player, spot 0: 10♠ 6♠ (16), bet 10 → Surrender",
        "▶ player, spot 1: 10♠ 6♠ (16), bet 10",
    ]


def split_round():
    sides = "perfect_pairs", "buster"
    state = dealt(PAIRS, hand="8s 8h", up="Ad", hole="7c", then="3s 9s 10h", sides=sides)
    return play(state, "insure", "split", bj.Double(4), "stand")


RESULTS = [
    "player: 8♠ 3♠ 9♠ (20), bet 14 → Win (+14)",
    "player: 8♥ 10♥ (18), bet 10 → Push",
    "player: insured for 5 → Lose (-5)",
    "player: 5 on Perfect Pairs → Mixed pair (+30)",
    "player: 5 on Buster → Lose (-5)",
]


def test_a_settled_table_gives_the_result_of_every_stake():
    assert lines(split_round()) == ["Dealer: 7♣ A♦ (soft 18)", *RESULTS]


def test_a_round_is_told_from_its_deal_to_its_results():
    assert lines(history.record(split_round())) == [
        "Round 1 (Custom)",
        "The dealer shows A♦.",
        "player: dealt 8♠ 8♥ (16), then Insure, Split, Double (4), Stand",
        "Dealer: A♦ 7♣ (soft 18)",
        *RESULTS,
    ]


def test_a_blackjack_needs_no_move_and_insurance_may_win():
    told = lines(history.record(dealt(hand="As Ks", up="6d")))
    assert told[2] == "player: dealt A♠ K♠ (21)"
    assert told[-1] == "player: A♠ K♠ (21), bet 10 → Blackjack (+15)"
    insured = play(dealt(hand="9 9", up="A", hole="K"), "insure")
    assert lines(insured)[-1] == "player: insured for 5 → Win (+10)"


def test_open_and_void_stakes_have_no_profit():
    rules = PAIRS.replace(hole_card="no_peek")
    state = play(dealt(rules, hand="9s 8s", up="A", hole="5", sides=["buster"]), "insure")
    assert lines(state)[2:4] == ["player: insured for 5", "player: 5 on Buster"]
    assert lines(play(state, bj.VoidRound()))[1:] == [
        "player: 9♠ 8♠ (17), bet 10 → Void",
        "player: insured for 5",
        "player: 5 on Buster → Void",
    ]


def test_free_bets_and_bonuses_are_named():
    free = play(dealt(bj.FREE_BET, hand="8s 8h", then="9s 9h"), "split", "stand")
    assert lines(free)[2] == "▶ player: 8♥ 9♥ (17), free bet 10"
    bonus = play(dealt(bj.SPANISH_21, hand="6s 7s", up="9", hole="K", then="8s"), "hit")
    assert lines(bonus)[1] == "player: 6♠ 7♠ 8♠ (21), bet 10 → 6-7-8 of spades (+30)"


@pytest.mark.parametrize("language", bj.LANGUAGES)
def test_a_button_is_named_for_what_it_does_and_is_read_back(language):
    doubled = play(dealt(bj.SPANISH_21, hand="6 5", up="9", hole="K", then="2"), "double")
    for table, action, name in [
        (dealt(bj.FREE_BET, hand="5 5"), Action.DOUBLE, "Free double"),
        (dealt(bj.FREE_BET, hand="8 8"), Action.SPLIT, "Free split"),
        (dealt(bj.FREE_BET, hand="8 8"), Action.DOUBLE, "Double"),
        (doubled, Action.SURRENDER, "Rescue"),
        (doubled, Action.DOUBLE, "Redouble"),
        (doubled, Action.STAND, "Stand"),
        (bj.new_game(), Action.DEAL, "Deal"),
    ]:
        assert bj.say(action, table=table) == name
        label = bj.say(action, language, table=table)
        assert bj.read_command(label, table, language=language) is action


@pytest.mark.parametrize("language", bj.LANGUAGES)
def test_a_state_is_said_as_its_view_and_with_no_players_key(language):
    for state in random_game(PAIRS, seed=1):
        said = bj.say(state, language, names={"ann": "X", "bob": "Y"})
        assert said == bj.say(bj.view(state), language, names={"ann": "X", "bob": "Y"})
        assert "ann" not in said
        assert "bob" not in said


def test_a_rescue_and_a_push_on_22_say_so():
    doubled = play(dealt(bj.SPANISH_21, hand="6 5", up="9", hole="K", then="2"), "double")
    rescued = play(doubled, "surrender")
    pushed = play(dealt(bj.FREE_BET, hand="K 9", up="6", hole="K", then="6"), "stand")
    for state, ending in (rescued, "bet 20 → Rescue (-10)"), (pushed, "→ Push on 22"):
        assert lines(state)[-1].endswith(ending)
        assert lines(history.record(state))[-1].endswith(ending)


def test_a_round_names_a_redouble_and_its_rescue_on_that_hand_alone():
    rules = bj.Rules(max_doubles=2, double_rescue=True, surrender="late", surrender_any_time=True)
    state = dealt(rules, hand="2s 2h", up="9", then="3s 4s 5s Kh")
    told = lines(history.record(play(state, "split", "double", "double", "surrender", "surrender")))
    assert told[2] == "player: dealt 2♠ 2♥ (4), then Split, Double, Redouble, Rescue, Surrender"
    assert told[4:] == [
        "player: 2♠ 3♠ 4♠ 5♠ (14), bet 40 → Rescue (-20)",
        "player: 2♥ K♥ (12), bet 10 → Surrender (-5)",
    ]


def two_pairs():
    state = play(bj.new_game(bj.SWITCH), Bet(10), Bet(10, spot=2))
    hands = ["Ks 5h", "6d Qc", "9s 9h", "9d 9c"]
    return play(bj.stack(state, hands=hands, upcard="7s", hole="Ks"), "deal")


def test_the_offer_of_a_switch_shows_both_hands_of_the_pair():
    state = two_pairs()
    assert [line.startswith("▶") for line in lines(state)[1:5]] == [True, True, False, False]
    assert lines(state)[5] == "player to act on K♠ 5♥ (15) and 6♦ Q♣ (16): Switch or Decline."
    state = play(state, "switch", "decline")
    assert [line.startswith("▶") for line in lines(state)[1:5]] == [True, False, False, False]


def test_a_round_tells_a_switch_on_both_of_its_spots():
    state = play(two_pairs(), "switch", "decline", *["stand"] * 4)
    assert lines(history.record(state))[2:6] == [
        "player, spot 0: dealt K♠ 5♥ (15), then Switch, Stand",
        "player, spot 1: dealt 6♦ Q♣ (16), then Switch, Stand",
        "player, spot 2: dealt 9♠ 9♥ (18), then Decline, Stand",
        "player, spot 3: dealt 9♦ 9♣ (18), then Stand",
    ]

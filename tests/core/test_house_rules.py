"""The dealer's total, barred pairs, redoubles, late ways out, and instant wins."""

import pytest

import blackjack_rules as bj
from blackjack_rules import PayLine, Rules
from tests.helpers import ROOT, dealt, invalid, legal, play, refusal, results


@pytest.mark.parametrize(
    ("stands_on", "up", "hole", "final"),
    [(15, "5", "10", 15), (16, "5", "A", 16), (16, "5", "10", 17), (19, "7", "A", 20)],
)
def test_the_dealer_stands_on_the_tables_total_soft_or_hard(stands_on, up, hole, final):
    state = dealt(Rules(dealer_stands_on=stands_on), hand="10 8", up=up, hole=hole, then="2")
    assert play(state, "stand").dealer.total == final


@pytest.mark.parametrize(
    ("values", "may", "may_not"),
    [("2-10", ["6 6", "K Q"], ["A A"]), ([1, 8], ["A A", "8 8"], ["6 6", "K K"])],
)
def test_only_the_values_listed_may_split(values, may, may_not):
    rules = Rules(split_values=values)
    assert all("split" in legal(dealt(rules, hand=hand)) for hand in may)
    assert all(refusal(dealt(rules, hand=hand), "split") for hand in may_not)


ANY_TIME = Rules(surrender="late", surrender_any_time=True, max_hands=4, resplit_aces=True)


def test_a_hand_may_surrender_after_a_hit_or_a_split():
    assert results(play(dealt(ANY_TIME, hand="9 3", then="4"), "hit", "surrender")) == [
        ("surrender", -5)
    ]
    state = play(dealt(ANY_TIME, hand="8 8", then="7 K 2"), "split", "surrender", "stand")
    assert results(state) == [("surrender", -5), ("push", 0)]


def test_a_split_ace_that_may_not_hit_may_not_surrender():
    assert legal(play(dealt(ANY_TIME, hand="A A", then="A"), "split")) == "stand split"


REDOUBLES = Rules(max_doubles=3)


def test_a_redouble_matches_the_whole_stake():
    state = play(dealt(REDOUBLES, hand="2 3", then="2 3 K 10", bankroll=80), "double")
    assert (legal(state), bj.cost(state, "double")) == ("stand double", 20)
    state = play(state, "double")
    assert bj.cost(state, "double") == 40
    assert bj.restore(bj.save(state)) == state
    state = play(state, "double")
    assert (state.hands[0].bet, results(state), state.balance) == (80, [("win", 80)], 160)


def test_a_redouble_needs_a_total_that_may_double_and_the_money():
    rules = Rules(max_doubles=2, double_hard="9-11", double_soft=())
    assert play(dealt(rules, hand="5 4", then="2"), "double").phase == "playing"
    assert play(dealt(rules, hand="5 4", then="3"), "double").phase == "settled"
    assert play(dealt(rules, hand="5 4", then="2", bankroll=39), "double").phase == "settled"
    assert "double" not in legal(play(dealt(rules, hand="5 4", then="2"), "hit"))


def test_a_rescue_returns_only_the_last_double():
    state = dealt(REDOUBLES.replace(double_rescue=True), hand="2 3", then="2 9")
    state = play(state, "double", "double", "surrender")
    assert (results(state), state.balance) == ([("surrender", -20)], 80)


def no_hole_card(takes, **more):
    return Rules(
        hole_card="not_dealt", dealer_blackjack_takes=takes, max_hands=4, double_rescue=True, **more
    )


@pytest.mark.parametrize(
    ("takes", "nets"),
    [
        ("all", [-10, -20, -20, -10]),
        ("original", [-10, 0, 0, 0]),
        ("original_and_busted", [-10, -10, -10, -10]),
        ("busted_plus_one", [-10, -10, -10, 0]),
    ],
)
def test_what_a_late_blackjack_takes_from_a_bust_a_rescue_a_double_and_a_stand(takes, nets):
    state = dealt(no_hole_card(takes), hand="8 8", up="K", then="8 8 7 K 3 2 3 9 K A")
    state = play(state, "split", "split", "split", "hit", "double", "surrender", "double", "stand")
    if takes.startswith(("original_", "busted")):
        assert [hand.outcome for hand in state.hands] == ["bust", "surrender", None, None]
    state = play(state, "stand")
    assert (state.dealer.is_blackjack, [hand.net for hand in state.hands]) == (True, nets)
    assert bj.restore(bj.save(state)) == state


def test_a_late_blackjack_returns_every_double():
    rules = no_hole_card("original_and_busted", max_doubles=2)
    state = play(dealt(rules, hand="2 3", up="K", then="2 K A"), "double", "double", "stand")
    assert results(state) == [("lose", -10)]


def paid(state):
    return [(hand.outcome, hand.net, hand.bonus) for hand in state.hands]


def test_a_pontoon_21_is_paid_before_the_dealer_can_make_a_blackjack():
    state = play(dealt(bj.AUSTRALIAN_PONTOON, hand="K 6, K 9", up="Q", then="5 A"), "hit")
    assert (paid(state)[0], state.active) == (("win", 10, "Any 21"), 1)
    assert bj.restore(bj.save(state)) == state
    assert results(play(state, "stand")) == [("win", 10), ("lose", -10)]


def test_an_instant_win_pays_on_the_whole_stake_and_a_better_bonus_only_if_undoubled():
    state = dealt(bj.AUSTRALIAN_PONTOON, hand="6s 7h", then="8d")
    assert paid(play(state, "hit")) == [("win", 15, "6-7-8")]
    assert paid(play(state, "double")) == [("win", 20, "Any 21")]


def test_a_blackjack_or_a_bust_is_no_instant_win():
    assert paid(dealt(bj.AUSTRALIAN_PONTOON, hand="A K")) == [("blackjack", 15, None)]
    state = dealt(bj.SUPER_FUN_21, hand="2s 2h", then="2d 3s 4s K")
    assert paid(play(state, *["hit"] * 4)) == [("bust", -10, None)]


def test_super_fun_pays_long_hands_at_once_unless_doubled():
    def after(then, *moves):
        return play(dealt(bj.SUPER_FUN_21, hand="2 3", hole="K", then=then), *moves)

    assert paid(after("4 5 7", *["hit"] * 3)) == [("win", 20, "21 with five or more cards")]
    assert paid(after("2 2 3 4", *["hit"] * 4)) == [("win", 10, "Six cards")]
    assert paid(after("4 5 7 A", "hit", "hit", "double")) == [("win", 20, None)]
    assert paid(dealt(bj.SUPER_FUN_21, hand="Ad Kd")) == [
        ("blackjack", 20, "Blackjack in diamonds")
    ]


def test_an_instant_win_comes_before_a_charlie():
    rules = Rules(charlie=5, instant_wins=[PayLine("Five", "1:2", cards=5)])
    state = play(dealt(rules, hand="2 3", then="2 3 4"), *["hit"] * 3)
    assert paid(state) == [("win", 5, "Five")]


def test_an_instant_win_waits_for_the_hands_turn():
    rules = Rules(instant_wins=[PayLine("Twenty", 1, total=20)])
    assert results(dealt(rules, hand="K Q", up="K", hole="A")) == [("lose", -10)]
    state = dealt(rules, hand="9 8, K Q")
    assert bj.restore(bj.save(state)).hands[1].outcome is None
    assert results(play(state, bj.VoidRound())) == [("void", 0)] * 2
    with invalid("it wins at once"):
        bj.position(rules, "K Q", "6")


def side_bet(name, hand, *moves, rules=bj.CLASSIC, **cards):
    state = dealt(
        rules.replace(side_bets=[name]), hand=hand, sides=[getattr(name, "name", name)], **cards
    )
    state = play(state, *moves)
    assert bj.restore(bj.save(state)) == state
    return state.side_bets[0].net / 5


@pytest.mark.parametrize(
    ("hand", "pays"),
    [("Kh Kh", 22), ("Kh Kd", 15), ("Kh 5s", 11), ("Ks Kd", 8), ("5h Kc", 4), ("Qh Jh", -1)],
)
def test_match_the_dealer_adds_the_two_cards(hand, pays):
    assert side_bet("match_the_dealer", hand, up="Kh", hole="5") == pays


@pytest.mark.parametrize(
    ("hand", "over", "under"), [("A 9", -1, 1), ("A A", -1, 1), ("K 3", -1, -1), ("K 4", 1, -1)]
)
def test_over_and_under_13_count_an_ace_as_one(hand, over, under):
    assert (side_bet("over_13", hand), side_bet("under_13", hand)) == (over, under)


@pytest.mark.parametrize(
    ("hand", "moves", "then", "pays"),
    [
        ("5s 7s", ["stand"], "", -1),
        ("7s 5s", ["hit", "stand"], "7s", 3),
        ("7s 7h", ["stand"], "7s", 50),
        ("7s 7s", ["hit", "hit"], "2 7s", 100),
        ("7s 7s", ["double"], "7h", 500),
        ("7s 7s", ["split", "stand", "stand"], "7s 2", 5000),
    ],
)
def test_super_sevens_takes_the_next_card_dealt_to_the_spot(hand, moves, then, pays):
    assert side_bet("super_sevens", hand, *moves, then=then) == pays


def test_pot_of_gold_counts_the_spots_free_bets():
    moves = "split", "double", "double"
    assert side_bet("pot_of_gold", "8 8", *moves, rules=bj.FREE_BET, then="2 K 3 K") == 30
    assert side_bet("pot_of_gold", "8 4", "double", rules=bj.FREE_BET, then="5") == -1


def gallery(name):
    return bj.load_rules(ROOT / "examples" / "tables" / f"{name}.toml").side_bets[0]


@pytest.mark.parametrize(
    ("hand", "pays"), [("A A", 2), ("A 2", 1), ("8 8", 1), ("7 7", 0), ("K 5", -1)]
)
def test_a_line_that_pays_nothing_pushes(hand, pays):
    assert side_bet(gallery("sweet-16"), hand) == pays


def test_a_bet_on_the_dealer_can_ask_for_the_last_card_or_a_players_blackjack():
    assert side_bet(gallery("bust-it"), "K 9", "stand", then="6") == 15
    assert side_bet(gallery("bust-it"), "K 9", "stand", hole="5", then="5 6") == -1
    assert side_bet(gallery("bust-it-live"), "K 9", "stand", then="6") == 1
    assert side_bet(gallery("bust-it-live"), "K A", then="6") == 0


def test_a_bonus_can_ask_whether_the_hand_was_split():
    rules = Rules(bonuses=[PayLine("Unsplit", 2, total=18, split=False)])
    assert paid(play(dealt(rules, hand="8 K", then="K"), "stand")) == [("win", 20, "Unsplit")]
    state = play(dealt(rules, hand="8 8", then="K K K"), "split", "stand", "stand")
    assert paid(state) == [("win", 10, None)] * 2

import copy
import pickle

import attrs
import pytest

import blackjack_rules as bj
from blackjack_rules import Card, Hand
from tests.helpers import dealt, invalid, ranks


@pytest.mark.parametrize(
    ("cards", "text", "is_blackjack", "is_bust"),
    [
        ("As 5h", "As 5h (soft 16)", False, False),
        ("A K", "As Ks (21)", True, False),
        (bj.parse_cards("Kd Qd 5c Ah"), "Kd Qd 5c Ah (26)", False, True),
        (Card("A", "h"), "Ah (soft 11)", False, False),
        ("", "no cards", False, False),
    ],
)
def test_any_cards_make_a_hand_with_no_bet(cards, text, is_blackjack, is_bust):
    hand = Hand(cards)
    assert (str(hand), hand.is_blackjack, hand.is_bust) == (text, is_blackjack, is_bust)
    assert (hand.bet, hand.net, hand.outcome, hand.is_doubled) == (0, 0, None, False)
    assert hand == eval(repr(hand)) == pickle.loads(pickle.dumps(hand)) == copy.copy(hand)


def test_a_card_added_makes_a_new_hand():
    hand = Hand("As 5h")
    assert hand + "Kd" == hand + Card("K", "d") == Hand("As 5h Kd")
    assert (hand.total, hand.is_soft, (hand + "Kd").total, (hand + "Kd").is_soft) == (
        16, True, 16, False,
    )  # fmt: skip
    assert dealt(hand="9s 7d").hand + "5c" == Hand("9s 7d 5c")


def test_what_is_no_card_is_refused():
    with invalid("cards must be cards such as"):
        Hand("As Xh")
    with invalid("cards must be cards such as"):
        Hand(None)
    with pytest.raises(TypeError, match="as one argument"):
        Hand("As", "Kh")
    with pytest.raises(TypeError):
        Hand("As") + None


def test_cards_hands_and_tables_show_themselves_in_a_notebook():
    from blackjack_rules.pictures import svg

    state = dealt(hand="9s 7d")
    for value in Card("A", "s"), Hand("As 5h"), Hand(""), state, bj.view(state):
        assert value._repr_svg_() == svg(value)


@pytest.mark.parametrize(
    ("rules", "name", "cards"),
    [
        (bj.CLASSIC, "hard 16", "10 6"),
        (bj.CLASSIC, " Soft 18", "7 A"),
        (bj.CLASSIC, "pair 8", "8 8"),
        (bj.CLASSIC, "pair of aces", "A A"),
        (bj.CLASSIC, "pair of sixes", "6 6"),
        (bj.CLASSIC, "hard 4", "2 2"),
        (bj.CLASSIC, "hard 20", "2 8 10"),
        (bj.SPANISH_21, "hard 16", "J 6"),
        (bj.SPANISH_21, "pair 10", "J J"),
    ],
)
def test_a_name_gives_a_typical_hand(rules, name, cards):
    assert ranks(bj.position(rules, name, "9").hand.cards) == cards


def test_a_name_takes_other_cards_where_the_typical_ones_will_not_do():
    def cards(*arguments, **how):
        return [ranks(hand.cards) for hand in bj.position(*arguments, **how).hands]

    assert cards(bj.ATLANTIC_CITY, "hard 20", "A", at_offer=True) == ["10 10"]
    assert cards(bj.SINGLE_DECK, "hard 16", "10", seen="10 10 10") == ["J 6"]
    assert cards(bj.SWITCH, "hard 16", "9", partner="hard 20") == ["10 6", "10 10"]
    nine_to_eleven = bj.SPANISH_21.replace(double_hard="9-11")
    assert cards(nine_to_eleven, "hard 16", "K", doubled=True) == ["2 7 7"]


def test_a_hand_can_be_evolved_and_its_subclass_written():
    class Mine(Hand):
        pass

    assert bj.to_dict(Mine("As")) == bj.to_dict(Hand("As"))
    assert attrs.evolve(hand := dealt(hand="9 7").hand) == hand


def test_every_total_that_can_play_has_a_typical_hand():
    for kind, lowest in ("hard", 4), ("soft", 12):
        for total in range(lowest, 22):
            hand = bj.position(bj.CLASSIC, f"{kind} {total}", "10").hand
            assert (hand.total, hand.is_soft) == (total, kind == "soft")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("hard 3", "No hand"),
        ("soft 22", "No hand"),
        ("hard 23", "bust"),
        ("pair 12", "rank must be"),
    ],
)
def test_a_name_that_no_hand_has_is_refused(name, message):
    with invalid(message):
        bj.position(bj.CLASSIC, name, "9")

"""Pricing the next round of a table in play."""

import pytest

import blackjack_rules as bj
from blackjack_rules import CLASSIC, Rules
from blackjack_rules.analysis import house_edge, side_bet_edge
from tests.helpers import dealt, invalid, play

RUNNING = Rules(decks=1, penetration=0.75)


def test_a_table_is_priced_on_the_cards_that_its_players_have_not_seen():
    settled = play(dealt(RUNNING, hand="5 5", up="4", hole="6", then="9"), "stand")
    expected = house_edge(RUNNING, seen="5 5 4 6 9")
    assert house_edge(settled) == house_edge(bj.view(settled)) == expected < -0.02
    assert house_edge(settled, seen="A A") == house_edge(RUNNING, seen="5 5 4 6 9 A A")


@pytest.mark.parametrize("hole", ["2", "K"])
def test_the_hole_card_is_no_part_of_the_price(hole):
    state = dealt(RUNNING, hand="5 5", up="4", hole=hole)
    assert house_edge(state) == house_edge(RUNNING, seen="5 5 4")


def test_a_shuffle_that_is_due_makes_the_next_shoe_a_full_one():
    state = dealt(CLASSIC, hand="5 5", up="4")
    assert house_edge(state) == house_edge(play(state, "stand")) == house_edge(CLASSIC)


def test_burned_cards_are_unseen_and_count_toward_the_cut():
    rules = Rules(decks=1, penetration=8 / 52)
    state = dealt(rules.replace(burn_cards=3), hand="5 5", up="4")
    assert house_edge(state) == house_edge(rules, seen="5 5 4")
    assert house_edge(dealt(rules.replace(burn_cards=4), hand="5 5", up="4")) == house_edge(rules)


def test_a_rank_that_the_decks_lack_cannot_be_seen():
    with invalid("too few of 10"):
        house_edge(bj.SPANISH_21, seen="10")


def test_only_rules_or_a_table_have_an_edge():
    with invalid("a Rules, such as CLASSIC, or a View or a State"):
        house_edge("classic")


def coins(least, most, **rules):
    return Rules(
        money_unit=1, bet_step=1, chips=[1], default_chip=1, min_bet=least, max_bet=most, **rules
    )


@pytest.mark.parametrize(
    "rules",
    [
        coins(1, 1),
        coins(1, 1, blackjack_payout=1, surrender="late"),
        coins(6, 9, blackjack_payout="6:5"),
        coins(1, 1, blackjack_payout=1, instant_wins=[bj.PayLine("Six", "3:2", cards=6)]),
        coins(1, 1, blackjack_payout=1, bonuses=bj.SPANISH_21.bonuses),
    ],
)
def test_an_edge_warns_where_every_bet_has_a_rounded_payout(rules):
    with pytest.warns(UserWarning, match="rounded down") as caught:
        house_edge(rules)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "rules",
    [
        coins(1, 2, surrender="late"),
        coins(1, None),
        coins(1, 5, blackjack_payout="6:5"),  # Insurance on 5 is rounded, but is declined.
        coins(1, 1, blackjack_payout=1),
    ],
)
def test_one_exact_bet_is_enough_for_no_warning(rules):
    assert house_edge(rules) == house_edge(rules.replace(money_unit="0.01"))


@pytest.mark.filterwarnings("error")
def test_a_side_bet_warns_of_its_own_rounding():
    def table(most):
        line = bj.PayLine("Pair", "25:2", same_rank=True)
        return coins(1, 10, side_bets=[bj.SideBet("pair", "hand", [line], min_bet=1, max_bet=most)])

    with pytest.warns(UserWarning, match="'pair' has a payout that is rounded"):
        assert side_bet_edge(table(1), "pair") == side_bet_edge(table(10), "pair")
    side_bet_edge(table(2), "pair")

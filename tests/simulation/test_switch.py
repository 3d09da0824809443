"""At Switch, spots come in pairs, and a unit is the two bets together."""

import pytest

import blackjack_rules as bj
from blackjack_rules import SWITCH
from blackjack_rules.analysis import basic_strategy
from blackjack_rules.counting import Counter
from blackjack_rules.simulation import simulate
from tests.helpers import invalid


@pytest.mark.parametrize("how", [{}, {"bet": lambda _: 5}], ids=["kernel", "step"])
@pytest.mark.parametrize("spots", [1, 2])
def test_a_flat_bet_on_a_pair_is_one_unit(how, spots):
    rules = SWITCH.replace(max_hands=1, side_bets="over_13")
    report = simulate(
        rules, rounds=200, spots=spots, other_players=1, side_bets="over_13", seed=1, **how
    )
    side = report.side_bets["over_13"]
    assert sum(report.outcomes.values()) == 2 * spots * 200
    assert side.bet == spots
    assert report.win_rate == pytest.approx(spots * (report.mean + side.edge))


def test_a_counters_bets_and_spots_are_for_pairs():
    flat, spread = (
        simulate(SWITCH, Counter(bets=bets, spots={2: 3}), rounds=1e4, seed=1)
        for bets in ({}, {1: 4})
    )
    assert [spread.by_count[count].bet for count in (0, 1, 2)] == [1, 4, 12]
    assert flat.with_bets({1: 4}).win_rate == pytest.approx(spread.win_rate)


def test_a_counter_switches_as_its_chart_does():
    table = bj.position(SWITCH, hand="10 6", partner="5 K", upcard="7", at_offer=True)
    assert Counter()(table) is basic_strategy(SWITCH)(table) is bj.Action.SWITCH


def test_a_counter_refuses_a_chart_for_a_table_with_other_plays():
    for other in (
        SWITCH.replace(switch=False),
        SWITCH.replace(instant_wins=bj.SUPER_FUN_21.instant_wins),
    ):
        with invalid("chart is for other rules"):
            simulate(SWITCH, Counter(chart=basic_strategy(other)), rounds=1)


def test_the_table_seats_half_as_many():
    with invalid(r"other_players \(3\) must be less than the pairs of spots .* \(3\)"):
        simulate(SWITCH, rounds=1, other_players=3)
    with invalid(r"cannot have 3 pairs of spots .* other_players \(1\): the most is 2"):
        simulate(SWITCH, rounds=1, other_players=1, spots=3)

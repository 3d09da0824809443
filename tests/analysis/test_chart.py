import json
import pickle

import pytest
from hypothesis import given, settings
from rich.console import Console

import blackjack_rules as bj
from blackjack_rules import CLASSIC, Rules
from blackjack_rules.analysis import basic_strategy
from tests import strategies
from tests.helpers import dealt, play, random_game


@settings(max_examples=12)
@given(strategies.rules(), strategies.rules(), strategies.seeds)
def test_a_chart_always_answers_with_a_legal_action_even_at_another_table(rules, other, seed):
    chart = basic_strategy(rules)
    for state in (*random_game(rules, seed, 200), *random_game(other, seed, 200)):
        if state.turn:
            assert chart(bj.view(state)) in bj.legal_actions(state)


@pytest.mark.parametrize(
    ("hand", "up", "rich", "poor"),
    [("A 7", "4", "double", "stand"), ("6 5", "9", "double", "hit"), ("8 8", "10", "split", "hit")],
)
def test_a_play_that_is_not_allowed_falls_back(hand, up, rich, poor):
    chart = basic_strategy(CLASSIC)
    assert [chart(dealt(hand=hand, up=up, bankroll=funds)) for funds in (20, 10)] == [rich, poor]


def test_early_surrender_is_taken_only_before_the_check():
    rules = Rules(surrender="early")
    chart, fourteen = basic_strategy(rules), dealt(rules, hand="10 4", up="K")
    assert (chart(fourteen), chart(play(fourteen, "decline"))) == ("surrender", "hit")
    assert chart(dealt(rules, hand="10 3", up="K")) == "decline"
    # The published totals to give up early against an ace are hard 5 to 7 and 12 to 17.
    early = [total for total, row in chart.hard.items() if row[-1][0] in "EU"]
    assert early == [5, 6, 7, 12, 13, 14, 15, 16, 17]


def test_late_surrender_follows_the_published_chart():
    chart = basic_strategy(bj.ATLANTIC_CITY)
    assert (chart.hard[16][-3:], chart.hard[14][-3:]) == (("Uh", "Uh", "Uh"), ("H", "H", "H"))


def test_a_chart_is_a_value_that_shows_itself_everywhere():
    chart = basic_strategy(Rules(name="<i>[red]x"))
    assert {pickle.loads(pickle.dumps(chart))} == {chart}
    assert repr(chart) == "<Chart for '<i>[red]x'>"
    assert "\n11    Dh  Dh  Dh  Dh  Dh  Dh  Dh  Dh  Dh  H\n" in str(chart)
    assert "| 8,8 | Ps | Ps |" in chart.render()
    assert (
        json.loads(chart.render(format="json"))["sections"][0]["blocks"][1]["header"][0] == "Soft"
    )
    assert "&lt;i&gt;[red]x" in chart._repr_html_()
    assert chart._repr_html_().count("<td") == 10 * (17 + 9 + 10)
    console = Console(force_terminal=True, color_system="truecolor", no_color=False, width=80)
    with console.capture() as screen:
        console.print(chart)
    assert "<i>[red]x" in screen.get()
    assert "48;2;140;233;154m Dh " in screen.get()

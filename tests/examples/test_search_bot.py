import pytest
import search_bot

import blackjack_rules as bj


@pytest.mark.parametrize(
    ("hand", "upcard", "best"),
    [("6 5", "6", "double"), ("10 9", "7", "stand"), ("8 8", "6", "split")],
)
def test_search_finds_basic_strategy_where_it_is_clear(hand, upcard, best):
    values = search_bot.estimate(bj.position(bj.CLASSIC, hand, upcard))
    assert max(values, key=values.get) == best


def test_it_plays_whole_rounds(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["search_bot", "--rules=european", "--rounds=2", "--seed=7"])
    search_bot.main()
    assert capsys.readouterr().out.count("Balance") == 2


@pytest.mark.parametrize(
    ("hand", "partner", "best"), [("K 5", "6 Q", "switch"), ("K Q", "6 5", "decline")]
)
def test_search_weighs_both_hands_of_a_switch(hand, partner, best):
    table = bj.position(bj.SWITCH, hand, "7", partner=partner, at_offer=True)
    values = search_bot.estimate(table, worlds=100)
    assert max(values, key=values.get) == best

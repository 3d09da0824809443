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

import re
import subprocess
import sys

import hi_lo
import q_learning

import blackjack_rules as bj
from tests.helpers import ROOT


def test_the_counter_bets_more_when_low_cards_are_gone():
    def after(seen):
        table = bj.position(bj.SINGLE_DECK, "7 8", "9", seen=seen)
        return round(hi_lo.true_count(table), 2), hi_lo.bet(table)

    assert after("") == (0, 5)
    assert after("2 3 K 6") == (round(2 * 52 / 45, 2), 20)
    assert after("A K") == (round(-2 * 52 / 47, 2), 5)


def test_the_counter_reports_its_edge():
    command = [sys.executable, ROOT / "examples" / "hi_lo.py", "--rounds", "2e4"]
    assert "Rounds          20,000" in subprocess.check_output(command, text=True)


def test_q_learning_finds_most_of_basic_strategy(tmp_path, monkeypatch, capsys):
    plot = tmp_path / "policy.png"
    monkeypatch.setattr("sys.argv", ["q_learning", "--episodes=1e5", f"--plot={plot}"])
    q_learning.main()
    assert int(re.match(r"(\d+) of 190", capsys.readouterr().out)[1]) > 130
    assert plot.read_bytes().startswith(b"\x89PNG")

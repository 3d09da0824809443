"""What every command does when its input or output is not what it should be."""

import io
import os
import subprocess
import sys
import warnings

import pytest

from blackjack_rules._cli import main


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["play", "schema view", "presets", "--version"])
def test_a_full_disk_is_one_line(command):
    with open("/dev/full", "w") as full:
        result = subprocess.run(
            [sys.executable, "-m", "blackjack_rules", *command.split()],
            env=os.environ | {"PYTHONUNBUFFERED": ""},
            input=b"",
            stdout=full,
            stderr=subprocess.PIPE,
        )
    assert result.stderr == b"blackjack-rules: Cannot write the output: No space left on device.\n"
    assert result.returncode == 2


def test_a_closed_output_is_one_line(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout", None)
    assert main(["presets"]) == 2
    assert capsys.readouterr().err == "blackjack-rules: Cannot write the output: it is closed.\n"


def test_play_asks_again_after_a_byte_that_is_no_text(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xff\nbet 7\n"), "utf-8"))
    assert main(["play"]) == 0
    screen = capsys.readouterr().out
    assert 'Type an amount to bet, or "help".' in screen
    assert "Balance 93, with 7 on spot 0." in screen


def test_play_ends_when_its_input_is_closed(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert main(["play"]) == 0
    assert capsys.readouterr().out.endswith("You walk away with 100.\n")


def test_a_warning_is_one_line(run, monkeypatch):
    def warning(kind):
        warnings.warn("Aces never resplit.\nAdd SP4.", stacklevel=1)

    monkeypatch.setattr("blackjack_rules.json_schema", warning)
    assert run("schema", "view") == "null\nblackjack-rules: warning: Aces never resplit. Add SP4.\n"

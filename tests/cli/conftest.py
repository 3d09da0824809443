import io

import pytest

from blackjack_rules._cli import main


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs the command, checks its exit status, and returns all that it printed."""

    def command(*arguments, typed="", status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(list(map(str, arguments))) == status
        return "".join(capsys.readouterr())

    return command

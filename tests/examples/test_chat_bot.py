import random
import subprocess
import sys
from contextlib import closing

import pytest
from chat_bot import HELP, RULES, Casino

import blackjack_rules as bj
from tests.helpers import ROOT


class Clock:
    now = 0

    def __call__(self):
        return self.now


def seat_two(casino):
    """Deal ann 10 6 and bob 9 9, against an 8 over a 10. The next card is a 5."""
    state = bj.stack(bj.new_game(RULES, bankroll={}), "10s 9s 10h 6s 9h 8s 5s")
    casino.db.execute("INSERT INTO tables VALUES ('stdin', ?, NULL)", [bj.save(state)])
    return say(casino, "ann !join", "bob  !JOIN", "ann !bet 10", "bob !Bet 5", "bob !deal")


@pytest.fixture
def casino(tmp_path):
    casino = Casino(tmp_path / "tables.db", Clock())
    with closing(casino.db):
        yield casino


def say(casino, *lines):
    for line in lines:
        replies = casino.handle("stdin", *line.split(" ", 1))
    return "\n".join(replies)


def wallets(casino):
    return dict(casino.db.execute("SELECT * FROM wallets"))


def test_two_players_share_a_round(casino):
    assert "Dealer: 8s ??\nann: 10s 6s (16), bet 10\nbob: 9s 9h (18), bet 5" in seat_two(casino)
    assert say(casino, "bob !hit") == "bob: It is ann's turn."
    assert "you may leave when it is settled" in say(casino, "bob !leave")
    assert say(casino, "ann !hit", "bob !stand").endswith("Coins: ann 110, bob 100")
    say(casino, "ann !leave", "ann !join", "ann !join", "ann !leave")
    assert wallets(casino) == {"ann": 110, "bob": 0}


def test_a_stale_button_does_nothing(casino):
    assert "!hit #1, !stand #1" in seat_two(casino)
    assert "Too late" in say(casino, "ann !hit #1", "bob !hit #1")
    assert "bob stands" in say(casino, "bob !stand #2")


def test_a_player_who_times_out_stands(casino):
    seat_two(casino)
    casino.clock.now = 59
    say(casino, "cy !join")
    assert casino.tick() == []
    casino.clock.now = 60
    assert casino.tick()[0] == ("stdin", "ann ran out of time.")
    casino.clock.now = 120
    after = say(casino, "ann !bet 5")
    assert "bob pushes with 18" in after
    assert after.endswith("ann bets 5 on spot 0.")


def test_a_late_move_is_not_played_on_the_next_hand(casino):
    seat_two(casino)
    casino.clock.now = 60
    assert say(casino, "bob !hit").endswith("Too late; the table has moved on.")


def test_chat_is_only_chat(casino):
    assert say(casino, "ann hello") == ""
    assert say(casino, "ann !deal") == "ann: Say !join first."
    assert say(casino, "ann !join", "ann !deposit 1000") == f"ann: {HELP}"
    assert "steps of 1" in say(casino, "ann !bet 2.5")
    assert say(casino, "');DROP/**/TABLE/**/tables;-- !join", "ann !table").endswith("-- 100")
    assert "nobody has joined" in casino.handle("another", "ann", "!table")[0]


@pytest.mark.parametrize("command", ["!rules", "!actions"])
def test_the_rules_fit_in_chat_messages(casino, command):
    replies = casino.handle("stdin", "ann", command)
    assert "Channel blackjack" in replies[0]
    assert max(map(len, replies)) <= 2000


def start(path):
    command = [sys.executable, ROOT / "examples" / "chat_bot.py", path]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_a_bot_killed_in_mid_round_resumes_with_no_coin_lost(tmp_path):
    path = tmp_path / "tables.db"
    casino = Casino(path)
    seat_two(casino)
    with start(path) as bot:
        print("ann: !hit", file=bot.stdin, flush=True)
        next(line for line in bot.stdout if line.startswith("bob to act"))
        bot.kill()
    with start(path) as bot:
        bot.communicate("bob: !stand\nann: !leave\nbob: !leave\n")
    with closing(casino.db):
        assert wallets(casino) == {"ann": 110, "bob": 100}


def test_a_bot_killed_between_wallet_and_table_loses_nothing(tmp_path):
    path, chance = tmp_path / "tables.db", random.Random(0)
    for _ in range(4):
        with start(path) as bot:
            print("ann: !join\nann: !leave\n" * 200, file=bot.stdin, flush=True)
            for _ in range(chance.randrange(3, 30)):
                bot.stdout.readline()
            bot.kill()
        casino = Casino(path)
        with closing(casino.db):
            assert wallets(casino)["ann"] + casino.load("stdin")[0].balance == 100

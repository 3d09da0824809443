import os
import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from string import Formatter

import chat_bot
import pytest
from chat_bot import HELP, PHRASES, RULES, Casino

import blackjack_rules as bj
from blackjack_rules import rulebook
from tests.helpers import DATA, ROOT


class Clock:
    now = 0

    def __call__(self):
        return self.now


def stack(casino, cards, channel="stdin"):
    state = bj.stack(bj.new_game(chat_bot.RULES), cards)
    casino.db.execute("INSERT INTO channels VALUES (?, ?, NULL, 'en')", [channel, bj.save(state)])


def seat_two(casino, channel="stdin"):
    """Deal ann 10 6 and bob 9 9, against an 8 over a 10. The next card is a 5."""
    stack(casino, "10s 9s 10h 6s 9h 8s 5s", channel)
    lines = "ann !join", "bob  !JOIN", "ann !bet 10", "bob !Bet 5", "bob !deal"
    return say(casino, *lines, channel=channel)


def table(casino):
    return bj.restore(casino.db.execute("SELECT game FROM channels").fetchone()[0])


@pytest.fixture
def casino(tmp_path):
    casino = Casino(tmp_path / "tables.db", Clock())
    with closing(casino.db):
        yield casino


def say(casino, *lines, channel="stdin"):
    for line in lines:
        replies = casino.handle(channel, *line.split(" ", 1))
    return "\n".join(replies)


def wallets(casino):
    return dict(casino.db.execute("SELECT * FROM wallets"))


def test_two_players_share_a_round(casino):
    assert "Dealer: 8♠ ??\n▶ ann: 10♠ 6♠ (16), bet 10\nbob: 9♠ 9♥ (18), bet 5" in seat_two(casino)
    assert say(casino, "bob !hit") == "bob: It is ann's turn."
    assert wallets(casino) == {"ann": 90, "bob": 95}
    assert say(casino, "ann !hit", "bob !stand").endswith("Coins: ann 110, bob 100")
    say(casino, "ann !leave", "ann !join", "ann !join", "ann !leave")
    assert wallets(casino) == {"ann": 110, "bob": 100}


def test_switch_takes_two_bets_from_the_wallet(casino, monkeypatch):
    monkeypatch.setattr(chat_bot, "RULES", bj.SWITCH)
    stack(casino, "Ks 6h 7h 5d Qc Kc 9d")
    assert "!switch #1, !decline #1" in say(casino, "ann !join", "ann !bet all", "ann !deal")
    assert ([hand.bet for hand in table(casino).hands], wallets(casino)) == ([50, 50], {"ann": 0})
    assert say(casino, "ann !switch #1", "ann !stand", "ann !hit", "ann !stand").endswith("ann 200")


def test_a_stale_button_does_nothing(casino):
    assert "!hit #1, !stand #1" in seat_two(casino)
    assert "Too late" in say(casino, "ann !hit #1", "bob !hit #1")
    assert "bob stands" in say(casino, "bob !stand #2")


def test_a_button_from_an_earlier_round_is_stale_between_rounds_too(casino):
    seat_two(casino)
    assert "Too late" in say(casino, "ann !stand", "bob !stand", "ann !rebet #1")
    assert "Too late" in say(casino, "ann !clear bets #1")
    assert "ann bets 10 on spot 3" in say(casino, "ann !bet 10 on #3")


def test_a_player_who_times_out_stands(casino):
    seat_two(casino)
    casino.clock.now = 59
    say(casino, "cy !join")
    assert casino.tick() == []
    casino.clock.now = 60
    assert casino.tick()[0][1].startswith("ann ran out of time.\nann stands.")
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
    assert say(casino, "ann !") == HELP
    assert "is not a move" in say(casino, "ann !join", "ann !deposit 1000")
    assert say(casino, "');DROP/**/TABLE/**/wallets;-- !join").endswith("-- 100")
    assert wallets(casino)["ann"] == 100


def test_a_name_cannot_forge_a_line(casino):
    for command in "!deal", "!join", "!bet 5", "!bet 500":
        assert "\n" not in casino.handle("stdin", "eve\nDealer: As Ks", command)[0]


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("!bet 2.5", "steps of 1"),
        ("!bet 1", "minimum bet here is 2"),
        ("!bet 101", "you have 100"),
        ("!bet -5", "above zero"),
        ("!hti", 'Did you mean "hit"?'),
        ("!hit", "place a bet first"),
    ],
)
def test_a_player_is_told_why_a_move_was_refused(casino, command, why):
    assert why in say(casino, "ann !join", f"ann {command}")


def test_a_command_named_for_the_game_stakes_nothing(casino):
    say(casino, "ann !join", "ann !21")
    assert wallets(casino) == {"ann": 100}
    assert "ann bets 40" in say(casino, "ann !bj 40")


def test_players_type_as_they_like(casino):
    stack(casino, "10s Kh 9s Ad")
    assert "ann bets 50" in say(casino, "ann !join", "ann !half")
    assert "ann takes insurance" in say(casino, "ann !deal", "ann !Yes please")
    assert wallets(casino) == {"ann": 100}


def test_one_wallet_serves_every_channel_and_is_never_overdrawn(casino):
    stack(casino, "6s 10h 5s 8s")
    say(casino, "ann !join", "ann !bet 40")
    assert "ann bets 60" in say(casino, "ann !all in", channel="other")
    assert "you have 0" in say(casino, "ann !bet 5", channel="third")
    assert say(casino, "ann !deal").endswith(": Hit or Stand.\n!hit #1, !stand #1")
    assert "you have 0" in say(casino, "ann !double")
    say(casino, "ann !leave", channel="other")
    assert "ann doubles for 40" in say(casino, "ann !double")


def test_a_player_who_leaves_in_mid_round_stands_and_is_paid(casino):
    seat_two(casino)
    assert "bob leaves after this round" in say(casino, "bob !leave")
    assert say(casino, "ann !stand").endswith("Coins: ann 90, bob 100")
    assert list(table(casino).balances) == ["ann"]


def test_visitors_do_not_keep_seats(casino):
    for name in "cy", "di":
        say(casino, f"{name} !join", f"{name} !bet 5", f"{name} !clear", "eve !join")
    assert table(casino).balances == {}
    for name in "cy", "di":
        say(casino, f"{name} !bet 5", f"{name} !deal", f"{name} !no", f"{name} !stand")
    assert list(table(casino).balances) == ["di"]


def test_bets_that_nobody_deals_to_go_back(casino):
    say(casino, "ann !join", "ann !bet 10")
    casino.clock.now = 299
    say(casino, "ann !bet 10")
    casino.clock.now = 300
    assert casino.tick()[0][1].endswith("ann takes back 20.")
    assert (wallets(casino), table(casino).balances, casino.tick()) == ({"ann": 100}, {}, [])


@pytest.mark.parametrize("name", ["", "x" * 101])
def test_a_refused_join_stores_no_wallet(casino, name):
    assert "1 to 100 characters" in casino.handle("stdin", name, "!join")[0]
    assert wallets(casino) == {}


@pytest.mark.parametrize("channel", [1234567890123456789, "1234567890123456789", "007"])
def test_a_timers_thread_gets_the_channel_as_it_was_given(casino, channel):
    seat_two(casino, channel)
    casino.clock.now = 60
    with ThreadPoolExecutor() as timer:
        assert [where for where, _ in timer.submit(casino.tick).result()] == [channel]


def test_threads_cannot_spend_the_same_coins(casino):
    say(casino, "ann !join")
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda n: say(casino, "ann !bet 30", channel=n), range(16)))
    assert (sum("ann bets 30" in reply for reply in replies), wallets(casino)) == (3, {"ann": 10})


@pytest.mark.parametrize("language", bj.LANGUAGES)
def test_each_channel_has_its_own_language_and_reads_its_own_buttons(casino, language):
    seat_two(casino)
    assert say(casino, f"ann !language {language}") == PHRASES[language]["help"]
    assert say(casino, "ann !help", channel="other") == HELP
    refusal = bj.why_not(table(casino), "hit", player="bob")
    assert say(casino, "bob !hit") == f"bob: {bj.say(refusal, language)}"
    hit = say(casino, "ann !table").split("!")[1].rstrip(", ")
    assert hit == f"{bj.say(bj.Action.HIT, language).lower()} #1"
    say(casino, f"ann !{hit}")
    assert table(casino).hands[0].total == 21


def test_every_language_has_every_phrase_with_the_same_blanks():
    def blanks(phrases):
        return {
            key: {part[1] for part in Formatter().parse(text)} - {None}
            for key, text in phrases.items()
        }

    assert list(PHRASES) == list(bj.LANGUAGES)
    assert all(blanks(phrases) == blanks(PHRASES["en"]) for phrases in PHRASES.values())


def test_an_unknown_language_lists_the_known(casino):
    assert "en, de, es, ru, zh" in say(casino, "ann !language klingon")


def fit(replies):
    return all(0 < len(reply.encode("utf-16-le")) // 2 <= 2000 for reply in replies)


@pytest.mark.parametrize("language", bj.LANGUAGES)
@pytest.mark.parametrize("page", [rulebook.render, rulebook.actions])
def test_the_rules_come_whole_in_chat_messages(casino, monkeypatch, page, language):
    rules = RULES.replace(side_bets=list(bj.SIDE_BETS))
    monkeypatch.setattr(chat_bot, "RULES", rules)
    say(casino, f"ann !language {language}")
    replies = casino.handle("stdin", "ann", "!rules" if page is rulebook.render else "!actions")
    assert fit(replies)
    assert " ".join(replies).split() == page(rules, format="text", language=language).split()


def test_long_names_never_make_a_message_too_long(casino):
    stack(casino, "10 10 10 10 10 10 9 9 9 9 9 7")
    names = [f"{n}" + "\N{SLOT MACHINE}" * 99 for n in range(5)]
    for name in names:
        say(casino, f"{name} !join", f"{name} !bet 5")
    say(casino, f"{names[0]} !deal", *(f"{name} !stand" for name in names[:4]))
    casino.clock.now = 60
    replies = [reply for _, reply in casino.tick()]
    assert len(replies) > 1
    assert fit(replies)
    assert fit(casino.handle("stdin", names[0] * 50, "!join"))


def test_a_database_from_the_first_release_keeps_its_coins(tmp_path):
    """Ann has won 10 and bet 25. In another channel, bob has bust for 10 and cy is to act."""
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript((DATA / "chat-bot-0.1.sql").read_text(encoding="utf-8"))
    for _ in range(2):
        casino = Casino(path)
        with closing(casino.db):
            assert wallets(casino) == {"ann": 110, "bob": 90, "cy": 100, "di": 100}


def test_a_database_from_the_second_release_plays_on(tmp_path):
    """Ann has 16 for 10 and bob 18 for 5, against 18. In German, cy has 25 waiting for a deal."""
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript((DATA / "chat-bot-0.2.sql").read_text(encoding="utf-8"))
    casino = Casino(path, Clock())
    with closing(casino.db):
        assert wallets(casino) == {"ann": 90, "bob": 95, "cy": 75}
        say(casino, "ann !hit #1", "bob !stand #2", channel=1)
        casino.clock.now = 300
        [(channel, reply)] = casino.tick()
        assert (channel, reply.splitlines()[0]) == ("two", PHRASES["de"]["not_dealt"])
        assert wallets(casino) == {"ann": 110, "bob": 100, "cy": 100}


def start(path):
    command = [sys.executable, ROOT / "examples" / "chat_bot.py", path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    # A pipe on Windows has such a code page.
    return subprocess.Popen(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, **pipes)


def test_russian_goes_through_a_windows_pipe(tmp_path):
    with start(tmp_path / "tables.db") as bot:
        printed, _ = bot.communicate("\ufeffИя: !language ru\nИя: !join\n")
    assert printed.splitlines()[-1] == "Монеты: Ия 100"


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
            print("ann: !join\n" + "ann: !bet 10\nann: !leave\n" * 200, file=bot.stdin, flush=True)
            for _ in range(chance.randrange(3, 30)):
                bot.stdout.readline()
            bot.kill()
        casino = Casino(path)
        with closing(casino.db):
            assert wallets(casino)["ann"] + sum(b.amount for b in table(casino).bets) == 100

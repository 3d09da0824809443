import asyncio
import logging
import random
import re
import sys
import threading
from decimal import Decimal
from string import Formatter

import aiohttp
import discord_bot
import pytest
from discord_bot import FIRST_RULES, PHRASES, SCHEMA, Bot
from wallets import Bank

import blackjack_rules as bj
from blackjack_rules import history, pictures, rulebook
from tests.examples.fake_discord import CHANNEL, SERVER, USERS, Discord, deliver

DRAW = pictures.png


class Server:
    """A bot that is logged in, and its users."""

    def __init__(self, path, run, discord):
        self.path, self.run, self.discord, self.now = path, run, discord, 0

    def start(self, fonts=()):
        self.bot = Bot(Bank(self.path, SCHEMA, lambda: self.now), fonts)
        self.run(self.log_in())

    async def log_in(self):
        await self.bot.login("token")
        assert self.bot.tick.is_running()
        self.bot.tick.cancel()  # Tests keep the time themselves.

    def stop(self):
        self.run(self.bot.close())
        self.bot.bank.db.close()

    def slash(self, who, name, options=(), **how):
        """Returns what only the user sees."""
        self.run(deliver(self.bot, self.discord.slash(who, name, options, **how)))
        return self.private

    def play(self, who, *moves, **how):
        return [self.slash(who, "play", {"move": move}, **how) for move in moves][-1].text

    def press(self, who, *labels, **how):
        for label in labels:
            press = self.discord.press(who, self.board, self.board.buttons[label], **how)
            self.run(deliver(self.bot, press))

    def wait(self, seconds):
        self.now += seconds
        self.run(self.bot.tick())

    def stack(self, **cards):
        """Fix the next deal, once the bets are down."""
        db, id = self.bot.bank.db, f"{SERVER}/{CHANNEL}"
        [game] = db.execute("SELECT game FROM channels WHERE id = ?", [id]).fetchone()
        game = bj.save(bj.stack(bj.restore(game), **cards))
        db.execute("UPDATE channels SET game = ? WHERE id = ?", [game, id])

    def deal(self, hand="10s 6h", upcard="8s", hole="10h", then="5d", **how):
        """Ann bets 25 by the buttons, and is dealt a hand."""
        self.slash("ann", "play", **how)
        self.press("ann", "+25", **how)
        self.stack(hands=[hand], upcard=upcard, hole=hole, then=then)
        self.play("ann", "deal", **how)

    def set_rules(self, text):
        return self.slash("bob", "setup", {"rules": text}, admin=True)

    def coins(self, who, server=SERVER):
        return self.bot.bank.coins(f"{server}/{USERS[who]}")

    @property
    def boards(self):
        return [message for message in self.discord.messages if not message.is_private]

    @property
    def board(self):
        return self.boards[-1]

    @property
    def private(self):
        return [message for message in self.discord.messages if message.is_private][-1]


@pytest.fixture
def server(tmp_path, monkeypatch, caplog):
    discord = Discord()
    monkeypatch.setattr(aiohttp, "ClientSession", lambda **_: discord)
    # Most tests do without the time that drawing takes.
    monkeypatch.setattr(pictures, "png", lambda *_, **how: how["language"].encode())
    with asyncio.Runner() as runner:
        server = Server(tmp_path / "discord.db", runner.run, discord)
        server.start()
        yield server
        server.stop()
    # discord.py logs what a handler raises, and so what the fake refuses.
    assert [r.exc_info for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []
    assert all(message.content for message in discord.messages)


def test_a_round_is_played_with_buttons_on_one_message(server):
    assert server.slash("ann", "play").text == "Your coins: 1000"
    assert [*server.board.buttons] == ["+5", "+25", "+100", "+500"]
    server.press("ann", "+25", "+5")
    server.stack(hands=["10s 6h"], upcard="8s", hole="10h", then="4d")
    server.press("ann", "Deal")
    assert "ann: 10♠ 6♥ (16), bet 30" in server.board.text
    assert [*server.board.buttons] == ["Hit", "Stand", "Double"]
    server.press("ann", "Hit", "Stand")
    assert (len(server.boards), server.coins("ann")) == (1, 1030)
    assert "Win (+30)" in server.board.text


def test_the_table_comes_as_a_picture_with_its_words(server, monkeypatch):
    monkeypatch.setattr(pictures, "png", DRAW)
    server.deal()
    [game] = server.bot.bank.db.execute("SELECT game FROM channels").fetchone()
    assert server.board.files == {"table.png": DRAW(bj.restore(game), names={"500/1001": "ann"})}
    assert server.board.descriptions == [server.board.text]
    assert "10♥" not in server.board.text


def test_a_result_stays_in_the_chat_whoever_bets_next(server):
    server.deal()
    server.press("ann", "Stand")
    result = server.board
    for who, label in ("ann", "Rebet"), ("bob", "+5"):
        server.run(deliver(server.bot, server.discord.press(who, result, result.buttons[label])))
    assert "Lose" in result.text
    assert "ann, spot 0: bet 25\nbob, spot 1: bet 5" in server.board.text


def test_a_refusal_is_private_and_names_the_player(server):
    server.deal(nick="Ann B.")
    shown = server.board.content
    server.press("bob", "Hit")
    assert (server.private.text, server.board.content) == ("It is Ann B.'s turn.", shown)
    assert "not a move" in server.play("ann", "deposit 500")
    assert server.coins("ann") == 975


def test_a_double_tap_is_one_move(server):
    server.deal(hand="2s 3h", then="2d 2c")
    taps = [server.discord.press("ann", server.board, server.board.buttons["Hit"]) for _ in "12"]
    server.run(deliver(server.bot, *taps))
    assert "2♠ 3♥ 2♦ (7)" in server.board.text
    assert server.private.text.startswith("Too late")


def test_buttons_offer_only_what_the_wallet_can_pay(server):
    server.play("ann", "600")
    server.stack(hands=["8s 8h"], upcard="6", hole="10")
    server.press("ann", "Deal")
    assert [*server.board.buttons] == ["Hit", "Stand"]


@pytest.mark.parametrize(
    ("rules", "presses"), [("free_bet", ["Free double"]), ("spanish_21", ["Double", "Rescue"])]
)
def test_buttons_are_named_for_what_they_do(server, rules, presses):
    server.set_rules(rules)
    server.deal(hand="6s 4h", hole="Kh", then="2d")
    server.press("ann", *presses)
    assert server.coins("ann") == 975


def test_switch_is_played_with_buttons_and_has_a_record(server):
    server.set_rules("switch")
    server.slash("ann", "play")
    server.press("ann", "+25")
    server.stack(hands=["Ks 5d", "6h Qc"], upcard="7h", hole="Kc", then="9d")
    server.press("ann", "Deal")
    assert ([*server.board.buttons], server.coins("ann")) == (["Switch", "Decline"], 950)
    server.press("ann", "Switch", "Stand", "Double")
    assert server.coins("ann") == 1075
    assert "then Switch, Stand" in server.slash("ann", "record").text


def test_discord_is_answered_before_the_database_or_the_picture_is_waited_for(server, monkeypatch):
    """While one channel's command is stuck, another's is still acknowledged."""
    both_answered, route = threading.Event(), server.discord.route

    def watching(*request):
        answer = route(*request)
        if sum(asked.is_acknowledged for asked in server.discord.interactions.values()) == 2:
            both_answered.set()
        return answer

    def stuck(result):
        assert threading.current_thread() is not threading.main_thread()
        assert both_answered.wait(10)
        return result

    monkeypatch.setattr(server.discord, "route", watching)
    monkeypatch.setattr(server.bot.bank, "clock", lambda: stuck(0))
    monkeypatch.setattr(pictures, "png", lambda *_, **__: stuck(b"picture"))
    commands = [server.discord.slash("ann", "play", channel=channel) for channel in (1, 2)]
    server.run(deliver(server.bot, *commands))
    assert {board.channel for board in server.boards} == {1, 2}


def test_a_player_who_times_out_stands(server):
    server.deal(hand="10s 9h")
    server.wait(59)
    assert server.coins("ann") == 975
    server.wait(1)
    assert server.board.text.startswith("ann ran out of time.\nDealer: 8♠ 10♥ (18)")
    assert server.coins("ann") == 1025
    assert "round.jsonl" in server.slash("ann", "record").files


def test_bets_go_back_even_if_a_channel_is_gone(server, caplog):
    server.play("ann", "10", channel=7)
    server.play("ann", "20", locale="de")
    server.discord.deleted_channels.add(7)
    server.wait(300)
    assert server.coins("ann") == 1000
    assert server.board.text.startswith(PHRASES["de"]["not_dealt"])
    assert "Could not time out 500/7" in caplog.text
    caplog.clear()


def test_coins_rules_and_old_buttons_survive_a_restart(server):
    server.set_rules("vegas_strip 6:5")
    server.deal()
    server.stop()
    server.start()
    server.press("ann", "Hit")
    assert server.coins("ann") == 1025
    assert "6 to 5" in server.slash("ann", "rules", channel=7).text


@pytest.mark.parametrize(
    ("locale", "server_locale", "language"),
    [("de", "ru", "de"), ("es-419", "de", "es"), ("fr", "ru", "ru"), ("fr", "new", "en")],
)
def test_each_user_is_answered_in_their_language(server, locale, server_locale, language):
    server.deal(locale=locale, server_locale=server_locale)
    assert server.private.text == PHRASES[language]["coins"].format(coins=975)
    assert server.slash("bob", "play", locale="zh-CN").text == "您的金币：1000"  # noqa: RUF001
    assert next(iter(server.board.buttons)) == bj.say(bj.Action.HIT, language)
    assert server.board.files["table.png"].decode().startswith(language)


def test_the_picture_is_in_chinese_only_with_a_font_for_it(server):
    server.slash("ann", "play", locale="zh-CN")
    assert server.board.files["table.png"] == b"en"
    server.bot.fonts = ["chinese.ttc"]
    server.slash("ann", "play", locale="zh-CN")
    assert server.board.files["table.png"].startswith(b"zh")


def test_only_an_admin_sets_the_rules_and_they_wait_for_the_round(server):
    assert "Only members" in server.slash("ann", "setup", {"rules": "classic"}).text
    server.deal()
    assert "Blackjack pays 6 to 5" in server.set_rules("classic 6:5").text
    assert "3 to 2" in server.slash("ann", "rules").text
    server.press("ann", "Stand")
    server.play("ann", "0.50")
    server.stack(hands=["As Kh"], upcard="8", hole="10")
    server.press("ann", "Deal")
    assert server.coins("ann") == Decimal("975.60")
    assert "3 to 2" in server.slash("ann", "rules", server=9, channel=8).text


def test_an_admins_text_opens_no_file(server, tmp_path, monkeypatch):
    (tmp_path / "tokens.json").write_text('{"decks": "hunter2"}')
    monkeypatch.chdir(tmp_path)
    answer = server.set_rules("tokens.json").text
    assert "tokens.json" in answer
    assert "hunter2" not in answer
    assert server.bot.bank.db.execute("SELECT * FROM servers").fetchall() == []


def test_long_rules_come_whole_as_a_file(server):
    server.set_rules("spanish_21")
    sheet = rulebook.render(bj.SPANISH_21, format="text", language="ru")
    assert server.slash("ann", "rules", locale="ru").files["blackjack.txt"].decode() == sheet + "\n"


def test_the_leaderboard_is_one_servers_by_coins(server):
    server.play("ann", "5")
    server.slash("bob", "play")
    server.play("ann", "500", server=9, channel=8)
    assert server.slash("ann", "leaderboard").text == "1. bob: 1000\n2. ann: 995"


def test_coins_are_topped_up_once_a_day(server):
    server.deal()
    server.press("ann", "Stand")
    assert "once a day" in server.slash("ann", "daily").text
    server.wait(24 * 60 * 60)
    assert server.slash("ann", "daily").text == "Your coins: 1000"
    server.play("ann", "all in")
    assert "once a day" in server.slash("ann", "daily").text


def test_anyone_may_have_a_rounds_record_and_check_it(server, monkeypatch):
    monkeypatch.setattr(discord_bot, "ROUNDS_KEPT", 2)
    assert "no record" in server.slash("bob", "record").text
    for hand in "10s 7h", "10s 8h", "10s 9h":
        server.deal(hand=hand)
        server.press("ann", "Stand")
    for ago, profit in (1, 25), (2, 0):
        answer = server.slash("bob", "record", {"ago": ago})
        state = history.replay(history.loads(answer.files["round.jsonl"].decode()))[-1]
        assert state.hands[0].net == profit
        assert f"ann: 10♠ {10 - ago}♥" in answer.text
    assert "no record" in server.slash("bob", "record", {"ago": 3}).text


def test_a_name_is_never_markup(server):
    name = "@everyone <@1> **[x](http://a.b)"
    server.play("ann", "5", nick=name)
    assert name in server.board.text
    assert not re.search(r"[@<*\[]|:/", re.sub(r"\\.", "", server.board.content))


@pytest.mark.slow
def test_a_crowded_table_keeps_to_the_limits_and_loses_no_coin(server):
    """The fake checks each message. Ann holds every spot, under the longest name."""
    server.set_rules("vegas_strip spots=16 side_bets=perfect_pairs surrender=late")
    how, chance = {"nick": "\N{SLOT MACHINE}" * 32, "locale": "ru"}, random.Random(0)
    for spot in range(16):
        server.play("ann", f"bet 5 on {spot}", f"bet 5 on perfect pairs at {spot}", **how)
    server.stack(hands=["10 6", "K 5"] * 8, upcard="8", hole="Q")
    server.play("ann", "deal", **how)
    assert server.board.text.endswith("…")
    while "+5" not in server.board.buttons:
        server.press("ann", chance.choice([*server.board.buttons]), **how)
    record = history.loads(server.slash("ann", "record", **how).files["round.jsonl"].decode())
    assert len(record.side_bets) == 16
    assert server.coins("ann") == 1000 + record.profits["500/1001"]


def test_the_command_is_registered_in_every_language_within_the_limits(server):
    [command] = server.discord.commands
    assert (command["name"], command["dm_permission"]) == ("blackjack", False)
    options = [option for one in command["options"] for option in one["options"]]
    for part in command, *command["options"], *options:
        assert re.fullmatch("[a-z]{1,32}", part["name"])
        translated = part["description_localizations"]
        assert {"de", "es-ES", "es-419", "ru", "zh-CN"} <= translated.keys()
        assert all(0 < len(text) <= 100 for text in (part["description"], *translated.values()))


@pytest.mark.parametrize("language", bj.LANGUAGES)
def test_every_phrase_is_translated_and_its_examples_work(language):
    def blanks(phrases):
        return {key: {p[1] for p in Formatter().parse(t)} - {None} for key, t in phrases.items()}

    assert blanks(PHRASES[language]) == blanks(PHRASES["en"])
    examples = re.split(", |、| or | oder | o | или |或", PHRASES[language]["about_move"])[1:]
    table, how = bj.new_game(FIRST_RULES), {"funds": 100, "language": language}
    assert [bj.read_command(text, table, **how) for text in examples] == [bj.Bet(100), "hit"]
    for rules in "spanish_21", "6D H17 DAS max_bet=500":
        assert rules in PHRASES[language]["about_text"]
        bj.parse_rules(rules)


@pytest.mark.parametrize(("token", "why"), [("", "DISCORD_TOKEN"), ("token", "missing.ttf")])
def test_a_bad_start_says_why(monkeypatch, capsys, tmp_path, token, why):
    monkeypatch.setattr(Bot, "run", lambda *_, **__: pytest.fail("It would have connected."))
    monkeypatch.setenv("DISCORD_TOKEN", token)
    monkeypatch.setattr(sys, "argv", ["bot", str(tmp_path / "a.db"), "--font", "missing.ttf"])
    with pytest.raises(SystemExit):
        discord_bot.main()
    assert why in capsys.readouterr().err

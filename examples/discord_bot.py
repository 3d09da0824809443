"""Blackjack for Discord: a table in each channel, drawn as a picture and played with buttons.

    pip install ".[discord]"
    DISCORD_TOKEN=... python examples/discord_bot.py discord.db

It is tested through discord.py's own classes, but has not met the live service. Its own few phrases
are in discord_bot.toml, and its coins and tables are kept by wallets.py.
"""

import argparse
import asyncio
import io
import json
import logging
import os
import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import discord
from discord import Interaction, app_commands
from discord.ext import tasks
from wallets import Bank, ChannelTable

import blackjack_rules as bj
from blackjack_rules import events, history, pictures, rulebook

FIRST_RULES = bj.VEGAS_STRIP
DAILY_COINS, SECONDS_IN_A_DAY = 1000, 24 * 60 * 60
ROUNDS_KEPT = 100
LONGEST_MESSAGE, LONGEST_DESCRIPTION, BUTTONS_IN_A_ROW = 2000, 1024, 5  # Discord's limits.
PHRASES = tomllib.loads(Path(__file__).with_name("discord_bot.toml").read_text(encoding="utf-8"))
# Coins are text, since an admin's rules may pay fractions, which SQLite would make floats.
SCHEMA = """
    CREATE TABLE IF NOT EXISTS wallets (
        user TEXT PRIMARY KEY, coins TEXT, server, name, language, topped_up
    );
    CREATE TABLE IF NOT EXISTS servers (id PRIMARY KEY, rules);
    CREATE TABLE IF NOT EXISTS rounds (channel, number, record, PRIMARY KEY (channel, number));
"""


def phrase(key: str, language: str = "en", **values: object) -> str:
    return PHRASES[language.partition("-")[0]][key].format(**values)


# The game. Nothing in this part waits for Discord.


class Board(NamedTuple):
    """What a channel is shown of its table."""

    table: bj.View
    language: str
    names: dict[str, str]
    funds: Decimal | None
    note: str

    def moves(self) -> Iterator[tuple[str, str]]:
        """Each action and its label. Between rounds, all players share the buttons."""
        table = self.table
        for player in [table.turn] if table.turn else table.balances:
            for action in bj.legal_actions(table, player=player, funds=self.funds):
                yield action, bj.say(action, self.language, table=table)


class Reply(NamedTuple):
    text: str = ""
    """For the user's eyes only, as is the record."""
    record: str = ""
    board: Board | None = None
    replaces: bool = False
    """Whether the board takes the place of the one whose button was pressed."""


class Channel(ChannelTable):
    """A channel's table. It plays its server's rules, and keeps a record of each round."""

    def __init__(self, bank: Bank, id: str) -> None:
        self.server = id.partition("/")[0]
        row = bank.db.execute("SELECT rules FROM servers WHERE id = ?", [self.server]).fetchone()
        super().__init__(bank, id, bj.parse_rules(row[0]) if row else FIRST_RULES)

    def play(self, move: bj.Move, user: str) -> bj.State:
        after = super().play(move, user)
        if any(isinstance(event, events.RoundSettled) for event in after.events):
            row = [self.id, after.round_number, history.dumps(history.record(after))]
            self.bank.db.execute("INSERT INTO rounds VALUES (?, ?, ?)", row)
            old = [self.id, after.round_number - ROUNDS_KEPT]
            self.bank.db.execute("DELETE FROM rounds WHERE channel = ? AND number <= ?", old)
        return after

    def look_up(self, column: str, user: str) -> object:
        query = f"SELECT {column} FROM wallets WHERE user = ?"
        return self.bank.db.execute(query, [user]).fetchone()[0]

    def names(self, players: Iterable[str] = ()) -> dict[str, str]:
        return {player: self.look_up("name", player) for player in (*self.state.balances, *players)}

    def board(self, user: str, note: str = "") -> Board:
        """In the language of the player who must decide, or else of the user."""
        turn = self.state.turn
        language = self.look_up("language", turn or user)
        names = self.names(hand.player for hand in self.state.hands)
        note = note and phrase(note, language, player=self.look_up("name", user))
        return Board(bj.view(self.state), language, names, turn and self.bank.coins(turn), note)

    def time_out(self) -> Board | None:
        if not self.is_late:
            return None
        turn, bets = self.state.turn, self.state.bets
        self.move_on()
        return self.board(turn, "timed_out") if turn else self.board(bets[0].player, "not_dealt")


class Visit:
    """One user's command or press. Wallets belong to a server, since its admin sets the odds."""

    def __init__(self, bank: Bank, interaction: Interaction) -> None:
        self.bank, self.table = bank, Channel(bank, channel_of(interaction))
        self.user = f"{self.table.server}/{interaction.user.id}"
        self.language = bj.pick_language(interaction.locale, interaction.guild_locale)
        self.is_admin, self.now = interaction.permissions.manage_guild, self.table.now
        bank.open_wallet(self.user, DAILY_COINS)
        bank.db.execute(
            """UPDATE wallets SET server = ?, name = ?, language = ?,
            topped_up = IFNULL(topped_up, ?) WHERE user = ?""",
            [self.table.server, interaction.user.display_name, self.language, self.now, self.user],
        )

    def do(self, command: Callable, options: Iterable[object]) -> Reply:
        try:
            return command(self, *options)
        except bj.BlackjackError as error:
            return Reply(bj.say(error, self.language, names=self.table.names()))

    def play(self, text: str) -> Reply:
        if text:
            how = {"player": self.user, "funds": self.bank.coins(self.user)}
            move = bj.read_command(text, self.table.state, language=self.language, **how)
            self.table.play(move, self.user)
        return self.coins()._replace(board=self.table.board(self.user))

    def press(self, button: str) -> Reply:
        number, phase, move = button.split(" ", 2)
        if number != str(self.table.state.decision_number):
            return self.say("too_late")
        self.table.play(bj.parse_action(move), self.user)
        # A round's result stays in the chat, and the next round gets a message of its own.
        return Reply(board=self.table.board(self.user), replaces=phase != bj.Phase.SETTLED)

    def coins(self) -> Reply:
        return self.say("coins", coins=self.bank.coins(self.user))

    def daily(self) -> Reply:
        if self.now < self.table.look_up("topped_up", self.user) + SECONDS_IN_A_DAY:
            return self.say("not_yet")
        if (lacking := DAILY_COINS - self.bank.coins(self.user)) > 0:
            self.bank.pay(self.user, lacking)
            query = "UPDATE wallets SET topped_up = ? WHERE user = ?"
            self.bank.db.execute(query, [self.now, self.user])
        return self.coins()

    def leaderboard(self) -> Reply:
        query = "SELECT name, coins FROM wallets WHERE server = ? ORDER BY coins + 0 DESC LIMIT 10"
        best = enumerate(self.bank.db.execute(query, [self.table.server]), start=1)
        return Reply("\n".join(f"{place}. {name}: {coins}" for place, (name, coins) in best))

    def record(self, ago: int) -> Reply:
        query = "SELECT record FROM rounds WHERE channel = ? ORDER BY number DESC LIMIT 1 OFFSET ?"
        if not (row := self.bank.db.execute(query, [self.table.id, ago - 1]).fetchone()):
            return self.say("no_record")
        round = history.loads(row[0])
        return Reply(bj.say(round, self.language, names=self.table.names(round.profits)), row[0])

    def rules(self) -> Reply:
        return Reply(rulebook.render(self.table.state.rules, format="text", language=self.language))

    def setup(self, text: str) -> Reply:
        if not self.is_admin:
            return self.say("admins_only")
        rules = bj.parse_rules(text)  # Unlike load_rules, it cannot be made to open a file.
        row = [self.table.server, json.dumps(bj.to_dict(rules))]
        self.bank.db.execute("REPLACE INTO servers VALUES (?, ?)", row)
        sheet = rulebook.render(rules, format="text", language=self.language)
        return Reply(f"{phrase('rules_set', self.language)}\n\n{sheet}")

    def say(self, key: str, **values: object) -> Reply:
        return Reply(phrase(key, self.language, **values))


# Discord.


class Bot(discord.Client):
    def __init__(self, bank: Bank, fonts: Sequence[Path] = ()) -> None:
        nobody = discord.AllowedMentions.none()
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=nobody)
        self.bank, self.fonts = bank, fonts
        self.queues = defaultdict(asyncio.Lock)  # So that a channel sees its moves in order.
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(Blackjack(description=phrase("about"), guild_only=True))

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Descriptions())
        await self.tree.sync()
        self.tick.start()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.answer(interaction, Visit.press, interaction.data["custom_id"])

    async def answer(self, interaction: Interaction, command: Callable, *options: object) -> None:
        # Discord allows three seconds for this, and then 15 minutes for the rest.
        await interaction.response.defer(ephemeral=True)
        async with self.queues[channel_of(interaction)]:
            reply = await self.transact(lambda: Visit(self.bank, interaction).do(command, options))
            if reply.text and interaction.message:
                await interaction.followup.send(**private_message(reply), ephemeral=True)
            elif reply.text:
                await edit(interaction, **private_message(reply))
            if reply.board:
                message = await asyncio.to_thread(board_message, reply.board, self.fonts)
                if reply.replaces:
                    await edit(interaction, **message)
                else:
                    await interaction.followup.send(**message)

    @tasks.loop(seconds=5)
    async def tick(self) -> None:
        late = await self.transact(self.bank.late_channels)
        await asyncio.gather(*map(self.time_out, late))

    async def time_out(self, id: str) -> None:
        try:
            async with self.queues[id]:
                if board := await self.transact(lambda: Channel(self.bank, id).time_out()):
                    message = await asyncio.to_thread(board_message, board, self.fonts)
                    await self.get_partial_messageable(int(id.partition("/")[2])).send(**message)
        except Exception:  # A channel that was deleted, say, must not stop the others' clocks.
            logging.exception("Could not time out %s", id)

    async def transact(self, work: Callable) -> object:
        """In a thread, so that a slow disk keeps no one else from an answer."""

        def whole() -> object:
            with self.bank.transaction():
                return work()

        return await asyncio.to_thread(whole)


class Blackjack(app_commands.Group):
    @app_commands.command(description=phrase("about_play"))
    @app_commands.describe(move=phrase("about_move"))
    async def play(self, interaction: Interaction, move: str = "") -> None:
        await interaction.client.answer(interaction, Visit.play, move)

    @app_commands.command(description=phrase("about_daily"))
    async def daily(self, interaction: Interaction) -> None:
        await interaction.client.answer(interaction, Visit.daily)

    @app_commands.command(description=phrase("about_leaderboard"))
    async def leaderboard(self, interaction: Interaction) -> None:
        await interaction.client.answer(interaction, Visit.leaderboard)

    @app_commands.command(description=phrase("about_record"))
    @app_commands.describe(ago=phrase("about_ago"))
    async def record(
        self, interaction: Interaction, ago: app_commands.Range[int, 1, ROUNDS_KEPT] = 1
    ) -> None:
        await interaction.client.answer(interaction, Visit.record, ago)

    @app_commands.command(description=phrase("about_rules"))
    async def rules(self, interaction: Interaction) -> None:
        await interaction.client.answer(interaction, Visit.rules)

    @app_commands.command(description=phrase("about_setup"))
    @app_commands.describe(rules=phrase("about_text"))
    async def setup(self, interaction: Interaction, rules: str) -> None:
        await interaction.client.answer(interaction, Visit.setup, rules)


class Descriptions(app_commands.Translator):
    """Gives Discord the commands' descriptions in each language that the bot speaks."""

    async def translate(self, string, locale, context) -> str | None:
        keys = {english: key for key, english in PHRASES["en"].items()}
        key, language = keys.get(string.message), bj.pick_language(locale)
        return phrase(key, language) if key and language != "en" else None


def channel_of(interaction: Interaction) -> str:
    return f"{interaction.guild_id}/{interaction.channel_id}"


async def edit(interaction: Interaction, files: list[discord.File], **message: object) -> None:
    await interaction.edit_original_response(attachments=files, **message)


def private_message(reply: Reply) -> dict:
    """Text that is too long for a message comes whole as a file."""
    text, files = plain(reply.text), {"round.jsonl": reply.record}
    content = cut(text, LONGEST_MESSAGE)
    if content != text:
        files["blackjack.txt"] = reply.text
    attached = [discord.File(io.BytesIO(f"{t}\n".encode()), name) for name, t in files.items() if t]
    return {"content": content, "files": attached}


def board_message(board: Board, fonts: Sequence[Path]) -> dict:
    words = bj.say(board.table, board.language, names=board.names, funds=board.funds)
    # The font that comes with the library has no Chinese.
    language = "en" if board.language.startswith("zh") and not fonts else board.language
    png = pictures.png(board.table, language=language, names=board.names, fonts=fonts)
    picture = discord.File(
        io.BytesIO(png), "table.png", description=cut(words, LONGEST_DESCRIPTION)
    )
    content = cut(plain(f"{board.note}\n{words}".strip()), LONGEST_MESSAGE)
    return {"content": content, "files": [picture], "view": buttons(board)}


def buttons(board: Board) -> discord.ui.View:
    """A button's id says when it was offered and what it does, so it works after a restart."""
    view, when = discord.ui.View(), f"{board.table.decision_number} {board.table.phase}"
    for move, label in dict(board.moves()).items():
        style = discord.ButtonStyle.primary
        view.add_item(discord.ui.Button(label=label, custom_id=f"{when} {move}", style=style))
    for bet in bj.legal_bets(board.table, player="a newcomer")[:BUTTONS_IN_A_ROW]:
        id = f"{when} bet {bet.amount:f}"
        view.add_item(discord.ui.Button(label=f"+{bet.amount:f}", custom_id=id, row=1))
    view.stop()  # Or discord.py would keep every view, to wait for presses that we handle.
    return view


def plain(text: str) -> str:
    """So that no name is read as markup, a mention or a link."""
    return re.sub(r"[\\*_~|`<>\[\]#@-]|:(?=\S)", r"\\\g<0>", text)


def cut(text: str, length: int) -> str:
    """Short enough even where an emoji counts as two."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * length:
        return text
    return units[: 2 * length - 2].decode("utf-16-le", "ignore") + "…"


def main() -> None:
    parser = argparse.ArgumentParser(description=phrase("about"))
    parser.add_argument("database", help="an SQLite file, which is made if it is missing")
    parser.add_argument("--font", action="append", default=[], help="a font file, as for Chinese")
    options = parser.parse_args()
    if not (token := os.environ.get("DISCORD_TOKEN")):
        parser.error("set DISCORD_TOKEN to your bot's token")
    try:  # Better to learn of a missing font or extra now than at the first move.
        pictures.png(bj.new_game(), fonts=options.font)
    except (bj.BlackjackError, ImportError) as error:
        parser.error(str(error))
    Bot(Bank(options.database, SCHEMA), options.font).run(token, root_logger=True)


if __name__ == "__main__":
    main()

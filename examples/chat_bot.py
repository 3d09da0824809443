"""A blackjack table for each chat channel, in whole coins, that survives restarts.

    python examples/chat_bot.py tables.db
    ann: !join
    ann: !bet 10
    ann: !deal

To use it with a chat library, call Casino.handle for each message and Casino.tick every few
seconds, from any thread, and send what they return. Its own few phrases are in chat_bot.toml,
and its coins and tables are kept by wallets.py.
"""

import re
import sys
import time
import tomllib
from collections.abc import Callable
from pathlib import Path

from wallets import Bank, ChannelTable

import blackjack_rules as bj
from blackjack_rules import events, rulebook

RULES = bj.CLASSIC.replace(
    name="Channel blackjack", money_unit=1, min_bet=2, bet_step=1, chips=[5, 25], auto_stand_21=True
)
STARTING_COINS = 100
SCHEMA = "CREATE TABLE IF NOT EXISTS wallets (user TEXT PRIMARY KEY, coins INTEGER);"
LONGEST_MESSAGE = 2000
PHRASES = tomllib.loads(Path(__file__).with_name("chat_bot.toml").read_text(encoding="utf-8"))
HELP = PHRASES["en"]["help"]
QUIET = events.CardDealt | events.DealerCardDealt | events.TurnStarted | events.ShoeShuffled


class Casino(Bank):
    def __init__(self, path: str, clock: Callable[[], float] = time.time) -> None:
        super().__init__(path, SCHEMA, clock)
        with self.transaction():
            self.cash_out_old_tables()

    def handle(self, channel: str | int, user: str, text: str) -> list[str]:
        """The replies to one message. A button sends its decision's number, as in "!hit #7"."""
        if not text.strip().startswith(("!", "\N{FULLWIDTH EXCLAMATION MARK}")):
            return []
        command, button = text.strip()[1:].strip(), ""
        if pressed := re.fullmatch(r"([^0-9]+?) *#([0-9]+)", command):
            command, button = pressed.groups()
        with self.transaction():
            table = Channel(self, channel)
            asked = table.state.decision_number
            table.expire()
            # A late move was meant for the decision that timed out, not for the next one.
            if table.state.turn and not button:
                button = str(asked)
            try:
                table.obey(user, command, button)
            except bj.BlackjackError as error:
                table.reply(user, bj.say(error, table.language))
        return messages(table.lines)

    def tick(self) -> list[tuple[str | int, str]]:
        """Move on every table whose time is up. Returns channels and replies."""
        with self.transaction():
            tables = [Channel(self, channel) for channel in self.late_channels()]
            for table in tables:
                table.expire()
        return [(table.id, reply) for table in tables for reply in messages(table.lines)]

    def cash_out_old_tables(self) -> None:
        """The 0.1 example kept seated players' coins inside its games."""
        if self.db.execute("SELECT 1 FROM sqlite_master WHERE name = 'tables'").fetchone():
            for (game,) in self.db.execute("SELECT game FROM tables").fetchall():
                state = bj.restore(game)
                state = bj.step(state, bj.VoidRound()) if state.turn else state
                for player, balance in state.balances.items():
                    chips = sum(bet.amount for bet in state.bets if bet.player == player)
                    self.pay(player, balance + chips)
            self.db.execute("DROP TABLE tables")


class Channel(ChannelTable):
    """A channel's table, and the lines to send there."""

    def __init__(self, bank: Bank, id: str | int) -> None:
        super().__init__(bank, id, RULES)
        self.lines: list[str] = []

    def obey(self, user: str, command: str, button: str) -> None:
        coins = self.bank.coins(user)
        match command.lower().split():
            case [] | ["help"]:
                self.say("help")
            case ["rules" | "actions" as name]:
                page = rulebook.render if name == "rules" else rulebook.actions
                self.lines.append(page(self.state.rules, format="text", language=self.language))
            case ["language", tag] if tag in PHRASES:
                self.language = tag
                self.save()
                self.say("help")
            case ["language", *_]:
                self.say("languages", tags=", ".join(PHRASES))
            case ["table"]:
                self.show(user)
            case ["join"]:
                bj.step(self.state, bj.Deposit(0), player=user)  # Raises if they could not sit.
                self.bank.open_wallet(user, STARTING_COINS)
                self.say_coins(user)
            case _ if coins is None:
                self.reply(user, PHRASES[self.language]["join_first"])
            case ["coins"]:
                self.say_coins(user)
            case ["leave"]:
                if user in self.state.balances:
                    self.play(bj.Leave(), user)
                self.say_coins(user)
            case _ if button and button != str(self.state.decision_number):
                self.reply(user, PHRASES[self.language]["too_late"])
            case _:  # Typed text can never be a deposit, nor any other move of the host's.
                how = {"player": user, "funds": coins, "language": self.language}
                self.play(bj.read_command(f"!{command}", self.state, **how), user)

    def expire(self) -> None:
        if self.is_late:
            self.say("timed_out" if self.state.turn else "not_dealt", player=self.state.turn)
            self.move_on()

    def play(self, move: bj.Move, user: str) -> bj.State:
        asked = self.state.decision_number
        after = super().play(move, user)
        told = [event for event in after.events if not isinstance(event, QUIET | events.Withdrew)]
        self.lines += [bj.say(event, self.language) for event in told]
        if after.decision_number != asked:
            self.show(*(hand.player for hand in after.hands))
        return after

    def show(self, *users: str) -> None:
        state, language = self.state, self.language
        funds = self.bank.coins(state.turn) if state.turn else None
        self.lines.append(bj.say(state, language, funds=funds))
        if state.turn:
            names = [bj.say(action, language) for action in bj.legal_actions(state, funds=funds)]
            self.lines.append(", ".join(f"!{n.lower()} #{state.decision_number}" for n in names))
        else:
            self.say_coins(*users)

    def say_coins(self, *users: str) -> None:
        wallets = {user: self.bank.coins(user) or 0 for user in users}
        self.say("coins", wallets=", ".join(f"{user} {n}" for user, n in wallets.items()))

    def say(self, phrase: str, **values: object) -> None:
        self.lines.append(one_line(PHRASES[self.language][phrase].format(**values)))

    def reply(self, user: str, sentence: str) -> None:
        self.lines.append(one_line(f"{user}: {sentence}"))


def one_line(text: str) -> str:
    """So that a name cannot forge a line of the dealer's."""
    return "".join(character if character.isprintable() else " " for character in text)


def messages(lines: list[str]) -> list[str]:
    """Lines, packed into messages that are short enough even where an emoji counts as two."""
    packed, half = [""], LONGEST_MESSAGE // 2 - 1
    for line in "\n".join(lines).split("\n"):
        for start in range(0, len(line) or 1, half):
            piece = line[start : start + half] + "\n"
            if len((packed[-1] + piece).encode("utf-16-le")) > 2 * LONGEST_MESSAGE:
                packed.append("")
            packed[-1] += piece
    return [message.strip("\n") for message in packed if message.strip()]


def main() -> None:
    # On Windows, a pipe would otherwise use a code page that lacks suits and most alphabets.
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    sys.stdout.reconfigure(encoding="utf-8")
    casino = Casino(sys.argv[1] if len(sys.argv) > 1 else "tables.db")
    print(f'Type lines such as "ann: !join". {HELP}', flush=True)
    for line in sys.stdin:
        user, colon, text = line.partition(":")
        replies = casino.handle("stdin", user.strip(), text) if colon else ["Put a name first."]
        print(*replies, sep="\n\n", flush=True)


if __name__ == "__main__":
    main()

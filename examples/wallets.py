"""What both bots keep in SQLite: a wallet for each user, and a table for each channel.

Tables play on credit. Each move is told what its player's wallet holds, and what the move took or
paid is written to the wallets together with the new table, so a crash can lose no coin.
"""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal

import blackjack_rules as bj

SECONDS_TO_DECIDE, SECONDS_TO_DEAL = 60, 300


class Bank:
    """The database. A bot's ``schema`` must make a table ``wallets``, with a user and coins."""

    def __init__(self, path: str, schema: str, clock: Callable[[], float] = time.time) -> None:
        self.clock, self.lock = clock, threading.Lock()
        self.db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        # The column id has no type, so SQLite gives back a number or text, whichever it was given.
        channels = "CREATE TABLE IF NOT EXISTS channels (id PRIMARY KEY, game, deadline, language);"
        self.db.executescript(channels + schema)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of a command is written or none of it, and no thread or process comes between."""
        with self.lock, self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield

    def open_wallet(self, user: str, coins: int) -> None:
        self.db.execute("INSERT OR IGNORE INTO wallets (user, coins) VALUES (?, ?)", [user, coins])

    def coins(self, user: str) -> Decimal | None:
        row = self.db.execute("SELECT coins FROM wallets WHERE user = ?", [user]).fetchone()
        return Decimal(row[0]) if row else None

    def pay(self, user: str, amount: Decimal) -> None:
        coins = str(self.coins(user) + amount)
        self.db.execute("UPDATE wallets SET coins = ? WHERE user = ?", [coins, user])

    def late_channels(self) -> list[str | int]:
        late = self.db.execute("SELECT id FROM channels WHERE deadline <= ?", [self.clock()])
        return [channel for (channel,) in late]


class ChannelTable:
    """One channel's table, for the length of a transaction."""

    def __init__(self, bank: Bank, id: str | int, rules: bj.Rules) -> None:
        self.bank, self.id, self.now = bank, id, bank.clock()
        query = "SELECT game, deadline, language FROM channels WHERE id = ?"
        row = bank.db.execute(query, [id]).fetchone()
        game, self.deadline, self.language = row or ("", None, "en")
        self.state = bj.restore(game) if game else bj.new_game(rules)
        # New rules wait until nothing is at stake.
        if self.state.rules != rules and not (self.state.turn or self.state.bets):
            self.unseat(*self.state.balances)
            self.state = bj.step(self.state, bj.ChangeRules(rules))

    @property
    def is_late(self) -> bool:
        return self.deadline is not None and self.deadline <= self.now

    def play(self, move: bj.Move, user: str) -> bj.State:
        """Make a move, move its coins and save the table. Returns the state with its events."""
        before = self.state
        self.state = after = bj.step(before, move, player=user, funds=self.bank.coins(user))
        for player, amount in after.transfers.items():
            self.bank.pay(player, amount)
        if after.decision_number != before.decision_number:
            self.deadline = self.now + SECONDS_TO_DECIDE if after.turn else None
        elif not after.turn:
            self.deadline = (self.deadline or self.now + SECONDS_TO_DEAL) if after.bets else None
        # A seat holds no coins, so it is kept only for chips, a hand, or a bet to repeat.
        busy = {each.player for each in (*after.bets, *(after.hands or after.last_bets))}
        self.unseat(*after.balances.keys() - busy)
        self.save()
        return after

    def move_on(self) -> None:
        """When time is up: decide for the player who has not, or return the bets that wait."""
        if self.state.turn:
            self.play(bj.default_action(self.state), self.state.turn)
        else:
            for player in {bet.player: None for bet in self.state.bets}:
                self.play(bj.Action.CLEAR_BETS, player)

    def unseat(self, *players: str) -> None:
        for player in players:
            self.state = bj.step(self.state, bj.Leave(), player=player)

    def save(self) -> None:
        row = [self.id, bj.save(self.state), self.deadline, self.language]
        self.bank.db.execute("REPLACE INTO channels VALUES (?, ?, ?, ?)", row)

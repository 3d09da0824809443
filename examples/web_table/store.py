"""Wallets, the game, its rounds and its revealed shoes, in one SQLite file."""

import hashlib
import json
import secrets
import sqlite3
import unicodedata
from decimal import Decimal

import blackjack_rules as bj
from blackjack_rules import events, history

STARTING_COINS = 1000
LONGEST_NAME = 20
ROWS_KEPT = 1000  # Of shoes, and of rounds.


class Store:
    def __init__(self, path: str) -> None:
        self.db = sqlite3.connect(path, timeout=1)
        # The game is also held in memory, so a second server on this file must not start.
        self.db.executescript("""
            PRAGMA locking_mode = EXCLUSIVE;
            BEGIN EXCLUSIVE;
            CREATE TABLE IF NOT EXISTS players (
                name TEXT PRIMARY KEY, folded_name TEXT UNIQUE, token_hash TEXT UNIQUE, coins TEXT
            );
            CREATE TABLE IF NOT EXISTS game (id INTEGER PRIMARY KEY, saved TEXT);
            CREATE TABLE IF NOT EXISTS shoes (
                id INTEGER PRIMARY KEY, commitment TEXT UNIQUE, revealed TEXT
            );
            CREATE TABLE IF NOT EXISTS rounds (id INTEGER PRIMARY KEY, record TEXT);
            COMMIT;
        """)

    def record(self, state: bj.State) -> None:
        """Write a step and the coins that it moved: all of it, or none."""
        with self.db:
            for player, amount in state.transfers.items():
                self._pay(player, amount)
            for event in state.events:
                if isinstance(event, events.ShoeRevealed):
                    row = [event.commitment, json.dumps(bj.to_dict(event))]
                    newest = self.db.execute("INSERT INTO shoes VALUES (NULL, ?, ?)", row).lastrowid
                    self.db.execute("DELETE FROM shoes WHERE id <= ? - ?", [newest, ROWS_KEPT])
                elif isinstance(event, events.RoundSettled):
                    row = [history.dumps(history.record(state))]
                    newest = self.db.execute("INSERT INTO rounds VALUES (NULL, ?)", row).lastrowid
                    self.db.execute("DELETE FROM rounds WHERE id <= ? - ?", [newest, ROWS_KEPT])
            self.db.execute("REPLACE INTO game VALUES (1, ?)", [bj.save(state)])

    def game(self) -> bj.State | None:
        saved = self._one("SELECT saved FROM game")
        return None if saved is None else bj.restore(saved)

    def coins(self, player: str) -> Decimal:
        return Decimal(self._one("SELECT coins FROM players WHERE name = ?", player))

    def revealed(self, commitment: str) -> str | None:
        """The JSON of a shoe that has been put away."""
        return self._one("SELECT revealed FROM shoes WHERE commitment = ?", commitment)

    def last_rounds(self, count: int) -> list[history.Round]:
        """The newest comes first."""
        rows = self.db.execute("SELECT record FROM rounds ORDER BY id DESC LIMIT ?", [count])
        return [history.loads(record) for (record,) in rows]

    def sign_up(self, name: str) -> str:
        """Open a wallet, and return the secret token by which its player is known from now on."""
        name = " ".join(name.split())
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise bj.InvalidInputError(f"A name is 1 to {LONGEST_NAME} printable characters.")
        token = secrets.token_urlsafe()
        row = [name, unicodedata.normalize("NFKC", name).casefold(), _hash(token), STARTING_COINS]
        try:
            with self.db:
                self.db.execute("INSERT INTO players VALUES (?, ?, ?, ?)", row)
        except sqlite3.IntegrityError:
            raise bj.InvalidInputError(f"The name {name} is taken.") from None
        return token

    def top_up(self, player: str) -> None:
        with self.db:
            self._pay(player, Decimal(STARTING_COINS))

    def close_wallet(self, player: str) -> None:
        with self.db:
            self.db.execute("DELETE FROM players WHERE name = ?", [player])

    def player(self, token: str) -> str:
        name = self._one("SELECT name FROM players WHERE token_hash = ?", _hash(token))
        if name is None:
            raise bj.InvalidInputError("This table does not know you. Choose a name.")
        return name

    def _pay(self, player: str, amount: Decimal) -> None:
        coins = str(self.coins(player) + amount)
        self.db.execute("UPDATE players SET coins = ? WHERE name = ?", [coins, player])

    def _one(self, query: str, *values: str) -> str | None:
        row = self.db.execute(query, values).fetchone()
        return row[0] if row else None


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()

"""A blackjack table for each chat channel, in whole coins, that survives restarts.

    python examples/chat_bot.py tables.db
    ann: !join
    ann: !bet 10
    ann: !deal

To use it with a chat library, call Casino.handle for each message and Casino.tick every few
seconds, and send what they return.
"""

import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import blackjack_rules as bj
from blackjack_rules import events, rulebook

RULES = bj.CLASSIC.replace(
    name="Channel blackjack", money_unit=1, min_bet=2, bet_step=1, chips=[5, 25], auto_stand_21=True
)
STARTING_COINS = 100
SECONDS_TO_DECIDE = 60
HELP = "Say !join, !bet 10, !deal, !rebet, !clear, !table, !rules, !actions or !leave."
QUIET = events.CardDealt | events.DealerCardDealt | events.TurnStarted | events.ShoeShuffled


class Casino:
    def __init__(self, path: str, clock: Callable[[], float] = time.time) -> None:
        self.clock = clock
        self.db = sqlite3.connect(path, isolation_level=None)
        self.db.executescript("""
            CREATE TABLE IF NOT EXISTS tables (channel TEXT PRIMARY KEY, game TEXT, deadline REAL);
            CREATE TABLE IF NOT EXISTS wallets (user TEXT PRIMARY KEY, coins INTEGER);
        """)

    def handle(self, channel: str, user: str, text: str) -> list[str]:
        """The replies to one message. A button sends its decision's number, as in "!hit #7"."""
        if not text.strip().startswith("!"):
            return []
        command, _, button = (part.strip().lower() for part in text.strip()[1:].partition("#"))
        if command in ("rules", "actions"):
            page = rulebook.render if command == "rules" else rulebook.actions
            return page(RULES, format="text").split("\n\n\n")  # A message for each section.
        with self.transaction():
            state, deadline = self.load(channel)
            # A late move was meant for the decision that timed out, not for the next one.
            meant_for = button or str(state.decision_number)
            state, replies = self.expire(channel, state, deadline)
            try:
                return replies + self.obey(channel, state, user, command, meant_for)
            except bj.IllegalActionError as error:
                return [*replies, f"{user}: {error}"]
            except bj.InvalidInputError:
                return [*replies, f"{user}: {HELP}"]

    def tick(self) -> list[tuple[str, str]]:
        """Move on every table whose player has timed out. Returns channels and replies."""
        with self.transaction():
            due = self.db.execute("SELECT channel FROM tables WHERE deadline <= ?", [self.clock()])
            return [
                (channel, reply)
                for (channel,) in due.fetchall()
                for reply in self.expire(channel, *self.load(channel))[1]
            ]

    def obey(
        self, channel: str, state: bj.State, user: str, command: str, number: str
    ) -> list[str]:
        if command in ("help", "table"):
            return [HELP if command == "help" else show(state)]
        if (command == "join") == (user in state.balances):
            return [f"{user}: " + ("You are seated." if command == "join" else "Say !join first.")]
        if command == "join":
            self.db.execute("INSERT OR IGNORE INTO wallets VALUES (?, ?)", [user, STARTING_COINS])
            (coins,) = self.db.execute(
                "SELECT coins FROM wallets WHERE user = ?", [user]
            ).fetchone()
            after = bj.step(state, bj.Deposit(coins), player=user)
        elif command == "leave":
            after = bj.step(state, bj.Withdraw(), player=user)
        elif state.turn and number != str(state.decision_number):
            return [f"{user}: Too late; the table has moved on."]
        else:
            after = bj.step(state, command, player=user)  # Text can never be a Deposit.
        return self.store(channel, state, after)

    def expire(
        self, channel: str, state: bj.State, deadline: float | None
    ) -> tuple[bj.State, list[str]]:
        if deadline is None or self.clock() < deadline:
            return state, []
        after = bj.step(state, bj.default_action(state))
        return after, [f"{state.turn} ran out of time.", *self.store(channel, state, after)]

    def load(self, channel: str) -> tuple[bj.State, float | None]:
        query = "SELECT game, deadline FROM tables WHERE channel = ?"
        row = self.db.execute(query, [channel]).fetchone()
        return (bj.restore(row[0]), row[1]) if row else (bj.new_game(RULES, bankroll={}), None)

    def store(self, channel: str, before: bj.State, after: bj.State) -> list[str]:
        """Write a step's table and wallets, and return what to say about it."""
        for event in after.events:
            if isinstance(event, events.Deposited | events.Withdrew):
                query = "UPDATE wallets SET coins = coins - ? WHERE user = ?"
                self.db.execute(query, [int(event.delta), event.player])
        self.db.execute(
            "INSERT INTO tables VALUES (?, ?, NULL) "
            "ON CONFLICT (channel) DO UPDATE SET game = excluded.game",
            [channel, bj.save(after)],
        )
        lines = [str(event) for event in after.events if not isinstance(event, QUIET)]
        if after.decision_number != before.decision_number:
            deadline = self.clock() + SECONDS_TO_DECIDE if after.turn else None
            self.db.execute("UPDATE tables SET deadline = ? WHERE channel = ?", [deadline, channel])
            lines.append(show(after))
        return ["\n".join(lines)]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of a command is written or none of it, and no other process comes between."""
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield


def show(table: bj.Table) -> str:
    lines = [f"Dealer: {table.dealer}"] if table.hands else []
    lines += [f"{hand.player}: {hand}, bet {hand.bet}" for hand in table.hands]
    lines += [f"{bet.player} has {bet.amount} on spot {bet.spot}" for bet in table.bets]
    if table.turn:
        buttons = [f"!{action} #{table.decision_number}" for action in bj.legal_actions(table)]
        lines.append(f"{table.turn} to act on {table.hand}: {', '.join(buttons)}")
    else:
        coins = ", ".join(f"{player} {balance}" for player, balance in table.balances.items())
        lines.append(f"Coins: {coins or 'nobody has joined'}")
    return "\n".join(lines)


def main() -> None:
    casino = Casino(sys.argv[1] if len(sys.argv) > 1 else "tables.db")
    print(f'Type lines such as "ann: !join". {HELP}', flush=True)
    for line in sys.stdin:
        user, colon, text = line.partition(":")
        replies = casino.handle("stdin", user.strip(), text) if colon else ["Put a name first."]
        print(*replies, sep="\n\n", flush=True)


if __name__ == "__main__":
    main()

"""The host: who is here, whose time is up, and when to deal. It knows nothing of the web."""

import time
from collections.abc import Callable, Container
from pathlib import Path
from typing import Any

import blackjack_rules as bj
from blackjack_rules import events

from .frames import frame, is_broke, news
from .store import Store

Send = Callable[[dict[str, Any]], None]
ROUNDS_IN_THE_LOG = 10


class Room:
    def __init__(
        self,
        store: Store,
        rules: bj.Rules | None = None,
        seconds: float = 30,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.store, self.seconds, self.clock = store, seconds, clock
        self.moment = seconds / 10  # To reload a page in, or to show that you are back.
        self.state = store.game() or bj.new_game(
            rules or bj.load_rules(Path(__file__).with_name("table.toml")), provably_fair=True
        )
        self.rules = rules or self.state.rules
        self.pages: dict[Send, str] = {}  # A player may have several open.
        self.away_since = dict.fromkeys(self.state.balances, clock())
        self.idle: set[str] = set()  # They let their time run out, and have done nothing since.
        self.ready: set[str] = set()
        rounds = store.last_rounds(ROUNDS_IN_THE_LOG)
        self.log = [bj.say(each) for each in rounds]
        last_hands = self.state.hands or (rounds[0].hands if rounds else self.state.last_bets)
        self.last_dealt_in = {hand.player for hand in last_hands}
        self.asked_at = clock()
        self.tick()

    # What pages ask for. Whatever cannot be done raises the library's error that says why.

    def arrive(self, player: str, send: Send) -> None:
        self.seat(player)
        self.pages[send] = player
        self.away_since.pop(player, None)
        self.idle.discard(player)
        self.tell_all(log_to=[send])

    def depart(self, send: Send) -> None:
        player = self.pages.pop(send)
        if player not in self.pages.values():
            self.away_since[player] = self.clock()
            self.tell_all()

    def wake(self, player: str) -> None:
        if player in self.idle:
            self.idle.remove(player)
            self.tell_all()

    def obey(self, player: str, data: dict[str, Any], decision: object) -> None:
        move = bj.move_from_dict(data)  # Never a deposit, nor any other move of the host's.
        self.tick()
        self.wake(player)
        if decision != self.state.decision_number:
            raise bj.InvalidInputError("Too late; the table has moved on.")
        if move is bj.Action.DEAL and self.state.bets:
            self.ready.add(player)
            self.tell_all()
        else:
            self.step(move, player)
        self.tick()

    def give_seed(self, player: str, seed: str, commitment: object, replace: bool) -> None:
        """A page gives a seed unasked, so that must not replace one, nor count as being back."""
        if commitment != self.state.commitment:
            raise bj.InvalidInputError("Too late; that shoe has been put away.")
        if replace or player not in self.state.client_seeds:
            self.step(bj.ClientSeed(seed), player)

    def top_up(self, player: str) -> None:
        if not is_broke(self.state, player, self.store.coins(player)):
            raise bj.InvalidInputError("Fresh coins are for those who cannot afford a bet.")
        self.store.top_up(player)
        self.tell_all()

    def sign_out(self, player: str) -> None:
        if self.is_playing(player):
            raise bj.InvalidInputError("Finish this round first.")
        if player in self.state.balances:
            self.step(bj.Leave(), player)
        self.store.close_wallet(player)
        for send in [send for send, name in self.pages.items() if name == player]:
            del self.pages[send]
            send({"type": "signed_out"})
        self.tell_all()

    # The clock.

    def tick(self) -> None:
        """Do whatever is due."""
        now = self.clock()
        for player, since in list(self.away_since.items()):
            if now >= since + self.seconds:
                self.idle.add(player)
                if not self.is_playing(player):  # One who has a hand may yet come back to it.
                    if player in self.state.balances:
                        self.step(bj.Leave(), player)
                    del self.away_since[player]
                    self.idle.remove(player)
        is_late = self.seconds_left() == 0
        if player := self.state.turn:
            if is_late:
                self.idle.add(player)
                self.step(bj.default_action(self.state), note=f"{player} ran out of time.")
        elif self.has_new_rules():
            for player in self.state.balances:  # Their running totals may not fit the new unit.
                self.step(bj.Leave(), player)
            self.step(bj.ChangeRules(self.rules))
        elif self.state.bets and (is_late or not self.awaited()):
            self.idle |= self.awaited()
            self.step(bj.Action.DEAL)
        for player in self.pages.values():
            self.seat(player)

    def seconds_left(self) -> float | None:
        """The clock runs for each decision, and from the first bet to the deal."""
        if not (self.state.turn or self.state.bets):
            return None
        allowed = self.moment if self.state.turn in self.idle else self.seconds
        return max(self.asked_at + allowed - self.clock(), 0)

    def awaited(self) -> set[str]:
        """Who the deal waits for: those with chips down, and those still here from last round."""
        lately = self.clock() - self.moment
        just_gone = {player for player, since in self.away_since.items() if since > lately}
        here = just_gone.union(self.pages.values()) - self.idle
        return ({bet.player for bet in self.state.bets} | self.last_dealt_in & here) - self.ready

    def is_playing(self, player: str) -> bool:
        return bool(self.state.turn) and any(hand.player == player for hand in self.state.hands)

    def has_new_rules(self) -> bool:
        return (self.state.rules, self.state.rules.name) != (self.rules, self.rules.name)

    # The game.

    def seat(self, player: str) -> None:
        """A seat lets a player give a seed before they bet. At a full table they only watch."""
        sit = bj.Deposit(0)
        if player not in self.state.balances and not bj.why_not(self.state, sit, player=player):
            self.step(sit, player)

    def step(self, move: Any, player: str | None = None, note: str = "") -> None:
        funds = None if player is None else self.store.coins(player)
        before, after = self.state, bj.step(self.state, move, player=player, funds=funds)
        self.store.record(after)  # Nobody hears of a step that a crash could still undo.
        self.state = after
        if after.round_number != before.round_number:
            self.last_dealt_in = {hand.player for hand in after.hands}
        if not after.bets:
            self.ready.clear()
        elif player in after.transfers:
            self.ready.discard(player)
        if after.decision_number != before.decision_number or not (before.turn or before.bets):
            self.asked_at = self.clock()
        is_over = any(isinstance(event, events.RoundSettled) for event in after.events)
        if is_over:
            self.log = [bj.say(*self.store.last_rounds(1)), *self.log][:ROUNDS_IN_THE_LOG]
        self.tell_all(([note] if note else []) + news(after), log_to=self.pages if is_over else ())

    def tell_all(self, lines: list[str] | None = None, log_to: Container[Send] = ()) -> None:
        """Send each page the table. With ``lines``, a step has just been made."""
        table, here = bj.view(self.state), set(self.pages.values())
        shared = {
            "lines": lines or [],
            "away": [player for player in table.balances if player not in here],
            "idle": sorted(self.idle),
            "awaited": sorted(self.awaited()) if table.bets else [],
            "ready": sorted(self.ready),
            "seconds": self.seconds,
            "seconds_left": self.seconds_left(),
        }
        for send, player in self.pages.items():
            log = {"rounds": self.log} if send in log_to else {}
            send(frame(table, player, self.store.coins(player), lines is not None) | shared | log)

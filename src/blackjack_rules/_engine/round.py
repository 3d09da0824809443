"""The working copy of a table. A step makes one, changes it and freezes it."""

from .._model.events import Entry, MoneyEvent
from .._model.facts import Draft, Facts
from .._model.hands import HandRecord
from .._model.sealed import blank


class Round(Draft):
    """The facts of a table, free to change for the length of one step."""

    __slots__ = ()
    hands: list[HandRecord]
    log: list[Entry]

    def pay(self, event: type[MoneyEvent], player: str, delta: int, *details: object) -> None:
        """Change a balance and log it. Money moves in no other way, so the log always adds up."""
        seat = self.players.index(player)
        balance = self.balances[seat] + delta
        if delta:
            balances = [*self.balances]
            balances[seat] = balance
            self.balances = tuple(balances)
        self.log.append((event, player, delta, balance) + details)


def thaw(facts: Facts) -> Round:
    """A working copy, with an empty log."""
    table = blank(Round)
    table.rules = facts.rules
    table.on_credit = facts.on_credit
    table.players = facts.players
    table.balances = facts.balances
    table.phase = facts.phase
    table.bets = facts.bets
    table.last_bets = facts.last_bets
    table.active = facts.active
    table.dealer = facts.dealer
    table.checked = facts.checked
    table.discards = facts.discards
    table.refilled = facts.refilled
    table.shoes = facts.shoes
    table.round_number = facts.round_number
    table.decision_number = facts.decision_number
    table.hands = [*facts.hands]
    table.log = []
    return table

"""The working copy of a state. A step thaws one, changes it and freezes it; it never escapes."""

from .._model.events import Entry, MoneyEvent, ShoeRefilled
from .._model.facts import Facts
from .._model.shoe import Shoe, full_shoe


class Round:
    """The fields of :class:`Facts`, free to change, and the shoe if the step deals cards."""

    __slots__ = (*Facts._fields, "shoe")
    shoe: Shoe

    def __init__(self, facts: Facts) -> None:
        (
            self.rules, self.on_credit, self.players, self.balances, self.phase, self.bets,
            self.last_bets, hands, self.active, self.legal, self.dealer, self.checked,
            self.discards, self.refilled, self.shoes, self.round_number, self.decision_number, _,
        ) = facts  # fmt: skip
        self.hands = list(hands)
        self.log: list[Entry] = []

    def freeze(self) -> Facts:
        return Facts(
            self.rules, self.on_credit, self.players, self.balances, self.phase, self.bets,
            self.last_bets, tuple(self.hands), self.active, self.legal, self.dealer, self.checked,
            self.discards, self.refilled, self.shoes, self.round_number, self.decision_number,
            tuple(self.log),
        )  # fmt: skip

    def pay(self, event: type[MoneyEvent], player: str, delta: int, *details: object) -> None:
        """Change a balance and log it. Money moves in no other way, so the log always adds up."""
        seat = self.players.index(player)
        balance = self.balances[seat] + delta
        if delta:
            balances = list(self.balances)
            balances[seat] = balance
            self.balances = tuple(balances)
        self.log.append((event, player, delta, balance, *details))

    def draw(self) -> int:
        shoe = self.shoe
        if not shoe.cards and not shoe.stacked:
            self._refill()
        return shoe.draw()

    def _refill(self) -> None:
        self.log.append((ShoeRefilled, not self.discards))
        self.refilled = True
        if self.discards:
            self.shoe.shuffle(bytes(sorted(self.discards)))
            self.discards = b""
        else:
            self.shoe.shuffle(full_shoe(self.rules.decks))
            self.shoes += 1

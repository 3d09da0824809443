"""What a table shows. A ``State`` adds the secrets, and a ``View`` has none."""

from collections.abc import Mapping
from decimal import Decimal
from typing import TYPE_CHECKING

from attrs import frozen

from .._core.facts import Facts
from .._core.records import BetRecord
from .._core.secrets import Secrets
from .._spec.cards import CARDS, RANKS, Card, Rank
from .._spec.errors import AbsentError, AmbiguousError, InvalidInputError, Reason, invalid
from .._spec.frozen_map import FrozenMap
from .._spec.game import Face
from .._spec.money import MoneyUnit
from .._spec.phases import Phase
from .._spec.rules import Rules
from .hands import Dealer, Hand
from .table_base import TableBase, active_hand

# The classes of event take a quarter of the package's import, so they are loaded on first use.
if TYPE_CHECKING:
    from .events import Event


@frozen(kw_only=True)
class Wager:
    """A player's opening bet on one spot."""

    player: str
    spot: int
    amount: Decimal


@frozen(kw_only=True)
class SideWager:
    """A player's side bet on one spot."""

    player: str
    spot: int
    name: str
    amount: Decimal
    line: str | None
    """The name of the line that paid, if any has."""
    net: Decimal | None
    """The profit, or ``None`` until it is settled."""


@frozen(repr=False, init=False, slots=False)
class Table:
    """What everyone at a table can see: the base of :class:`State` and :class:`View`."""

    __slots__ = ()
    _facts: Facts

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._facts.rules

    @property
    def phase(self) -> Phase:
        """The part of the round that the table is in."""
        return self._facts.phase

    @property
    def bets(self) -> tuple[Wager, ...]:
        """The chips that wait for the deal, by spot. The deal moves them onto the hands."""
        return self._wagers(self._facts.bets)

    @property
    def last_bets(self) -> tuple[Wager, ...]:
        """Each seated player's opening bets in the last round that they were dealt into."""
        return self._wagers(self._facts.last_bets)

    @property
    def side_bets(self) -> tuple[SideWager, ...]:
        """The side bets that wait for the deal, or else those of the round on view, by spot."""
        amount = self._unit.amount
        return tuple(
            SideWager(
                player=bet.player,
                spot=bet.spot,
                name=bet.name,
                amount=amount(bet.amount),
                line=bet.line,
                net=None if bet.net is None else amount(bet.net),
            )
            for bet in self._facts.side_bets
        )

    @property
    def hands(self) -> tuple[Hand, ...]:
        """The hands of this round, or of the one just settled, from left to right."""
        unit = self._unit
        return tuple([Hand(record, unit) for record in self._facts.hands])

    @property
    def active(self) -> int | None:
        """The index in ``hands`` of the hand that must decide, if any."""
        return self._facts.active

    @property
    def hand(self) -> Hand:
        """The hand that must decide. Raises :class:`IllegalActionError` between rounds."""
        return active_hand(self._facts)

    @property
    def upcard(self) -> Card:
        """The card that the dealer showed first. Raises :class:`IllegalActionError` if none."""
        if not self._facts.dealer:
            raise AbsentError("The dealer has no cards yet.", Reason.WRONG_PHASE, ())
        return CARDS[self._facts.dealer[0]]

    @property
    def turn(self) -> str | None:
        """The player who must decide, if any."""
        facts = self._facts
        return None if facts.active is None else facts.hands[facts.active].player

    @property
    def dealer(self) -> Dealer:
        """The dealer's face-up cards."""
        facts = self._facts
        cards = facts.dealer
        if len(cards) > 1 and facts.book.game.deal.faces[0] is Face.DOWN:
            cards = cards[1:2] + cards[:1] + cards[2:]
        return Dealer(cards, facts.has_hole_card, facts.checked)

    @property
    def balances(self) -> Mapping[str, Decimal]:
        """Each seated player's funds, without what they have staked."""
        facts = self._facts
        amounts = map(self._unit.amount, facts.balances)
        return FrozenMap(zip(facts.players, amounts, strict=True))

    @property
    def balance(self) -> Decimal:
        """The only player's funds, or 0 with nobody seated. Raises if there are several."""
        facts = self._facts
        if len(facts.players) > 1:
            raise AmbiguousError(
                f"{len(facts.players)} players are seated, so use balances[name], not balance."
            )
        return self._unit.amount(sum(facts.balances))

    @property
    def unseen(self) -> Mapping[Rank, int]:
        """How many cards of each rank are in the shoe, burned or face down."""
        counts = self._facts.unseen_counts()
        return FrozenMap({rank: sum(counts[4 * i : 4 * i + 4]) for i, rank in enumerate(RANKS)})

    @property
    def round_number(self) -> int:
        """How many rounds have been dealt."""
        return self._facts.round_number

    @property
    def decision_number(self) -> int:
        """Rises with each deal and decision, and whenever else the decision asked changes."""
        return self._facts.decision_number

    @property
    def events(self) -> "tuple[Event, ...]":
        """What the last step did, in order."""
        from .events import events_of

        return events_of(self._facts)

    @property
    def transfers(self) -> Mapping[str, Decimal]:
        """What the last step paid each player whose money it moved, less what it took from them.

        Deposits and withdrawals are left out, so this is all that an outside wallet must apply.
        """
        from .events import transfers_of

        return transfers_of(self._facts)

    @property
    def leaving(self) -> tuple[str, ...]:
        """The players who will leave when this round ends."""
        return self._facts.leaving

    @property
    def commitment(self) -> str | None:
        """The SHA-256 of this shoe's server seed, or ``None`` unless the table is provably fair."""
        return self._facts.commitment

    @property
    def client_seeds(self) -> Mapping[str, str]:
        """Players' seeds for this shoe, in the order first given. Each shuffle empties it."""
        return FrozenMap(self._facts.client_seeds)

    @property
    def _unit(self) -> MoneyUnit:
        return self._facts.book.unit

    def _wagers(self, bets: tuple[BetRecord, ...]) -> tuple[Wager, ...]:
        amount = self._unit.amount
        return tuple(Wager(player=b.player, spot=b.spot, amount=amount(b.amount)) for b in bets)

    def _repr_svg_(self) -> str:
        from ..pictures import svg

        return svg(self)

    def __repr__(self) -> str:
        parts = [f"{self.rules.name!r}, round {self.round_number}, {self.phase}"]
        if self.hands:
            parts += [", ".join(map(str, self.hands)), f"dealer {self.dealer}"]
        return f"<{type(self).__name__} {'; '.join(parts)}>"


class View(TableBase, Table):
    """A table with no secret inside, for players, bots and other untrusted code."""

    __slots__ = ("__weakref__",)


@frozen(repr=False, init=False, slots=False)
class State(TableBase, Table):  # type: ignore[override]
    """A whole game, with its hole card and shoe. Only ``save`` and pickling reveal them."""

    __slots__ = ("__weakref__",)
    _secrets: Secrets


def facts_of(table: Table) -> Facts:
    if not isinstance(table, Table):
        raise invalid("table", table, "a State or a View")
    return table._facts


def not_a_state(value: object) -> InvalidInputError:
    return invalid("state", value, "a State, which new_game makes, or resample from a View")


def view(state: Table) -> View:
    """The same table with no secret inside. Give a player's code only this. It is no sandbox."""
    return View(facts_of(state))

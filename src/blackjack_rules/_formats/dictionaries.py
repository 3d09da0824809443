"""Public values as JSON-ready dictionaries, built only from what a view shows."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cache
from typing import Any, get_type_hints

import attrs

from .._api.arguments import read_player
from .._api.events import FIELDS, KIND_NAMES, Deposited, Event, MoneyEvent, Withdrew
from .._api.hands import Dealer, Hand
from .._api.queries import legal_actions, legal_bets
from .._api.table import SideWager, State, Table, View, Wager
from .._spec.errors import IllegalActionError, InvalidInputError, Refusal, invalid
from .._spec.money import Amount, show
from .._spec.moves import Move
from .._spec.pay_lines import plain
from .._spec.rules import READERS, Rules
from .moves import move_to_dict

_MAY_RAISE = ("hand", "upcard", "balance")
"""A table's shortcuts to what its other attributes say."""


def to_dict(
    value: View | Rules | Event | Move | Refusal | IllegalActionError | Hand,
    *,
    player: str | None = None,
    funds: Amount | None = None,
) -> dict[str, Any]:
    """A value, ready for ``json.dumps``. Amounts and cards become strings.

    The kind of an event or a move is under ``"type"``, such as ``"card_dealt"``. A :class:`State`
    is refused. An :class:`IllegalActionError` gives the same as its :class:`Refusal`.

    With ``player``, a view or an event is as that player may see it, with nobody else's balance,
    deposit or withdrawal. A view then has their ``legal_actions``, ``legal_bets`` and
    ``legal_side_bets``, within any ``funds``. Its ``client_seed_list`` has the seeds in order,
    which a JSON object need not keep: JavaScript moves a name such as ``"7"`` to the front.
    """
    player = read_player(player)
    if isinstance(value, State):
        raise InvalidInputError("A State holds secrets. Use to_dict(view(state)), or save(state).")
    if isinstance(value, View):
        return _attributes(value) if player is None else _view_for(value, player, funds)
    if isinstance(value, Event) and type(value) in FIELDS:
        return _event(value, player)
    if isinstance(value, Rules):
        return {field: plain(getattr(value, field)) for field in READERS}
    if isinstance(value, Move):
        return move_to_dict(value, _ready)
    if isinstance(value, Hand):
        return _attributes(value)
    if isinstance(value, Refusal | IllegalActionError):
        return {
            "reason": str(value.reason),
            "message": str(value),
            "details": _ready(value.details),
        }
    raise invalid("value", value, "a View, Rules or an event, or a move, a Refusal or a Hand")


@cache
def public_attributes(kind: type) -> dict[str, Any]:
    """The type of each public property and field of a class."""
    owner = Table if kind is View else kind
    properties = {
        name: get_type_hints(member.fget, localns={"Event": Event})["return"]
        for name, member in vars(owner).items()
        if isinstance(member, property) and not (kind is View and name in _MAY_RAISE)
    }
    found = properties | {field.name: field.type for field in attrs.fields(owner)}
    return {name: of_type for name, of_type in found.items() if not name.startswith("_")}


def _attributes(value: object) -> dict[str, Any]:
    kind = next(kind for kind in (Hand, Dealer, Wager, SideWager, View) if isinstance(value, kind))
    return {name: _ready(getattr(value, name)) for name in public_attributes(kind)}


def _event(event: Event, player: str | None = None) -> dict[str, Any]:
    kind = type(event)
    data = {"type": KIND_NAMES[kind], **{f: _ready(getattr(event, f)) for f in FIELDS[kind]}}
    if isinstance(event, MoneyEvent) and player not in (None, event.player):
        del data["balance"]
        if isinstance(event, Deposited | Withdrew):  # All that came or went is a balance too.
            del data["delta"]
    return data


def _view_for(table: View, player: str, funds: Amount | None) -> dict[str, Any]:
    names = public_attributes(View).keys()
    data = {name: _ready(getattr(table, name)) for name in names if name != "events"}
    sides = [side.name for side in table.rules.side_bets]
    return data | {
        "players": [*data["balances"]],
        "balances": {name: n for name, n in data["balances"].items() if name == player},
        "client_seed_list": [*table.client_seeds.values()],
        "events": [_event(event, player) for event in table.events],
        "legal_actions": _ready(legal_actions(table, player=player, funds=funds)),
        "legal_bets": _ready(legal_bets(table, player=player, funds=funds)),
        "legal_side_bets": [
            to_dict(bet)
            for main in table.bets
            for side in sides * (main.player == player)
            for bet in legal_bets(table, player=player, spot=main.spot, side=side, funds=funds)
        ],
    }


def _ready(value: Any) -> Any:
    kind: type = type(value)
    return value if kind in _AS_THEY_ARE else _writer(kind)(value)


_AS_THEY_ARE = frozenset([int, bool, str, float, type(None)])


@cache
def _writer(kind: type) -> Callable[[Any], Any]:
    if kind is Decimal:
        return show
    if issubclass(kind, tuple | list):
        return lambda items: [_ready(item) for item in items]
    if issubclass(kind, Mapping):
        return lambda items: {str(key): _ready(item) for key, item in items.items()}
    if kind in (Hand, Dealer, Wager, SideWager):
        return _attributes
    if kind in FIELDS:
        return _event
    is_whole = kind is Rules or (issubclass(kind, Move) and attrs.has(kind))
    return to_dict if is_whole else str

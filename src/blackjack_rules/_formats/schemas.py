"""JSON Schemas of what the library writes, made from the same lists of fields as the writing."""

from collections import defaultdict
from collections.abc import Mapping
from copy import deepcopy
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

import attrs

from .._api.events import FIELDS, KINDS, Deposited, Event, Withdrew
from .._api.hands import Dealer, Hand
from .._api.table import SideWager, View, Wager
from .._spec.actions import Action
from .._spec.cards import Card
from .._spec.moves import CLIENT_SEED, Bet, ClientSeed, Deposit, Double, Insure, Withdraw
from .._spec.pay_lines import PayLine, SideBet
from .._spec.reading import keyword, unknown
from .._spec.rules import Rules
from . import codecs, layout, moves
from .codecs import Schema, object_schema, or_null, text_schema
from .dictionaries import public_attributes
from .rounds import round_schema

_PLAIN: dict[object, Schema] = {
    bool: codecs.FLAG.schema,
    int: codecs.COUNT.schema,
    float: {"type": "number"},
    str: codecs.NAME.schema,
    Decimal: codecs.MONEY.schema,
    Fraction: text_schema("[0-9]+:[0-9]+"),
    Card: codecs.CARD.schema,
}
_NAMED: dict[object, str] = {
    Rules: "rules",
    PayLine: "pay_line",
    SideBet: "side_bet",
    Hand: "hand",
    Dealer: "dealer",
    Wager: "wager",
    SideWager: "side_wager",
    Event: "event",
    Bet: "bet",
}
_CLOSED = {"additionalProperties": False}
_NULL = {"type": "null"}

# A client may give a number as a number or as text. Each keyword judges only one of the two.
_DIGITS = r"^\s*\+?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?\s*$"
_AMOUNT = {"type": ["number", "string"], "minimum": 0, "pattern": _DIGITS}
_STAKE = _AMOUNT | {"exclusiveMinimum": 0, "not": text_schema("[^1-9eE]*([eE].*)?")}
_SPOT = {
    "type": ["integer", "string", "null"],
    "minimum": 0,
    "pattern": r"^\s*\+?[0-9]+(\.0+)?\s*$",
}
_AS_READ: dict[type, dict[str, Schema]] = {
    Bet: {"amount": _STAKE, "spot": _SPOT},
    Double: {"amount": _STAKE},
    Insure: {"amount": _STAKE},
    Deposit: {"amount": _AMOUNT},
    Withdraw: {"amount": or_null(_AMOUNT)},
    ClientSeed: {"text": text_schema(CLIENT_SEED)},
}


def json_schema(kind: str) -> dict[str, Any]:
    """The JSON Schema of a ``"view"``, ``"move"``, ``"rules"``, ``"save"`` or ``"round"``.

    Later releases may add keys, kinds of event and members of enums, so make a client's types from
    the schema of the release that it talks to.
    """
    makers = {"view": _view, "move": _move, "rules": _rules, "save": _save, "round": _round}
    if not isinstance(kind, str) or keyword(kind) not in makers:
        raise unknown("kind of schema", kind, makers)
    definitions: dict[str, Schema] = {}
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"blackjack-rules {keyword(kind)}",
        **makers[keyword(kind)](definitions),
        "$defs": definitions,
    }
    return deepcopy(schema)


def _of_type(of_type: Any, definitions: dict[str, Schema]) -> Schema:
    origin, arguments = get_origin(of_type), get_args(of_type)
    if origin is UnionType:
        (only,) = set(arguments) - {NoneType}
        return or_null(_of_type(only, definitions))
    if origin in (tuple, frozenset):
        return {"type": "array", "items": _of_type(arguments[0], definitions)}
    if origin is Mapping:
        return {"type": "object", "additionalProperties": _of_type(arguments[1], definitions)}
    if of_type in _PLAIN:
        return _PLAIN[of_type]
    if issubclass(of_type, StrEnum):
        return codecs.choice(of_type).schema
    name = _NAMED[of_type]
    if name not in definitions:
        definitions[name] = _definition(of_type, definitions)
    return {"$ref": f"#/$defs/{name}"}


def _object(types: dict[str, Any], definitions: dict[str, Schema], *optional: str) -> Schema:
    return object_schema({key: _of_type(t, definitions) for key, t in types.items()}, optional)


def _fields(kind: type) -> dict[str, Any]:
    return {field.name: field.type for field in attrs.fields(kind)}


def _definition(kind: type, definitions: dict[str, Schema]) -> Schema:
    if kind is Event:
        return {"oneOf": [_event(name, definitions) for name in KINDS]}
    if kind is Bet:
        return layout.tagged("bet", _object(_fields(Bet), definitions, "spot", "side")) | _CLOSED
    if kind is Rules:
        return _rules(definitions)
    if kind in (PayLine, SideBet):  # What is not given is left out.
        types = _fields(kind)
        optional = [key for key in types if NoneType in get_args(types[key])]
        return _object(types, definitions, *optional)
    return _object(public_attributes(kind), definitions)


def _event(name: str, definitions: dict[str, Schema]) -> Schema:
    kind = KINDS[name]
    hidden = ("balance", "delta") if kind in (Deposited, Withdrew) else ("balance",)
    return layout.tagged(name, _object(FIELDS[kind], definitions, *hidden))


def _view(definitions: dict[str, Schema]) -> Schema:
    a_players = {
        "players": tuple[str, ...],
        "client_seed_list": tuple[str, ...],
        "legal_actions": tuple[Action, ...],
        "legal_bets": tuple[Bet, ...],
        "legal_side_bets": tuple[Bet, ...],
    }
    return _object(public_attributes(View) | a_players, definitions, *a_players)


def _rules(definitions: dict[str, Schema]) -> Schema:
    """Any rule may be left out, as in what ``load_rules`` takes."""
    schema = _object(_fields(Rules), definitions, *_fields(Rules))
    schema["properties"]["preset"] = codecs.NAME.schema
    return schema | _CLOSED


def _move(definitions: dict[str, Schema]) -> Schema:
    """What ``move_from_dict`` reads, which is more than ``to_dict`` writes."""
    name = codecs.choice(Action).schema
    action = object_schema({"type": name, "amount": _NULL}, ["amount"]) | _CLOSED
    return {"oneOf": [name, action, *(_class_of_move(kind, definitions) for kind in moves.KINDS)]}


def _class_of_move(name: str, definitions: dict[str, Schema]) -> Schema:
    kind = moves.KINDS[name]
    optional = [field.name for field in attrs.fields(kind) if field.default is not attrs.NOTHING]
    schema = _object(_fields(kind), definitions, *optional)
    schema["properties"] |= {"amount": _NULL} | _AS_READ.get(kind, {})
    return layout.tagged(name, schema) | _CLOSED


def _round(definitions: dict[str, Schema]) -> Schema:
    _of_type(Rules, definitions)
    return round_schema()


def _save(definitions: dict[str, Schema]) -> Schema:
    _of_type(Rules, definitions)
    top, groups = {"players": layout.PLAYERS}, defaultdict[str, dict[str, codecs.Codec]](dict)
    for keys, codec in (*layout.FACTS.values(), *layout.SECRETS.values()):
        (groups[keys[0]] if len(keys) > 1 else top)[keys[-1]] = codec
    others = {key: codecs.schema_of(group) for key, group in groups.items()}
    others |= {"format": {"const": layout.FORMAT}, "version": {"const": layout.VERSION}}
    schema = codecs.schema_of(top)
    return schema | {
        "properties": schema["properties"] | others,
        "required": [*schema["required"], *others],
    }

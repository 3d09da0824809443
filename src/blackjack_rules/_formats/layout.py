"""Where a saved game keeps each field of the records. ``docs/saved-games.md`` specifies it.

Writing, reading and the schema all follow from this and from the records' own lists of fields.
"""

import json
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from .._api.events import FIELDS, KINDS, HandSettled
from .._api.hands import Hand
from .._core.facts import MAX_PLAYERS, Entry, Facts
from .._core.legality import BETTING_ACTIONS
from .._core.records import STAKE_KINDS, BetRecord, HandRecord, SideRecord, Stake
from .._core.secrets import Secrets
from .._spec.actions import Action
from .._spec.cards import MAX_CARDS, Card, Rank
from .._spec.errors import InvalidInputError, brief, invalid
from .._spec.money import MoneyUnit
from .._spec.moves import CLIENT_SEED
from .._spec.outcomes import Outcome
from .._spec.patterns import MOST_CARDS
from .._spec.phases import Phase
from .._spec.rule_values import MAX_HANDS, MAX_SPOTS
from .._spec.rules import READERS, Rules
from .._spec.side_bets import MAX_SIDE_BETS
from . import codecs
from .codecs import Codec, group, member
from .dictionaries import to_dict

FORMAT = "blackjack-rules"
VERSION = 2

_PLACES = {
    "dealer": "dealer.cards",
    "hole": "dealer.hole_card",
    "checked": "dealer.checked",
    "discards": "shoe.discards",
    "refilled": "shoe.refilled",
    "shoes": "shoe.shoes",
    "cards": "shoe.counts",
    "log": "events",
}
"""Any other fact is at the top under its own name, and any other secret is in ``shoe``."""

BY_PLAYER = ("players", "balances", "last_bets", "last_side_bets")
"""The facts that are kept in ``players``, with each player's share under their name."""

_LONGEST = {
    "event": 5000,
    "hand": MAX_SPOTS * MAX_HANDS,
    "bet": MAX_SPOTS,
    "side_bet": MAX_SPOTS * MAX_SIDE_BETS,
    "stake": len(STAKE_KINDS),
}

_HOLDS: dict[object, str] = {
    int: "count",
    bool: "flag",
    str: "name",
    str | None: "name?",
    tuple[str, ...]: "name[]",
    Decimal: "money",
    Card: "card",
    Card | None: "card?",
    tuple[Card, ...]: "cards",
    tuple[Rank, ...]: "rank[]",
    Hand: "hand",
    Action: "decision",
    Rules: "rules",
}
"""What the log holds for each type that a field of an event has."""


def read_rules(data: Any, path: str, _: object = None) -> Rules:
    if not isinstance(data, dict) or data.keys() != READERS.keys():
        for field in READERS:
            member(data, field, path)  # A default must not stand in for a rule that was lost.
        stranger = min(data.keys() - READERS.keys())
        raise InvalidInputError(f"{path} has the unknown field {brief(stranger)}.")
    return _rules_from_json(json.dumps(data))


@lru_cache(maxsize=32)  # A host restores the same few tables again and again.
def _rules_from_json(text: str) -> Rules:
    return Rules(**json.loads(text))


@lru_cache(maxsize=32)
def _written(rules: Rules, name: str) -> dict[str, Any]:
    """The name is part of the key because equal rules may have different ones."""
    return to_dict(rules)


def _event() -> Codec:
    kinds = {
        name: group({field: codec_of(_HOLDS[of_type]) for field, of_type in FIELDS[kind].items()})
        for name, kind in KINDS.items()
    }

    def read(data: object, path: str, unit: MoneyUnit) -> Entry:
        name = member(data, "type", path)
        if not isinstance(name, str) or name not in kinds:
            raise invalid(f"{path}.type", name, "a kind of event, such as 'card_dealt'")
        entry: Entry = (name, *kinds[name].read(data, path, unit))
        if KINDS[name] is HandSettled and entry[-1].outcome is None:
            raise InvalidInputError(f"{path} settles a hand that has no outcome.")
        return entry

    return Codec(
        lambda entry, unit: {"type": entry[0], **kinds[entry[0]].write(entry[1:], unit)},
        read,
        {"oneOf": [tagged(name, codec.schema) for name, codec in kinds.items()]},
    )


def tagged(name: str, schema: codecs.Schema) -> codecs.Schema:
    """An object's schema, with a ``type`` that says which kind of object it is."""
    properties = {"type": {"const": name}, **schema["properties"]}
    return schema | {"properties": properties, "required": ["type", *schema["required"]]}


_SIMPLE = {
    "flag": codecs.FLAG,
    "count": codecs.COUNT,
    "name": codecs.NAME,
    "money": codecs.MONEY,
    "card": codecs.CARD,
    "cards": codecs.cards(0, MAX_CARDS),
    "hand_cards": codecs.cards(1, MOST_CARDS),
    "counts": codecs.COUNTS,
    "key": codecs.KEY,
    "digest": codecs.DIGEST,
    "phase": codecs.choice(Phase),
    "outcome": codecs.choice(Outcome),
    "rank": codecs.choice(Rank),
    "stake_kind": codecs.choice(STAKE_KINDS),
    "decision": codecs.choice((a for a in Action if a not in BETTING_ACTIONS), "a hand's decision"),
    "client_seed": group(
        {"player": codecs.NAME, "seed": codecs.matching(CLIENT_SEED, "a client seed")}
    ),
    "rules": Codec(
        lambda rules, _: _written(rules, rules.name), read_rules, {"$ref": "#/$defs/rules"}
    ),
}
_RECORDS = {"bet": BetRecord, "side_bet": SideRecord, "stake": Stake, "hand": HandRecord}


@cache
def codec_of(holds: str) -> Codec:
    if holds.endswith("?"):
        return codecs.optional(codec_of(holds[:-1]))
    if holds.endswith("[]"):
        return codecs.sequence(codec_of(holds[:-2]), _LONGEST.get(holds[:-2], MAX_PLAYERS))
    if holds in _RECORDS:
        return codecs.record(_RECORDS[holds], codec_of)
    return _event() if holds == "event" else _SIMPLE[holds]


def _places(fields: dict[str, str], home: str) -> dict[str, tuple[list[str], Codec]]:
    return {
        name: (_PLACES.get(name, home + name).split("."), codec_of(holds))
        for name, holds in fields.items()
        if name not in BY_PLAYER
    }


FACTS = _places(Facts.FIELDS, "")
SECRETS = _places(Secrets.FIELDS, "shoe.")
"""For each field, the keys that lead to it and its codec."""

# A last bet's side bets are amounts in the order of the rules' list, as names could fill a save.
_LAST_BET = {
    "spot": codecs.COUNT,
    "amount": codecs.MONEY,
    "side_bets": codecs.sequence(codecs.optional(codecs.MONEY), MAX_SIDE_BETS),
}
_PLAYER = {
    "name": codecs.NAME,
    "balance": codecs.MONEY,
    "last_bets": codecs.sequence(group(_LAST_BET), MAX_SPOTS),
}
PLAYERS = codecs.sequence(group(_PLAYER), MAX_PLAYERS)


def players_of(facts: Facts) -> list[tuple[Any, ...]]:
    names = [side.name for side in facts.rules.side_bets]
    sides = {(bet.spot, bet.player, bet.name): bet.amount for bet in facts.last_side_bets}
    last_bets: dict[str, list[object]] = {player: [] for player in facts.players}
    for bet in facts.last_bets:
        amounts = [sides.get((bet.spot, bet.player, name)) for name in names]
        last_bets[bet.player].append((bet.spot, bet.amount, amounts))
    return [*zip(facts.players, facts.balances, last_bets.values(), strict=True)]


def facts_by_player(players: tuple[tuple[Any, ...], ...], rules: Rules) -> dict[str, Any]:
    last = [(spot, name, *rest) for name, _, bets in players for spot, *rest in bets]
    last.sort(key=lambda bet: bet[:2])
    if any(len(amounts) != len(rules.side_bets) for *_, amounts in last):
        raise InvalidInputError("a last bet must have an amount or null for each of side_bets.")
    return {
        "players": tuple(player[0] for player in players),
        "balances": [player[1] for player in players],
        "last_bets": tuple(BetRecord(spot, name, amount) for spot, name, amount, _ in last),
        "last_side_bets": tuple(
            SideRecord(spot, name, side.name, amount)
            for spot, name, _, amounts in last
            for side, amount in zip(rules.side_bets, amounts, strict=True)
            if amount is not None
        ),
    }

"""Bringing a save of an earlier version up to today's. Each step changes the JSON in place."""

from typing import Any

from .._core.facts import Facts
from .._core.play import advance, has_decision
from .._core.records import BET, DOUBLE, INSURANCE
from .._core.secrets import Secrets
from .._spec.errors import InvalidInputError
from .._spec.money import MoneyUnit
from .._spec.phases import Phase
from .codecs import FLAG, MONEY, items_of, member
from .layout import DEFAULT_RULES, MAX_EVENTS, RULES_IN_1, read_rules

_RULES_SINCE_1 = {key: value for key, value in DEFAULT_RULES.items() if key not in RULES_IN_1}


def from_version_1(game: dict[str, Any]) -> None:
    """Version 1 had a field for each kind of money on a hand, and no side bets or live moves."""
    member(member(game, "rules", ""), "name", "rules")
    game["rules"] |= _RULES_SINCE_1
    unit = read_rules(game["rules"], "rules")._game.betting.unit
    game |= {"side_bets": [], "leaving": [], "commitment": None, "client_seeds": []}
    member(member(game, "shoe", ""), "key", "shoe")
    game["shoe"] |= {"reserved": None, "server_seed": None, "dealt": "", "refill": 0}
    for path, player in _each(game, "", "players", "name"):
        for _, bet in _each(player, path, "last_bets", "spot"):
            bet["side_bets"] = []
    for path, hand in _each(game, "", "hands", "id"):
        _list_stakes(hand, path, unit)
    for path, event in _each(game, "", "events", "type"):
        event["side"] = None
        for key in {"hand", "new_hand"} & event.keys():
            _list_stakes(event[key], f"{path}.{key}", unit)


def _each(owner: object, where: str, key: str, first_field: str) -> list[tuple[str, Any]]:
    """The objects in a list, with their paths."""
    name = f"{where}.{key}".lstrip(".")
    items = enumerate(items_of(member(owner, key, where), name, MAX_EVENTS))
    found = [(f"{name}[{index}]", item) for index, item in items]
    for path, item in found:
        member(item, first_field, path)
    return found


def _list_stakes(hand: Any, path: str, unit: MoneyUnit) -> None:
    bet, net, insurance, insurance_net = (
        MONEY.read(member(hand, key, path), f"{path}.{key}", unit)
        for key in ("opening_bet", "net", "insurance", "insurance_net")
    )
    is_doubled = FLAG.read(member(hand, "is_doubled", path), f"{path}.is_doubled", unit)
    is_settled = member(hand, "outcome", path) is not None
    if (net and not is_settled) or (insurance_net and not insurance):
        raise InvalidInputError(f"{path} has the wrong net for its outcome or its insurance.")
    on_double = net // 2 if is_doubled else 0
    stakes = [(BET, bet, net - on_double if is_settled else None)]
    stakes += [(INSURANCE, insurance, insurance_net or None)] * bool(insurance)
    stakes += [(DOUBLE, bet, on_double if is_settled else None)] * is_doubled
    hand["bonus"] = None
    hand["stakes"] = [
        {
            "kind": kind,
            "amount": unit.text(amount),
            "is_free": False,
            "net": None if result is None else unit.text(result),
        }
        for kind, amount, result in stakes
    ]


def skip_needless_offer(facts: Facts, secrets: Secrets) -> None:
    """Version 1 offered early surrender before a check that could not happen. Go on from there.

    The hand may still surrender, as its first play.
    """
    rules, active = facts.rules, facts.active
    was_offered = rules.hole_card == "peek_if_insured" and not rules.insurance
    if facts.phase is not Phase.OFFERS or active is None or not was_offered:
        return
    if not has_decision(facts, active):
        advance(facts, secrets, active)
        facts.decision_number += 1

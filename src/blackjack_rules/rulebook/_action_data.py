"""The legal actions as data: every situation played, alike ones merged, each with an example."""

from collections.abc import Sequence
from typing import Any

from .._api.queries import cost, legal_actions, legal_bets, why_not
from .._pages.document import read_sections
from .._pages.writers import as_data
from .._spec.actions import Action
from .._spec.cards import ACE
from .._spec.money import show
from .._spec.phases import Phase
from .._spec.rules import Rules
from .._text.messages import Argument, Language, Message, all_of, any_of, labelled, text, text_in
from .._text.statements import spans
from ._action_table import SECTIONS, action_table
from ._samples import Played, Situation, situations

_SECTIONS = {
    Phase.BETTING: "betting",
    Phase.SETTLED: "betting",
    Phase.OFFERS: "offers",
    Phase.PLAYING: "playing",
}
_BETTING = (Action.DEAL, Action.REBET, Action.CLEAR_BETS)


def action_data(tables: Sequence[Rules], language: Language, sections: object) -> dict[str, object]:
    keys = read_sections(sections, SECTIONS)
    page = action_table(tables, language, keys)
    found: dict[Situation, list[dict[str, Any] | None]] = {}
    for place, rules in enumerate(tables):
        for situation, played in situations(rules):
            cells = found.setdefault(situation, [None] * len(tables))
            cells[place] = cells[place] or _cell(played, situation.phase, language)
    alike: dict[object, list[Situation]] = {}
    for situation in sorted(found, key=lambda one: [*_SECTIONS].index(one.phase)):
        if _SECTIONS[situation.phase] in keys:
            alike.setdefault((situation[:2], *map(_gist, found[situation])), []).append(situation)
    rows = [
        {
            "phase": members[0].phase,
            "situation": language.say(_label(members, [*found])),
            "tables": found[members[0]],
        }
        for members in alike.values()
    ]
    return {"tables": [rules.name for rules in tables], "rows": rows, **as_data(page)}


def _cell(played: Played, phase: Phase, language: Language) -> dict[str, Any]:
    example = played._asdict()
    state = example.pop("state")
    if state.phase is not phase or state.active:  # The hand was not asked.
        return {"legal": (), "cost": {}, "refused": {}, "example": example}
    game, legal = state.rules._game, legal_actions(state)
    every = {Phase.OFFERS: game.offers | game.switches, Phase.PLAYING: game.plays}.get(
        phase, _BETTING
    )
    return {
        "legal": ("bet",) * (state.active is None and bool(legal_bets(state))) + legal,
        "cost": {action: show(cost(state, action)) for action in legal},
        "refused": {
            action: {"reason": refusal.reason, "message": language.say(refusal._wording)}
            for action in every
            if (refusal := why_not(state, action))
        },
        "example": example,
    }


def _gist(cell: dict[str, Any] | None) -> object:
    """What the situations of one row share."""
    if cell is None:
        return None
    return cell["legal"], *cell["cost"].values(), *(no["reason"] for no in cell["refused"].values())


def _label(members: list[Situation], every: list[Situation]) -> Argument:
    phase, group, _ = members[0]
    held = [member.held for member in members if member.held]
    possible = [one.held for one in every if one[:2] == (phase, group) and one.held]
    if not held or len(held) == len(possible) > 1:
        return group
    parts = []
    for kind in "hard", "soft", "unlike", "pair":  # An "except" must come last.
        numbers = {number for its_kind, number in held if its_kind == kind}
        others = {number for its_kind, number in possible if its_kind == kind} - numbers
        if numbers:
            parts.append(_holdings(kind, numbers, others))
    return labelled(group, any_of(parts))


def _holdings(kind: str, numbers: set[int], others: set[int]) -> Message:
    totals, is_all = any_of(spans(numbers)), len(numbers) > 1 and not others
    if kind == "hard":
        return text("any hard total") if is_all else text("hard {totals}", totals=totals)
    if kind == "soft":
        return text("any soft total") if is_all else text("soft {totals}", totals=totals)
    if kind == "unlike":
        return text("two different cards worth 10")
    if is_all:
        return text("any pair")
    if 0 < len(others) < len(numbers):
        return text("any pair except {pairs}", pairs=all_of(map(_pair, sorted(others))))
    return text("a pair of {pairs}", pairs=any_of(map(_pair, sorted(numbers))))


def _pair(value: int) -> Message:
    # Translators: a pair, such as "5s". You may write "{value}-{value}" and "A-A".
    return text_in("pair", "aces") if value == ACE else text_in("pair", "{value}s", value=value)

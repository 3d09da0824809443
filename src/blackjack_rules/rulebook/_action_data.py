"""The legal actions as data: every situation played, alike ones merged, each with an example."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, assert_never

from .._api.queries import cost, legal_actions, legal_bets, why_not
from .._core.facts import Phase
from .._pages.document import read_sections
from .._pages.writers import as_data
from .._spec.actions import Action
from .._spec.cards import ACE
from .._spec.errors import Refusal
from .._spec.money import show
from .._spec.rules import Rules
from .._text.messages import (
    Argument,
    Language,
    Message,
    all_of,
    any_of,
    labelled,
    noted,
    plural,
    text,
    text_in,
)
from . import _terms as terms
from ._action_table import SECTIONS, action_table
from ._choices import doubled_hands
from ._probe import Between, Played, Probe, played_choices, probe_of
from ._scripts import Holding, Kind, Script, holding_of

_SECTIONS = {
    Phase.BETTING: "betting",
    Phase.SETTLED: "betting",
    Phase.OFFERS: "offers",
    Phase.PLAYING: "playing",
}
_BETTING = (Action.DEAL, Action.REBET, Action.CLEAR_BETS)


class Situation(NamedTuple):
    phase: Phase
    group: Message
    holding: Holding | None = None


class Finding(NamedTuple):
    played: Played
    legal: tuple[str, ...]
    """Empty if the hand is not asked. ``"bet"`` is among them if some bet would be taken."""
    costs: dict[Action, str]
    refused: dict[Action, Refusal]

    def gist(self) -> Hashable:
        return self.legal, *self.costs.values(), *(no.reason for no in self.refused.values())


def action_data(tables: Sequence[Rules], language: Language, sections: object) -> dict[str, object]:
    keys = read_sections(sections, SECTIONS)
    page = action_table(tables, language, keys)
    columns = [_survey(rules) for rules in tables]
    situations = dict.fromkeys(situation for column in columns for situation in column)
    alike: dict[Hashable, list[Situation]] = {}
    for situation in sorted(situations, key=lambda one: [*_SECTIONS].index(one.phase)):
        gists = [column[situation].gist() if situation in column else None for column in columns]
        if _SECTIONS[situation.phase] in keys:
            alike.setdefault((situation.phase, situation.group, *gists), []).append(situation)
    rows = [
        {
            "phase": members[0].phase,
            "situation": language.say(_label(members, [*situations])),
            "tables": [_cell(column.get(members[0]), language) for column in columns],
        }
        for members in alike.values()
    ]
    return {"tables": [rules.name for rules in tables], "rows": rows, **as_data(page)}


def _cell(finding: Finding | None, language: Language) -> dict[str, object] | None:
    if finding is None:
        return None
    refused = {
        action: {"reason": refusal.reason, "message": language.say(refusal._wording)}
        for action, refusal in finding.refused.items()
    }
    example = finding.played.example._asdict()
    return {"legal": finding.legal, "cost": finding.costs, "refused": refused, "example": example}


def _survey(rules: Rules) -> dict[Situation, Finding]:
    return {
        situation: _finding(played) for situation, played in situations(probe_of(rules)) if played
    }


def _finding(played: Played) -> Finding:
    state = played.state
    if not played.is_asked:
        return Finding(played, (), {}, {})
    game, legal = state.rules._game, legal_actions(state)
    every = {Phase.OFFERS: game.offers, Phase.PLAYING: game.plays}.get(state.phase, _BETTING)
    refusals = {action: why_not(state, action) for action in every if action not in legal}
    return Finding(
        played,
        ("bet",) * (state.active is None and bool(legal_bets(state))) + legal,
        {action: show(cost(state, action)) for action in legal},
        {action: refusal for action, refusal in refusals.items() if refusal},
    )


def situations(probe: Probe) -> Iterator[tuple[Situation, Played | None]]:
    for moment, group in (
        (Between.NO_CHIPS, text("Before your first bet")),
        (Between.CHIPS_DOWN, text("With a bet down")),
        (Between.AFTER_A_ROUND, text("After a round")),
        (Between.AFTER_A_LOSS, text("After a round, with less than your last bet left")),
    ):
        played = probe.between(moment)
        yield Situation(played.state.phase, group), played
    for group, holding, script, is_short in _hands(probe):
        phase = Phase.OFFERS if script.at_offer else Phase.PLAYING
        yield Situation(phase, group, holding), probe.play(script, is_short=is_short)


def _hands(probe: Probe) -> Iterator[tuple[Message, Holding | None, Script, bool]]:
    scripts, choices = probe.scripts, played_choices(probe.rules)
    first, short = text("First two cards"), text("no money left")
    for upcard in scripts.upcards:
        shows = text("The dealer shows {upcards}", upcards=terms.upcards([upcard]))
        plain = scripts.plain._replace(upcard=upcard)
        offers = [(text("no blackjack"), plain)]
        if scripts.blackjack:
            offers.append((text("a blackjack"), plain._replace(cards=scripts.blackjack.cards)))
        for note, script in offers[: 2 if upcard == ACE else 1]:
            offer = script._replace(at_offer=True)
            yield noted(shows, note), None, offer, False
            if upcard == ACE:
                yield noted(shows, all_of([note, short])), None, offer, True
        yield noted(first, shows), holding_of(plain.cards), plain, False
    for group, stage in (
        (first, scripts.first),
        (text("After a hit"), scripts.hit),
        (text("After a split"), scripts.split),
        (text("After a split and a hit"), scripts.split_and_hit),
        (text("After splitting aces"), scripts.split_aces),
    ):
        yield from ((group, holding, script, False) for holding, script in stage.items())
    if scripts.blackjack:
        yield noted(first, text("a blackjack")), None, scripts.blackjack, False
    fives = Holding(Kind.PAIR, 5)
    if fives in scripts.first:
        yield noted(first, short), fives, scripts.first[fives], True
    if doubled := next(doubled_hands(probe, scripts.first.values()), None):
        yield text("After a double"), None, doubled, False
    for script in scripts.resplits(choices.split.hands) if choices.split else ():
        yield text("A pair, after the last split allowed"), None, script, False
    if size := choices.most_cards:
        long_hand = scripts.long_hand(size, probe.copies) or scripts.plain
        yield plural("With {n} card", "With {n} cards", size), None, long_hand, False


def _label(members: list[Situation], every: list[Situation]) -> Argument:
    phase, group, _ = members[0]
    held = [member.holding for member in members if member.holding]
    possible = [one.holding for one in every if one[:2] == (phase, group) and one.holding]
    if not held or len(held) == len(possible) > 1:
        return group
    parts = []
    for kind in Kind.HARD, Kind.SOFT, Kind.UNLIKE_TENS, Kind.PAIR:  # An "except" must come last.
        numbers = {holding.number for holding in held if holding.kind is kind}
        others = {holding.number for holding in possible if holding.kind is kind} - numbers
        if numbers:
            parts.append(_holdings(kind, numbers, others, len(numbers) > 1 and not others))
    return labelled(group, any_of(parts))


def _holdings(kind: Kind, numbers: set[int], others: set[int], is_all: bool) -> Message:
    totals = any_of(terms.spans(numbers))
    match kind:
        case Kind.HARD:
            return text("any hard total") if is_all else text("hard {totals}", totals=totals)
        case Kind.SOFT:
            return text("any soft total") if is_all else text("soft {totals}", totals=totals)
        case Kind.UNLIKE_TENS:
            return text("two different cards worth 10")
        case Kind.PAIR if is_all:
            return text("any pair")
        case Kind.PAIR if 0 < len(others) < len(numbers):
            return text("any pair except {pairs}", pairs=all_of(map(_pair, sorted(others))))
        case Kind.PAIR:
            return text("a pair of {pairs}", pairs=any_of(map(_pair, sorted(numbers))))
    assert_never(kind)


def _pair(value: int) -> Message:
    # Translators: a pair, such as "5s". You may write "{value}-{value}" and "A-A".
    return text_in("pair", "aces") if value == ACE else text_in("pair", "{value}s", value=value)

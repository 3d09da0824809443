"""The table of legal actions: a row for each, with what was found by playing."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle
from typing import TypeAlias

from .._api.queries import legal_actions, legal_bets
from .._pages.document import (
    Block,
    Bullets,
    Document,
    Format,
    Grid,
    Hands,
    Named,
    Paragraph,
    Section,
    Words,
    chosen,
    read_sections,
)
from .._pages.writers import write
from .._spec.actions import Action
from .._spec.cards import SUITS, TEN, Card
from .._spec.presets import CLASSIC
from .._spec.rules import Rules
from .._text.messages import Argument, Language, Message, all_of, any_of, noted, text, text_in
from .._text.names import action_name
from . import _dealing as dealing
from . import _pay_tables as pay_tables
from . import _plays as plays
from . import _terms as terms
from ._moves import Move
from ._offers import offers
from ._payouts import payout_table, pays, shown_lines
from ._probe import Between, played_choices, probe_of
from ._reading import read_choices
from ._scripts import Holding, Kind

SECTIONS = ("playing", "examples", "offers", "betting", "payouts", "bonuses", "side_bets")
MAX_MESSAGE = 2000
_SPARE_SECTIONS = ("examples", "betting", "side_bets", "bonuses")
"""In the order in which they are left out of a message that is too long."""
_TELLINGS: tuple[Callable[[Move], Sequence[Argument]], ...] = (
    Move.told,
    lambda move: move.when + move.cost,
    lambda move: move.when,
)
_EXAMPLES = (
    Holding(Kind.HARD, 10),
    Holding(Kind.SOFT, 17),
    Holding(Kind.PAIR, 8),
    Holding(Kind.UNLIKE_TENS, TEN),
)

Rows: TypeAlias = dict[Argument, Move]
"""By the name of each action."""


def action_table(tables: Sequence[Rules], language: Language, sections: object = None) -> Document:
    terms.check_tables(tables, fewest=1)
    names = terms.names_of(tables)
    return _page(tables, language, sections, lambda columns: _grid(columns, names))


def action_summary(rules: Rules, language: Language, sections: object = None) -> Document:
    """One table's actions as a list, with as much left out as it takes to fit a chat message."""
    terms.check_tables([rules], fewest=1)
    keys = [key for key in read_sections(sections, SECTIONS) if key != "examples" or sections]
    for tell in _TELLINGS:
        page = _page([rules], language, keys, partial(_list, tell))
        for key in (None, *_SPARE_SECTIONS):
            page = page._replace(sections=[part for part in page.sections if part.key != key])
            if len(write(page, Format.TEXT)) <= MAX_MESSAGE:
                return page
    return page._replace(sections=[part for part in page.sections if part.key != "payouts"])


def _list(tell: Callable[[Move], Sequence[Argument]], columns: list[Rows]) -> Bullets:
    return Bullets([Named(name, [*tell(move)]) for name, move in columns[0].items()])


def _page(
    tables: Sequence[Rules],
    language: Language,
    sections: object,
    show: Callable[[list[Rows]], Block],
) -> Document:
    names = terms.names_of(tables)

    def blocks(rows_of: Callable[[Rules], Rows]) -> list[Block]:
        columns = [rows_of(rules) for rules in tables]
        return [show(columns)] if any(columns) else []

    playing = blocks(_playing)
    if any(plays.needs_soft_and_hard(played_choices(rules).double) for rules in tables):
        playing.append(Paragraph(terms.soft_and_hard(), is_footnote=True))
    every = [
        Section(text("Your turn"), playing, "playing"),
        Section(text("Before you play"), blocks(_offers), "offers"),
        Section(text("Betting"), blocks(_betting), "betting"),
    ]
    if len(tables) == 1:
        every.append(
            Section(
                text("Your choices with these cards"), [Hands([*_examples(tables[0])])], "examples"
            )
        )
    for rules, name in zip(tables, names, strict=True):
        every += _pay_tables(rules, name if len(tables) > 1 else None)
    title = text("Legal actions: {names}", names=all_of(names))
    return Document(title, chosen(every, read_sections(sections, SECTIONS)), language)


def _grid(columns: list[Rows], names: list[Argument]) -> Grid:
    """Tables that agree on an action share its row."""
    header: list[Words] = [text("When you may"), text("What it costs"), text("What happens")]
    rows: list[list[Words]] = []
    for action in dict.fromkeys(
        name for column in sorted(columns, key=len)[::-1] for name in column
    ):
        where: dict[Move | None, list[Argument]] = {}
        for column, name in zip(columns, names, strict=True):
            where.setdefault(column.get(action), []).append(name)
        for move, some in where.items():
            cells: list[Words] = [text("It is not offered."), "–", "–"]
            if move:
                cells = [[*move.when], [*move.cost] or text("Nothing extra."), [*move.effect]]
            whose = [text("All tables") if len(where) == 1 else all_of(some)] * (len(names) > 1)
            rows.append([action, *whose, *cells])
    return Grid([text("Action"), *[text("Table")] * (len(names) > 1), *header], rows)


def _playing(rules: Rules) -> Rows:
    found = plays.turn(played_choices(rules), rules._game.betting.unit.amount(1))
    return {action_name(action): move for action, move in found.items()}


def _offers(rules: Rules) -> Rows:
    choices = played_choices(rules)
    found = offers(choices, rules._game.betting.unit.amount(1))
    if found or (choices.surrender and choices.surrender.offered):
        when, effect = text("You may turn down any offer."), text("Play on as usual.")
        found[Action.DECLINE] = Move((when,), (), (effect,))
    return {action_name(action): move for action, move in found.items()}


def _betting(rules: Rules) -> Rows:
    game, probe = rules._game, probe_of(rules)
    moments = {
        Between.NO_CHIPS: text("It is allowed between rounds."),
        Between.CHIPS_DOWN: text("It is allowed once you have a bet down."),
        Between.AFTER_A_ROUND: text("It is allowed after a round, until you place a new bet."),
    }
    states = {when: probe.between(moment).state for moment, when in moments.items()}

    def when(action: Action | None = None, side: str | None = None) -> tuple[Argument, ...]:
        """The first moment at which an action is legal, or else a bet."""
        return tuple(
            words
            for words, state in states.items()
            if (action in legal_actions(state) if action else legal_bets(state, side=side))
        )[:1]

    unit, deck = game.betting.unit, game.deck
    placing = text("Put chips on the table."), *terms.spots(game.betting)
    limits = (*terms.bet_limits(game.betting.limits, unit),)
    rows: Rows = {text_in("action", "Bet"): Move(when(), limits, placing)}
    for side in game.side_bets:
        limits, effect = (*terms.bet_limits(side.limits, unit),), pay_tables.judged(side, game)
        rows[pay_tables.side_bet_title(side)] = Move(when(side=side.name), limits, (effect,))
    dealt = [text("Start the round."), dealing.dealers_cards(game.deal)]
    dealt += [dealing.removed(deck)] if deck.removed else []
    dealt += filter(None, [dealing.late_blackjack(game, played_choices(rules))])
    again = (text("It costs what you bet last round."),), (text("Place your last bets again."),)
    for action, (cost, effects) in {
        Action.DEAL: ((), (*dealt,)),
        Action.REBET: again,
        Action.CLEAR_BETS: ((), (text("Take your chips back."),)),
    }.items():
        rows[action_name(action)] = Move(when(action), cost, effects)
    return rows


def _examples(rules: Rules) -> Iterator[tuple[Sequence[Card], Words]]:
    probe, suits = probe_of(rules), cycle(SUITS[:3])
    for holding in _EXAMPLES:
        script = probe.scripts.first.get(holding)
        if script and (actions := probe.prices(script)):
            yield (
                [Card(rank, next(suits)) for rank in script.cards],
                any_of(map(action_name, actions)),
            )


def _pay_tables(rules: Rules, name: Argument | None) -> Iterator[Section]:
    """What is out of the ordinary in a table's payouts, since it bears on how to play."""
    game, choices, usual = rules._game, read_choices(rules), read_choices(CLASSIC)
    ordinary = {line.case: pays(line, usual) for line in shown_lines(CLASSIC._game, usual)}
    lines = [
        line
        for line in shown_lines(game, choices)
        if ordinary.get(line.case) != pays(line, choices) and "surrendered" not in line.when.traits
    ]
    special = [payout_table(game, choices, lines)] if lines else []
    for section in (
        Section(text("Special payouts"), special, "payouts"),
        pay_tables.bonuses(game, choices),
        *pay_tables.side_bets(game),
    ):
        if name is not None and isinstance(section.heading, Message):
            section = section._replace(heading=noted(section.heading, name))
        yield section

"""Tables side by side: a tick or a figure for each rule, kept where the tables differ."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from importlib.util import find_spec
from typing import NamedTuple

from .._pages.document import Block, Document, Grid, Named, Paragraph, Section, Words, read_sections
from .._spec.actions import Action
from .._spec.game import Deck, Game
from .._spec.pay_lines import PayLine
from .._spec.presets import PRESETS
from .._spec.rules import Rules
from .._spec.side_bets import SIDE_BETS
from .._text.messages import (
    Argument,
    Language,
    Message,
    all_of,
    labelled,
    noted,
    percent,
    plural,
    series,
    text,
)
from .._text.names import action_name, line_name, side_bet_name
from . import _dealing as dealing
from . import _pay_tables as pay_tables
from . import _plays as plays
from . import _terms as terms
from ._choices import Choices
from ._offers import insures_blackjack
from ._payouts import pays, result, shown_lines
from ._reading import read_choices

SECTIONS = ("edge", "payouts", "playing", "dealer", "betting", "bonuses", "side_bets")
# Their names say what they are.
_BUILT_IN = {line for rules in PRESETS.values() for line in rules._game.bonuses} | {
    line for side_bet in SIDE_BETS.values() for line in side_bet.lines
}


class Entry(NamedTuple):
    """One table's cell. A table that has no entry for a row gets a cross."""

    section: str
    label: Words
    cell: Words = True
    of: Hashable = None
    """The side bet that the row belongs to. Only tables that have it are compared."""


def comparison(
    tables: Sequence[Rules], language: Language, sections: object = None, *, edge: bool = True
) -> Document:
    terms.check_tables(tables, fewest=2)
    names = terms.names_of(tables)
    page = Document(text("Differences: {names}", names=all_of(names)), [], language)
    rows = _differences(page, [[*_entries(rules)] for rules in tables])
    alike = [] if rows else [Section(None, [Paragraph(text("These tables play alike."))])]
    keys = read_sections(sections, SECTIONS)
    shown = [row for key in keys for row in rows.get(key, [])]
    notes: list[Block] = []
    if any(row[0] in (_doubling(), _free_doubling(), dealing.hits_soft(17)) for row in shown):
        notes.append(Paragraph(terms.soft_and_hard(), is_footnote=True))
    if edge and rows and "edge" in keys and find_spec("numpy"):
        shown.insert(0, [text("House edge"), *(percent(_edge(rules), 2) for rules in tables)])
        meaning = text(
            "The house edge is the share of your first bet that you lose on average, "
            "with the best play. Lower is better."
        )
        notes.insert(0, Paragraph(meaning, is_footnote=True))
    grid = [Section(None, [Grid([text("Rule"), *names], shown), *notes])] if shown else []
    return page._replace(sections=alike + grid)


def preset_list(language: Language) -> Document:
    topics = [text("Decks"), dealing.hits_soft(17), text("Most hands after splits")]
    rows: list[list[Words]] = []
    for key, rules in PRESETS.items():
        game, choices = rules._game, read_choices(rules)
        hard, soft = dealing.highest_draws(game.deal)
        hands = choices.split.hands if choices.split else 1
        facts = [game.deck.decks, soft > hard, hands, choices.surrender is not None]
        rows.append([key, terms.name_of(rules), *facts])
    header = [text("Preset"), text("Table"), *topics, action_name(Action.SURRENDER)]
    return Document(text("Presets"), [Section(None, [Grid(header, rows)])], language)


@lru_cache(maxsize=64)
def _edge(rules: Rules) -> float:
    from ..analysis import house_edge

    return house_edge(rules)


def _differences(page: Document, columns: list[list[Entry]]) -> dict[str, list[list[Words]]]:
    """Each section's rows, in the order in which the tables give them."""
    cells: dict[tuple[str, str, Hashable], dict[int, Words]] = {}
    labels = {}
    for place, column in enumerate(columns):
        for section, label, cell, of in column:
            key = section, page.say(label), of
            labels[key] = label
            cells.setdefault(key, {}).setdefault(place, cell)
    rows: dict[str, list[list[Words]]] = {}
    for key, found in cells.items():
        row = [found.get(place, False) for place in range(len(columns))]
        rivals = [any(entry.of == key[2] for entry in column) for column in columns]
        if len({page.say(cell) for cell, rival in zip(row, rivals, strict=True) if rival}) > 1:
            rows.setdefault(key[0], []).append(_ticked(key[0], labels[key], row))
    return rows


def _ticked(section: str, label: Words, cells: list[Words]) -> list[Words]:
    """A row. A result that pays alike wherever it is a rule becomes a row of ticks."""
    paid = [cell for cell in cells if cell is not False]
    if section == "payouts" and isinstance(label, Message) and isinstance(paid[0], Message):
        is_alike = paid.count(paid[0]) == len(paid)
        return [labelled(label, paid[0]), *map(bool, cells)] if is_alike else [label, *cells]
    return [label, *cells]


def _entries(rules: Rules) -> Iterator[Entry]:
    game, choices = rules._game, read_choices(rules)
    for line in shown_lines(game, choices):
        yield Entry("payouts", result(line), pays(line, choices))
    for section, rows in (
        ("playing", _playing(choices)),
        ("dealer", _dealing(game, choices)),
        ("betting", _betting(game)),
    ):
        yield from (Entry(section, label, cell) for label, cell in rows)
    for bonus in pay_tables.best_first(game.bonuses):
        yield Entry("bonuses", _pay_line(text("Bonus"), bonus, None), terms.odds(bonus.pays))
    yield from _side_bets(game)


def _doubling() -> Argument:
    return text("Totals that you may double")


def _free_doubling() -> Argument:
    return text("Two-card totals that double for free")


def _playing(choices: Choices) -> Iterator[tuple[Words, Words]]:
    double, split, insurance = choices.double, choices.split, choices.insurance
    totals = double is not None and (plays.doubling_totals(double) or text("any total"))
    yield _doubling(), totals
    yield plays.doubles_after_split(), bool(double and double.after_split)
    yield plays.doubles_after_hit(), bool(double and double.after_hit)
    yield text("You may double for less than your bet."), bool(double and double.for_less)
    if double and double.free:
        yield _free_doubling(), text("hard {totals}", totals=plays.free_totals(double.free))
    yield text("Most hands after splits"), split.hands if split else 1
    yield plays.splits_unlike_tens(), bool(split and split.unlike_tens)
    yield plays.resplits_aces(), bool(split and split.resplit_aces)
    yield plays.hits_split_aces(), bool(split and split.hit_aces)
    if split and split.free:
        yield plays.free_splits(split), True
    if choices.surrender and choices.surrender.barred:
        yield plays.no_surrender_against(choices.surrender), True
    yield text("You may hit on 21."), choices.hits_21
    yield text("You may insure against a dealer's blackjack."), insurance is not None
    yield insures_blackjack(), bool(insurance and insurance.on_blackjack)
    yield (
        text("You may insure for less than half your bet."),
        bool(insurance and insurance.for_less),
    )


def _shuffle(deck: Deck) -> Argument:
    if not deck.cut:
        return text("After every round")
    share = percent(deck.penetration, 0)
    return plural("After {n} card ({share})", "After {n} cards ({share})", deck.cut, share=share)


def _dealing(game: Game, choices: Choices) -> Iterator[tuple[Words, Words]]:
    deck, deal = game.deck, game.deal
    yield text("Decks"), deck.decks
    yield text("Cards taken out"), bool(deck.removed) and dealing.lacking(deck)
    yield text("When the cards are shuffled"), _shuffle(deck)
    hard, soft = dealing.highest_draws(deal)
    yield dealing.hits_soft(hard + 1), soft > hard
    yield dealing.dealers_cards(deal), True
    if check := dealing.check(deal, choices):
        cards = text("Dealer's cards that bring a check for a blackjack")
        yield (cards, terms.upcards(deal.checks)) if deal.checks else (check, True)
    if late := dealing.late_blackjack(game, choices):
        yield late, True


def _betting(game: Game) -> Iterator[tuple[Words, Words]]:
    betting, amount = game.betting, game.betting.unit.amount
    yield text("Bets"), terms.bet_range(betting.limits, betting.unit)
    yield text("Step between bets"), amount(betting.limits.step)
    yield text("Smallest amount of money"), amount(1)
    yield text("Chips"), series(betting.chips)
    yield text("Chip selected to start with"), betting.default_chip
    yield text("Betting spots"), betting.spots
    if betting.spots_per_player < betting.spots:
        yield text("Limit on spots for one player"), betting.spots_per_player


def _pay_line(whose: Argument, line: PayLine, side_bet: str | None) -> Words:
    name = noted(line_name(line.name, side_bet), whose)
    return name if line in _BUILT_IN else Named(name, pay_tables.conditions(line))


def _side_bets(game: Game) -> Iterator[Entry]:
    unit = game.betting.unit
    for side in game.side_bets:
        title = pay_tables.side_bet_title(side)
        yield Entry("side_bets", title)
        limits: list[Argument] = [*terms.bet_limits(side.limits, unit)]
        for words in [pay_tables.judged(side, game)], limits:
            yield Entry("side_bets", Named(side_bet_name(side.name), [*words]), of=side.name)
        for line in pay_tables.best_first(side.lines):
            label = _pay_line(side_bet_name(side.name), line, side.name)
            yield Entry("side_bets", label, terms.odds(line.pays), side.name)

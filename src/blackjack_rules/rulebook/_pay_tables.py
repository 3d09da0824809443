"""Bonuses and side bets, with each pay line described from its conditions."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from .._pages.document import Block, Grid, Named, Paragraph, Section, Words
from .._spec.actions import Action
from .._spec.game import Game, Paid, Side
from .._spec.matching import Suits, sizes_of
from .._spec.money import MoneyUnit
from .._spec.patterns import HIGHEST_TOTAL, MOST_CARDS
from .._spec.pay_lines import PayLine, SideBetOn
from .._spec.possible import conditions_of
from .._text.messages import Argument, Message, all_of, any_of, plural, text
from .._text.names import line_name, side_bet_name
from .._text.statements import spans, unsaid
from . import _scope as scope
from . import _terms as terms
from ._payouts import main_stake, on_a_bet_of, round_stake, worked


def conditions(line: PayLine) -> list[Argument]:
    return [_condition(field, line) for field in conditions_of(line)] or [text("Any cards.")]


def _condition(field: str, line: PayLine) -> Message:
    is_wanted = getattr(line, field)
    match field:
        case "cards":
            sizes = any_of(spans(line.cards or (), MOST_CARDS))
            most = max(line.cards or ())
            return plural("{numbers} card.", "{numbers} cards.", most, numbers=sizes)
        case "total":
            totals = any_of(spans(line.total or (), HIGHEST_TOTAL))
            return text("A total of {numbers}.", numbers=totals)
        case "ranks":
            return text(
                "Exactly {ranks}, in any order.",
                ranks=all_of(rank.value for rank in line.ranks or ()),
            )
        case "suits" if line.suits:
            return _suits(line.suits)
        case "same_rank":
            alike = text("All the same number or letter.")
            return alike if is_wanted else text("Not all the same number or letter.")
        case "straight":
            run = text("Can be put in a row, such as 9-10-J, A-2-3 or Q-K-A.")
            return run if is_wanted else text("Not in a row.")
        case "blackjack":
            return text("A blackjack.") if is_wanted else text("Not a blackjack.")
        case "dealer_blackjack":
            has = text("The dealer has a blackjack.")
            return has if is_wanted else text("The dealer has no blackjack.")
    raise unsaid(f"a pay line's {field}")


def _suits(suits: Suits) -> Message:
    return {
        Suits.SAME: text("All of one suit."),
        Suits.SAME_COLOR: text("All red or all black."),
        Suits.SPADES: text("All spades."),
        Suits.HEARTS: text("All hearts."),
        Suits.DIAMONDS: text("All diamonds."),
        Suits.CLUBS: text("All clubs."),
    }[suits]


def best_first(lines: Sequence[PayLine]) -> list[PayLine]:
    return sorted(lines, key=lambda line: -line.pays)


def _pay_table(lines: Sequence[PayLine], side_bet: str | None, stake: int, unit: MoneyUnit) -> Grid:
    rows: list[list[Words]] = [
        [
            Named(line_name(line.name, side_bet), conditions(line)),
            terms.odds(line.pays),
            worked(line.pays, stake, unit),
        ]
        for line in best_first(lines)
    ]
    return Grid([text("Result"), text("Pays"), on_a_bet_of(stake, unit)], rows)


def bonuses(game: Game) -> Section:
    blocks: list[Block] = []
    if game.bonuses:
        terms_of_payment: list[Argument] = [
            text("A winning hand is paid the best bonus that fits, in place of a smaller win.")
        ]
        if scope.has(game, Action.SPLIT):
            terms_of_payment.append(text("A split hand may get one too."))
        if scope.has(game, Action.DOUBLE):
            terms_of_payment.append(text("A doubled hand gets no bonus."))
        if scope.has(game, Action.EVEN_MONEY) and any(
            2 in sizes_of(bonus) for bonus in game.bonuses
        ):
            terms_of_payment.append(text("Even money gets no bonus."))
        stake = main_stake(game)
        blocks = [
            Paragraph(terms_of_payment),
            _pay_table(game.bonuses, None, stake, game.betting.unit),
        ]
    return Section(text("Bonuses"), blocks, "bonuses")


def judged(side: Side, game: Game) -> Message:
    match side.on:
        case SideBetOn.HAND:
            return text("It is a bet on your first two cards.")
        case SideBetOn.HAND_AND_UPCARD:
            if game.deal.is_exposed:
                return text("It is a bet on your first two cards and the dealer's first card.")
            return text("It is a bet on your first two cards and the dealer's face-up card.")
        case SideBetOn.DEALER:
            return text("It is a bet on the dealer's final hand, which is always played out.")
    assert_never(side.on)


def paid(side: Side) -> Message:
    match side.paid:
        case Paid.AT_ONCE:
            return text("It is settled straight after the deal.")
        case Paid.WITH_THE_ROUND:
            return text("It is settled at the end of the round.")
    assert_never(side.paid)


def side_bet_title(side: Side) -> Message:
    return text("Side bet: {name}", name=side_bet_name(side.name))


def side_bets(game: Game) -> Iterator[Section]:
    unit = game.betting.unit
    for side in game.side_bets:
        stake = round_stake(side.limits, unit, (line.pays for line in side.lines))
        best = text("Only the best result is paid. If none fits, the side bet is lost.")
        blocks: list[Block] = [
            Paragraph(
                [
                    judged(side, game),
                    text("Place it before the deal, beside your main bet."),
                    *terms.bet_limits(side.limits, unit),
                ]
            ),
            Paragraph([paid(side), best]),
            _pay_table(side.lines, side.name, stake, unit),
        ]
        yield Section(side_bet_title(side), blocks, "side_bets")

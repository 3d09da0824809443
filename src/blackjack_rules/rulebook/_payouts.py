"""What each result of the main bet pays, with a worked example."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import floor
from typing import assert_never

from .._pages.document import Block, Grid, Paragraph
from .._spec.game import Case, Game, Limits, Line
from .._spec.money import MoneyUnit
from .._text.messages import Argument, Message, plural, text
from . import _terms as terms
from ._choices import Choices
from ._terms import unsaid


def result(line: Line) -> Message:
    """When a line is the one that pays."""
    match line.case:
        case Case.HIGHER:
            return text("Your total is higher than the dealer's")
        case Case.TIE:
            return text("Your total is the same as the dealer's")
        case Case.LOWER:
            return text("Your total is lower than the dealer's")
        case Case.DEALER_BUST:
            return text("The dealer goes over 21")
        case Case.DEALER_22:
            return text("The dealer makes exactly 22")
        case Case.TWENTY_ONE:
            return text("You make 21, even if the dealer does too")
        case Case.CHARLIE:
            return plural(
                "You hold {n} card without going over 21",
                "You hold {n} cards without going over 21",
                min(line.when.values("cards") or ()),
            )
        case Case.BLACKJACK:
            return text("You have a blackjack")
        case Case.LATE_SURRENDER:
            return text("You surrender")
        case Case.RESCUE:
            return text("You surrender after a double")
        case Case.DEALER_BLACKJACK:
            return text("The dealer has a blackjack")
        case Case.SPLIT_HAND_RETURNED:
            return text("The dealer has a blackjack, and this is not the first of your split hands")
        case Case.TIED_BLACKJACKS:
            return text("You and the dealer both have a blackjack")
        case Case.BUST:
            return text("You go over 21, even if the dealer does too")
        case Case.EARLY_SURRENDER:
            return text("You surrender your first two cards, whatever the dealer has")
        case Case.EVEN_MONEY:
            return text("You take even money")
    assert_never(line.case)


def shown_lines(game: Game, choices: Choices) -> list[Line]:
    """The lines that can happen here, from the last resort to the one that overrides all.

    So the common results come first. Those that only compare totals exclude one another.
    """
    lines: dict[Case, Line] = {}
    for line in reversed(game.lines):
        if _can_happen(line, choices):
            lines.setdefault(line.case, line)
    by_totals = [line for line in lines.values() if line.when.traits <= {"versus"}]
    return by_totals[::-1] + [line for line in lines.values() if line not in by_totals]


def _can_happen(line: Line, choices: Choices) -> bool:
    needs = {
        ("blackjack", True): choices.has_blackjack,
        ("dealer_blackjack", True): choices.has_blackjack,
        ("even_money", True): choices.even_money,
        ("doubled", True): choices.rescue if "surrendered" in line.when.traits else choices.double,
        ("leftmost", False): choices.split and choices.has_late_blackjack,
    }
    return all(
        met
        for (trait, value), met in needs.items()
        if line.when.values(trait) == frozenset([value])
    )


def pays(line: Line, choices: Choices) -> Message:
    meets_double = choices.double and (
        choices.has_late_blackjack or "dealer_blackjack" not in line.when.traits
    )
    if line.odds_on_double != line.odds and meets_double:
        if line.odds != -1 or line.odds_on_double:
            raise unsaid(f"the odds of {line.case}")
        return text("Only the first bet is lost")
    if line.odds > 0:
        return terms.odds(line.odds)
    if line.odds == 0:
        return text("Push: nobody wins")
    if line.odds == Fraction(-1, 2):
        return text("Half the bet is lost")
    if line.odds == -1:
        return text("The bet is lost")
    raise unsaid(f"the odds of {line.case}")


def worked(share: Fraction, stake: int, unit: MoneyUnit) -> Message:
    profit = floor(stake * share)
    if share > 0:
        return text("You win {amount}", amount=unit.amount(profit))
    if share < 0:
        return text("You lose {amount}", amount=unit.amount(-profit))
    return text("You keep your {amount}", amount=unit.amount(stake))


def round_stake(limits: Limits, unit: MoneyUnit, shares: Iterable[Fraction]) -> int:
    """A bet to work examples on: a round one that the table takes, best with nothing to round."""
    amounts = [lead * 10**power for power in (1, 2, 0, 3, 4, 5, 6) for lead in (1, 2, 5)]
    units = [Fraction(amount * unit.denominator, unit.numerator) for amount in amounts]
    stakes = [int(stake) for stake in units if _is_legal(stake, limits)] + [limits.least]
    shares = [*shares]
    return next((stake for stake in stakes if not _is_rounded([stake], shares)), stakes[0])


def _is_legal(stake: Fraction | int, limits: Limits) -> bool:
    return limits.least <= stake <= (limits.most or stake) and stake % limits.step == 0


def _is_rounded(stakes: Iterable[int], shares: list[Fraction]) -> bool:
    return any((stake * share).denominator > 1 for stake in stakes for share in shares)


def _shares(game: Game, choices: Choices) -> list[Fraction]:
    shares = [line.odds for line in shown_lines(game, choices)]
    shares += [bonus.pays for bonus in game.bonuses]
    return shares + ([choices.insurance.price] if choices.insurance else [])


def main_stake(game: Game, choices: Choices) -> int:
    return round_stake(game.betting.limits, game.betting.unit, _shares(game, choices))


def rounding(game: Game, choices: Choices) -> Message | None:
    """The footnote on rounding, if any bet that the table takes could need it."""
    bets = [(game.betting.limits, _shares(game, choices))]
    bets += [(side.limits, [line.pays for line in side.lines]) for side in game.side_bets]
    for limits, shares in bets:
        lowest = [
            bet for bet in (limits.least, limits.least + limits.step) if _is_legal(bet, limits)
        ]
        if _is_rounded(lowest, shares):
            if game.betting.unit.amount(1) == 1:
                return text("Winnings and half bets are rounded down to a whole number.")
            return text(
                "Winnings and half bets are rounded down to the nearest {unit}.",
                unit=game.betting.unit.amount(1),
            )
    return None


def on_a_bet_of(stake: int, unit: MoneyUnit) -> Message:
    return text("On a bet of {amount}", amount=unit.amount(stake))


def payout_table(game: Game, choices: Choices, lines: Iterable[Line]) -> Grid:
    stake, unit = main_stake(game, choices), game.betting.unit
    rows = [[result(line), pays(line, choices), worked(line.odds, stake, unit)] for line in lines]
    return Grid([text("Result"), text("Pays"), on_a_bet_of(stake, unit)], rows)


def payouts(game: Game, choices: Choices) -> Iterator[Block]:
    yield Paragraph(
        [
            text("When you win, you also keep your bet."),
            text("If more than one row fits your hand, the one furthest down counts."),
        ]
    )
    yield payout_table(game, choices, shown_lines(game, choices))
    if note := rounding(game, choices):
        yield Paragraph(note, is_footnote=True)


def insurance_example(game: Game, choices: Choices) -> list[Argument]:
    if not choices.insurance or not choices.insurance.odds:
        return []
    stake, amount = main_stake(game, choices), game.betting.unit.amount
    cost = floor(stake * choices.insurance.price)
    example = text(
        "On a bet of {bet}, it costs {cost} and wins {win}.",
        bet=amount(stake),
        cost=amount(cost),
        win=amount(floor(cost * choices.insurance.odds)),
    )
    return [example] if cost else []

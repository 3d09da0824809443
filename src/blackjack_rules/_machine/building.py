"""Turning a ``Game`` into the look-ups that the loop reads."""

from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from .._spec.actions import Action
from .._spec.cards import SUITS, TEN
from .._spec.game import Face, Game, Permit, require_traits
from .._spec.outcomes import Outcome
from .._spec.patterns import HIGHEST_TOTAL
from .._spec.rule_values import MAX_HANDS
from .._spec.rules import Rules
from .judges import NO_JUDGE, Judges
from .records import (
    ACTIONS,
    BLACKJACK,
    DEALER_STATE,
    HAND_STATE,
    MAX_PAYMENTS,
    MAX_STATES,
    STORY,
    Array,
    Machine,
)
from .states import (
    DealerState,
    HandRow,
    HandState,
    Numbering,
    crowds_of,
    dealer_states,
    draws,
    hand_rows,
    shown_cards,
)

_OF_A_HAND = {"cards", "total", "soft", "pair", "blackjack", "split", "split_ace", "doubled"}
_OF_A_HAND |= {"redoubles", "surrendered", "even_money", "instant_win", "leftmost"}
_READER = "The simulator"


class Payment(NamedTuple):
    """One way for a hand to be paid."""

    outcome: Outcome
    odds: Fraction
    odds_on_doubles: tuple[Fraction, ...]
    """On what each of its doubles added, in order."""
    takes_bonus: bool


class Build(NamedTuple):
    """A machine, and what its numbers stand for."""

    game: Game
    machine: Machine
    hands: list[HandState]
    views: list[DealerState]
    payments: list[Payment]
    side_judges: dict[str, Array]


@lru_cache(maxsize=8)
def build(rules: Rules, most_cards: int = 0, side_bets: tuple[str, ...] = ()) -> Build:
    """The machine for a player who counts a hand's cards this far, and makes these side bets."""
    game = rules._game
    _require_support(game)
    dealers, dealer_rows = _dealers(game)
    views = [state for state in dealers if state.cards <= shown_cards(game)]
    rows = [*hand_rows(game, max(game.most_cards, most_cards))]
    crowds = {hands: number for number, crowd in enumerate(crowds_of(game)) for hands in crowd}
    offers, plays = _legal_actions(rows, views, crowds)
    paid, payments = _payments(game, rows, {one.total for one in dealers if not draws(game, one)})
    if len(payments) > MAX_PAYMENTS or len(rows) > MAX_STATES:
        raise NotImplementedError(f"{_READER} cannot follow so many kinds of hand or payment.")
    judges = Judges(game)
    stories = np.array([_story(game, row, judges) for row in rows], STORY)
    side_judges = {
        side.name: judges.of_side(side) for side in game.side_bets if side.name in side_bets
    }
    machine = Machine(
        hands=_hands(game, rows),
        stories=stories,
        dealers=dealer_rows,
        judges=judges.states(),
        offers=offers,
        plays=plays,
        crowds=np.array([crowds.get(hands, 0) for hands in range(MAX_HANDS + 1)], np.uint8),
        payments=paid.astype(np.uint8),
        takes_bonus=np.array([payment.takes_bonus for payment in payments]),
        has_wins=bool(game.wins),
        has_instant_wins=bool(game.instant_wins),
        has_switch=bool(game.switches),
        dealer_cards=len(game.deal.faces),
        has_hole_card=game.deal.has_hole_card,
        hole_card_first=game.deal.faces[0] is Face.DOWN,
        size=len(game.deck.cards),
        cut=game.deck.cut,
        burned=min(game.deck.burned, len(game.deck.cards)),
    )
    return Build(game, machine, [row.state for row in rows], views, payments, side_judges)


def _require_support(game: Game) -> None:
    permits = [*game.offers.values(), *game.plays.values()]
    bars = [bar.when for permit in permits for bar in permit.bars]
    require_traits(_READER, bars, _OF_A_HAND | {"upcard", "hands"})
    require_traits(_READER, [free for permit in permits for free in permit.free], _OF_A_HAND)
    require_traits(_READER, game.finished, _OF_A_HAND)
    lines = [line.when for line in game.lines]
    require_traits(_READER, lines, _OF_A_HAND | {"behind", "dealer", "dealer_blackjack", "versus"})
    if any(permit != Permit() for permit in game.switches.values()):
        raise NotImplementedError(f"{_READER} cannot follow any terms for a switch.")
    for part, known in (game.offers, ACTIONS[4:]), (game.plays, ACTIONS[:5]):
        for action, permit in part.items():
            is_a_bet = action in (Action.DOUBLE, Action.SPLIT)
            is_priced = action is Action.INSURE or permit.price == is_a_bet
            if action not in known or not is_priced or (permit.free and not is_a_bet):
                raise NotImplementedError(f"{_READER} cannot follow these terms for {action}.")


def _hands(game: Game, rows: list[HandRow]) -> Array:
    hands = np.zeros(len(rows), HAND_STATE)
    hands["after"] = np.repeat([row.after for row in rows], len(SUITS), axis=1)
    hands["taking"] = [
        [row.taking.get(action, number) for action in ACTIONS] for number, row in enumerate(rows)
    ]
    hands["parted"] = [row.parted for row in rows]
    hands["waits"] = [game.waits(row.state.shape) for row in rows]
    hands["stays_open"] = [game.line_paid_now(row.state.shape) is None for row in rows]
    return hands


def _story(game: Game, row: HandRow, judges: Judges) -> tuple[int, ...]:
    hand, shape = row.state, row.state.shape
    return (
        judges.of_hand(game.bonuses, shape),
        judges.of_hand(game.instant_wins, shape) if row.winning else NO_JUDGE,
        row.winning,
        shape.instant_win,
        hand.doubles,
        hand.is_free + hand.is_double_free,
        shape.blackjack,
    )


def _legal_actions(
    rows: list[HandRow], views: list[DealerState], crowds: dict[int, int]
) -> tuple[Array, Array]:
    """The machine's offers and plays."""
    offers = np.zeros((2, TEN + 1, len(rows)), np.uint8)
    plays = np.zeros((max(crowds.values()) + 1, TEN + 1, len(rows)), np.uint8)
    for number, row in enumerate(rows):
        for upcard, allowed in row.offers.items():
            uninsured = tuple(action for action in allowed if action is not Action.INSURE)
            offers[:, upcard, number] = _bits(uninsured), _bits(allowed)
        for (hands, upcard), allowed in row.plays.items():
            plays[crowds[hands], upcard, number] = _bits(allowed)
    upcards = [view.upcard or 0 for view in views]
    return offers.take(upcards, axis=1), plays.take(upcards, axis=1)


@cache
def _bits(actions: tuple[Action, ...]) -> int:
    """A hand with only one thing to do is not asked."""
    return sum(1 << ACTIONS.index(action) for action in actions) if len(actions) > 1 else 0


def _dealers(game: Game) -> tuple[list[DealerState], Array]:
    states, after = dealer_states(game)
    deal, rows = game.deal, []
    for state, row in zip(states, after, strict=True):
        upcard = state.total - 10 * state.soft
        checks = [
            deal.is_exposed or upcard in some for some in (deal.checks, deal.checks_if_insured)
        ]
        final = BLACKJACK if state.has_blackjack else state.total
        rows.append((np.repeat(row, len(SUITS)), draws(game, state), final, checks, 0))
    return states, np.array(rows, DEALER_STATE)


def _payments(game: Game, rows: list[HandRow], finals: set[int]) -> tuple[Array, list[Payment]]:
    """The machine's payments, and what their numbers stand for."""
    payments = Numbering[Payment]()
    known: dict[object, list[int]] = {}

    def by_final(hand: HandState) -> list[int]:
        shape = hand.shape
        lines = tuple([line.when.may_match(shape) for line in game.lines])
        alike = lines, shape.total, hand.doubles, hand.is_free, hand.is_double_free
        if alike not in known:
            # If the hand does not wait, the dealer may stop short of any final.
            known[alike] = against = [payments(_payment(game, hand, None))] * (HIGHEST_TOTAL + 1)
            for total in finals if game.waits(shape) else ():
                against[total] = payments(_payment(game, hand, total))
            against[BLACKJACK] = payments(_payment(game, hand, 21, has_blackjack=True))
        return known[alike]

    paid = [
        [by_final(hand), by_final(hand._replace(shape=hand.shape._replace(behind=True)))]
        for hand, *_ in rows
    ]
    return np.array(paid), payments.keys


def _payment(
    game: Game, hand: HandState, dealer: int | None, has_blackjack: bool = False
) -> Payment:
    shape = hand.shape
    line = game.line(shape._replace(dealer=dealer, dealer_blackjack=has_blackjack))
    on_doubles = (
        line.odds_on(double=True, free=hand.is_double_free, last=number == hand.doubles)
        for number in range(1, hand.doubles + 1)
    )
    return Payment(
        line.outcome,
        line.odds_on(double=False, free=hand.is_free),
        tuple(on_doubles),
        line.takes_bonus and not shape.doubled,
    )

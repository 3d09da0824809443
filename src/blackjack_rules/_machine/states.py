"""The states of a hand and of the dealer: each is found by drawing to one that is known."""

from collections.abc import Hashable, Iterator
from itertools import chain, product
from typing import Generic, NamedTuple, TypeVar

from .._spec.actions import Action
from .._spec.cards import ACE, RANKS, TEN, add_value
from .._spec.game import Game
from .._spec.patterns import Pair, Shape
from .._spec.rule_values import MAX_HANDS

Key = TypeVar("Key", bound=Hashable)

POINTS = [rank.points for rank in RANKS]


class Numbering(Generic[Key]):
    """Numbers things as they are met. Going through it takes in those that are met on the way."""

    def __init__(self, *first: Key) -> None:
        self.keys: list[Key] = []
        self._numbers: dict[Key, int] = {}
        for key in first:
            self(key)

    def __call__(self, key: Key) -> int:
        number = self._numbers.setdefault(key, len(self.keys))
        if number == len(self.keys):
            self.keys.append(key)
        return number

    def __iter__(self) -> Iterator[Key]:
        return iter(self.keys)


class HandState(NamedTuple):
    shape: Shape
    only_rank: int | None = None
    """While it has one card, that card's place among the ranks."""
    is_free: bool = False
    """Whether the house put up its bet."""
    is_double_free: bool = False

    @property
    def doubles(self) -> int:
        return self.shape.doubled + self.shape.redoubles

    @property
    def may_win_at_once(self) -> bool:
        shape = self.shape
        return shape.cards >= 2 and shape.total <= 21 and not (shape.blackjack or shape.surrendered)

    def after(self, rank: int, most_cards: int) -> "HandState":
        shape, value, pair = self.shape, POINTS[rank], Pair.NONE
        if self.only_rank is not None and POINTS[self.only_rank] == value:
            pair = Pair.RANK if self.only_rank == rank else Pair.VALUE
        total, soft = add_value(shape.total, shape.soft, value)
        longer = shape._replace(
            cards=min(shape.cards + 1, most_cards),
            total=total,
            soft=soft,
            pair=pair,
            split_ace=shape.split_ace if shape.cards else shape.split and value == ACE,
            switched=shape.switched
            and shape.cards < 2,  # It only keeps two cards from a blackjack.
        )
        return HandState(longer, None if shape.cards else rank, self.is_free, self.is_double_free)

    def taking(self, action: Action, game: Game) -> "HandState":
        """The hand before it draws. A split empties it, to be given its first card again."""
        shape = self.shape
        if action is Action.SPLIT:
            return self._replace(shape=Shape(0, 0, split=True, leftmost=shape.leftmost))
        if action is Action.DOUBLE:
            is_free = game.plays[action].is_free(shape)
            doubled = shape._replace(doubled=True, redoubles=self.doubles)
            return self._replace(shape=doubled, is_double_free=is_free)
        if action is Action.SURRENDER:
            return self._replace(shape=shape._replace(surrendered=True))
        if action is Action.EVEN_MONEY:
            return self._replace(shape=shape._replace(even_money=True))
        return self


class DealerState(NamedTuple):
    cards: int = 0
    """Up to three, which is enough to tell a blackjack."""
    total: int = 0
    soft: bool = False
    upcard: int | None = None
    """While it can matter: one of the values that no rule tells from the true one."""

    @property
    def has_blackjack(self) -> bool:
        return self.cards == 2 and self.total == 21

    @property
    def column(self) -> tuple[int, bool]:
        return self.total, self.soft


def shown_cards(game: Game) -> int:
    """How many of the dealer's cards the players see as they play."""
    return 2 if game.deal.is_exposed else 1


def dealer_states(game: Game) -> tuple[list[DealerState], list[list[int]]]:
    """Every state, those with the fewest cards first, and which follows each with each rank."""
    groups = game.alike("upcard", range(ACE, TEN + 1))
    stands_for = {value: group[0] for group in groups for value in group}
    states, after = Numbering(DealerState()), []
    for state in states:
        row = []
        for value in POINTS:
            upcard = (
                (state.upcard or stands_for[value]) if state.cards < shown_cards(game) else None
            )
            score = add_value(state.total, state.soft, value)
            longer = DealerState(min(state.cards + 1, 3), *score, upcard)
            row.append(states(longer if draws(game, state) else state))
        after.append(row)
    return states.keys, after


def draws(game: Game, state: DealerState) -> bool:
    return state.cards < 2 or state.column in game.deal.draws_on


class HandRow(NamedTuple):
    """A state, what it may do, and the numbers of the states that it leads to."""

    state: HandState
    offers: dict[int, tuple[Action, ...]]
    """By upcard."""
    plays: dict[tuple[int, int], tuple[Action, ...]]
    """By the number of hands on its spot, and upcard."""
    after: list[int]
    taking: dict[Action, int]
    parted: int
    winning: int
    """What an instant win makes of it, or 0 if it can have none."""


def crowds_of(game: Game) -> list[list[int]]:
    return game.alike("hands", range(1, MAX_HANDS + 1))


def hand_rows(game: Game, most_cards: int) -> Iterator[HandRow]:
    """Every state that play can reach, from the hands with no cards."""
    upcards = [group[0] for group in game.alike("upcard", range(ACE, TEN + 1))]
    situations = [*product([group[0] for group in crowds_of(game)], upcards)]
    order_matters = len(game.alike("leftmost", (True, False))) > 1
    states = Numbering(HandState(Shape(0, 0)))
    if game.switches:
        states(HandState(Shape(0, 0, switched=True)))
    for state in states:
        shape, offers, plays = state.shape, {}, {}
        if shape.cards >= 2 and not game.is_finished(shape):
            plays = {
                (hands, upcard): game.allowed(shape._replace(hands=hands, upcard=upcard))
                for hands, upcard in situations
            }
        if shape == Shape(2, shape.total, shape.soft, shape.pair):
            offers = {up: game.allowed(shape._replace(upcard=up), at_offer=True) for up in upcards}
        actions = [*dict.fromkeys(chain(*offers.values(), *plays.values()))]

        after, parted, winning = [0] * len(RANKS), 0, 0
        is_live = shape.total <= 21 and not (shape.surrendered or shape.instant_win)
        if shape.cards < 2 or Action.HIT in actions or (shape.doubled and is_live):
            # Past the second card, a ten is as good as a king.
            ranks = len(RANKS) if shape.cards < 2 else TEN
            after = [states(state.after(rank, most_cards)) for rank in range(ranks)]
            after += after[-1:] * (len(RANKS) - ranks)
        if Action.SPLIT in actions:
            right = Shape(0, 0, split=True, leftmost=not order_matters)
            parted = states(HandState(right, is_free=game.plays[Action.SPLIT].is_free(shape)))
        if game.instant_wins and state.may_win_at_once:
            winning = states(state._replace(shape=shape._replace(instant_win=True)))
        taking = {action: states(state.taking(action, game)) for action in actions}
        yield HandRow(state, offers, plays, after, taking, parted, winning)

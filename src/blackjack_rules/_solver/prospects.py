"""What each shape of hand may do and what it is paid, as arrays read from a :class:`Game`."""

from collections import deque
from functools import cache
from typing import NamedTuple

import numpy as np

from .._spec.actions import Action
from .._spec.cards import ACE, TEN, score
from .._spec.game import Game, Line
from .._spec.matching import names_cards
from .._spec.patterns import HIGHEST_TOTAL, Shape
from .dealer import BLACKJACK, DealerRule
from .draws import Array

READER = "The analyser"


class Origin(NamedTuple):
    """What a hand keeps, whatever it draws."""

    split: bool = False
    split_ace: bool = False
    leftmost: bool = True
    free: bool = False
    """Whether the house put up its bet."""

    def shape(self, cards: int, total: int, is_soft: bool) -> Shape:
        split, split_ace, leftmost, _ = self
        return Shape(cards, total, is_soft, split=split, split_ace=split_ace, leftmost=leftmost)


class Prospects(NamedTuple):
    """For the hands of one origin, by shape. A profit is on a bet of 1, by the dealer's final."""

    may_hit: Array
    """A hand of fewer than two cards must."""
    may_double: Array
    doubles_free: Array
    may_surrender: Array
    """By upcard, as are the next two."""
    may_rescue: Array
    offers_surrender: Array
    stood: Array
    """With any bonus that goes only by size and total."""
    takes_bonus: Array
    surrendered: Array
    doubled: Array
    """By whether it is then rescued, and by stake: the hand's own bet, a double, a free double."""
    bust: Array
    """The same for every shape, as is the next, which is by stake."""
    doubled_bust: Array
    shapes: Array
    """By number of cards, total and softness: the shape's place in the other arrays."""

    def shapes_of(self, size: Array, total: Array, is_soft: Array) -> Array:
        return np.asarray(self.shapes[size.clip(max=len(self.shapes) - 1), total, 1 * is_soft])

    @property
    def longest_hand(self) -> int:
        sizes = np.nonzero((self.may_hit | self.may_double)[self.shapes] & (self.shapes >= 0))[0]
        return 21 if sizes[-1] == len(self.shapes) - 1 else int(sizes[-1]) + 1


def read_prospects(game: Game, dealer: DealerRule, origin: Origin) -> Prospects:
    reader = _Reader(game, dealer, origin)
    shapes, examples = _shapes(game.most_cards)
    by_shape = map(np.array, zip(*map(reader.prospects, examples), strict=True))
    return Prospects._make([*by_shape, *reader.busts(), shapes])


@cache
def _shapes(most_cards: int) -> tuple[Array, list[bytes]]:
    """A place for each shape that cards can make without busting, and some cards that make it."""
    shapes = np.full((most_cards + 1, 22, 2), -1)
    examples: list[bytes] = []
    waiting = deque([b""])
    while waiting:
        total, is_soft = score(cards := waiting.popleft())
        if total <= 21 and shapes[cell := (min(len(cards), most_cards), total, int(is_soft))] < 0:
            shapes[cell] = len(examples)
            examples.append(cards)
            waiting += [cards + bytes([4 * value]) for value in range(10)]
    return shapes, examples


class _Reader:
    def __init__(self, game: Game, dealer: DealerRule, origin: Origin) -> None:
        plain = tuple(bonus for bonus in game.bonuses if not names_cards(bonus))
        self.game, self.finals = game._replace(bonuses=plain), dealer.finals
        self.upcards = game.alike("upcard", range(ACE, TEN + 1))
        self.origin, stakes = origin, [(False, origin.free), (True, False), (True, True)]
        self.odds = [
            tuple(float(line.odds_on(double=double, free=free)) for double, free in stakes)
            for line in game.lines
        ]

    def prospects(self, cards: bytes) -> tuple[object, ...]:
        shape = self.origin.shape(len(cards), *score(cards))
        game, doubled = self.game, shape._replace(doubled=True)
        plays = game.allowed(shape) if shape.cards >= 2 else (Action.HIT,)
        offers = game.allowed(shape, at_offer=True) if shape.cards == 2 and not shape.split else ()
        rescues = game.allowed(doubled) if shape.cards > 2 else ()
        if {*rescues} - {Action.STAND, Action.SURRENDER}:
            raise NotImplementedError(f"{READER} cannot follow a doubled hand that plays on.")

        lines = self.lines(shape)
        bonuses = [game.bonus(line, shape, cards) for line in lines]
        stood = zip(bonuses, self.by_stake(lines)[0], strict=True)
        gives_up = Action.SURRENDER in plays + offers
        given_up = self.lines(shape._replace(surrendered=True)) if gives_up else lines
        kept = self.lines(doubled) if shape.cards > 2 else lines
        rescued = self.lines(doubled._replace(surrendered=True)) if rescues else kept
        return (
            Action.HIT in plays,
            Action.DOUBLE in plays,
            game.plays[Action.DOUBLE].is_free(shape),
            self.surrenders(shape, plays),
            self.surrenders(doubled, rescues),
            self.surrenders(shape, offers, at_offer=True),
            [float(bonus.pays) if bonus else odds for bonus, odds in stood],
            [line.takes_bonus for line in lines],
            self.by_stake(given_up)[0],
            [self.by_stake(kept), self.by_stake(rescued)],
        )

    def surrenders(
        self, shape: Shape, unless_barred: tuple[Action, ...], *, at_offer: bool = False
    ) -> list[bool]:
        """By upcard, whether a hand may surrender, given what it may do before that is known."""
        by_upcard = [False] * 10
        for upcards in self.upcards if Action.SURRENDER in unless_barred else ():
            allowed = self.game.allowed(shape._replace(upcard=upcards[0]), at_offer=at_offer)
            for upcard in upcards:
                by_upcard[upcard - 1] = Action.SURRENDER in allowed
        return by_upcard

    def lines(self, shape: Shape) -> list[Line]:
        """The line that settles a hand, for each of the dealer's finals."""
        possible = tuple(line for line in self.game.lines if line.when.may_match(shape))
        game = self.game._replace(lines=possible)
        return [
            game.line(shape._replace(dealer_blackjack=final == BLACKJACK, dealer=totals[0]))
            for final, totals in enumerate(self.finals)
        ]

    def busts(self) -> tuple[Array, Array]:
        """Bust hands are never enumerated, so all of them must be paid alike."""
        found = set()
        for cards in range(3, self.game.most_cards + 1):
            for totals in self.game.alike("total", range(22, HIGHEST_TOTAL + 1)):
                lone = self.origin.shape(cards, totals[0], False)
                for shape in lone, lone._replace(doubled=True):
                    lines = self.lines(shape)
                    if self.game.waits(shape) or any(line.takes_bonus for line in lines):
                        raise NotImplementedError(f"{READER} cannot follow a bust that may win.")
                    found.add((shape.doubled, self.by_stake(lines)))
        if len(found) > 2:
            raise NotImplementedError(f"{READER} cannot follow busts that are not paid alike.")
        (_, (bust, *_)), (_, doubled_bust) = sorted(found)
        return np.array(bust), np.array(doubled_bust)

    def by_stake(self, lines: list[Line]) -> tuple[tuple[float, ...], ...]:
        return tuple(zip(*(self.odds[self.game.lines.index(line)] for line in lines), strict=True))

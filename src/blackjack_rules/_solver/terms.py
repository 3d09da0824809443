"""What each shape of hand may do and what it is paid, as arrays read from a :class:`Game`."""

from collections import deque
from functools import cache
from typing import NamedTuple

import numpy as np

from .._spec.actions import Action
from .._spec.cards import ACE, TEN, score
from .._spec.game import Game, Line
from .._spec.patterns import HIGHEST_TOTAL, Shape
from .._spec.pay_lines import names_cards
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
    """For one kind of hand, by shape. A profit is on a bet of 1, by the dealer's final."""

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
    """By whether it is then rescued, and by stake: the hand's own bet, and the double."""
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


def read_terms(game: Game, dealer: DealerRule, kind: Origin) -> Prospects:
    reader = _Reader(game, dealer)
    shapes, examples = _shapes(game.most_cards)
    rows = [reader.terms(kind.shape(len(cards), *score(cards)), cards) for cards in examples]
    terms = Prospects._make([*map(np.array, zip(*rows, strict=True)), *reader.busts(kind), shapes])
    if kind.free:
        on_the_bet = terms.doubled[:, :, 0], terms.doubled_bust[0]
        for profits in terms.stood, terms.surrendered, terms.bust, *on_the_bet:
            profits.clip(min=0, out=profits)
    return terms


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
    def __init__(self, game: Game, dealer: DealerRule) -> None:
        plain = tuple(bonus for bonus in game.bonuses if not names_cards(bonus))
        self.game, self.finals = game._replace(bonuses=plain), dealer.finals
        self.upcards = game.alike("upcard", range(ACE, TEN + 1))

    def terms(self, shape: Shape, cards: bytes) -> tuple[object, ...]:
        game, doubled = self.game, shape._replace(doubled=True)
        plays = game.allowed(shape) if shape.cards >= 2 else (Action.HIT,)
        offers = game.allowed(shape, at_offer=True) if shape.cards == 2 and not shape.split else ()
        rescues = game.allowed(doubled) if shape.cards > 2 else ()
        if {*rescues} - {Action.STAND, Action.SURRENDER}:
            raise NotImplementedError(f"{READER} cannot follow a doubled hand that plays on.")

        lines = self.lines(shape)
        bonuses = [game.bonus(line, shape, cards) for line in lines]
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
            [float(b.pays if b else line.odds) for b, line in zip(bonuses, lines, strict=True)],
            [line.takes_bonus for line in lines],
            [float(line.odds) for line in given_up],
            [_by_stake(kept), _by_stake(rescued)],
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

    def busts(self, kind: Origin) -> tuple[Array, Array]:
        """Bust hands are never enumerated, so all of them must be paid alike."""
        found = set()
        for cards in range(3, self.game.most_cards + 1):
            for totals in self.game.alike("total", range(22, HIGHEST_TOTAL + 1)):
                lone = kind.shape(cards, totals[0], False)
                for shape in lone, lone._replace(doubled=True):
                    lines = self.lines(shape)
                    if self.game.waits(shape) or any(line.takes_bonus for line in lines):
                        raise NotImplementedError(f"{READER} cannot follow a bust that may win.")
                    found.add((shape.doubled, _by_stake(lines)))
        if len(found) > 2:
            raise NotImplementedError(f"{READER} cannot follow busts that are not paid alike.")
        (_, (bust, _)), (_, doubled_bust) = sorted(found)
        return np.array(bust), np.array(doubled_bust)


def _by_stake(lines: list[Line]) -> tuple[tuple[float, ...], ...]:
    on_bet = tuple(float(line.odds) for line in lines)
    return on_bet, tuple(float(line.odds_on_double) for line in lines)

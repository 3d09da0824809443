"""The exact edge of a side bet.

A line asks one thing of the ranks and another of the suits. So the cards judged are listed by
rank alone, and each list's chance is then shared among the seven ways that suits can fall.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from math import perm, prod
from typing import TypeAlias, assert_never

from .._api.arranging import take
from .._spec.cards import ACE, CODES, RANKS, TEN, Card, Cards, read_cards, score
from .._spec.errors import InvalidInputError, brief, invalid
from .._spec.game import Game, Side
from .._spec.matching import SIZES, SUIT_GROUPS, matches, sizes_of
from .._spec.pay_lines import PayLine, SideBetOn
from .._spec.rules import Rules, check_rules
from .rounding import warn_if_rounded

Ranks: TypeAlias = tuple[int, ...]
"""Some cards' places in ``Rank``, sorted."""
Suits: TypeAlias = frozenset[int]
Lines: TypeAlias = list[tuple[PayLine, int, set[Suits]]]
"""Pay lines, each with one suit that it accepts, and all the groups of suits that it does."""

_POINTS = tuple(rank.points for rank in RANKS)
_ANY_SUITS = frozenset(range(4))
_GROUPS = sorted({_ANY_SUITS}.union(*SUIT_GROUPS.values()), key=len)
"""One suit, one colour, or any. Of two groups that overlap, the earlier is within the later."""


def side_bet_edge(rules: Rules, name: str, *, seen: Cards = "") -> float:
    """The share of one of the table's side bets that the house expects to win in the next round.

    ``seen`` are cards that have left the shoe. A rank alone is a card whose suit is not known. If
    too few are left to deal a hand and finish the bet, the edge is that of a full shoe. It warns of
    rounding as :func:`house_edge` does.
    """
    game = check_rules(rules)._game
    side = _side_bet(game, name)
    warn_if_rounded(side, side.name)
    return unrounded_side_edge(game, side, seen)


def unrounded_side_edge(game: Game, side: Side, seen: Cards = "") -> float:
    shoe = _Shoe(game, seen)
    if not shoe.can_finish(side, game):
        shoe = _Shoe(game, "")
    lines = {size: _best_first(side.lines, size) for size in SIZES}
    returned = 0.0
    for ranks, orders in _hands(side.on, game.deal.draws_on).items():
        if chances := shoe.chances(ranks):
            blackjack = shoe.dealer_blackjack(side.on, ranks)
            for has_blackjack, share in (False, 1 - blackjack), (True, blackjack):
                if share:
                    paid = _returns(lines[len(ranks)], ranks, has_blackjack, chances)
                    returned += orders * share * paid
    return 1 - returned


def _side_bet(game: Game, name: object) -> Side:
    if not isinstance(name, str):
        raise invalid("name", name, "the name of one of the table's side bets")
    if side := game.side_bet(name):
        return side
    others = ", ".join(brief(side.name) for side in game.side_bets) or "none"
    raise InvalidInputError(f"The table has no side bet {brief(name)}. Its side_bets are {others}.")


class _Shoe:
    def __init__(self, game: Game, seen: Cards) -> None:
        gone, left = read_cards(seen, "seen"), bytearray(game.deck.cards)
        take(gone, left)
        self.ranks = Counter(card // 4 for card in left)
        self.values = Counter(_POINTS[card // 4] for card in left)
        self.size = len(left)
        # A card of unknown suit is as likely to be one as another, so it changes no suit's share.
        cards = Counter(game.deck.cards) - Counter(CODES[c] for c in gone if isinstance(c, Card))
        self._in_group = {
            group: [sum(cards[4 * place + suit] for suit in group) for place in range(len(RANKS))]
            for group in _GROUPS
        }

    def can_finish(self, side: Side, game: Game) -> bool:
        """Whether the cards last, if the player takes the highest two and stands."""
        for_dealer = sorted(self.values.elements())[:-2]
        draws_to = max(total for total, is_soft in game.deal.draws_on if not is_soft)
        return len(for_dealer) >= 2 and (
            side.on is not SideBetOn.DEALER or sum(for_dealer) > draws_to
        )

    def chances(self, ranks: Ranks) -> dict[Suits, float]:
        """The chance of these ranks in one order, by the smallest group that holds their suits."""
        counts = Counter(ranks).items()
        if not (ways := prod(perm(self.ranks[place], count) for place, count in counts)):
            return {}
        suitings: dict[Suits, int] = {}
        for group, held in self._in_group.items():
            within = prod(perm(held[place], count) for place, count in counts)
            suitings[group] = within - sum(n for other, n in suitings.items() if other < group)
        each = ways / (perm(self.size, len(ranks)) * sum(suitings.values()))
        return {group: each * count for group, count in suitings.items() if count}

    def dealer_blackjack(self, on: SideBetOn, ranks: Ranks) -> float:
        """Its chance, given the ranks judged."""
        held, left = [_POINTS[place] for place in ranks], self.size - len(ranks)
        aces, tens = (self.values[value] - held.count(value) for value in (ACE, TEN))
        match on:
            case SideBetOn.HAND:
                return 2 * aces * tens / perm(left, 2)
            case SideBetOn.HAND_AND_UPCARD:  # Each of the three is as likely to be the upcard.
                return (held.count(ACE) * tens + held.count(TEN) * aces) / (3 * left)
            case SideBetOn.DEALER:
                return float(held == [ACE, TEN])
        assert_never(on)


@lru_cache(maxsize=8)
def _hands(on: SideBetOn, draws_on: frozenset[tuple[int, bool]]) -> Mapping[Ranks, int]:
    """Every set of ranks that a bet may judge, and the number of orders in which it can come.

    What the players draw meanwhile is unseen when the bet is made, and so changes no chance.
    """
    match on:
        case SideBetOn.HAND:
            return dict(_drawn(lambda ranks: len(ranks) < 2))
        case SideBetOn.HAND_AND_UPCARD:
            return dict(_drawn(lambda ranks: len(ranks) < 3))
        case SideBetOn.DEALER:
            return dict(_drawn(lambda ranks: len(ranks) < 2 or score(_cards(ranks)) in draws_on))
    assert_never(on)


def _drawn(goes_on: Callable[[Ranks], bool]) -> Iterator[tuple[Ranks, int]]:
    level: Counter[Ranks] = Counter({(): 1})
    while level:
        longer: Counter[Ranks] = Counter()
        for ranks, orders in level.items():
            if goes_on(ranks):
                for place in range(len(RANKS)):
                    longer[tuple(sorted([*ranks, place]))] += orders
            else:
                yield ranks, orders
        level = longer


def _cards(ranks: Ranks, suit: int = 0) -> bytes:
    return bytes([4 * place + suit for place in ranks])


def _returns(lines: Lines, ranks: Ranks, has_blackjack: bool, chances: dict[Suits, float]) -> float:
    """What a stake of 1 brings back, times its chance. Each way to suit them gets its best line."""
    returned, unpaid = 0.0, dict(chances)
    for line, suit, groups in lines:
        paid = groups & unpaid.keys()
        if paid and matches(line, _cards(ranks, suit), dealer_blackjack=has_blackjack):
            returned += (float(line.pays) + 1) * sum(unpaid.pop(group) for group in paid)
    return returned


def _best_first(lines: tuple[PayLine, ...], size: int) -> Lines:
    found = []
    for line in sorted(lines, key=lambda line: -line.pays):
        if size in sizes_of(line):
            asked = SUIT_GROUPS[line.suits] if line.suits else (_ANY_SUITS,)
            groups = {group for group in _GROUPS if any(group <= some for some in asked)}
            found.append((line, min(asked[0]), groups))
    return found

"""Pay lines as states, by which the loop finds the best line for some cards, rank by rank."""

from collections.abc import Callable, Hashable, Iterator
from itertools import cycle

import numpy as np

from .._spec.cards import RANKS, score
from .._spec.game import Game, Side
from .._spec.matching import SUIT_GROUPS, best_line, names_cards, sizes_of
from .._spec.pay_lines import PayLine, SideBetOn
from .records import JUDGE_STATE, Array
from .states import Numbering

_SUIT_SETS = {bits: [suit for suit in range(4) if bits >> suit & 1] for bits in range(1, 16)}


def bonus_judge(game: Game) -> Array:
    """Its flag is whether the hand was split."""
    lines = game.bonuses
    return _judge(lines, "is_split", lambda cards: bool(lines) and score(cards)[0] <= 21)


def side_judge(game: Game, side: Side) -> Array:
    """Its flag is whether the dealer has a blackjack."""
    draws: dict[SideBetOn, Callable[[bytes], bool]] = {
        SideBetOn.HAND: lambda cards: len(cards) < 2,
        SideBetOn.HAND_AND_UPCARD: lambda cards: len(cards) < 3,
        SideBetOn.DEALER: lambda cards: len(cards) < 2 or score(cards) in game.deal.draws_on,
    }
    return _judge(side.lines, "dealer_blackjack", draws[side.on])


def _judge(lines: tuple[PayLine, ...], flag: str, draws: Callable[[bytes], bool]) -> Array:
    named = max((max(sizes_of(line)) for line in lines if names_cards(line)), default=0)
    examples: dict[Hashable, bytes] = {}

    def key_of(cards: bytes) -> Hashable:
        """Which ranks they are matters only at the sizes for which some line asks."""
        key = bytes(sorted(cards)) if len(cards) <= named else (len(cards), score(cards))
        examples.setdefault(key, cards)
        return key

    states, rows = Numbering(key_of(b"")), []
    suit_sets = [*_alike_suits(lines)]
    flags = [[0], [1]] if any(_asks(line, flag) for line in lines) else [[0, 1]]
    for key in states:
        cards, after = examples[key], [0] * len(RANKS)
        if draws(cards):
            after = [states(key_of(cards + bytes([4 * rank]))) for rank in range(len(RANKS))]
        found = np.zeros((2, 16), np.uint8)
        for alike in suit_sets if len(cards) >= 2 else ():
            suited = bytes(map(sum, zip(cards, cycle(_SUIT_SETS[alike[0]]))))
            for values in flags:
                if line := best_line(lines, suited, **{flag: bool(values[0])}):
                    found[np.ix_(values, alike)] = lines.index(line) + 1
        rows.append((after, found))
    return np.array(rows, JUDGE_STATE)


def _asks(line: PayLine, flag: str) -> bool:
    return (line.blackjack if flag == "is_split" else line.dealer_blackjack) is not None


def _alike_suits(lines: tuple[PayLine, ...]) -> Iterator[list[int]]:
    """Sets of suits, as bits, in groups that no line tells apart. The smallest leads each."""
    asked = [SUIT_GROUPS[line.suits] for line in lines if line.suits]
    groups: dict[tuple[bool, ...], list[int]] = {}
    for bits in sorted(_SUIT_SETS, key=int.bit_count):
        fits = tuple(any(some.issuperset(_SUIT_SETS[bits]) for some in group) for group in asked)
        groups.setdefault(fits, []).append(bits)
    yield from groups.values()

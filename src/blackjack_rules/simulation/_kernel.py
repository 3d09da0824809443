"""The compiled loop. It knows the order of play, and looks every rule up in a :class:`Machine`.

All compiled code must stay in this file, because Numba's cache does not notice edits to another.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numba
import numpy as np
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])

STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
NO_PAIR, PAIR, PAIR_THAT_MAY_SPLIT = range(3)
DRAWS = -1


class Machine(NamedTuple):
    """Rules and a chart as look-ups. A hand is a small integer, and a card is its rank from 0."""

    after: NDArray[np.uint16]
    """By hand and card: the hand with that card. Hand 0 has no cards."""
    split_hand: NDArray[np.uint16]
    """By card: the hand that it starts after a split."""
    pairing: NDArray[np.uint8]
    """By two cards and the number of hands on the spot: which kind of pair they are."""
    play: NDArray[np.uint8]
    """By kind of pair, hand and upcard."""
    gives_up: NDArray[np.bool_]
    """By kind of pair, hand and upcard: whether it surrenders before the check."""
    checks: NDArray[np.bool_]
    """By upcard."""
    waits: NDArray[np.bool_]
    """By hand: whether the dealer must draw for its sake."""
    final: NDArray[np.int8]
    """By the dealer's hand: how it ends, or DRAWS."""
    outcome: NDArray[np.uint8]
    """By hand and the dealer's final."""
    payoff: NDArray[np.float64]
    """By outcome."""
    surrendered: int
    """The hand that any hand becomes by surrendering."""
    blackjack: int
    """The final that a check looks for."""
    has_hole_card: bool
    hole_card_first: bool
    cut: int


def _compiled(function: Function) -> Function:
    try:
        return numba.njit(nogil=True, cache=True)(function)  # type: ignore[return-value]
    except RuntimeError:  # There is nowhere to write the cache, so each process compiles afresh.
        return numba.njit(nogil=True)(function)  # type: ignore[return-value]


@numba.njit(inline="always")
def _draw(shoe: NDArray[np.uint8], start: int, place: int, seed: np.uint64) -> tuple[Any, int, Any]:
    """One step of a Fisher–Yates shuffle: the card, and the next place and seed.

    The round began at ``start``. Past its end, the shoe wraps round to the discards before that.
    """
    seed += np.uint64(0x9E3779B97F4A7C15)  # The SplitMix64 generator of Steele, Lea and Flood.
    word = (seed ^ seed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    first, stop = (place, len(shoe)) if place < len(shoe) else (place - len(shoe), start)
    here = np.uint64(first)
    pick = here + ((word >> np.uint64(16)) * np.uint64(stop - first) >> np.uint64(48))
    card = shoe[pick]
    shoe[pick] = shoe[here]
    shoe[here] = card
    return card, place + 1, seed


@_compiled
def play_rounds(
    machine: Machine,
    shoe: NDArray[np.uint8],
    place: int,
    seed: np.uint64,
    rounds: int,
    outcomes: NDArray[np.int64],
) -> tuple[float, float, int]:
    """Play from ``place`` in the shoe, which is left in the order dealt, and count the outcomes.

    Returns the sum of the rounds' profits, the sum of their squares, and the place reached.
    """
    after, pairing, play, final = machine.after, machine.pairing, machine.play, machine.final
    most_hands = pairing.shape[2] - 1
    hands, stakes = np.empty(most_hands, np.uint16), np.empty(most_hands, np.float64)
    profits = squares = 0.0
    for _ in range(rounds):
        if place >= machine.cut:
            place = 0
        start = place

        first, place, seed = _draw(shoe, start, place, seed)
        up, place, seed = _draw(shoe, start, place, seed)
        second, place, seed = _draw(shoe, start, place, seed)
        dealer = after[0, up]
        if machine.has_hole_card:
            other, place, seed = _draw(shoe, start, place, seed)
            dealer = after[dealer, other]
            if machine.hole_card_first:
                up = other
        hand = after[after[0, first], second]
        pair = pairing[first, second, 1]

        done, dealt = 0, 1
        if machine.gives_up[pair, hand, up]:
            hands[0], stakes[0], done = machine.surrendered, 1, 1
        elif final[dealer] == machine.blackjack and machine.checks[up]:
            hands[0], stakes[0], done = hand, 1, 1
        dealer_must_draw = False
        while done < dealt:
            action = play[pair, hand, up]
            while action == HIT:
                card, place, seed = _draw(shoe, start, place, seed)
                hand = after[hand, card]
                action = play[NO_PAIR, hand, up]
            if action == SPLIT:
                dealt += 1
            else:
                if action == DOUBLE:
                    card, place, seed = _draw(shoe, start, place, seed)
                    hand = after[hand, card]
                elif action == SURRENDER:
                    hand = np.uint16(machine.surrendered)
                hands[done], stakes[done] = hand, 2 if action == DOUBLE else 1
                dealer_must_draw |= machine.waits[hand]
                done += 1
            if done < dealt:
                card, place, seed = _draw(shoe, start, place, seed)
                hand = after[machine.split_hand[first], card]
                pair = pairing[first, card, dealt]

        if not machine.has_hole_card:
            card, place, seed = _draw(shoe, start, place, seed)
            dealer = after[dealer, card]
        while dealer_must_draw and final[dealer] == DRAWS:
            card, place, seed = _draw(shoe, start, place, seed)
            dealer = after[dealer, card]

        profit = 0.0
        for index in range(done):
            # A dealer who had no need to draw has the final DRAWS, the last, which is no blackjack.
            outcome = machine.outcome[hands[index], final[dealer]]
            outcomes[outcome] += 1
            profit += stakes[index] * machine.payoff[outcome]
        profits += profit
        squares += profit * profit
    return profits, squares, place

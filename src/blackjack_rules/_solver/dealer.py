"""The odds of each dealer's final, for thousands of shoes at once.

The chance of drawing given cards in a given order does not depend on the order. It is a product
of falling factorials: one for each value, over one for the whole shoe. So the dealer's draws are
enumerated once, as multisets with a count of the orders that the rules allow, and each shoe costs
only those products. The last final is never enumerated: it is what is left over.

Most shoes differ from some others only in their aces, and share the product over the other nine
values. The factors that remain depend only on a multiset's aces and size. So multisets that agree
in those are first added up in *bundles*, and each shoe costs one term for a bundle.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from .._spec.cards import add_value
from .draws import KEY_OF_CARD, Array, counts_of

BLACKJACK = 0
"""The place of a blackjack among the dealer's finals."""

Starts: TypeAlias = tuple[tuple[int, ...], ...]
"""What the dealer may show, each as the indices of one value or two."""

_SHOES_AT_ONCE = 64  # So that the products stay in the processor's cache.
_BUNDLE = 8


class DealerRule(NamedTuple):
    draws_on: frozenset[tuple[int, bool]]
    finals: tuple[tuple[int, ...], ...]
    """The totals of each way that the hand can end. The first is a blackjack's."""


class _Product(NamedTuple):
    """Rows that are each a row of ``left`` times a row of ``right``, so shared parts are made once.

    A side is another product, or the index of the factor for one value.
    """

    left: "_Product | int"
    left_rows: Array
    right: "_Product | int"
    right_rows: Array


class _Plan(NamedTuple):
    """The dealer's bundles, final by final. The starts themselves take the last final's place."""

    product: _Product
    """By multiset, over every value but the ace."""
    aces: Array
    sizes: Array
    orders: Array
    """By bundle, start and multiset."""
    finals: list[slice]
    most_cards: int


class _Batch(NamedTuple):
    """Sets of removed cards, each as some cards other than aces, and a *filling* of aces."""

    rows: Array
    """Where each set is in the whole list."""
    others: Array
    """The distinct other cards, by value and then set."""
    aces: Array
    sizes: Array
    """With ``aces``, the distinct fillings: how many cards they bring a set to."""
    other_of_row: Array
    filling_of_row: Array


def joint_odds(dealer: DealerRule, shoe: Array, starts: Starts, held: Array, keys: Array) -> Array:
    """The chance of drawing some cards and a start, in one order, and then a dealer's final.

    ``shoe`` counts cards by value. The cards drawn are those ``held`` and the multiset of a key.
    The result is indexed by key, start and final.
    """
    plan, (batches, longest) = _plan(dealer, starts), _batches(keys.tobytes())
    reach = held.sum() + longest + plan.most_cards
    ways = _falling(np.append(shoe, shoe.sum()), reach)
    chance = np.divide(1, ways[-1], out=np.zeros(reach + 1), where=ways[-1] > 0)[held.sum() :]
    places = held[:, None, None] + np.arange(plan.most_cards + 1)[:, None]
    places += (reach + 1) * np.arange(10)[:, None, None]

    odds = np.empty((len(keys), len(starts), len(plan.finals)))
    for batch in batches:
        terms = _multiply(plan.product, ways.take(places + batch.others))
        bundles = plan.orders @ terms.reshape(len(plan.orders), _BUNDLE, -1)
        bundles = bundles.reshape(len(bundles), -1)
        fillings = ways[0, held[0] :].take(batch.aces + plan.aces)
        fillings *= chance.take(batch.sizes + plan.sizes)
        sums = np.empty((len(plan.finals), len(fillings), bundles.shape[1]))
        for final, rows in enumerate(plan.finals):
            np.matmul(fillings[:, rows], bundles[rows], out=sums[final])
        sums[-1] -= sums[:-1].sum(axis=0)
        by_filling = sums.reshape(len(sums), len(fillings), len(starts), -1).transpose(1, 3, 2, 0)
        odds[batch.rows] = by_filling[batch.filling_of_row, batch.other_of_row]
    return odds


def _falling(counts: Array, reach: int) -> Array:
    """For each count n, the ways to draw 0, 1, 2… of n cards in order: 1, n, n(n − 1)…"""
    ways = np.ones((len(counts), reach + 1))
    np.cumprod(np.maximum(counts[:, None] - np.arange(reach), 0.0), axis=1, out=ways[:, 1:])
    return ways


def _multiply(product: _Product | int, factors: Array) -> Array:
    if isinstance(product, int):
        return np.asarray(factors[product])
    rows = _multiply(product.left, factors).take(product.left_rows, axis=0)
    rows *= _multiply(product.right, factors).take(product.right_rows, axis=0)
    return rows


@lru_cache(maxsize=128)
def _batches(packed_keys: bytes) -> tuple[list[_Batch], int]:
    """Sets of cards in batches, and the size of the largest set."""
    keys = np.frombuffer(packed_keys, np.int64)
    aces = keys % KEY_OF_CARD[1]
    distinct, other_of_row = np.unique(keys - aces, return_inverse=True)
    others, most_aces = counts_of(distinct), np.zeros_like(distinct)
    np.maximum.at(most_aces, other_of_row, aces)
    lengths = others.sum(axis=1)
    sizes = lengths[other_of_row] + aces

    order = np.lexsort((most_aces, lengths))  # Neighbours then need the same fillings.
    groups = [order]
    if len(order) > _SHOES_AT_ONCE:
        groups = np.split(order, 1 + np.flatnonzero(np.diff(lengths[order])))
    batches = []
    for group in groups:
        for part in np.array_split(group, -(-len(group) // _SHOES_AT_ONCE)):
            places = np.full(len(others), -1)
            places[part] = range(len(part))
            rows = np.flatnonzero(places[other_of_row] >= 0)
            fillings, filling_of_row = np.unique(64 * aces[rows] + sizes[rows], return_inverse=True)
            own, place_of_row = others[part].T[:, None], places[other_of_row[rows]]
            own_aces, own_sizes = np.divmod(fillings[:, None], 64)
            batches.append(_Batch(rows, own, own_aces, own_sizes, place_of_row, filling_of_row))
    return batches, int(sizes.max())


@lru_cache(maxsize=128)
def _plan(dealer: DealerRule, starts: Starts) -> _Plan:
    ends = [_ends(dealer, start) for start in starts]
    keys: list[int] = []
    finals, orders = [], []
    for final in range(len(dealer.finals)):
        own = _bundled(sorted({key for end in ends for key in end[final]}))
        finals.append(slice(len(keys) // _BUNDLE, (len(keys) + len(own)) // _BUNDLE))
        orders.append(np.array([[end[final].get(key, 0) for key in own] for end in ends], float))
        keys += own
    multisets = counts_of(np.array(keys, np.int64))
    by_bundle = np.hstack(orders).reshape(len(starts), -1, _BUNDLE).swapaxes(0, 1).copy()
    aces, sizes = multisets[::_BUNDLE, 0].copy(), multisets[::_BUNDLE].sum(axis=1)
    return _Plan(_factorise(multisets, 1, 10), aces, sizes, by_bundle, finals, int(sizes.max()))


def _bundled(keys: list[int]) -> list[int]:
    """Keys in bundles that agree in their aces and their size. The empty multiset fills gaps."""
    alike: dict[tuple[int, int], list[int]] = {}
    for key, counts in zip(keys, counts_of(np.array(keys, np.int64)).tolist(), strict=True):
        alike.setdefault((counts[0], sum(counts)), []).append(key)
    return [key for some in alike.values() for key in some + [0] * (-len(some) % _BUNDLE)]


def _factorise(multisets: Array, first: int, stop: int) -> _Product:
    # Low cards come in the most combinations, so this split makes the two sides about equal.
    middle = first + max((stop - first) // 3, 1)

    def side(first: int, stop: int) -> tuple[_Product | int, Array]:
        if stop - first == 1:
            return first, multisets[:, first].copy()
        keys = multisets[:, first:stop] @ KEY_OF_CARD[first:stop]
        distinct, rows = np.unique(keys, return_inverse=True)
        return _factorise(counts_of(distinct), first, stop), rows

    return _Product(*side(first, middle), *side(middle, stop))


@lru_cache(maxsize=256)
def _ends(dealer: DealerRule, start: tuple[int, ...]) -> list[Counter[int]]:
    """For each final, the orders in which a start grows into each multiset that ends there."""
    card_keys = KEY_OF_CARD.tolist()
    final_of = {total: final for final, totals in enumerate(dealer.finals) for total in totals}
    last, first_key = len(dealer.finals) - 1, sum(card_keys[index] for index in start)
    ends: list[Counter[int]] = [Counter() for _ in range(last)] + [Counter([first_key])]
    score, size = (0, False), len(start)
    for index in start:
        score = add_value(*score, index + 1)
    hands = {score: {first_key: 1}}
    while hands:
        longer: dict[tuple[int, bool], dict[int, int]] = {}
        for score, orders in hands.items():
            if size == 1 or score in dealer.draws_on:
                for value, card_key in enumerate(card_keys, 1):
                    after = add_value(*score, value)
                    if after in dealer.draws_on or final_of[after[0]] != last:
                        grown = longer.setdefault(after, {})
                        for key, count in orders.items():
                            grown[key + card_key] = grown.get(key + card_key, 0) + count
            elif (
                final := BLACKJACK if (size, score[0]) == (2, 21) else final_of[score[0]]
            ) != last:
                ends[final].update(orders)
        hands, size = longer, size + 1
    return ends

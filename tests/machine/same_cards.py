"""Dealing through ``step`` the cards that the compiled loop dealt."""

from hypothesis import Phase

import blackjack_rules as bj
from blackjack_rules import events
from blackjack_rules._spec.cards import CODES, cards_of

UNSHRUNK = Phase.explicit, Phase.generate
"""Each example builds a machine, so shrinking a failure would take many minutes."""

STRIDE = 0x9E3779B97F4A7C15
"""What each draw adds to a table's seed."""


def cards_drawn(before, after, size):
    """What a table burned or dealt between two copies of it, and whether it ran dry and drew more.

    Its shoe keeps the cards in the order drawn.
    """
    draws = (int(after["seed"]) - int(before["seed"])) * pow(STRIDE, -1, 2**64) % 2**64
    start = int(before["place"])
    return cards_of(after["shoe"][start : min(start + draws, size)].tobytes()), start + draws > size


def with_burned(state, cards):
    """The same game with these burned in place of its own, which a later round may want."""
    secrets = state._secrets.copy()
    if secrets.burned_cards:
        assert len(secrets.burned_cards) == len(cards)
        secrets.cards = bytearray(sorted(secrets.cards + secrets.burned_cards))
        secrets.burned_cards = bytes(CODES[card] for card in cards)
        for code in secrets.burned_cards:
            secrets.cards.remove(code)
    return bj.State(state._facts, secrets)


def cards_dealt(state, news):
    """A settled round's cards in the order dealt, from its events."""
    facts = state._facts.copy()
    facts.log = news
    happened = bj.View(facts).events
    hole = next((one.card for one in happened if isinstance(one, events.HoleCardShown)), None)
    kinds = events.CardDealt | events.DealerCardDealt
    return tuple(one.card or hole for one in happened if isinstance(one, kinds))


def rig(table, cards, size, burns):
    """Arrange a table's shoe to draw these next, since no stack outlasts a shoe that runs dry."""
    seed, place, stop = int(table["seed"]), int(table["place"]), size
    discards, origins = place + burns, [*range(size)]
    for card in [*cards[:1] * burns, *cards]:
        if place == stop:
            place, stop = 0, discards
        seed = word = (seed + STRIDE) % 2**64
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
        pick = place + ((word >> 16) * (stop - place) >> 48)
        origins[place], origins[pick] = origins[pick], origins[place]
        table["shoe"][origins[place]] = CODES[card]
        place += 1

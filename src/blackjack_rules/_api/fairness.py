"""Checking a provably fair shoe from what was revealed of it. ``docs/shoe.md`` has the method."""

import hmac
from collections.abc import Mapping
from typing import Any

from .._core.secrets import commitment_to
from .._spec.cards import CODES, parse_cards, shoe_of
from .._spec.errors import InvalidInputError, invalid
from .._spec.moves import read_client_seed
from .._spec.reading import read_integer, read_items, read_name
from .._spec.rule_values import MAX_DECKS, read_removed_ranks
from .events import FIELDS, ShoeRevealed


def verify_shoe(event: ShoeRevealed | Mapping[str, object]) -> bool:
    """Whether the server seed has the commitment, and the seeds give exactly the cards.

    It takes the event or its dictionary. Compare ``commitment``, ``client_seeds`` and ``cards``
    with what the table showed you, too: this checks only that they agree with each other.
    """
    names = FIELDS[ShoeRevealed]
    if isinstance(event, ShoeRevealed):
        event = {name: getattr(event, name) for name in names}
    if not isinstance(event, Mapping) or not event.keys() >= {*names}:
        raise invalid("event", event, "a ShoeRevealed, or its dictionary with " + ", ".join(names))
    try:
        return _agrees(event)
    except InvalidInputError:  # What no shoe could have revealed is no proof.
        return False


def _agrees(shoe: Mapping[str, Any]) -> bool:
    server_seed = read_name(shoe["server_seed"], "server_seed")
    if commitment_to(server_seed) != shoe["commitment"]:
        return False
    given: list[Any] = read_items(shoe["client_seeds"], "client_seeds", "a list", 1000)
    seeds = ",".join(map(read_client_seed, given))
    cards = [CODES[card] for card in parse_cards(shoe["cards"])]
    decks = read_integer(shoe["decks"], "decks", 1, MAX_DECKS)
    full = shoe_of(decks, read_removed_ranks(shoe["removed_ranks"], "removed_ranks"))
    discards = sorted(cards[: read_integer(shoe["refill"], "refill", 0, len(full))])
    left = [*full]
    for draw, card in enumerate(cards):
        if not left:
            left, discards = discards or [*full], []
        digest = hmac.digest(server_seed.encode(), f"{seeds}:{draw}".encode(), "sha256")
        if left.pop(int.from_bytes(digest[:8]) % len(left)) != card:
            return False
    return True

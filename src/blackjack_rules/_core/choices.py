"""What a hand may do, and at what price.

Funds are judged last, so that ``INSUFFICIENT_FUNDS`` means that money would fix it. ``funds`` is
what a player on credit can pay now, or ``None`` for no limit.
"""

from .._spec.actions import Action
from .._spec.errors import Reason
from .book import Choices, Ruling, Terms
from .facts import Facts
from .names import OFFERS


def can_pay(facts: Facts, player: str, funds: int | None) -> int | None:
    return funds if facts.on_credit else facts.balance_of(player)


def funds_objection(facts: Facts, player: str, amount: int, funds: int | None) -> Reason | None:
    available = can_pay(facts, player, funds)
    return None if available is None or available >= amount else Reason.INSUFFICIENT_FUNDS


def choices_in(facts: Facts, ruling: Ruling) -> Choices:
    """Those of the part of the round that the table is in."""
    if facts.phase is not OFFERS:
        return ruling.plays
    return ruling.switches if facts.switching else ruling.offers


def _choices(facts: Facts, index: int) -> Choices:
    return choices_in(facts, facts.ruling(index))


def terms_of(facts: Facts, index: int, action: Action) -> Terms | None:
    """The active hand's terms, or ``None`` for an action of another phase."""
    asked = facts.asked
    return (_choices(facts, index) if asked is None else asked).terms.get(action)


def terms_objection(facts: Facts, index: int, terms: Terms, funds: int | None) -> Reason | None:
    if terms.reason is not None or not terms.has_price:
        return terms.reason
    hand = facts.hands[index]
    price = terms.price.of(hand.in_play)
    if not price:
        return Reason.BET_TOO_SMALL
    return funds_objection(facts, hand.player, 1 if terms.for_less else price, funds)


def stake_for(facts: Facts, index: int, terms: Terms, funds: int | None) -> int:
    """What a plain action stakes: its price, or all that a player who may pay less has left."""
    hand = facts.hands[index]
    price = terms.price.of(hand.in_play)
    available = can_pay(facts, hand.player, funds)
    if terms.for_less and terms.has_price and available:
        return min(price, available)
    return price


def for_less_objection(
    facts: Facts, index: int, terms: Terms, units: int, rest: int, funds: int | None
) -> Reason | None:
    if terms.reason is not None:
        return terms.reason
    if not terms.for_less:
        return Reason.NOT_OFFERED
    hand = facts.hands[index]
    if terms.is_free or units > terms.price.of(hand.in_play):
        return Reason.ABOVE_MAXIMUM
    return Reason.OFF_STEP if rest else funds_objection(facts, hand.player, units, funds)


def choices(facts: Facts, index: int, funds: int | None = None) -> tuple[Action, ...]:
    """The legal actions of a hand that is asked."""
    every = (facts.asked or _choices(facts, index)).terms.items()
    return tuple([a for a, terms in every if terms_objection(facts, index, terms, funds) is None])


def is_asked(facts: Facts, index: int, options: Choices) -> bool:
    """Whether a hand has a decision in this phase. One that can only stand or decline has none.

    A hand on credit is asked whatever it can pay, since a step is told only the mover's funds.
    """
    if facts.hands[index].outcome is not None:
        return False
    if facts.switching:  # The left hand answers for its pair.
        return index % 2 == 0 and index + 1 < len(facts.hands)
    return options.has_choice or (options.may_have_choice and len(choices(facts, index)) > 1)

"""From the deal to the dealer's turn: offers, the check, and each hand's play."""

from attrs import evolve

from .._model.actions import Action
from .._model.cards import ACE, TEN, VALUES, is_natural
from .._model.events import ActionTaken, DealerChecked, HandSplit, TurnStarted
from .._model.facts import Phase
from .._model.hands import Outcome
from .choices import choices, dealer_checks, price, surrenders_early
from .dealing import deal_to_hand
from .round import Round
from .settlement import finish_round, settle_hand, settle_insurance


def decide(table: Round, index: int, action: Action) -> None:
    """Carry out the active hand's legal decision, and run on to the next one."""
    hand = table.hands[index]
    cost = price(hand, action)
    if action is Action.DOUBLE:
        hand = evolve(hand, is_doubled=True)
    elif action is Action.INSURE:
        hand = evolve(hand, insurance=cost)
    elif action is Action.SURRENDER:
        hand = evolve(hand, is_surrendered=True)
    table.hands[index] = hand
    table.pay(ActionTaken, hand.player, -cost, action, hand)

    if action is Action.HIT or action is Action.DOUBLE:
        if deal_to_hand(table, index).total > 21:
            settle_hand(table, index, Outcome.BUST)
    elif action is Action.SPLIT:
        _split(table, index)
    else:
        if action is Action.EVEN_MONEY:
            settle_hand(table, index, Outcome.EVEN_MONEY)
        elif action is Action.SURRENDER and surrenders_early(table.rules):
            settle_hand(table, index, Outcome.SURRENDER)
        index += 1
    advance(table, index)


def advance(table: Round, start: int) -> None:
    """Run on to the first decision at or after a hand, or else to the end of the round."""
    if table.phase is Phase.OFFERS:
        # Only an ace or a ten can make a blackjack, so no other upcard brings an offer or a check.
        if VALUES[table.dealer[0]] in (ACE, TEN):
            if _ask(table, start):
                return
            if _check_finds_blackjack(table):
                finish_round(table)
                return
        table.phase, table.active, start = Phase.PLAYING, None, 0
    if not _ask(table, start):
        finish_round(table)


def _ask(table: Round, start: int) -> bool:
    """Give the turn to the first hand from ``start`` on that has a choice, if there is one."""
    for index in range(start, len(table.hands)):
        hand = table.hands[index]
        if len(hand.cards) == 1:
            hand = deal_to_hand(table, index)
        if legal := choices(hand, table):
            if table.active != index:
                table.log.append((TurnStarted, hand.player, hand))
            table.active, table.legal = index, legal
            return True
    return False


def _check_finds_blackjack(table: Round) -> bool:
    upcard, hole = table.dealer[0], table.shoe.hole
    insured = any([hand.insurance for hand in table.hands])  # noqa: C419
    if hole is None or not dealer_checks(table.rules, VALUES[upcard], insured):
        return False
    table.checked = True
    has_blackjack = is_natural(upcard, hole)
    table.log.append((DealerChecked, has_blackjack))
    if insured and not has_blackjack:
        settle_insurance(table, dealer_has_blackjack=False)
    return has_blackjack


def _split(table: Round, index: int) -> None:
    """Part a pair. The old hand keeps its id and insurance, and each draws when it is asked."""
    pair = table.hands[index]
    empty = evolve(pair, cards=b"", total=0, is_soft=False, is_split=True)
    left = empty.with_card(pair.cards[0])
    right = evolve(empty, id=len(table.hands), insurance=0, insurance_net=0)
    right = right.with_card(pair.cards[1])
    table.hands[index : index + 1] = left, right
    table.log.append((HandSplit, left, right))

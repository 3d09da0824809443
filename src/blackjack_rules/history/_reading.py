"""What a settled table shows of its round: all but the decisions."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from .._api.hands import Hand
from .._api.rounds import PlayedHand, PlayedMove, Round, added
from .._api.table import Table, Wager
from .._spec.cards import Card


def round_on(table: Table, decisions: Iterable[PlayedMove] = ()) -> Round:
    bets, dealt, drawn, switched = [], [], [], []
    for spot, group in groupby(table.hands, lambda hand: hand.spot):
        hands = [*group]
        bets.append(Wager(player=hands[0].player, spot=spot, amount=hands[0].opening_bet))
        cards = _cards_in_order(hands)
        if hands[0].is_switched:
            switched.append(cards)
        dealt.append(cards)
        drawn += cards[2:]
    for left, right in zip(switched[::2], switched[1::2], strict=True):
        left[1], right[1] = right[1], left[1]
    others = [*table.dealer.cards]
    others.remove(table.upcard)
    return Round(
        rules=table.rules,
        number=table.round_number,
        bets=tuple(bets),
        side_bets=table.side_bets,
        dealt=tuple((first, second) for first, second, *_ in dealt),
        drawn=tuple(drawn),
        dealer=(table.upcard, *others),
        decisions=tuple(decisions),
        hands=tuple(map(_played, table.hands)),
    )


def split_from(hands: Sequence[Hand], index: int) -> list[Hand]:
    """The hands that were split from this one, in the order of the splits.

    A split puts the new hand just to the right of the old one, and gives it the next id. So each
    came from the nearest hand on its left that has a lower id.
    """
    parent = hands[index]
    found: list[Hand] = []
    for hand in hands[index + 1 :]:
        if hand.spot != parent.spot or hand.id < parent.id:
            break
        if not found or hand.id < found[0].id:
            found.insert(0, hand)
    return found


def _cards_in_order(hands: Sequence[Hand]) -> list[Card]:
    """One spot's cards as they came. A hand first took those that it then split off."""
    cards = [hands[0].cards[0]]
    for index, hand in enumerate(hands):
        cards += [*(other.cards[0] for other in split_from(hands, index)), *hand.cards[1:]]
    return cards


def _played(hand: Hand) -> PlayedHand:
    assert hand.outcome is not None
    return PlayedHand(
        player=hand.player,
        spot=hand.spot,
        cards=hand.cards,
        is_switched=hand.is_switched,
        bet=hand.bet,
        free_bet=hand.free_bet,
        insurance=hand.insurance,
        insurance_net=added(hand.profit, hand.net.copy_negate()),
        outcome=hand.outcome,
        bonus=hand.bonus,
        net=hand.net,
    )

"""The dealer's turn, the payment of each stake, and the end of the round."""

from fractions import Fraction

from .._spec.outcomes import Outcome
from .._spec.totals import add_value
from .betting import leave
from .book import DEALER_BLACKJACK, Odds, Payout
from .dealing import deal_to_dealer, draw, shuffle
from .facts import Facts
from .names import (
    HAND_SETTLED,
    HOLE_CARD_SHOWN,
    INSURANCE_SETTLED,
    ONE_CARD,
    ROUND_SETTLED,
    SETTLED,
    VALUES,
)
from .records import BET, INSURANCE, HandRecord, Stake
from .secrets import Secrets
from .side_bets import close_side_bets, dealer_plays_out


def settled(facts: Facts, index: int, payout: Payout) -> HandRecord:
    """A hand with its result, by a pay line or by a bonus that beats it."""
    hand, odds, bonus = facts.hands[index], payout.odds, None
    if facts.book.has_bonuses:
        line = facts.book.game.bonus(payout.line, facts.shape(index), hand.cards)
        if line is not None:
            odds, bonus = Odds(line.pays), line.name
    return hand.with_stakes(_decided(hand, odds, payout.odds_on_double), payout.outcome, bonus)


def voided(hand: HandRecord) -> HandRecord:
    nothing = Odds(Fraction(0))
    return hand.with_stakes(_decided(hand, nothing, nothing), Outcome.VOID, None)


def _decided(hand: HandRecord, odds: Odds, on_double: Odds) -> tuple[Stake, ...]:
    stakes = []
    for stake in hand.stakes:
        if stake.kind != INSURANCE:
            net = (odds if stake.kind == BET else on_double).of(stake.amount)
            if stake.is_free and net < 0:  # The house loses its own stake.
                net = 0
            stake = Stake(stake.kind, stake.amount, stake.is_free, net)
        stakes.append(stake)
    return tuple(stakes)


def pay_hand(facts: Facts, index: int, hand: HandRecord) -> None:
    """Put a settled hand in its place, and give the player what comes back."""
    back = 0
    for stake in hand.stakes:
        if stake.kind != INSURANCE:
            back += (stake.net or 0) + (0 if stake.is_free else stake.amount)
    facts.hands[index] = hand
    facts.log.append((HAND_SETTLED, hand.player, back, facts.pay(hand.player, back), hand))


def settle_hand(facts: Facts, index: int, payout: Payout) -> None:
    pay_hand(facts, index, settled(facts, index, payout))


def even_money(facts: Facts, index: int) -> Payout:
    return Payout(facts.book.game.line(facts.shape(index)._replace(even_money=True)))


def settle_insurance(facts: Facts, wins: bool | None) -> None:
    """Decide all insurance that is open. With ``None``, it comes back."""
    for index in range(len(facts.hands)):
        hand = facts.hands[index]
        stake = hand.stake(INSURANCE) if len(hand.stakes) > 1 else None
        if stake is None or stake.net is not None:
            continue
        net = 0
        if wins is not None:
            net = facts.book.insurance_odds.of(stake.amount) if wins else -stake.amount
        closed, back = Stake(INSURANCE, stake.amount, False, net), stake.amount + net
        stakes = tuple([closed if other is stake else other for other in hand.stakes])
        hand = facts.hands[index] = hand.with_stakes(stakes, hand.outcome, hand.bonus)
        balance = facts.pay(hand.player, back)
        facts.log.append((INSURANCE_SETTLED, hand.player, back, balance, hand, net))


def finish_round(facts: Facts, shoe: Secrets) -> None:
    """Play the dealer's hand, pay every bet that is still open, and shuffle if that is due."""
    if len(facts.dealer) == 1:
        _show_second_card(facts, shoe)
    total, is_soft = add_value(0, False, VALUES[facts.dealer[0]])
    total, is_soft = add_value(total, is_soft, VALUES[facts.dealer[1]])
    has_blackjack = total == 21
    if facts.book.insures[VALUES[facts.dealer[0]]]:
        settle_insurance(facts, has_blackjack)

    hands, draws = facts.hands, facts.book.draws
    open_hands, must_draw = [], bool(facts.side_bets) and dealer_plays_out(facts)
    for index in range(len(hands)):
        if hands[index].outcome is None:
            ruling = facts.ruling(index)
            open_hands.append((index, ruling))
            must_draw = must_draw or ruling.waits
    while must_draw and draws[2 * total + is_soft]:
        card = draw(facts, shoe)
        deal_to_dealer(facts, shoe, card, False)
        total, is_soft = add_value(total, is_soft, VALUES[card])
    final = DEALER_BLACKJACK if has_blackjack else total
    for index, ruling in open_hands:
        pay_hand(facts, index, settled(facts, index, ruling.payout(final)))
    if facts.side_bets:
        close_side_bets(facts, has_blackjack)
    end_round(facts, shoe, False)


def _show_second_card(facts: Facts, shoe: Secrets) -> None:
    hole, reserved = shoe.hole, shoe.reserved
    shoe.hole = shoe.reserved = None
    if hole is None:
        deal_to_dealer(facts, shoe, draw(facts, shoe) if reserved is None else reserved, False)
    else:
        facts.dealer += ONE_CARD[hole]
        facts.log.append((HOLE_CARD_SHOWN, hole))


def end_round(facts: Facts, shoe: Secrets, must_shuffle: bool) -> None:
    """Shuffling now, not at the next deal, lets players know before they bet."""
    facts.phase, facts.active = SETTLED, None
    facts.log.append((ROUND_SETTLED, facts.round_number))
    if facts.leaving:
        for player in facts.leaving:
            leave(facts, player)
        facts.leaving = ()
    used = b""
    for hand in facts.hands:
        used = used + hand.cards
    gone = len(facts.discards) + len(used) + len(facts.dealer)
    if must_shuffle or facts.refilled or gone >= facts.book.cut:
        shuffle(facts, shoe)
    else:
        facts.discards = facts.discards + (used + facts.dealer)

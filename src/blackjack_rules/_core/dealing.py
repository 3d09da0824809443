"""Putting cards on the table, and putting the shoe away."""

from .facts import Facts
from .names import (
    CARD_DEALT,
    DEALER_CARD_DEALT,
    OFFERS,
    ONE_CARD,
    PLAYING,
    ROUND_STARTED,
    SHOE_REFILLED,
    SHOE_REVEALED,
    SHOE_SHUFFLED,
    VALUES,
)
from .records import BET, HandRecord, Stake
from .secrets import Secrets


def deal(facts: Facts, shoe: Secrets) -> None:
    """A card to each spot and one to the dealer, twice. The bets become hands."""
    book, bets = facts.book, facts.bets
    facts.round_number += 1
    facts.log.append((ROUND_STARTED, facts.round_number))
    if len(facts.players) > 1:
        _remember_bets(facts)
    else:
        facts.last_bets, facts.last_side_bets = bets, facts.side_bets
    facts.bets = ()

    for bet in bets:
        card = draw(facts, shoe)
        stakes = (Stake(BET, bet.amount, False),)
        hand = HandRecord(len(facts.hands), bet.player, bet.spot, ONE_CARD[card], stakes)
        facts.hands.append(hand)
        facts.log.append((CARD_DEALT, card, hand))
    deal_to_dealer(facts, shoe, draw(facts, shoe), book.face_down[0])
    for index in range(len(bets)):
        deal_to_hand(facts, shoe, index)
    if len(book.face_down) > 1:
        deal_to_dealer(facts, shoe, draw(facts, shoe), book.face_down[1])
    facts.phase = OFFERS if book.has_prelude[VALUES[facts.dealer[0]]] else PLAYING


def _remember_bets(facts: Facts) -> None:
    """A player who sits this round out keeps the last bets that they made."""
    playing = {bet.player for bet in facts.bets}
    bets = [bet for bet in facts.last_bets if bet.player not in playing] + [*facts.bets]
    sides = [bet for bet in facts.last_side_bets if bet.player not in playing] + [*facts.side_bets]
    facts.last_bets = tuple(sorted(bets, key=lambda bet: (bet.spot, bet.player)))
    facts.last_side_bets = tuple(sorted(sides, key=lambda bet: (bet.spot, bet.player)))


def deal_to_hand(facts: Facts, shoe: Secrets, index: int) -> None:
    card = draw(facts, shoe)
    hand = facts.hands[index] = facts.hands[index].with_card(card)
    facts.log.append((CARD_DEALT, card, hand))


def deal_to_dealer(facts: Facts, shoe: Secrets, card: int, face_down: bool) -> None:
    if face_down:
        shoe.hole = card
        facts.log.append((DEALER_CARD_DEALT, None))
    else:
        facts.dealer += ONE_CARD[card]
        facts.log.append((DEALER_CARD_DEALT, card))


def draw(facts: Facts, shoe: Secrets) -> int:
    if shoe.stacked:
        card, shoe.stacked = shoe.stacked[0], shoe.stacked[1:]
        return card
    if not shoe.cards:
        _refill(facts, shoe)
    if shoe.server_seed is None:
        return shoe.draw()
    return shoe.draw_fairly(shoe.server_seed, facts.client_seeds)


def _refill(facts: Facts, shoe: Secrets) -> None:
    discards = facts.discards
    facts.log.append((SHOE_REFILLED, not discards))
    facts.discards, facts.refilled = b"", True
    facts.shoes += not discards
    cards = bytes(sorted(discards)) or facts.book.shoe
    if shoe.server_seed is None:
        shoe.shuffle(cards)
    else:  # The seeds and the count of draws go on, so that one reveal checks every card.
        shoe.cards = bytearray(cards)
        shoe.refill += len(discards)


def reveal(facts: Facts, shoe: Secrets) -> None:
    """Let players check a provably fair shoe, from which no more cards may then be dealt."""
    if shoe.server_seed is not None:
        deck = facts.book.game.deck
        seeds = tuple([seed for _, seed in facts.client_seeds])
        facts.log.append((
            SHOE_REVEALED, shoe.server_seed, facts.commitment, seeds, shoe.dealt,
            deck.decks, deck.removed, shoe.refill,
        ))  # fmt: skip


def open_shoe(facts: Facts, shoe: Secrets) -> None:
    shoe.shuffle(facts.book.shoe)
    shoe.hole = shoe.reserved = None
    facts.discards, facts.refilled, facts.shoes = b"", False, 1
    if shoe.server_seed is not None:
        facts.commitment, facts.client_seeds = shoe.commit(), ()
    facts.log.append((SHOE_SHUFFLED,))


def shuffle(facts: Facts, shoe: Secrets) -> None:
    reveal(facts, shoe)
    open_shoe(facts, shoe)

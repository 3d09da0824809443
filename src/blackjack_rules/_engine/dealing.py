"""Putting cards on the table."""

from .._model.events import CardDealt, DealerCardDealt, RoundStarted
from .._model.facts import Phase
from .._model.hands import HandRecord
from .._model.rule_values import HoleCard
from .round import Round


def deal(table: Round) -> None:
    """A card to each spot and one to the dealer, twice. The bets become hands."""
    rules, bets = table.rules, table.bets
    table.phase = Phase.OFFERS
    table.round_number += 1
    table.log.append((RoundStarted, table.round_number))
    if table.last_bets != bets:
        playing = {player for _, player, _ in bets}
        sitting_out = [bet for bet in table.last_bets if bet[1] not in playing]
        table.last_bets = tuple(sorted([*sitting_out, *bets]))
    table.bets = ()

    has_hole_card = rules.hole_card is not HoleCard.NOT_DEALT
    hole_card_first = has_hole_card and rules.hole_card_first
    for index, (spot, player, stake) in enumerate(bets):
        table.hands.append(HandRecord(index, player, spot, stake))
        deal_to_hand(table, index)
    deal_to_dealer(table, face_down=hole_card_first)
    for index in range(len(bets)):
        deal_to_hand(table, index)
    if has_hole_card:
        deal_to_dealer(table, face_down=not hole_card_first)


def deal_to_hand(table: Round, index: int) -> HandRecord:
    card = table.draw()
    hand = table.hands[index] = table.hands[index].with_card(card)
    table.log.append((CardDealt, card, hand))
    return hand


def deal_to_dealer(table: Round, *, face_down: bool = False) -> int:
    card = table.draw()
    if face_down:
        table.shoe.hole = card
    else:
        table.dealer += card.to_bytes()
    table.log.append((DealerCardDealt, None if face_down else card))
    return card

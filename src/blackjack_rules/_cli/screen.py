"""How the terminal game shows a table and tells what happened."""

import os
import sys
from collections.abc import Iterable, Iterator

import blackjack_rules as bj
from blackjack_rules import Outcome, events

_RESULTS = {
    Outcome.BLACKJACK: "Blackjack! You win {}.",
    Outcome.WIN: "You win {}.",
    Outcome.CHARLIE: "Charlie! You win {}.",
    Outcome.EVEN_MONEY: "Even money: you win {}.",
    Outcome.PUSH: "Push.",
    Outcome.SURRENDER: "Surrendered: you lose {}.",
    Outcome.LOSE: "You lose {}.",
    Outcome.BUST: "Bust: you lose {}.",
}


def faces(cards: Iterable[bj.Card]) -> str:
    in_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    shown = []
    for card in cards:
        face = f"{card.rank}{card.suit.symbol}"
        is_red = card.suit in (bj.Suit.HEARTS, bj.Suit.DIAMONDS)
        shown.append(f"\x1b[31m{face}\x1b[0m" if is_red and in_colour else face)
    return " ".join(shown)


def _total(hand: bj.Hand | bj.Dealer) -> str:
    if hand.is_blackjack:
        return "blackjack"
    if hand.is_bust:
        return f"{hand.total}, bust"
    return f"soft {hand.total}" if hand.is_soft and hand.total < 21 else str(hand.total)


def table_lines(table: bj.Table) -> Iterator[str]:
    """The dealer and every hand, with an arrow at the one to play."""
    dealer = table.dealer
    rest = "??" if dealer.has_hole_card else f" ({_total(dealer)})"
    yield f"  Dealer  {faces(dealer.cards)} {rest}"
    for index, hand in enumerate(table.hands):
        label = f"Hand {index + 1}" if len(table.hands) > 1 else "You"
        line = f"{label:8}{faces(hand.cards)}  ({_total(hand)})  bet {hand.bet:f}"
        if hand.insurance:
            line += f", insured for {hand.insurance:f}"
        if hand.outcome:
            line += "  " + _RESULTS[hand.outcome].format(f"{hand.net.copy_abs():f}")
        yield ("> " if index == table.active else "  ") + line


def narration(table: bj.Table) -> Iterator[str]:
    """What the last step did, without the opening deal, which the table shows at a glance."""
    dealing = False
    for event in table.events:
        dealing = isinstance(event, events.RoundStarted) or (
            dealing and isinstance(event, events.CardDealt | events.DealerCardDealt)
        )
        match event:
            case events.RoundStarted(round_number=number):
                yield f"\nRound {number}"
            case events.CardDealt(card=card, hand=hand) if not dealing:
                yield f"You draw {faces([card])} ({_total(hand)})."
            case events.DealerCardDealt(card=card) if card and not dealing:
                yield f"The dealer draws {faces([card])}."
            case events.HoleCardShown(card=card):
                yield f"The dealer turns over {faces([card])}."
            case events.InsuranceSettled(net=net):
                yield f"Insurance {'wins' if net > 0 else 'loses'} {net.copy_abs():f}."
            case events.DealerChecked() | events.ShoeRefilled():
                yield str(event)
            case events.ShoeShuffled() if table.rules.penetration:
                yield str(event)

"""How the terminal game shows a table and tells what happened."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import assert_never

import blackjack_rules as bj
from blackjack_rules import Outcome, events

from .._pages.widths import padded, width
from .._text.barred import hand_total
from .._text.messages import Argument, Language, Message, label, series, text, text_in
from .._text.names import line_name, side_bet_name


def faces(cards: Iterable[bj.Card]) -> str:
    return " ".join(f"{card.rank}{card.suit.symbol}" for card in cards)


def _coloured(line: str) -> str:
    """Colour comes last, since a message drops the control characters in its arguments."""
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        return re.sub("(10|[2-9AJQK])[♥♦]", "\x1b[31m\\g<0>\x1b[0m", line)
    return line


def _total(hand: bj.Hand | bj.Dealer) -> Argument:
    if hand.is_blackjack:
        return text_in("total", "blackjack")
    if hand.is_bust:
        return text_in("total", "{total}, bust", total=hand.total)
    return hand_total(hand.total, hand.is_soft and hand.total < 21)


def table_lines(table: bj.Table, language: Language) -> Iterator[str]:
    """The dealer and every hand, with an arrow at the one to play."""
    say, dealer = language.say, table.dealer
    names = [text_in("seat", "Dealer"), text_in("seat", "You")]
    if len(table.hands) > 1:
        numbers = range(1, len(table.hands) + 1)
        names[1:] = [text_in("seat", "Hand {number}", number=n) for n in numbers]
    columns = max(8, *(width(say(name)) + 1 for name in names))
    house, *labels = (padded(say(name), columns) for name in names)
    rest = "??" if dealer.has_hole_card else f" ({say(_total(dealer))})"
    yield _coloured(f"  {house}{faces(dealer.cards)} {rest}")
    for index, hand in enumerate(table.hands):
        cells = [faces(hand.cards), f"({say(_total(hand))})", say(series(_stakes(hand)))]
        if hand.outcome:
            cells.append(say(_result(hand, hand.outcome, table.rules)))
        arrow = "> " if index == table.active else "  "
        yield _coloured(arrow + labels[index] + "  ".join(cells))


def _stakes(hand: bj.Hand) -> Iterator[Message]:
    if hand.bet:
        yield text_in("stake", "bet {amount}", amount=hand.bet)
    if hand.free_bet:
        yield text_in("stake", "free bet {amount}", amount=hand.free_bet)
    if hand.insurance:
        yield text_in("stake", "insured for {amount}", amount=hand.insurance)


def _result(hand: bj.Hand, outcome: Outcome, rules: bj.Rules) -> Message:
    amount = hand.net.copy_abs()
    if hand.bonus is not None:
        line = line_name(hand.bonus)
        if any(bonus.name == hand.bonus for bonus in rules.bonuses):
            return text("Bonus for {line}! You win {amount}.", line=line, amount=amount)
        return text("{line}! You win {amount} at once.", line=line, amount=amount)
    match outcome:
        case Outcome.BLACKJACK:
            return text("Blackjack! You win {amount}.", amount=amount)
        case Outcome.WIN:
            return text("You win {amount}.", amount=amount)
        case Outcome.CHARLIE:
            return text("Charlie! You win {amount}.", amount=amount)
        case Outcome.EVEN_MONEY:
            return text("Even money: you win {amount}.", amount=amount)
        case Outcome.PUSH | Outcome.VOID:
            return text("Push.")
        case Outcome.SURRENDER if hand.is_doubled:
            return text("Rescued: you lose {amount}.", amount=amount)
        case Outcome.SURRENDER:
            return text("Surrendered: you lose {amount}.", amount=amount)
        case Outcome.LOSE | Outcome.BUST if not hand.bet:
            return text("You lose only the free bet.")
        case Outcome.LOSE:
            return text("You lose {amount}.", amount=amount)
        case Outcome.BUST:
            return text("Bust: you lose {amount}.", amount=amount)
    assert_never(outcome)


def narration(table: bj.Table, language: Language) -> Iterator[str]:
    """What the last step did, without the opening deal, which the table shows at a glance."""
    dealing = False
    for event in table.events:
        dealing = isinstance(event, events.RoundStarted) or (
            dealing and isinstance(event, events.CardDealt | events.DealerCardDealt)
        )
        if isinstance(event, events.RoundStarted):
            yield "\n" + language.say(text("Round {number}", number=label(event.round_number)))
        elif not dealing and (news := _news(table, event, language)):
            yield _coloured(language.say(news))


def _news(table: bj.Table, event: events.Event, language: Language) -> Argument | None:
    match event:
        case events.CardDealt(card=card, hand=hand):
            return text("You draw {card} ({total}).", card=faces([card]), total=_total(hand))
        case events.HandsSwitched(hand=left, partner=right):
            gone, came = faces(right.cards[1:]), faces(left.cards[1:])
            return text("You switch {card} and {other}.", card=gone, other=came)
        case events.DealerCardDealt(card=bj.Card() as card):
            return text("The dealer draws {card}.", card=faces([card]))
        case events.HoleCardShown(card=card):
            return text("The dealer turns over {card}.", card=faces([card]))
        case events.InsuranceSettled(net=net) if net > 0:
            return text("Insurance wins {amount}.", amount=net)
        case events.InsuranceSettled(net=net):
            return text("Insurance loses {amount}.", amount=net.copy_abs())
        case events.SideBetSettled(name=name, line=str(line), net=net):
            side, won = side_bet_name(name), line_name(line, name)
            if not net:
                return text("{side} pushes: {line}.", side=side, line=won)
            return text("{side} wins {amount}: {line}.", side=side, amount=net, line=won)
        case events.SideBetSettled(name=name, amount=amount):
            return text("{side} loses {amount}.", side=side_bet_name(name), amount=amount)
        case events.DealerChecked() | events.ShoeRefilled():
            return bj.say(event, language.tag)
        case events.ShoeShuffled() if table.rules.penetration:
            return bj.say(event, language.tag)
    return None

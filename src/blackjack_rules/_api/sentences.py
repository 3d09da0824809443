"""Events and hands in words."""

from collections.abc import Sequence
from typing import assert_never

from .._spec.actions import Action
from .._spec.cards import CODES, Card, score
from .._spec.outcomes import Outcome
from .._text.barred import hand_total
from .._text.messages import Argument, Message, label, text, text_in
from .._text.names import card_face, line_name, side_bet_name, table_name
from . import events
from .hands import Dealer, Hand


def describe(hand: Hand | Dealer) -> Message:
    """Such as "As 6d (soft 17)", or "As ??" with a card face down."""
    if isinstance(hand, Dealer) and not hand.cards:
        return text("The dealer has no cards yet.")
    if isinstance(hand, Dealer) and hand.has_hole_card:
        return text_in("cards", "{first} {second}", first=card_face(hand.cards[0]), second="??")
    return with_total(hand.cards)


def with_total(cards: Sequence[Card]) -> Message:
    if not cards:
        return text("No cards")
    faces, *others = map(card_face, cards)
    for face in others:
        faces = text_in("cards", "{first} {second}", first=faces, second=face)
    total, is_soft = score(bytes(CODES[card] for card in cards))
    points = hand_total(total, is_soft and total < 21)
    return text_in("hand", "{cards} ({total})", cards=faces, total=points)


def absence(english: str) -> Argument:
    """Why a table has no ``hand`` or no ``upcard``."""
    known = text("No hand has a decision to make."), text("The dealer has no cards yet.")
    return next((message for message in known if message.id == english), english)


def sentence(event: events.Event) -> Message | None:
    """``None`` for a kind of event that is not ours."""
    if isinstance(event, events.MoneyEvent):
        return _about_money(event)
    match event:
        case events.PlayerLeaving(player=player):
            return text("{player} leaves after this round.", player=player)
        case events.RoundStarted(round_number=number):
            return text("Round {number} begins.", number=label(number))
        case events.CardDealt(card=card, hand=hand) if len(hand.cards) > 1:
            return text(
                "{player} is dealt {card}: {hand}.",
                player=hand.player,
                card=card_face(card),
                hand=describe(hand),
            )
        case events.CardDealt(card=card, hand=hand):
            return text("{player} is dealt {card}.", player=hand.player, card=card_face(card))
        case events.DealerCardDealt(card=dealt):
            if dealt is None:
                return text("The dealer takes a card face down.")
            return text("The dealer takes {card}.", card=card_face(dealt))
        case events.TurnStarted(player=player, hand=hand):
            return text("{player} to act on {hand}.", player=player, hand=describe(hand))
        case events.HandSplit(hand=hand, new_hand=new_hand):
            left, right = card_face(hand.cards[0]), card_face(new_hand.cards[0])
            return text("{left} and {right} are now two hands.", left=left, right=right)
        case events.DealerChecked(has_blackjack=True):
            return text("The dealer checks, and has a blackjack.")
        case events.DealerChecked():
            return text("The dealer checks, and has no blackjack.")
        case events.HoleCardShown(card=card):
            return text("The dealer turns over {card}.", card=card_face(card))
        case events.RoundVoided(round_number=number):
            return text("Round {number} is void.", number=label(number))
        case events.RoundSettled(round_number=number):
            return text("Round {number} is over.", number=label(number))
        case events.RulesChanged(rules=rules):
            return text("The table now plays {table}.", table=table_name(rules))
        case events.ClientSeedGiven(player=player, seed=seed):
            return text("{player} gives the seed {seed}.", player=player, seed=seed)
        case events.ShoeRefilled(new_shoe=True):
            return text("The shoe is empty, so a new one is opened.")
        case events.ShoeRefilled():
            return text("The shoe is empty, so the discards are shuffled back.")
        case events.ShoeRevealed(server_seed=seed):
            return text("The server seed of that shoe was {seed}.", seed=seed)
        case events.ShoeShuffled():
            return text("The shoe is shuffled.")
    return None


def _about_money(event: events.MoneyEvent) -> Message | None:
    player, amount = event.player, event.delta.copy_abs()
    match event:
        case events.BetPlaced(side=str(side)):
            return text(
                "{player} bets {amount} on {side} at spot {spot}.",
                player=player,
                amount=event.amount,
                side=side_bet_name(side),
                spot=event.spot,
            )
        case events.BetPlaced(amount=amount, spot=spot):
            return text(
                "{player} bets {amount} on spot {spot}.", player=player, amount=amount, spot=spot
            )
        case events.BetsCleared():
            return text("{player} takes back {amount}.", player=player, amount=amount)
        case events.Deposited():
            return text("{player} deposits {amount}.", player=player, amount=amount)
        case events.Withdrew() if event.delta > 0:
            return text("{player} pays a debt of {amount}.", player=player, amount=amount)
        case events.Withdrew():
            return text("{player} withdraws {amount}.", player=player, amount=amount)
        case events.ActionTaken():
            return _action_taken(event)
        case events.InsuranceSettled(net=net) if net > 0:
            return text("{player} wins {amount} on insurance.", player=player, amount=net)
        case events.InsuranceSettled(net=net) if net < 0:
            lost = net.copy_abs()
            return text("{player} loses {amount} on insurance.", player=player, amount=lost)
        case events.InsuranceSettled():
            return text("{player} gets back {amount} of insurance.", player=player, amount=amount)
        case events.SideBetSettled():
            return _side_bet_settled(event)
        case events.HandSettled(hand=hand):
            return _hand_settled(player, hand)
    return None


def _action_taken(event: events.ActionTaken) -> Message | None:
    player, amount = event.player, event.delta.copy_abs()
    match event.action:
        case Action.HIT:
            return text("{player} hits.", player=player)
        case Action.STAND:
            return text("{player} stands.", player=player)
        case Action.DOUBLE if amount:
            return text("{player} doubles for {amount}.", player=player, amount=amount)
        case Action.DOUBLE:
            return text("{player} doubles for free.", player=player)
        case Action.SPLIT if amount:
            return text("{player} splits for {amount}.", player=player, amount=amount)
        case Action.SPLIT:
            return text("{player} splits for free.", player=player)
        case Action.SURRENDER if event.hand.is_doubled:
            return text("{player} rescues the double.", player=player)
        case Action.SURRENDER:
            return text("{player} surrenders.", player=player)
        case Action.INSURE:
            return text("{player} takes insurance for {amount}.", player=player, amount=amount)
        case Action.EVEN_MONEY:
            return text("{player} takes even money.", player=player)
        case Action.DECLINE:
            return text("{player} declines.", player=player)
    return None


def _side_bet_settled(event: events.SideBetSettled) -> Message:
    player, side, amount = event.player, side_bet_name(event.name), event.amount
    if event.line is not None:
        return text(
            "{player} wins {amount} on {side}: {line}.",
            player=player,
            amount=event.net,
            side=side,
            line=line_name(event.line, event.name),
        )
    if event.net:
        return text("{player} loses {amount} on {side}.", player=player, amount=amount, side=side)
    return text("{player} gets back {amount} on {side}.", player=player, amount=amount, side=side)


def _hand_settled(player: str, hand: Hand) -> Message | None:
    facts: dict[str, Argument] = {"player": player, "amount": hand.net.copy_abs()}
    total = hand.total
    if hand.bonus is not None:
        return text(
            "{player} wins {amount} with a bonus: {line}.", **facts, line=line_name(hand.bonus)
        )
    match hand.outcome:
        case Outcome.BLACKJACK:
            return text("{player} wins {amount} with a blackjack.", **facts)
        case Outcome.WIN:
            return text("{player} wins {amount} with {total}.", **facts, total=total)
        case Outcome.CHARLIE:
            return text("{player} wins {amount} with a Charlie.", **facts)
        case Outcome.EVEN_MONEY:
            return text("{player} wins {amount}, even money.", **facts)
        case Outcome.PUSH if hand.is_blackjack:
            return text("{player} pushes with a blackjack.", player=player)
        case Outcome.PUSH:
            return text("{player} pushes with {total}.", player=player, total=total)
        case Outcome.SURRENDER:
            return text("{player} gives up {amount}.", **facts)
        case Outcome.LOSE | Outcome.BUST if not hand.bet:
            return text("{player} loses only a free bet with {total}.", player=player, total=total)
        case Outcome.LOSE if hand.is_blackjack:
            return text("{player} loses {amount} with a blackjack.", **facts)
        case Outcome.LOSE:
            return text("{player} loses {amount} with {total}.", **facts, total=total)
        case Outcome.BUST:
            return text("{player} busts with {total} and loses {amount}.", **facts, total=total)
        case Outcome.VOID:
            return text("{player} gets the bet back.", player=player)
        case None:
            return None
    assert_never(hand.outcome)

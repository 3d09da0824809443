"""What a page is told. It is all made from a View, so it can hold no secret."""

from decimal import Decimal
from typing import Any

import blackjack_rules as bj
from blackjack_rules import events

# The last two would tell of a balance.
UNSAID = (
    events.TurnStarted
    | events.BetPlaced
    | events.ClientSeedGiven
    | events.ShoeRevealed
    | events.RoundSettled
    | events.Deposited
    | events.Withdrew
)
FOR_LESS = {bj.Action.DOUBLE: bj.Double, bj.Action.INSURE: bj.Insure}


def news(table: bj.Table) -> list[str]:
    return [bj.say(event) for event in table.events if not isinstance(event, UNSAID)]


def frame(table: bj.View, player: str, coins: Decimal, is_step: bool) -> dict[str, Any]:
    shown = bj.to_dict(table, player=player, funds=coins)
    actions = bj.legal_actions(table, player=player, funds=coins)
    return {
        "type": "table",
        "you": player,
        "coins": money(coins),
        "table": shown if is_step else shown | {"events": []},
        "buttons": [button(table, action, player, coins) for action in actions],
        "side_names": {side.name: bj.say(side) for side in table.rules.side_bets},
        "side_odds": {side.name: best_odds(side) for side in table.rules.side_bets},
        "result": result(table, player),
        "may_seed": bj.why_not(table, bj.ClientSeed("any"), player=player) is None,
        "is_broke": is_broke(table, player, coins),
    }


def button(table: bj.View, action: bj.Action, player: str, coins: Decimal) -> dict[str, Any]:
    price = bj.cost(table, action, player=player, funds=coins)
    least = FOR_LESS[action](table.rules.money_unit) if action in FOR_LESS else None
    return {
        "action": action,
        "label": bj.say(action, table=table),
        "price": money(price) if price else None,
        "for_less": bool(least) and not bj.why_not(table, least, player=player, funds=coins),
    }


def best_odds(side: bj.SideBet) -> str:
    odds = max(line.pays for line in side.lines)
    return f"{odds.numerator}:{odds.denominator}"


def result(table: bj.View, player: str) -> str | None:
    """How the round just settled went for a player who was in it."""
    profits = [hand.profit for hand in table.hands if hand.player == player]
    if table.turn or not profits:
        return None
    profit = sum(profits) + sum(bet.net or 0 for bet in table.side_bets if bet.player == player)
    verb = "win" if profit > 0 else "lose"
    return f"You {verb} {money(abs(profit))}" if profit else "You break even"


def is_broke(table: bj.Table, player: str, coins: Decimal) -> bool:
    """Whether they have no chips down, and only the price keeps them from the least bet."""
    refusal = bj.why_not(table, bj.Bet(table.rules.min_bet), player=player, funds=coins)
    has_bet = any(bet.player == player for bet in table.bets)
    return not has_bet and refusal is not None and refusal.reason is bj.Reason.INSUFFICIENT_FUNDS


def money(amount: Decimal) -> str:
    return f"{amount:.0f}" if amount == int(amount) else f"{amount:f}"

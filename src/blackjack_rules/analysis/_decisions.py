"""Questions about the hand that must decide now."""

import numpy as np

from .._engine.choices import dealer_checks, split_objection
from .._engine.legality import legal
from .._engine.queries import in_round
from .._engine.settlement import INSURANCE_ODDS
from .._model.actions import Action
from .._model.cards import VALUES
from .._model.errors import Reason
from .._model.facts import Facts, Phase
from .._model.hands import HandRecord, Outcome
from .._model.table import Table
from ._dealer import joint_odds
from ._hands import DOUBLE, HIT, NO_CARDS, STAND, Hands, Setting
from ._shoes import by_rank, by_value, may_run_dry, values_of
from ._splits import Split
from ._tables import BLACKJACK, FINALS, OUTCOMES, SPLIT, SPLIT_ACE, UNSPLIT, Array, tabulate


def action_values(table: Table) -> dict[Action, float]:
    """Each legal action's expected profit per unit of the hand's opening bet, under best play.

    It counts every card seen since the shuffle, and the dealer's check if one was made. A split's
    value covers both hands. Insurance that is already bought is left out.
    """
    facts, hand = in_round(table)
    actions = legal(facts, None)
    if facts.phase is Phase.OFFERS:
        values = _offer_values(facts, hand, actions)
    else:
        hands, profits = _play(facts, hand, facts.checked, Action.SPLIT in actions)
        values = {action: profit / hands.live[0, 0] for action, profit in profits.items()}
    return {action: float(values[action]) for action in actions}


def best_action(table: Table) -> Action:
    """The legal action with the highest expected profit."""
    values = action_values(table)
    return max(values, key=values.__getitem__)


def dealer_odds(table: Table) -> dict[int | str, float]:
    """The chances of 17 to 21, ``"blackjack"`` and ``"bust"``, if the dealer plays the hand out."""
    facts, _ = in_round(table)
    shoe = values_of(_unseen(facts, b"")) + by_value(facts.dealer)
    upcards = (VALUES[facts.dealer[0]] - 1,)
    odds = joint_odds(tabulate(facts.rules).dealer_draws, shoe, upcards, NO_CARDS[None])[0, 0]
    if facts.checked:
        odds[BLACKJACK] = 0
    return dict(zip(FINALS, (odds.clip(min=0) / odds.sum()).tolist(), strict=True))


def _unseen(facts: Facts, hand: bytes, split_value: int = 0) -> Array:
    """Counts by rank. If they might run out, the cards that would refill them are counted in."""
    ranks = by_rank(facts.unseen_counts())
    on_table = by_value(hand + facts.dealer)
    discards = by_rank([facts.discards.count(code) for code in range(52)]) if facts.discards else 0
    for refill in discards, 4 * facts.rules.decks:
        if may_run_dry(values_of(ranks) + on_table, split_value):
            ranks = ranks + refill
    return ranks


def _play(
    facts: Facts, hand: HandRecord, checked: bool, may_split: bool
) -> tuple[Hands, dict[Action, float]]:
    """The joint profit of each way to play the hand."""
    tables = tabulate(facts.rules)
    value = VALUES[hand.cards[0]] - 1
    ranks = _unseen(facts, hand.cards, (value + 1) * may_split)
    shoe = values_of(ranks) + by_value(hand.cards + facts.dealer)
    setting = Setting(tables, shoe, (VALUES[facts.dealer[0]] - 1,), np.array([checked]))
    kind = SPLIT_ACE if hand.is_split_ace else SPLIT if hand.is_split else UNSPLIT
    hands = Hands(setting, kind, by_value(hand.cards))
    profits = {
        Action.HIT: hands.profit(HIT)[0, 0],
        Action.STAND: hands.profit(STAND)[0, 0],
        Action.DOUBLE: hands.profit(DOUBLE)[0, 0],
        Action.SURRENDER: hands.surrender()[0, 0],
    }
    if may_split:
        split = Split(setting, value, sum(other.spot == hand.spot for other in facts.hands))
        pair_cards = split.left if tables.splits_unlike_tens else ranks[hand.cards[0] // 4]
        profits[Action.SPLIT] = split.profit(pair_cards)[0]
    return hands, profits


def _offer_values(
    facts: Facts, hand: HandRecord, actions: tuple[Action, ...]
) -> dict[Action, float]:
    rules, payoff = facts.rules, tabulate(facts.rules).payoff
    may_split = split_objection(hand, facts) in (None, Reason.INSUFFICIENT_FUNDS)

    def checks(insured: bool) -> bool:
        return dealer_checks(rules, VALUES[facts.dealer[0]], insured)

    def playing_on(checked: bool) -> float:
        hands, profits = _play(facts, hand, checked, may_split)
        joint = max(profits.values()) + hands.lost_to_check()[0, 0]
        return float(joint / (hands.live + hands.caught)[0, 0])

    # Hands that have yet to answer are taken to decline.
    checked = checks(insured=any(other.insurance for other in facts.hands))
    values = {
        Action.DECLINE: playing_on(checked),
        Action.EVEN_MONEY: payoff[OUTCOMES.index(Outcome.EVEN_MONEY)],
        Action.SURRENDER: payoff[OUTCOMES.index(Outcome.SURRENDER)],
    }
    if Action.INSURE in actions:
        unseen = values_of(_unseen(facts, hand.cards))
        side_bet = ((INSURANCE_ODDS + 1) * unseen[-1] / unseen.sum() - 1) / 2
        buys_a_look = checks(insured=True) != checked
        values[Action.INSURE] = side_bet + (
            playing_on(True) if buys_a_look else values[Action.DECLINE]
        )
    return values

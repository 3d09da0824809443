"""Expected profits found the slow way: by playing every order of a small shoe through ``step``.

It knows no rule of blackjack. A *world* is a state with its cards stacked in one order, and worlds
that a player cannot tell apart must be played alike.
"""

import json
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache

import blackjack_rules as bj
from blackjack_rules import Action, events

BET = 60  # No payout on it is rounded.


def others(rules, shoe):
    """The ranks that must be seen to leave only this shoe."""
    return [*(Counter(dict.fromkeys(bj.Rank, 4 * rules.decks)) - Counter(shoe.split())).elements()]


def small_game(rules, shoe):
    """A game on credit with a bet down, whose shoe holds only these ranks."""
    game = json.loads(bj.save(bj.stack(bj.new_game(rules, seed=0), others(rules, shoe))))
    game["shoe"] |= {"discards": game["shoe"]["stacked"], "stacked": ""}
    return bj.step(bj.restore(json.dumps(game)), bj.Bet(BET))


def branches(state, action, left, chance, cards=()):
    """Every state that a step can lead to, with the cards then left and its chance."""
    after = bj.step(bj.stack(state, cards), action)
    drawn = sum(isinstance(e, events.CardDealt | events.DealerCardDealt) for e in after.events)
    if drawn == len(cards):
        yield after, left, chance
        return
    assert left, "The shoe is too small for this round."
    for rank, count in left.items():
        share = chance * Fraction(count, left.total())
        yield from branches(state, action, left - Counter([rank]), share, (*cards, rank))


def advance(worlds, action):
    """Take an action in every world, and group the results by what the player then sees."""
    groups = defaultdict(list)
    for state, left, chance in worlds:
        for world in branches(state, action, left, chance):
            table = world[0]
            hands = tuple(tuple(card.rank for card in hand.cards) for hand in table.hands)
            groups[(table.upcard.rank, hands) if table.turn else None].append(world)
    return groups.values()


class Walker:
    def __init__(self, rules, shoe):
        self.rules, self.shoe = rules, shoe
        self.split_play = cache(self._split_play)
        self.decisions = []  # Each unsplit decision met: its view, and the value of each action.

    def house_edge(self):
        start = [(small_game(self.rules, self.shoe), Counter(self.shoe.split()), Fraction(1))]
        return -sum(map(self.best, advance(start, Action.DEAL)))

    def best(self, worlds):
        """The profit, weighted by chance, of playing on as the analyser is documented to."""
        table = bj.view(worlds[0][0])
        if table.turn is None:
            profits = [(sum(hand.profit for hand in state.hands), p) for state, _, p in worlds]
            return sum(Fraction(profit) / BET * chance for profit, chance in profits)
        actions = bj.legal_actions(table)
        if table.hand.is_split:
            ranks = tuple(card.rank for card in table.hand.cards)
            action = (
                Action.SPLIT
                if Action.SPLIT in actions
                else self.split_play(ranks, table.upcard.rank)
            )
            return sum(map(self.best, advance(worlds, action)))
        values = {action: sum(map(self.best, advance(worlds, action))) for action in actions}
        chance = sum(chance for _, _, chance in worlds)
        if not table.hand.insurance:
            self.decisions.append((table, {act: float(v / chance) for act, v in values.items()}))
        return max(v for act, v in values.items() if act not in (Action.INSURE, Action.EVEN_MONEY))

    def _split_play(self, ranks, upcard):
        """The best play of a split hand that knows only of one other pair card."""
        rules = self.rules.replace(max_hands=2, min_bet=BET)
        table = bj.position(rules, ranks, upcard, seen=others(rules, self.shoe), hands=2)
        values = self._alone(self._worlds(table), first=True)
        return max(values, key=values.get)

    def _worlds(self, table):
        """A world for each rank that the hole card may have."""
        left = +Counter(table.unseen)
        if not table.dealer.has_hole_card:
            return [(bj.resample(table, seed=0), left, Fraction(1))]
        by_hole = {}
        for seed in range(200):
            state = bj.resample(table, seed=seed)
            by_hole.setdefault(json.loads(bj.save(state))["dealer"]["hole_card"][:-1], state)
        return [
            (state, left - Counter([rank]), Fraction(left[rank])) for rank, state in by_hole.items()
        ]

    def _alone(self, worlds, first=False):
        """The first hand's own profit, while the second only stands."""
        table = worlds[0][0]
        if table.turn is None:
            return sum(Fraction(state.hands[0].net) * chance for state, _, chance in worlds)
        actions = [Action.STAND]
        if table.active == 0:
            actions += [a for a in (Action.HIT, Action.DOUBLE) if a in bj.legal_actions(table)]
        values = {action: sum(map(self._alone, advance(worlds, action))) for action in actions}
        return values if first else max(values.values())

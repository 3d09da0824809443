"""A typical user's script. It must pass mypy --strict with no casts."""

from decimal import Decimal

import blackjack_rules as bj
from blackjack_rules import Action, Bet, Phase, events


def strategy(table: bj.View) -> Action:
    if table.phase is Phase.OFFERS:
        return Action.DECLINE
    return Action.HIT if table.hand.total < 17 and table.upcard.value > 6 else Action.STAND


rules = bj.CLASSIC.replace(decks=2, surrender="late", blackjack_payout="6:5", max_bet=None)
rules = bj.Rules(hole_card=bj.HoleCard.PEEK_ACE, double_hard=range(9, 12), min_bet=0.5)
state = bj.new_game(rules, bankroll={"ann": 100, "bob": "50.25"}, seed=7)
state = bj.step(bj.stack(state, [bj.Card("A", "s"), "10h"]), Bet(5, spot=1), player="ann")
state = bj.step(state, bj.Deposit(7.5), player="bob")
if refusal := bj.why_not(state, "double down"):
    print(refusal.reason is bj.Reason.WRONG_PHASE, refusal.message.upper())
state = bj.restore(bj.save(bj.play_round(state, strategy)))

ledger = Decimal(0)
for event in state.events:
    if isinstance(event, events.MoneyEvent):
        ledger += event.delta
    match event:
        case events.CardDealt(card=card, hand=hand):
            print(card.rank, hand.total + 1)
print(state.balances["ann"] + ledger, state.unseen[bj.Rank.ACE] + rules.decks)

drawn, shoe = bj.Shoe(2, seed=1).draw()
print((bj.Hand("As") + drawn).total + len(shoe), bj.parse_rules("H17 decks=2").decks)
print(bj.say(state, bj.pick_language("fr", None), names={"ann": "Ann"}).splitlines())

# Mistakes are caught too: strict mode reports an ignore that is not needed.
rules.replace(deks=2)  # type: ignore[call-arg]
bj.step(bj.view(state), Action.HIT)  # type: ignore[arg-type]

"""A bot that knows no strategy: it tries each action in many possible worlds.

python examples/search_bot.py --rules six_deck_house --rounds 10
"""

import argparse
from decimal import Decimal

import blackjack_rules as bj
from blackjack_rules import Action


def finish(table: bj.View) -> Action:
    """A rough way to play out the rest of a round."""
    enough = 18 if table.hand.is_soft else 12 if 2 <= table.upcard.value <= 6 else 17
    if table.hand.total < enough and Action.HIT in bj.legal_actions(table):
        return Action.HIT
    return bj.default_action(table)


def estimate(table: bj.View, worlds: int = 1000) -> dict[Action, Decimal]:
    """The mean profit of the round for the player to act, after each legal action."""
    totals = dict.fromkeys(bj.legal_actions(table), Decimal(0))
    for seed in range(worlds):
        # Every action meets the same hole card and shoe, so that luck cancels out between them.
        world = bj.resample(table, seed=f"{table.decision_number}/{seed}")
        for action in totals:
            end = bj.play_round(bj.step(world, action), finish)
            totals[action] += sum(hand.profit for hand in end.hands if hand.player == table.turn)
    return {action: total / worlds for action, total in totals.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description="Play by Monte Carlo search.")
    parser.add_argument("--rules", default="classic", help="a preset or a rules file")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seed")
    options = parser.parse_args()

    def decide(table: bj.View) -> Action:
        values = estimate(table)
        best = max(values, key=values.__getitem__)
        figures = ", ".join(f"{action} {value:+.2f}" for action, value in values.items())
        print(f"{table.hand} against {table.upcard}: {best} ({figures})")
        return best

    try:
        state = bj.new_game(bj.load_rules(options.rules), seed=options.seed)
    except bj.BlackjackError as error:
        parser.error(str(error))
    for _ in range(options.rounds):
        state = bj.play_round(state, decide, bet=bj.legal_bets(state)[0])
        print(f"The dealer has {state.dealer}. Balance: {state.balance}\n")


if __name__ == "__main__":
    main()

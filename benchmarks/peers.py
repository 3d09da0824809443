"""Other engines playing one spot and hitting below 17, and a fair way to time them all."""

import random
import time
from collections.abc import Callable

Player = Callable[[int], object]
"""Plays the given number of rounds."""


def rates(players: dict[str, tuple[Player, int]], repeats: int = 9) -> dict[str, float]:
    """The best rounds per second of each. Runs take turns, so that noise falls on all alike."""
    best = dict.fromkeys(players, 0.0)
    for _ in range(repeats):
        for name, (play, rounds) in players.items():
            start = time.perf_counter()
            play(rounds)
            best[name] = max(best[name], rounds / (time.perf_counter() - start))
    return best


def blackjack21(penetration: float) -> Player:
    from blackjack21 import DEFAULT_SUITS, Deck, GameState, Table

    deck = Deck(DEFAULT_SUITS, count=6)
    table = Table([("player", 10)], deck)

    def play(rounds: int) -> None:
        for _ in range(rounds):
            if deck.penetration >= penetration:
                deck.reset()
            table.start_game()
            while table.state is GameState.PLAYERS_TURN:
                if table.current_hand.total < 17:
                    table.hit()
                else:
                    table.stand()

    return play


def open_spiel() -> Player:
    import pyspiel

    game = pyspiel.load_game("blackjack")
    hit, stand = 0, 1

    def play(rounds: int) -> None:
        for _ in range(rounds):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(random.choice(state.legal_actions()))
                else:
                    state.apply_action(hit if state.get_best_player_total(0) < 17 else stand)
            state.returns()

    return play

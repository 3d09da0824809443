"""Simulation beside OpenSpiel, and the Gymnasium environment beside Blackjack-v1."""

import subprocess
import sys
import time

import gymnasium
import peers

import blackjack_rules as bj
import blackjack_rules.gym  # Registers the environment.
from blackjack_rules.simulation import simulate


def simulation() -> None:
    def ours(rules: bj.Rules, workers: int) -> tuple[peers.Player, int]:
        return lambda rounds: simulate(rules, rounds=rounds, workers=workers), 20_000_000

    rate = peers.rates(
        {
            "OpenSpiel": (peers.open_spiel(), 50_000),
            "Classic, one core": ours(bj.CLASSIC, 1),
            "Classic, two cores": ours(bj.CLASSIC, 2),
            "Atlantic City, one core": ours(bj.ATLANTIC_CITY, 1),
            "through step": (lambda n: simulate(bj.CLASSIC, rounds=n, bet=lambda _: 5), 10_000),
        }
    )
    for name, rounds in rate.items():
        print(f"{name:24}{rounds:12,.0f} rounds/s{rounds / rate['OpenSpiel']:8.1f} times OpenSpiel")
    print(f"two cores over one: {rate['Classic, two cores'] / rate['Classic, one core']:.2f}")


def start_up() -> None:
    def seconds() -> float:
        start = time.perf_counter()
        subprocess.check_output([sys.executable, "-m", "blackjack_rules", "simulate", "--rounds=1"])
        return time.perf_counter() - start

    print(f"start-up once compiled: {min(seconds() for _ in range(5)):.2f} s")


def environment(name: str) -> peers.Player:
    env = gymnasium.make(name)
    env.reset(seed=0)

    def play(rounds: int) -> None:
        for _ in range(rounds):
            observation, _ = env.reset()
            is_over = False
            while not is_over:
                observation, _, is_over, _, _ = env.step(int(observation[0] < 17))

    return play


def environments() -> None:
    rate = peers.rates(
        {name: (environment(name), 5000) for name in ("BlackjackRules-v0", "Blackjack-v1")}
    )
    for name, rounds in rate.items():
        print(f"{name:24}{rounds:12,.0f} rounds/s")
    print(f"ratio: {rate['BlackjackRules-v0'] / rate['Blackjack-v1']:.2f}")


if __name__ == "__main__":
    simulation()
    start_up()
    environments()

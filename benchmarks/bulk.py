"""Simulation beside OpenSpiel, and the environments beside Gymnasium's and EnvPool's Blackjack."""

import subprocess
import sys
import time
from collections.abc import Callable

import envpool
import gymnasium
import numpy as np
import peers

import blackjack_rules as bj
import blackjack_rules.gym  # Registers the environment.
from blackjack_rules.analysis import basic_strategy, chart_of, house_edge
from blackjack_rules.counting import FAB_4, ILLUSTRIOUS_18, Counter, find_indices
from blackjack_rules.simulation import simulate

COUNTER = Counter(bets={2: 2, 3: 4, 4: 8}, indices=ILLUSTRIOUS_18 + FAB_4)
TABLES = 4096


def ours(rules: bj.Rules, workers: int = 1, **how: object) -> tuple[peers.Player, int]:
    return lambda rounds: simulate(rules, rounds=rounds, workers=workers, **how), 10_000_000


def simulation() -> None:
    rate = peers.rates(
        {
            "OpenSpiel": (peers.open_spiel(), 50_000),
            "Classic, one core": ours(bj.CLASSIC),
            "Classic, two cores": ours(bj.CLASSIC, 2),
            "Classic with 21+3": ours(bj.CLASSIC.replace(side_bets="21+3"), side_bets="21+3"),
            "a counter and 3 others": ours(bj.VEGAS_STRIP, strategy=COUNTER, other_players=3),
            "through step": (lambda n: simulate(bj.CLASSIC, rounds=n, bet=lambda _: 5), 10_000),
        },
        repeats=5,
    )
    for name, rounds in rate.items():
        print(f"{name:24}{rounds:12,.0f} rounds/s{rounds / rate['OpenSpiel']:8.1f} times OpenSpiel")
    print(f"two cores over one: {rate['Classic, two cores'] / rate['Classic, one core']:.2f}")


def presets() -> None:
    for name, rules in bj.PRESETS.items():
        counter = Counter(bets=COUNTER.bets, indices=find_indices(rules, "hi_lo"))
        players = {"chart": ours(rules), "counter": ours(rules, strategy=counter)}
        flat, counting = peers.rates(players, repeats=7).values()
        print(
            f"{name:24}{flat:12,.0f} rounds/s, counting {counting:11,.0f} ({counting / flat:.2f})"
        )


def hands() -> None:
    """With a shuffle every round. A round of Switch has two hands, and a split adds more."""
    for name, preset in bj.PRESETS.items():
        rules = preset.replace(penetration=0)
        # One at a time: taking turns among so many tables would time the setting up of each.
        rate = peers.rates({name: ours(rules)}, repeats=5)
        report = simulate(rules, rounds=1e8, seed=1)
        speed = rate[name] * sum(report.outcomes.values()) / report.rounds
        edges = f"{-report.mean:.3%} ± {report.std_error:.3%}, exactly {house_edge(rules):.3%}"
        print(f"{name:24}{speed:12,.0f} hands/s, edge {edges}")


def spots() -> None:
    for name, strategy in ("chart", None), ("counter", COUNTER):
        players = {str(n): ours(bj.VEGAS_STRIP, strategy=strategy, spots=n) for n in (1, 2)}
        one, two = peers.rates(players, repeats=7).values()
        print(f"{name + ', two spots':24}{2 * two:12,.0f} hands/s {2 * two / one:8.2f} times one")


def functions() -> None:
    basic = basic_strategy(bj.CLASSIC)

    def function(table: bj.View) -> bj.Action:
        return basic(table)

    rate = peers.rates(
        {
            "a chart": ours(bj.CLASSIC),
            "a function's chart_of": ours(bj.CLASSIC, strategy=chart_of(function, bj.CLASSIC)),
            "the function itself": (lambda n: simulate(bj.CLASSIC, function, rounds=n), 10_000),
        },
        repeats=5,
    )
    for name, rounds in rate.items():
        print(f"{name:24}{rounds:12,.0f} rounds/s{rounds / rate['a chart']:8.4f} times a chart")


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
    names = "BlackjackRules-v0", "BlackjackRules-v1", "Blackjack-v1"
    rate = peers.rates({name: (environment(name), 5000) for name in names})
    for name, rounds in rate.items():
        print(
            f"{name:24}{rounds:12,.0f} rounds/s{rounds / rate['Blackjack-v1']:8.2f} times the last"
        )


def vector(envs: gymnasium.vector.VectorEnv, totals: Callable[..., np.ndarray]) -> peers.Player:
    """Hits below 17. An offer is so answered with an illegal action, which declines it."""
    observation, _ = envs.reset()

    def play(rounds: int) -> None:
        nonlocal observation
        while rounds > 0:
            observation, _, is_over, _, _ = envs.step((totals(observation) < 17).astype(np.int32))
            rounds -= np.count_nonzero(is_over)

    return play


def vector_environments() -> None:
    def native(**options: object) -> tuple[peers.Player, int]:
        envs = gymnasium.make_vec("BlackjackRules-v1", num_envs=TABLES, **options)
        return vector(envs, lambda seen: seen[:, 0] if "flat" in options else seen[0]), 1_000_000

    def pool(threads: int) -> tuple[peers.Player, int]:
        envs = envpool.make_gymnasium("Blackjack-v1", num_envs=TABLES, num_threads=threads)
        return vector(envs, lambda seen: seen[:, 0]), 200_000

    rate = peers.rates(
        {
            "v1, Classic": native(),
            "v1, Classic, flat": native(flat=True),
            "v1, Spanish 21": native(rules="spanish_21"),
            "v1, observing unseen": native(rules="vegas_strip", observe_unseen=True),
            "v1, unseen and flat": native(rules="vegas_strip", observe_unseen=True, flat=True),
            "EnvPool, one thread": pool(1),
            "EnvPool, two threads": pool(2),
        },
        repeats=5,
    )
    best = max(rate["EnvPool, one thread"], rate["EnvPool, two threads"])
    for name, rounds in rate.items():
        print(f"{name:24}{rounds:12,.0f} rounds/s{rounds / best:8.1f} times EnvPool's best")


if __name__ == "__main__":
    simulation()
    presets()
    hands()
    spots()
    functions()
    start_up()
    environments()
    vector_environments()

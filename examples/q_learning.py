"""Learn blackjack by Q-learning, and plot the policy beside basic strategy. Needs matplotlib.

python examples/q_learning.py --episodes 3e6 --plot policy.png
"""

import argparse
import random
from collections import Counter, defaultdict

import gymnasium
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

import blackjack_rules as bj
from blackjack_rules.analysis import basic_strategy
from blackjack_rules.gym import ACTIONS

# With no splitting, an observation holds all that the rest of the round depends on.
RULES = bj.CLASSIC.replace(name="Classic without splits", max_hands=1)
UPCARDS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
HANDS = {f"hard {n}": f"{min(n - 2, 10)} {n - min(n - 2, 10)}" for n in range(8, 19)}
HANDS |= {f"soft {n}": f"A {n - 11}" for n in range(13, 21)}

Values = dict[tuple[int, ...], dict[int, float]]


def learn(env: gymnasium.Env, episodes: int) -> Values:
    """The value of each action in each observation. Exploring is at random among legal actions."""
    values: Values = defaultdict(dict)
    visits: Counter[object] = Counter()
    chance = random.Random(0)
    env.reset(seed=0)
    for _ in range(episodes):
        (seen, info), is_over = env.reset(), False
        while not is_over:
            action = int(chance.choice(info["action_mask"].nonzero()[0]))
            after, reward, is_over, _, info = env.step(action)
            target = reward if is_over else max(values[after].values(), default=0)
            visits[seen, action] += 1
            old = values[seen].get(action, 0)
            values[seen][action] = old + (target - old) / visits[seen, action]
            seen = after
    return values


def policies(env: gymnasium.Env, values: Values) -> dict[str, list[list[int]]]:
    """The first play of each hand against each upcard, as learnt and by the book."""
    chart = basic_strategy(RULES)
    learnt, book = [[] for _ in HANDS], [[] for _ in HANDS]
    for row, hand in enumerate(HANDS.values()):
        for upcard in UPCARDS:
            seen, _ = env.reset(options={"hand": hand, "upcard": upcard})
            learnt[row].append(max(values[seen], key=values[seen].get, default=0))
            book[row].append(ACTIONS.index(chart(env.unwrapped.table)))
    return {"Q-learning": learnt, "Basic strategy": book}


def plot(grids: dict[str, list[list[int]]], path: str) -> None:
    figure = Figure(figsize=(8, 5.5), layout="constrained")
    colours = ListedColormap(["#ffe066", "#f4f4f4", "#8ce99a"])
    for axes, (title, grid) in zip(figure.subplots(1, 2), grids.items(), strict=True):
        axes.imshow(grid, cmap=colours, vmin=0, vmax=2, aspect="auto")
        axes.set(title=title, xlabel="Dealer's upcard")
        axes.set_xticks(range(len(UPCARDS)), UPCARDS)
        axes.set_yticks(range(len(HANDS)), HANDS)
        for y, row in enumerate(grid):
            for x, action in enumerate(row):
                axes.text(x, y, ACTIONS[action][0].upper(), ha="center", va="center")
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn blackjack by Q-learning.")
    parser.add_argument("--episodes", type=float, default=3e6)
    parser.add_argument("--plot", default="policy.png")
    options = parser.parse_args()
    env = gymnasium.make("BlackjackRules-v0", rules=RULES)
    grids = policies(env, learn(env, int(options.episodes)))
    plot(grids, options.plot)
    learnt, book = ([action for row in grid for action in row] for grid in grids.values())
    agreed = sum(mine == theirs for mine, theirs in zip(learnt, book, strict=True))
    print(f"{agreed} of {len(book)} plays agree with basic strategy. See {options.plot}.")


if __name__ == "__main__":
    main()

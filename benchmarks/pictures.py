"""How long a picture takes, and its size. For one spot, the aims are 5 ms, 30 KB and 100 ms."""

import time
from statistics import median

import blackjack_rules as bj
from blackjack_rules import pictures


def table(spots, *moves):
    """Each spot has a pair of 8s against a 6, and a side bet. Each makes the moves."""
    state = bj.new_game(bj.VEGAS_STRIP.replace(spots=7, side_bets=["perfect_pairs"]), seed=0)
    for spot in range(spots):
        for bet in bj.Bet(25), bj.Bet(5, side="perfect_pairs"):
            state = bj.step(state, bet, player=f"Player {spot + 1}")
    state = bj.stack(state, hands=["8 8"] * spots, upcard="6", hole="K", then="9 J " * spots)
    for move in "deal", *moves * spots:
        state = bj.step(state, move, player=state.turn or "Player 1")
    return state


def measure(draw, value, times):
    """The median in milliseconds, and the size in kilobytes."""
    picture, seconds = draw(value), []
    for _ in range(times):
        start = time.process_time()
        draw(value)
        seconds.append(time.process_time() - start)
    size = len(picture.encode() if isinstance(picture, str) else picture)
    return f"{1000 * median(seconds):7.1f} ms {size / 1000:6.1f} KB"


def main():
    values = {
        "A card": bj.Card("K", "h"),
        "One spot": table(1),
        "One spot, split": table(1, "split", "stand", "stand"),
        "Seven spots, split": table(7, "split", "stand", "stand"),
    }
    print(f"{'':20}{'SVG':>20}{'PNG':>21}")
    for name, value in values.items():
        print(f"{name:20}{measure(pictures.svg, value, 101)} {measure(pictures.png, value, 11)}")


if __name__ == "__main__":
    main()

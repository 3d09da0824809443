"""The time to price side bets and to find indices, on one core."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

from functools import partial
from timeit import timeit

import blackjack_rules as bj
from blackjack_rules.analysis import side_bet_edge
from blackjack_rules.counting import find_indices

if __name__ == "__main__":
    rules = bj.Rules(side_bets=[*bj.SIDE_BETS])
    for name in [name for name, bet in bj.SIDE_BETS.items() if bet.on != "spot"]:
        seconds = timeit(partial(side_bet_edge, rules, name, seen="Qh 7s 5 5 K"), number=1)
        print(f"side_bet_edge, {name}: {seconds:.3f} s")
    for name, rules in bj.PRESETS.items():
        seconds = timeit(partial(find_indices, rules, "hi_lo"), number=1)
        print(f"find_indices, {name}: {seconds:.1f} s")

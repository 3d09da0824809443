"""Tables to draw. ``python -m tests.pictures.tables`` draws the README's again."""

import blackjack_rules as bj
from blackjack_rules import pictures
from tests.helpers import ROOT, play

README_PICTURE = ROOT / "docs" / "_static" / "table.svg"
LONG_NAMES = [
    "ann", "Maximiliane von Hohenzollern-Sigmaringen", "Александра Константиновна", "W" * 100,
    "Щ" * 32, "i" * 100, "José <b>&amp;",
]  # fmt: skip


def readme_table():
    state = bj.new_game(bj.VEGAS_STRIP.replace(side_bets=["perfect_pairs"]), seed=0)
    for player, amount in ("Ann", 25), ("Bob", 10), ("Chen", 100):
        state = bj.step(state, bj.Bet(amount), player=player)
    state = bj.step(state, bj.Bet(5, side="perfect_pairs"), player="Bob")
    state = bj.stack(
        state, hands=["As Kh", "8d 8c", "Qc 9d"], upcard="6h", hole="10", then="3s Jh As"
    )
    return play(state, "deal", "split", "double")


def crowded(*, settled):
    """Seven spots, with splits, doubles, a surrender, side bets and long names."""
    rules = bj.VEGAS_STRIP.replace(spots=7, side_bets=["perfect_pairs", "21+3"], surrender="late")
    state = bj.new_game(rules, seed=0)
    for spot, player in enumerate(LONG_NAMES):
        sides = [bj.Bet(5, side=side.name) for side in rules.side_bets[: spot % 3 or 2]]
        state = play(state, bj.Bet(5 + 160 * spot), *sides, player=player)
    hands = ["8s 8h", "As Kd", "5c 6d", "10h 6s", "9d 9c", "Qc 2h", "Ad 6c"]
    then = "8d 3c Ks Qh 10c 9h Ah 4s 5h 2c Jd"
    state = bj.stack(state, hands=hands, upcard="7h", hole="Js", then=then)
    state = play(state, "deal", "split", "split", "double", "stand", "stand", "double")
    state = play(state, "surrender", "split", "stand")
    return play(state, "hit", "stand", "hit", "hit", "stand") if settled else state


if __name__ == "__main__":
    README_PICTURE.write_text(pictures.svg(readme_table()) + "\n", encoding="utf-8")

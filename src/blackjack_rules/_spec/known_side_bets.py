"""The side bets that a table may take by name, with their most common pay tables."""

from collections.abc import Mapping

from .frozen_map import FrozenMap
from .pay_lines import PayLine, SideBet

_KNOWN = (
    SideBet(
        "perfect_pairs",
        "hand",
        [
            PayLine("Perfect pair", 25, same_rank=True, suits="same"),
            PayLine("Coloured pair", 12, same_rank=True, suits="same_color"),
            PayLine("Mixed pair", 6, same_rank=True),
        ],
    ),
    SideBet(
        "21+3",
        "hand_and_upcard",
        [
            PayLine("Suited three of a kind", 100, same_rank=True, suits="same"),
            PayLine("Straight flush", 40, straight=True, suits="same"),
            PayLine("Three of a kind", 30, same_rank=True),
            PayLine("Straight", 10, straight=True),
            PayLine("Flush", 5, suits="same"),
        ],
    ),
    SideBet(
        "lucky_lucky",
        "hand_and_upcard",
        [
            PayLine("Suited 7-7-7", 200, ranks="7 7 7", suits="same"),
            PayLine("Suited 6-7-8", 100, ranks="6 7 8", suits="same"),
            PayLine("7-7-7", 50, ranks="7 7 7"),
            PayLine("6-7-8", 30, ranks="6 7 8"),
            PayLine("Suited 21", 15, total=21, suits="same"),
            PayLine("Any 21", 3, total=21),
            PayLine("19 or 20", 2, total="19-20"),
        ],
    ),
    SideBet(
        "lucky_ladies",
        "hand",
        [
            PayLine(
                "Queens of hearts with a dealer blackjack",
                1000,
                ranks="Q Q",
                suits="hearts",
                dealer_blackjack=True,
            ),
            PayLine("Queens of hearts", 125, ranks="Q Q", suits="hearts"),
            PayLine("Matched 20", 19, total=20, same_rank=True, suits="same"),
            PayLine("Suited 20", 9, total=20, suits="same"),
            PayLine("Any 20", 4, total=20),
        ],
    ),
    SideBet(
        "royal_match",
        "hand",
        [
            PayLine("Royal match", 25, ranks="Q K", suits="same"),
            PayLine("Suited cards", "5:2", suits="same"),
        ],
    ),
    SideBet(
        "buster",
        "dealer",
        [
            PayLine("Bust with 8 or more cards", 250, total="22+", cards="8+"),
            PayLine("Bust with 7 cards", 50, total="22+", cards=7),
            PayLine("Bust with 6 cards", 12, total="22+", cards=6),
            PayLine("Bust with 5 cards", 4, total="22+", cards=5),
            PayLine("Bust with 3 or 4 cards", 2, total="22+", cards="3-4"),
        ],
    ),
    SideBet(
        "match_the_dealer",
        "hand_and_upcard",
        [
            PayLine("Two suited matches", 22, suited_matches=2),
            PayLine("Two matches, one suited", 15, matches=2, suited_matches=1),
            PayLine("Suited match", 11, suited_matches=1),
            PayLine("Two matches", 8, matches=2),
            PayLine("One match", 4, matches=1),
        ],
    ),
    SideBet("over_13", "hand", [PayLine("Over 13", 1, hard_total="14+")]),
    SideBet("under_13", "hand", [PayLine("Under 13", 1, hard_total="2-12")]),
    SideBet(
        "super_sevens",
        "spot",
        [
            PayLine("Three suited 7s", 5000, first=3, ranks="7 7 7", suits="same"),
            PayLine("Three 7s", 500, first=3, ranks="7 7 7"),
            PayLine("Two suited 7s", 100, first=2, ranks="7 7", suits="same"),
            PayLine("Two 7s", 50, first=2, ranks="7 7"),
            PayLine("One 7", 3, first=1, ranks="7"),
        ],
    ),
    SideBet(
        "pot_of_gold",
        "spot",
        [
            PayLine("Seven or more free bets", 1000, free_bets="7+"),
            PayLine("Six free bets", 300, free_bets=6),
            PayLine("Five free bets", 100, free_bets=5),
            PayLine("Four free bets", 60, free_bets=4),
            PayLine("Three free bets", 30, free_bets=3),
            PayLine("Two free bets", 10, free_bets=2),
            PayLine("One free bet", 3, free_bets=1),
        ],
    ),
)

SIDE_BETS: Mapping[str, SideBet] = FrozenMap({side_bet.name: side_bet for side_bet in _KNOWN})

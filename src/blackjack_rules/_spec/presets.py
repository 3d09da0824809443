"""Ready-made tables. The first two reproduce published tables, quirks included."""

from collections.abc import Mapping

from .frozen_map import FrozenMap
from .pay_lines import PayLine
from .rules import CLASSIC as CLASSIC
from .rules import Rules

SIX_DECK_HOUSE = Rules(
    name="Six-deck house",
    hole_card="peek_if_insured",
    hole_card_first=False,
    blackjack_tie="dealer",
    even_money=False,
    double_hard=range(4, 11),
    double_soft=(),
    split_by="rank",
    hit_split_aces=True,
    spots=1,
    min_bet=1,
    max_bet=250,
    bet_step=None,
    chips=(1, 5, 25, 100),
)

_CASINO = Rules(
    penetration=0.75,
    hole_card_first=False,
    max_hands=4,
    auto_stand_21=True,
    spots=7,
    min_bet=5,
    max_bet=1000,
    bet_step=1,
    chips=(1, 5, 25, 100, 500),
)

VEGAS_STRIP = _CASINO.replace(name="Vegas Strip", decks=4)

ATLANTIC_CITY = _CASINO.replace(name="Atlantic City", decks=8, surrender="late")

EUROPEAN = _CASINO.replace(
    name="European", hole_card="not_dealt", double_hard=(9, 10, 11), double_soft=(), max_hands=2
)

SINGLE_DECK = _CASINO.replace(
    name="Single deck",
    decks=1,
    penetration=0.5,
    dealer_hits_soft_17=True,
    double_after_split=False,
    spots=5,
)

SPANISH_21 = _CASINO.replace(
    name="Spanish 21",
    removed_ranks="10",
    blackjack_tie="player",
    player_21_wins=True,
    even_money=False,  # A blackjack always wins more than that.
    double_after_hit=True,
    double_rescue=True,
    resplit_aces=True,
    hit_split_aces=True,
    surrender="late",
    bonuses=[
        PayLine("Five-card 21", "3:2", total=21, cards=5),
        PayLine("Six-card 21", 2, total=21, cards=6),
        PayLine("21 with seven or more cards", 3, total=21, cards="7+"),
        PayLine("6-7-8", "3:2", ranks="6 7 8"),
        PayLine("Suited 6-7-8", 2, ranks="6 7 8", suits="same"),
        PayLine("6-7-8 of spades", 3, ranks="6 7 8", suits="spades"),
        PayLine("7-7-7", "3:2", ranks="7 7 7"),
        PayLine("Suited 7-7-7", 2, ranks="7 7 7", suits="same"),
        PayLine("7-7-7 of spades", 3, ranks="7 7 7", suits="spades"),
    ],
)

FREE_BET = _CASINO.replace(
    name="Free Bet",
    dealer_hits_soft_17=True,
    dealer_22_pushes=True,
    free_double=(9, 10, 11),
    resplit_aces=True,
    free_split="except_tens",
)

DOUBLE_EXPOSURE = _CASINO.replace(
    name="Double Exposure",
    dealer_hits_soft_17=True,
    hole_card="exposed",
    blackjack_payout="1:1",
    blackjack_tie="player",
    tie="dealer",
    insurance=False,
    even_money=False,
    double_hard=(9, 10, 11),
    double_soft=(),
)

SWITCH = _CASINO.replace(
    name="Switch",
    dealer_hits_soft_17=True,
    blackjack_payout="1:1",
    dealer_22_pushes=True,
    even_money=False,
    switch=True,
    spots=6,
)

SUPER_FUN_21 = _CASINO.replace(
    name="Super Fun 21",
    decks=1,
    penetration=0.5,
    dealer_hits_soft_17=True,
    blackjack_payout="1:1",
    blackjack_tie="player",
    even_money=False,  # A blackjack always wins that much.
    double_after_hit=True,
    double_rescue=True,
    resplit_aces=True,
    hit_split_aces=True,
    surrender="late",
    surrender_any_time=True,
    instant_wins=[
        PayLine("21 with five or more cards", 2, total=21, cards="5+", doubled=False),
        PayLine("Six cards", 1, cards="6+", doubled=False),
    ],
    bonuses=[PayLine("Blackjack in diamonds", 2, blackjack=True, suits="diamonds")],
    spots=5,
)

AUSTRALIAN_PONTOON = SPANISH_21.replace(
    name="Australian Pontoon",
    decks=8,
    dealer_hits_soft_17=True,
    hole_card="not_dealt",
    dealer_blackjack_takes="original_and_busted",
    double_soft=(),
    max_hands=3,
    hit_split_aces=False,
    instant_wins=[PayLine("Any 21", 1, total=21)],
)

PRESETS: Mapping[str, Rules] = FrozenMap(
    {
        "classic": CLASSIC,
        "six_deck_house": SIX_DECK_HOUSE,
        "vegas_strip": VEGAS_STRIP,
        "atlantic_city": ATLANTIC_CITY,
        "european": EUROPEAN,
        "single_deck": SINGLE_DECK,
        "spanish_21": SPANISH_21,
        "free_bet": FREE_BET,
        "double_exposure": DOUBLE_EXPOSURE,
        "switch": SWITCH,
        "super_fun_21": SUPER_FUN_21,
        "australian_pontoon": AUSTRALIAN_PONTOON,
    }
)

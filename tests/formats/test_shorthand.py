import pytest
from hypothesis import given

import blackjack_rules as bj
from tests import strategies
from tests.helpers import invalid

STRIP = bj.Rules(
    dealer_hits_soft_17=True,
    surrender="late",
    resplit_aces=True,
    max_hands=4,
    blackjack_payout="6:5",
)


@pytest.mark.parametrize(
    "text",
    [
        "6D H17 DAS LS RSA SP4 6:5",
        "6d, h17, das, ls, rsa, sp4, 6:5",
        "6D/H17/DAS/LSR/RSA/SPL3/1.2:1",
        " 6 decks; H17; DOA; LS; RSA; SP4; BJ pays 6 to 5\n",
    ],
)
def test_shorthand_is_read_as_players_write_it(text):
    assert bj.load_rules(text) == STRIP


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("DD no DAS", {"decks": 2, "double_after_split": False}),
        ("D9", {"double_hard": "9-11", "double_soft": "none"}),
        ("D10/11", {"double_hard": "10-11", "double_soft": "none"}),
        ("D8-11", {"double_hard": "8-11", "double_soft": "none"}),
        ("ENHC OBO", {"hole_card": "not_dealt", "dealer_blackjack_takes": "original"}),
        ("NP OBBO", {"hole_card": "no_peek", "dealer_blackjack_takes": "original_and_busted"}),
        ("NP/bb + 1", {"hole_card": "no_peek", "dealer_blackjack_takes": "busted_plus_one"}),
        ("ES10 HSA 6CC", {"surrender": "early_except_ace", "hit_split_aces": True, "charlie": 6}),
        ("8D 87.5% pen", {"decks": 8, "penetration": 0.875}),
    ],
)
def test_shorthand_changes_classic(text, changes):
    assert bj.load_rules(text) == bj.CLASSIC.replace(**changes)


def test_shorthand_changes_the_preset_that_it_follows():
    assert bj.load_rules("Spanish 21, H17") == bj.SPANISH_21.replace(dealer_hits_soft_17=True)


def test_rules_write_their_shorthand():
    assert STRIP.shorthand == "6D H17 DAS LS RSA SP4 6:5"
    assert bj.CLASSIC.shorthand == "6D S17 DAS"
    assert bj.EUROPEAN.shorthand == "6D S17 D9 DAS ENHC 75%"
    assert bj.SINGLE_DECK.shorthand == "1D H17 NDAS SP4 50%"
    for text in "6D S17 DAS ENHC OBBO", "6D S17 DAS ENHC BB+1":
        assert bj.load_rules(text).shorthand == text


def test_shorthand_says_nothing_of_17_for_a_dealer_who_stands_elsewhere():
    rules = bj.Rules(dealer_stands_on=16, double_hard="8-11", double_soft="none")
    assert rules.shorthand == "6D D8-11 DAS"
    with invalid("'dealer_stands_on' is given twice"):
        bj.parse_rules("S17 dealer_stands_on=16")


def test_shorthand_offers_no_split_that_is_barred():
    rules = bj.load_rules("RSA HSA SP4")
    assert rules.replace(split_values="2-10").shorthand == "6D S17 DAS SP4"
    assert rules.replace(split_values="none").shorthand == "6D S17 DAS SP1"


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.* has no effect")
@given(strategies.rules())
def test_what_shorthand_can_say_comes_back(rules):
    rules = rules.replace(split_values="any")
    again = bj.load_rules(rules.shorthand).replace(dealer_stands_on=rules.dealer_stands_on)
    assert again.shorthand == rules.shorthand
    for field in (
        *("decks", "dealer_hits_soft_17", "double_after_split", "double_after_hit", "surrender"),
        *("resplit_aces", "hit_split_aces", "max_hands", "blackjack_payout", "charlie"),
        "dealer_blackjack_takes",
    ):
        assert getattr(again, field) == getattr(rules, field)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("6D H17 S17", "dealer_hits_soft_17 twice: H17 and S17"),
        ("6D H18", "Unknown shorthand 'H18'. Choose from"),
        ("6D 5/6", "odds or the decks dealt"),
        ("6D surrender", "LS is late surrender"),
        ("20D", "decks must be a whole number from 1 to 16"),
        ("H18", "Unknown preset 'H18'.*or give shorthand"),
        ("6D " * 200, "at most 500 characters"),
        ("6D H17.toml", "No such file"),
    ],
)
def test_bad_shorthand_says_why(text, message):
    with invalid(message):
        bj.load_rules(text)


@pytest.mark.parametrize("word", ["D8-11", "D9-12", "D10-10", "D4-21"])
def test_any_run_of_hard_totals_to_double_is_written(word):
    assert bj.load_rules(f"6D {word}").shorthand == f"6D S17 {word} DAS"


def test_a_run_that_has_a_shorter_word_is_written_with_it():
    assert bj.load_rules("6D D9-11").shorthand == "6D S17 D9 DAS"


@pytest.mark.parametrize("text", ["H17 vegas_strip", "75% Vegas Strip H17 max_bet=500"])
def test_a_preset_after_the_shorthand_is_told_to_go_first(text):
    with invalid("Put the preset, Vegas Strip, before the shorthand"):
        bj.parse_rules(text)

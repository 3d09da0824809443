import json

import pytest
from hypothesis import given

import blackjack_rules as bj
from blackjack_rules import CLASSIC, SIX_DECK_HOUSE, rulebook
from tests import strategies
from tests.helpers import invalid

CHANGES = {
    "decks": [1, 8],
    "penetration": [0.5, 0.505],
    "dealer_hits_soft_17": [True],
    "hole_card": ["peek_ace", "peek_if_insured", "no_peek", "not_dealt"],
    "hole_card_first": [False],
    "blackjack_payout": ["6:5"],
    "blackjack_tie": ["dealer", "player"],
    "insurance": [False],
    "even_money": [False],
    "double_hard": [(), [9, 10, 11], [9, 11]],
    "double_soft": [(), [17]],
    "double_after_split": [False],
    "double_after_hit": [True],
    "split_by": ["rank"],
    "max_hands": [1, 2, 8],
    "resplit_aces": [True],
    "hit_split_aces": [True],
    "surrender": ["late", "early", "early_except_ace"],
    "charlie": [5, 6],
    "auto_stand_21": [True],
    "spots": [1, 16],
    "min_bet": [2],
    "max_bet": [500],
    "bet_step": [None],
    "chips": [[1, 5]],
    "default_chip": [25],
    "money_unit": ["0.1"],
}


def test_every_option_has_its_changes():
    assert {"name", *CHANGES} == set(bj.to_dict(CLASSIC))


@pytest.mark.parametrize("field", CHANGES)
def test_every_option_shows_in_the_sheet_and_in_a_comparison(field):
    base = CLASSIC.replace(max_hands=4)
    tables = [base, *(base.replace(**{field: value}) for value in CHANGES[field])]
    assert len({rulebook.render(rules) for rules in tables}) == len(tables)
    for other in tables[1:]:
        assert "play alike" not in rulebook.compare(base, other)


@given(strategies.rules())
def test_a_sheet_speaks_only_of_what_the_table_has(rules):
    sheet = rulebook.render(rules).lower()
    has = {
        "insur": rules.insurance,
        "even money": rules.even_money,
        "doubl": bool(rules.double_hard or rules.double_soft),
        "split": rules.max_hands > 1,
        "surrender": rules.surrender != "none",
        "charlie": rules.charlie is not None,
        "face-down": rules.hole_card != "not_dealt",
    }
    assert {word: word in sheet for word in has} == has


def test_the_house_sheet_states_its_harsh_rules():
    sheet = rulebook.render(SIX_DECK_HOUSE)
    for sentence in (
        "The opening bet on a spot is 1 to 250, in steps of 0.01.",
        "the first face up and the second face down.",
        "Only when insurance has been bought does the dealer check",
        "two cards totalling 10 or less, with no ace.",
        "a king and a queen may not be split",
        "Split aces may be hit like any other hand.",
        "both have a blackjack, the dealer wins.",
        "still takes the whole bet, with any bets added by doubling or splitting.",
        "| Blackjack | 3 to 2 |",
    ):
        assert sentence in sheet


def test_the_two_tables_differ_where_their_published_rules_do():
    page = json.loads(rulebook.compare(CLASSIC, SIX_DECK_HOUSE, format="json"))
    rows = {topic: cells for topic, *cells in page["sections"][0]["blocks"][0]["rows"]}
    assert list(rows) == [
        "Spots",
        "Chips",
        "Opening bet",
        "Dealer's two cards",
        "Dealer checks for blackjack",
        "Dealer blackjack found at the end",
        "Both have blackjack",
        "Blackjack against an ace",
        "Double",
        "Split",
        "Split aces",
    ]
    assert rows["Both have blackjack"] == ["Push", "The dealer wins"]


def test_equal_tables_have_no_differences():
    assert "These tables play alike." in rulebook.compare(CLASSIC, bj.Rules())


def test_bad_arguments_are_named():
    with invalid("format must be one of markdown, rst, text, json"):
        rulebook.render(CLASSIC, format="pdf")
    with invalid("Give 2 to 16 tables, not 1"):
        rulebook.compare(CLASSIC)
    with invalid("Give 1 to 16 tables, not 0"):
        rulebook.actions()
    with invalid("rules must be a Rules"):
        rulebook.actions("classic")

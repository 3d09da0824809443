import itertools

import pytest

import blackjack_rules as bj
from blackjack_rules import Card, Rank, Suit
from tests.helpers import invalid


def test_every_card_parses_from_its_text():
    deck = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
    assert len(set(deck)) == 52
    assert bj.parse_cards(" ".join(map(str, deck))) == deck


@pytest.mark.parametrize(
    "text",
    ["As 10h", "as TH", " AS,10H ", "A♠, T♥", "A♠\ufe0f 10♥\ufe0f", "A♤\t10♡\n", "As\xa010h"],
)
def test_cards_are_read_as_people_type_them(text):
    assert [str(card) for card in bj.parse_cards(text)] == ["As", "10h"]


def test_faces_count_ten_and_an_ace_one():
    assert [Card(rank, "s").value for rank in Rank] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]


def test_a_card_shows_itself():
    assert repr(Card("t", "♦")) == "Card('10', 'd')"
    assert "".join(suit.symbol for suit in Suit) == "♠♥♦♣"


@pytest.mark.parametrize("text", ["1s", "Ax", "11h", "A s", None, 5, b"As", [5]])
def test_what_is_no_card_is_refused(text):
    with invalid("text must be cards"):
        bj.parse_cards(text)


def test_a_parsed_card_needs_its_suit():
    with invalid("with their suits.*not 'K'"):
        bj.parse_cards("As K")


def test_a_card_needs_a_real_rank_and_suit():
    with invalid("rank must be"):
        Card("1", "s")
    with invalid("suit must be"):
        Card("A", None)


def test_endless_cards_are_refused():
    with invalid("at most 200,000 characters"):
        bj.parse_cards("As " * 100_000)
    with invalid("at most 20,000 items"):
        bj.stack(bj.new_game(), itertools.repeat("As"))

import pickle
from collections import Counter

import pytest

import blackjack_rules as bj
from tests.helpers import invalid, play


def draw(shoe, count):
    cards = []
    for _ in range(count):
        card, shoe = shoe.draw()
        cards.append(card)
    return cards, shoe


@pytest.mark.parametrize(("decks", "seed"), [(1, 7), (6, "x")])
def test_a_shoe_deals_what_a_game_deals(decks, seed):
    game = bj.new_game(bj.Rules(decks=decks, hole_card="not_dealt"), seed=seed)
    state = play(game, *(bj.Bet(1, spot=spot) for spot in range(5)), "deal")
    firsts, seconds = zip(*(hand.cards for hand in state.hands), strict=True)
    assert draw(bj.Shoe(decks, seed=seed), 11)[0] == [*firsts, state.upcard, *seconds]


def test_a_shoe_holds_each_card_once_a_deck_and_then_raises():
    cards, empty = draw(bj.Shoe(2), 104)
    assert sorted(Counter(cards).values()) == [2] * 52
    assert len(empty) == 0
    with invalid("The shoe is empty"):
        empty.draw()


def test_a_shoe_is_a_value_that_tells_no_card():
    shoe = draw(bj.Shoe(seed=1), 3)[1]
    assert shoe.draw() == shoe.draw() == pickle.loads(pickle.dumps(shoe)).draw()
    assert len({shoe, draw(bj.Shoe(seed=1), 3)[1], bj.Shoe(), bj.Shoe()}) == 3
    assert (len(shoe), repr(shoe)) == (49, "<Shoe, 49 left>")


def test_a_shoe_has_as_many_decks_as_a_table_may():
    with invalid("decks must be a whole number from 1 to 16"):
        bj.Shoe(0)

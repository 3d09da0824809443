import json

import pytest
from hypothesis import example, given, settings

import blackjack_rules as bj
from blackjack_rules import CLASSIC, SIX_DECK_HOUSE, Rules, rulebook
from blackjack_rules.rulebook._probe import probe
from blackjack_rules.rulebook._situations import HARD, PAIR, SOFT, situations
from tests import strategies
from tests.helpers import play


def replay(rules, bankroll, seed, cards, actions):
    return play(bj.stack(bj.new_game(rules, bankroll=bankroll, seed=seed), cards), *actions)


@settings(max_examples=50)
@given(strategies.rules(), strategies.rules())
def test_each_rows_example_replays_against_step(one, other):
    for row in json.loads(rulebook.actions(one, other, format="json"))["rows"]:
        for rules, cell in zip((one, other), row["tables"], strict=True):
            if cell is None:
                continue
            state = replay(rules, **cell["example"])
            if state.phase != row["phase"] or state.active:
                assert cell["legal"] == []
                continue
            for action in bj.Action:
                if action in cell["legal"]:
                    assert bj.step(state, action) != state
                    continue
                with pytest.raises(bj.IllegalActionError) as caught:
                    bj.step(state, action)
                said = cell["refused"].get(action, {"reason": "wrong_phase"})
                assert caught.value.reason == said["reason"]


@settings(max_examples=30)
@given(strategies.rules())
@example(bj.SINGLE_DECK)
def test_each_situation_deals_the_hand_that_its_label_names(rules):
    for situation in situations([rules]):
        finding = probe(situation, rules)
        if finding is None:
            is_past_charlie = situation.group.endswith("not bust")
            assert rules.max_hands == 1 or "limit" in situation.group or is_past_charlie
        elif situation.kind:
            hand = replay(rules, *finding.example).hands[0]
            if situation.kind in (HARD, SOFT):
                assert (hand.total, hand.is_soft) == (situation.number, situation.kind == SOFT)
            else:
                value = situation.number if situation.kind == PAIR else 10
                assert [card.value for card in hand.cards] == [value, value]


@pytest.mark.parametrize(
    ("rules", "row"),
    [
        (CLASSIC, "First two cards: hard totals; soft totals | Hit, stand, double."),
        (CLASSIC, "Split aces | Stands by itself."),
        (CLASSIC, "An ace, short of funds | No offer."),
        (SIX_DECK_HOUSE, "hard 11–19; soft totals | Hit, stand. No double: not on this total."),
        (SIX_DECK_HOUSE, "An ace, with a blackjack | Insure, decline."),
        (bj.ATLANTIC_CITY, "21 after a hit | Stands by itself"),
        (
            bj.ATLANTIC_CITY,
            "at the split limit | Hit, stand, double. No split: no more hands allowed.",
        ),
        (Rules(surrender="early"), "shows a ten-value card | Surrender, decline."),
        (Rules(surrender="early_except_ace"), "Against an ace: hard 16 | Hit, stand, double. No"),
        (Rules(double_after_hit=True, double_soft=()), "soft 21 | Hit, stand. No double"),
        (Rules(charlie=6), "Six cards, not bust | Stands by itself"),
        (Rules(max_hands=3, resplit_aces=True), "pairs of aces | Stand, split. No hit or double"),
        (Rules(double_after_hit=True, double_after_split=False), "After a split and a hit"),
    ],
)
def test_a_table_has_its_rows(rules, row):
    assert row in rulebook.actions(rules)


def test_alike_rows_merge_so_that_classic_fits_a_screen():
    assert len(rulebook.actions(CLASSIC).splitlines()) < 40


RAGGED = Rules(
    name="n" * 100,
    double_hard=range(4, 22, 2),
    double_soft=range(13, 22, 2),
    double_after_hit=True,
    surrender="early_except_ace",
    max_hands=4,
    hit_split_aces=True,
    split_by="rank",
    charlie=7,
)


@given(strategies.rules(name="n" * 100))
@example(RAGGED)
@example(RAGGED.replace(double_after_split=False, resplit_aces=True, auto_stand_21=True))
def test_the_text_summary_fits_a_chat_message(rules):
    assert len(rulebook.actions(rules, format="text")) <= 2000

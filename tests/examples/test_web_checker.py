"""The checkers of a fair shoe: the web page's, under Node, and ``check_deal.py``."""

import json
import shutil
import subprocess
import sys

import check_deal
import pytest

import blackjack_rules as bj
from blackjack_rules import events
from tests.helpers import mimic_dealer

from .web import EXAMPLE

pytestmark = pytest.mark.slow

CHECKER = """
import { readFileSync } from "node:fs";
import { check, witness } from "./fair.mjs";
const verdicts = [];
for (const { frames, shoe } of JSON.parse(readFileSync(0))) {
  const notes = [];
  for (const [table, isNew] of frames) witness(notes, table, isNew);
  notes[0].mine.push({ text: "pear", seeds: ["pear", "apple"] });
  verdicts.push((await check(notes[0], shoe)).map(({ ok }) => ok));
}
console.log(JSON.stringify(verdicts));
"""
FAIR = [True] * 4
"""The seal, the seeds, the cards that they give, and the cards that were seen."""


@pytest.fixture
def verdicts(tmp_path):
    if not shutil.which("node"):
        pytest.skip("needs Node")
    shutil.copy(EXAMPLE / "page" / "fair.js", tmp_path / "fair.mjs")
    (tmp_path / "run.mjs").write_text(CHECKER)

    def run(*cases):
        text = json.dumps([{"frames": frames, "shoe": shoe} for frames, shoe in cases])
        return json.loads(
            subprocess.check_output(["node", tmp_path / "run.mjs"], input=text.encode())
        )

    return run


def one_shoe(rules, seed=0, spots=1, client_seed="pear"):
    """What a page is sent from the first frame to the shuffle, and the shoe as revealed."""
    state = bj.new_game(rules, bankroll={"ann": 10**6, "7": 0}, seed=seed, provably_fair=True)
    state = bj.step(state, bj.ClientSeed(client_seed), player="ann")
    state = bj.step(state, bj.ClientSeed("apple"), player="7")
    frames = []
    while True:
        frames.append([bj.to_dict(bj.view(state), player="ann"), not frames])
        for event in state.events:
            if isinstance(event, events.ShoeRevealed):
                return frames, bj.to_dict(event)
        betting = "deal" if len(state.bets) == spots else bj.Bet(5, spot=len(state.bets))
        state = bj.step(state, mimic_dealer(state) if state.turn else betting, player="ann")


DEEP = bj.SINGLE_DECK.replace(penetration=0.9, spots=7)
TINY = bj.CLASSIC.replace(decks=1, spots=16, removed_ranks="9 10 J Q K")


def test_the_page_passes_honest_shoes_refills_included(verdicts):
    tables = bj.CLASSIC, bj.EUROPEAN.replace(decks=1), bj.DOUBLE_EXPOSURE.replace(decks=1)
    cases = [one_shoe(rules, spots=3) for rules in (*tables, bj.SPANISH_21)]
    refilled, reopened = one_shoe(DEEP, spots=7), one_shoe(TINY, spots=16)
    assert refilled[1]["refill"] > 0
    assert (reopened[1]["refill"], len(reopened[1]["cards"]) > 32) == (0, True)
    assert verdicts(*cases, refilled, reopened) == [FAIR] * 6


def test_a_page_that_missed_part_of_a_shoe_checks_the_rest(verdicts):
    frames, shoe = one_shoe(DEEP, spots=7)
    cases = [
        (frames[:gone] + [[frames[back][0], True]] + frames[back + 1 :], shoe)
        for back in range(10, len(frames) - 1, 3)
        for gone in (0, back - 4, back)
    ]
    for verdict in verdicts(*cases):
        assert verdict == [*FAIR, None]


def test_the_page_fails_a_shoe_that_differs_from_what_it_saw(verdicts):
    frames, shoe = one_shoe(bj.CLASSIC)
    first = shoe["cards"][0]
    other = "2s" if first != "2s" else "3s"
    shown_another = json.loads(json.dumps(frames).replace(f'"{first}"', f'"{other}"'))
    on_the_felt = json.loads(json.dumps(frames))
    on_the_felt[-1][0]["hands"][0]["cards"][0] = other
    assert (
        verdicts(
            (frames, one_shoe(bj.CLASSIC, seed=1)[1]),  # A sound shoe, but not the one sealed.
            (frames, one_shoe(bj.CLASSIC, client_seed="plum")[1]),
            (frames, shoe | {"cards": [other, *shoe["cards"][1:]]}),
            (frames, shoe | {"cards": shoe["cards"][:-1]}),
            (shown_another, shoe),
            (on_the_felt, shoe),
        )
        == [
            [False, True, True, False],
            [True, False, True, False],
            [True, True, False, False],
            [True, True, True, False],
            [True, True, True, False],
            [True, True, True, False],
        ]
    )


def test_the_page_fails_a_reveal_of_other_decks_than_the_rules_had(verdicts):
    frames, shoe = one_shoe(bj.CLASSIC)
    lies = {"decks": 7}, {"removed_ranks": ["10"]}
    assert verdicts(*[(frames, shoe | lie) for lie in lies]) == [[True, True, False, True]] * 2


def test_the_page_expects_just_the_burned_cards_that_the_rules_name(verdicts):
    frames, shoe = one_shoe(bj.CLASSIC.replace(burn_cards=3))
    refills = [
        one_shoe(rules.replace(burn_cards=5), seed=2, spots=rules.spots) for rules in (DEEP, TINY)
    ]
    assert all(shoe["refill"] for _, shoe in refills)
    assert verdicts((frames, shoe), *refills) == [FAIR] * 3
    frames[0][0]["rules"]["burn_cards"] = 2  # So the host has slipped one more card away.
    assert verdicts((frames, shoe)) == [[True, True, True, False]]


def test_the_page_fails_a_refill_of_other_cards_than_the_discards(verdicts):
    frames, shoe = one_shoe(DEEP, spots=7)
    assert verdicts((frames, shoe | {"refill": shoe["refill"] - 1}))[0][3] is False


@pytest.mark.parametrize(("rules", "spots"), [(bj.SPANISH_21, 1), (DEEP, 7), (TINY, 16)])
def test_the_script_holds_a_reveal_to_what_the_player_saw(rules, spots):
    frames, shoe = one_shoe(rules, spots=spots)
    table = frames[0][0]
    seen = {
        "commitment": table["commitment"],
        "seed": "pear",
        "decks": rules.decks,
        "removed": table["rules"]["removed_ranks"],
    }
    assert check_deal.check_reveal(shoe, **seen) == shoe["cards"]
    assert check_deal.check_reveal(shoe, **seen, burned=2) == shoe["cards"][2:]
    for other, complaint in [
        ({"commitment": "0" * 64}, "commitment"),
        ({"seed": "plum"}, "Your seed"),
        ({"decks": 2}, "decks"),
        ({"removed": ["5"]}, "decks"),
    ]:
        with pytest.raises(ValueError, match=complaint):
            check_deal.check_reveal(shoe, **seen | other)
    with pytest.raises(ValueError, match="do not give card"):
        check_deal.check_reveal(shoe | {"cards": shoe["cards"][::-1]}, **seen)


def test_the_script_runs_as_the_manual_says(tmp_path):
    def run(*arguments):
        command = [sys.executable, check_deal.__file__, *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    _, shoe = one_shoe(bj.SPANISH_21)
    (tmp_path / "shoe.json").write_text(json.dumps(shoe))
    options = "--reveal", tmp_path / "shoe.json", "--commitment", shoe["commitment"]
    options += "--seed", "pear", "--decks", "6"
    assert run(*options, "--removed", "10").stdout.split() == shoe["cards"]
    assert run(*options).stderr.startswith("Not verified: The decks")
    assert run("audit", "1", "2").stdout.split() == check_deal.deal("audit", 1, 2)

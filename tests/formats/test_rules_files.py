import json

import pytest
from hypothesis import given

import blackjack_rules as bj
from tests import strategies
from tests.helpers import invalid

EXPECTED = bj.SIX_DECK_HOUSE.replace(
    decks=2, blackjack_payout="6:5", max_bet=None, insurance=False, hole_card="peek_ace"
)
TOML = """\
Preset = "Six-deck house"
name = "Café"
DECKS = "2"
blackjack-payout = "6 to 5"
max_bet = "None"
insurance = "false"
"hole card" = "Peek-Ace"
min_bet = 1.0_0
"""


@pytest.fixture
def load(tmp_path):
    def write_and_load(content, name="table.toml"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return bj.load_rules(path)

    return write_and_load


@pytest.mark.parametrize("text", [TOML, "\ufeff" + TOML, TOML.replace("\n", "\r\n")])
def test_a_file_loads_as_people_write_it(load, text):
    assert (load(text), load(text).name) == (EXPECTED, "Café")


def test_json_loads_too(load):
    assert load("\ufeff" + json.dumps(bj.to_dict(EXPECTED)), "TABLE.JSON") == EXPECTED


def test_a_long_amount_keeps_every_digit(load):
    for name, text in ("a.toml", "max_bet = {}"), ("a.json", '{{"max_bet": {}}}'):
        assert str(load(text.format("12345678901234567890.12"), name).max_bet).endswith("7890.12")


@pytest.mark.parametrize(
    "source", ["six_deck_house", " Six-Deck House", {"preset": "SIX_DECK_HOUSE"}]
)
def test_a_preset_is_found_by_name(source):
    assert bj.load_rules(source) is bj.SIX_DECK_HOUSE is bj.load_rules(bj.SIX_DECK_HOUSE)


@given(strategies.rules())
def test_any_rules_come_back_from_their_dictionary(rules):
    assert bj.load_rules(json.loads(json.dumps(bj.to_dict(rules)))) == rules


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.toml", "deks = 6", "a.toml: Unknown rule 'deks'. Did you mean 'decks'"),
        ("a.toml", "presets = 'classic'", "Did you mean 'preset'"),
        ("a.toml", "preset = 'clasic'", "Unknown preset 'clasic'. Did you mean 'classic'"),
        ("a.toml", "preset = 5", "Unknown preset 5. Choose from classic"),
        ("a.toml", "decks = 6.9", "decks must be a whole number from 1 to 16, not '6.9'"),
        ("a.toml", "decks = 6\nDecks = 8", "'decks' is given twice"),
        ("a.json", '{"decks": 6, "decks": 8}', "'decks' is given twice"),
        ("a.toml", "blackjack_payout = 3:2", "not valid TOML.*line 1.*need quotes"),
        ("a.json", '{"decks": 6,}', "not valid JSON.*line 1"),
        ("a.json", "[]", "must be an object of fields"),
        ("a.json", "[" * 60_000, "nested too deeply|not valid JSON"),
        ("a.toml", "a = " + "[" * 5000, "nested too deeply"),
        ("a.toml", "#" * 65_537, "at most 65,536 characters"),
        ("a.toml", "decks = 6".encode("utf-16"), "not UTF-8"),
        ("a.toml", "# nothing\n", "It is empty"),
        ("a.yaml", "decks: 6", "must end in .toml or .json"),
    ],
    ids=range(16),
)
def test_a_bad_file_says_what_is_wrong(load, name, content, message):
    with invalid(message):
        load(content, name)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("missing.toml", "missing.toml: No such file"),
        ("vegas", "Did you mean 'vegas_strip'"),
        ({1: 2}, "name of a rule must be text"),
        (None, "source must be"),
    ],
)
def test_a_bad_source_says_what_is_wrong(source, message):
    with invalid(message):
        bj.load_rules(source)

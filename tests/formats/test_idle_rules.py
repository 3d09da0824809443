import pytest

import blackjack_rules as bj

NO_DOUBLE = "double_hard=none double_soft=none"


def test_resplitting_aces_to_two_hands_opens_as_written_and_says_to_add_sp4():
    with pytest.warns(UserWarning, match="resplit_aces has no effect.*add SP4") as caught:
        rules = bj.load_rules("8D H17 DAS RSA LS")
    assert (rules.resplit_aces, rules.max_hands) == (True, 2)
    assert [warning.filename for warning in caught] == [__file__]


def test_a_file_warns_too(tmp_path):
    (path := tmp_path / "table.toml").write_text("insurance = false\ninsure_for_less = true")
    with pytest.warns(UserWarning, match="insure_for_less has no effect, because insurance"):
        bj.load_rules(path)


@pytest.mark.parametrize(
    ("text", "idle", "other"),
    [
        ("SP1 HSA", "hit_split_aces", "max_hands"),
        ("SP1 free_split=all", "free_split", "max_hands"),
        (f"SP1 NDAS {NO_DOUBLE}", "double_after_split", "max_hands"),
        (f"DAN {NO_DOUBLE}", "double_after_hit", "double_hard"),
        (f"ENHC OBO SP1 {NO_DOUBLE}", "dealer_blackjack_takes", "max_hands"),
        ("PEEK OBO", "dealer_blackjack_takes", "hole_card"),
        ("ENHC hole_card_first=no", "hole_card_first", "hole_card"),
        ("hole_card=peek_if_insured insurance=no", "hole_card", "insurance"),
        ("player_21_wins=yes auto_stand_21=yes", "auto_stand_21", "player_21_wins"),
        ("max_spots_per_player=5", "max_spots_per_player", "spots"),
        ("H17 removed_ranks=A", "dealer_hits_soft_17", "removed_ranks"),
    ],
)
def test_an_idle_option_gets_one_warning_that_names_the_other_field(text, idle, other):
    with pytest.warns(UserWarning, match=f"^{idle} has no effect, because {other}") as caught:
        bj.parse_rules(text)
    assert len(caught) == 1


@pytest.mark.filterwarnings("error")
def test_what_has_an_effect_or_was_not_asked_for_is_quiet():
    for text in "RSA SP3", "ENHC OBO", "SP1 DAS", "free_bet SP1", "max_spots_per_player=4":
        bj.parse_rules(text)
    for preset in bj.PRESETS.values():
        assert bj.load_rules(bj.to_dict(preset)) == preset

import blackjack_rules as bj
from blackjack_rules._text.messages import Message
from blackjack_rules._text.names import line_name, side_bet_name, table_name


def test_every_built_in_name_can_be_translated():
    names = {rules.name: table_name(rules) for rules in [*bj.PRESETS.values(), bj.Rules()]}
    for rules in bj.PRESETS.values():
        names |= {line.name: line_name(line.name) for line in rules.bonuses + rules.instant_wins}
    for side in bj.SIDE_BETS.values():
        title = side.name.replace("_", " ").title().replace(" The ", " the ")
        names[title.replace(" Of ", " of ")] = side_bet_name(side.name)
        names |= {line.name: line_name(line.name, side.name) for line in side.lines}
    for english, name in names.items():
        assert isinstance(name, Message), english
        assert str(name) == english


def test_a_users_own_name_stays_text_even_if_it_is_one_of_ours():
    assert table_name(bj.Rules(name="Classic", decks=2)) == "Classic"
    assert table_name(bj.Rules(name="River\nboat")) == "River boat"
    assert side_bet_name("Hit") == "Hit"
    assert line_name("Flush", "my_poker") == line_name("Flush") == "Flush"

import copy
import pickle
import weakref
from decimal import Decimal
from typing import get_type_hints

import attrs
import pytest

import blackjack_rules as bj
from blackjack_rules import Bet, Rank
from tests.helpers import dealt, invalid, play, ranks


def test_a_new_table_is_empty():
    state = bj.new_game(bankroll=100)
    assert (state.phase, state.rules) == ("betting", bj.CLASSIC)
    assert state.bets == state.last_bets == state.hands == state.events == state.dealer.cards == ()
    assert state.active is state.turn is None
    assert (state.round_number, state.decision_number) == (0, 0)
    assert state.balances == {"player": 100}
    assert state.unseen == dict.fromkeys(Rank, 24)
    assert (str(state.dealer), state.dealer.has_hole_card) == ("no cards", False)
    assert repr(state) == "<State 'Classic', round 0, betting>"


@pytest.mark.parametrize("name", ["hand", "upcard"])
def test_there_is_no_hand_or_upcard_before_the_deal(name):
    with pytest.raises(bj.IllegalActionError) as caught:
        getattr(bj.new_game(), name)
    assert caught.value.reason == "wrong_phase"


def test_balance_is_ambiguous_with_several_players():
    assert bj.new_game().balance == 0
    with invalid("2 players are seated"):
        _ = bj.new_game(bankroll={"ann": 1, "bob": 2}).balance


def test_a_hand_in_play_shows_everything_but_the_hole_card():
    state = dealt(hand="As 6d", up="9h", hole="Kc")
    hand, dealer = state.hand, state.dealer
    assert (hand.id, hand.player, hand.spot, hand.total, hand.is_soft) == (0, "player", 0, 17, True)
    assert not any([hand.is_blackjack, hand.is_bust, hand.is_split, hand.is_doubled])
    assert (hand.opening_bet, hand.bet, hand.insurance, hand.net, hand.profit) == (10, 10, 0, 0, 0)
    assert (ranks(dealer.cards), dealer.total, dealer.has_hole_card) == ("9", 9, True)
    assert [state.unseen[rank] for rank in "A69K"] == [23, 23, 23, 24]
    assert repr(hand) == "<Hand As 6d (soft 17), 'player' on spot 0, bet 10>"
    assert repr(dealer) == "<Dealer 9h ??>"
    assert (
        repr(bj.view(state)) == "<View 'Classic', round 1, playing; As 6d (soft 17); dealer 9h ??>"
    )


@pytest.mark.parametrize(
    ("up", "hole", "then", "shown"),
    [
        ("K", "A", "", (21, True, True, False)),
        ("6", "A", "", (17, True, False, False)),
        ("6", "5", "K", (21, False, False, False)),
        ("6", "K", "6", (22, False, False, True)),
    ],
)
def test_the_dealers_hand_is_scored(up, hole, then, shown):
    state = bj.play_round(dealt(hand="10 9", up=up, hole=hole, then=then), lambda _: "stand")
    dealer = state.dealer
    assert (dealer.total, dealer.is_soft, dealer.is_blackjack, dealer.is_bust) == shown
    assert state.upcard.rank == up


def test_amounts_go_out_as_decimals():
    state = dealt(hand="A K", bet=5)
    assert (state.balance, type(state.balance)) == (Decimal("107.5"), Decimal)
    assert state.last_bets == (bj.Wager(player="player", spot=0, amount=Decimal(5)),)
    assert repr(state.hands[0]).endswith("bet 5, blackjack>")


def test_values_are_equal_hashable_and_picklable():
    def values():
        state = play(dealt(hand="8 8", then="3"), "split")
        parts = [state.hand, state.dealer, state.balances, state.unseen, state.last_bets, Bet(1)]
        return [state, bj.view(state), *parts, *state.events, bj.why_not(state, "split")]

    for value, twin in zip(values(), values(), strict=True):
        assert value == twin == pickle.loads(pickle.dumps(value)) == copy.deepcopy(value)
        assert hash(value) == hash(twin) == hash(pickle.loads(pickle.dumps(value)))


def test_nothing_can_be_changed():
    state = dealt(hand="8 8")
    inside = [(state, "phase"), (state, "_facts"), (state.hand, "total"), (bj.view(state), "hands")]
    for value, name in [*inside, (state.rules, "decks"), (state.events[0], "round_number")]:
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, name, None)
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            delattr(value, name)
    with pytest.raises(TypeError):
        state.balances["player"] = 1
    assert repr(state.balances) == "{'player': Decimal('90')}"


def test_values_keep_their_docs_and_hints_and_take_weak_references_in_either_build():
    state = dealt(hand="8 8")
    for value in state, bj.view(state), state.hand:
        assert weakref.ref(value)() is value
        assert type(value).__doc__
        assert not hasattr(value, "__dict__")
        assert copy.copy(value) == value
    for member in bj.Table.phase, bj.Table.hand, bj.Hand.total:
        assert member.__doc__
        assert get_type_hints(member.fget)["return"]
    assert (bj.Table.phase.fget(state), bj.Table.hand.fget(state)) == (state.phase, state.hand)
    assert isinstance(state, bj.Table)
    assert state != bj.view(state)


def test_errors_are_value_errors_that_pickle():
    with pytest.raises(ValueError, match="same value") as caught:
        bj.step(dealt(hand="10 6"), "split")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.reason, error.legal) == ("not_a_pair", ("hit", "stand", "double"))
    assert str(error) == str(caught.value)
    assert str(pickle.loads(pickle.dumps(bj.InvalidInputError("why")))) == "why"


@pytest.mark.parametrize(
    "call",
    [
        lambda view: bj.step(view, "deal"),
        lambda view: bj.stack(view, "As"),
        lambda view: bj.play_round(view, bj.default_action),
        bj.save,
    ],
)
def test_a_view_cannot_be_played(call):
    with invalid("state must be a State"):
        call(bj.view(bj.new_game()))


def test_only_a_table_can_be_asked():
    with invalid("table must be a State or a View, not None"):
        bj.legal_actions(None)
    with invalid("rules must be a Rules"):
        bj.new_game("classic")

"""The web table's host, on a clock that the test turns."""

import asyncio
import json
import random
import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest
from hypothesis import given, settings
from web_table.app import MAX_BACKLOG, Connection
from web_table.room import Room
from web_table.store import Store

import blackjack_rules as bj
from tests import strategies
from tests.helpers import ROOT

from .web import RULES, SEED, dealt_where


class Club:
    """A room with ann and bob in it."""

    def __init__(self, rules=RULES):
        self.now, self.frames, self.pages = 0, {}, {}
        self.store = Store(":memory:")
        self.store.record(bj.new_game(rules, seed=SEED, provably_fair=True))
        self.restart()
        for name in "ann", "bob":
            self.store.sign_up(name)
            self.arrive(name)
            self.play(name, bj.ClientSeed(name))

    def restart(self, rules=None):
        self.room = Room(self.store, rules, 30, lambda: self.now)

    def arrive(self, name):
        self.pages[name] = lambda frame: self.frames.update({name: frame})
        self.room.arrive(name, self.pages[name])

    def play(self, name, *moves):
        for move in moves:
            data = bj.to_dict(bj.parse_action(move) if isinstance(move, str) else move)
            self.room.obey(name, data, self.room.state.decision_number)

    def deal(self):
        self.play("ann", "bet 10")
        self.play("bob", "bet 10", "deal")
        self.play("ann", "deal")

    def wait(self, seconds):
        self.now += seconds
        self.room.tick()

    def coins(self):
        return self.store.coins("ann"), self.store.coins("bob")


@pytest.fixture
def club():
    club = Club()
    with closing(club.store.db):
        yield club


def test_the_deal_waits_for_everyone_with_chips_down(club):
    club.play("bob", "bet 10")
    club.play("ann", "bet 10", "deal")
    assert (club.frames["ann"]["awaited"], club.room.state.phase) == (["bob"], "betting")
    club.play("ann", "bet 5")
    club.play("bob", "deal")
    assert club.frames["ann"]["awaited"] == ["ann"]
    club.wait(30)
    assert club.room.state.round_number == 1


def test_the_deal_waits_for_the_last_rounds_players_but_not_for_onlookers(club):
    club.deal()
    club.play("ann", "stand")
    club.play("bob", "stand")
    club.store.sign_up("cy")
    club.arrive("cy")
    club.play("ann", "rebet", "deal")
    assert club.frames["ann"]["awaited"] == ["bob"]
    club.play("bob", "deal")
    assert {hand.player for hand in club.room.state.hands} == {"ann"}


def test_each_decision_has_its_own_time_which_nothing_else_extends(club):
    club.deal()
    club.wait(29)
    club.room.depart(club.pages["ann"])
    club.arrive("ann")
    assert (club.room.state.turn, club.frames["ann"]["seconds_left"]) == ("ann", 1)
    club.wait(1)
    assert (club.room.state.turn, club.frames["bob"]["seconds_left"]) == ("bob", 30)


def test_a_press_that_comes_after_the_time_is_up_is_stale(club):
    club.deal()
    club.now = 30
    with pytest.raises(bj.InvalidInputError, match="Too late"):
        club.play("bob", "hit")


def test_a_player_who_stays_away_gives_up_the_seat_and_keeps_the_coins(club):
    club.room.depart(club.pages["bob"])
    club.wait(20)
    assert club.frames["ann"]["away"] == ["bob"]
    club.wait(10)
    assert club.frames["ann"]["table"]["players"] == ["ann"]
    club.arrive("bob")
    assert (club.frames["bob"]["coins"], club.frames["bob"]["may_seed"]) == ("1000", True)


def test_closing_one_of_two_pages_is_not_leaving(club):
    first = club.pages["bob"]
    club.arrive("bob")
    club.room.depart(first)
    club.play("bob", "bet 10")
    assert club.frames["ann"]["away"] == []


def silent_ann(club):
    """Ann has two spots against an ace, and has just let the time for insurance run out."""
    bets = {"ann": ["bet 10 on 0", "bet 10 on 2"], "bob": ["bet 10 on 1"]}

    def asks_everyone_twice(state):
        is_plain = all(hand.total < 21 for hand in state.hands)
        return state.upcard.rank == "A" and is_plain and not is_blackjack_below(state)

    def is_blackjack_below(state):
        while state.turn:
            state = bj.step(state, bj.default_action(state))
        return state.dealer.is_blackjack

    club.store.record(dealt_where(asks_everyone_twice, **bets))
    club.restart()
    club.arrive("ann")
    club.arrive("bob")
    club.wait(30)


def test_a_silent_player_is_waited_for_in_full_only_once(club):
    silent_ann(club)
    for move in "decline", None, None, "stand", None:
        assert club.frames["bob"]["seconds_left"] == (30 if move else 3)
        club.play("bob", move) if move else club.wait(3)
    club.room.give_seed("ann", "unasked", club.room.state.commitment, replace=False)
    club.play("bob", "rebet", "deal")
    assert [hand.player for hand in club.room.state.hands] == ["bob"]


def test_letting_the_deal_wait_is_that_one_wait(club):
    club.play("ann", "bet 10")
    club.play("bob", "bet 10", "deal")
    club.wait(30)
    assert (club.room.state.turn, club.frames["bob"]["seconds_left"]) == ("ann", 3)


def test_a_silent_player_who_acts_again_has_the_full_time(club):
    silent_ann(club)
    club.play("bob", "decline")
    club.wait(2)
    club.room.wake("ann")
    assert club.frames["bob"]["seconds_left"] == 28


def test_a_player_who_comes_back_before_their_turn_plays_it(club):
    club.play("ann", "bet 10")
    club.play("bob", "bet 10", "deal")
    club.room.depart(club.pages["bob"])
    club.wait(20)
    club.play("ann", "deal")
    club.wait(20)
    club.arrive("bob")
    club.play("ann", "stand")
    assert (club.room.state.turn, club.frames["bob"]["seconds_left"]) == ("bob", 30)


@pytest.mark.parametrize("before", [[], ["rebet"]])
def test_after_a_restart_the_deal_still_waits_for_the_last_rounds_players(club, before):
    club.deal()
    club.play("ann", "stand")
    club.play("bob", "stand")
    club.play("ann", *before)
    club.restart()
    club.arrive("ann")
    club.play("ann", "bet 5", "deal")
    assert club.frames["ann"]["awaited"] == ["bob"]  # His page has yet to reconnect.
    club.arrive("bob")
    club.wait(29)
    assert club.room.state.round_number == 1


def test_fresh_coins_are_only_for_a_player_with_too_few_and_none_at_stake(club):
    def is_refused():
        with pytest.raises(bj.InvalidInputError, match="cannot afford"):
            club.room.top_up("ann")
        return not club.frames["ann"]["is_broke"]

    assert is_refused()
    club.play("ann", "bet 998")
    assert is_refused()
    club.play("bob", "bet 10", "deal")
    club.play("ann", "deal")
    assert is_refused()
    club.play("ann", "surrender")
    club.play("bob", "stand")
    club.store.db.execute("UPDATE players SET coins = '4.50' WHERE name = 'ann'")
    club.room.top_up("ann")
    assert (club.frames["ann"]["coins"], is_refused()) == ("1004.50", True)


def test_at_switch_a_player_is_broke_who_cannot_afford_both_hands():
    club = Club(bj.PRESETS["switch"])
    with closing(club.store.db):
        club.store.db.execute("UPDATE players SET coins = '9'")
        club.room.top_up("ann")
        assert club.coins() == (1009, 9)


def test_signing_out_waits_for_the_round_and_frees_the_name(club):
    club.deal()
    with pytest.raises(bj.InvalidInputError, match="Finish this round"):
        club.room.sign_out("bob")
    club.play("ann", "stand")
    club.play("bob", "stand", "rebet")
    club.room.sign_out("bob")
    assert club.frames["bob"] == {"type": "signed_out"}
    assert (club.frames["ann"]["table"]["players"], club.room.state.bets) == (["ann"], ())
    club.store.sign_up("bob")
    club.wait(60)
    assert club.store.coins("bob") == 1000


def test_a_seed_given_unasked_replaces_none_and_no_seed_goes_to_another_shoe(club):
    commitment = club.room.state.commitment
    club.room.give_seed("ann", "unasked", commitment, replace=False)
    club.room.give_seed("bob", "typed", commitment, replace=True)
    assert dict(club.room.state.client_seeds) == {"ann": "ann", "bob": "typed"}
    with pytest.raises(bj.InvalidInputError, match="put away"):
        club.room.give_seed("ann", "late", "0" * 64, replace=True)


def test_the_log_has_the_last_ten_rounds_after_a_restart(club):
    for _ in range(11):
        club.play("ann", "bet 5", "deal")
        while club.room.state.turn:
            club.play("ann", bj.default_action(club.room.state))
    told = club.frames["bob"]["rounds"]
    club.restart()
    club.arrive("bob")
    assert club.frames["bob"]["rounds"] == told
    assert (len(told), "11" in told[0].splitlines()[0]) == (10, True)


def test_a_database_from_version_0_2_opens_whole(tmp_path):
    """In its second round, ann has 20 for 5 and bob 12 for 25. The dealer has 18."""
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((ROOT / "tests" / "data" / "web-table-0.2.sql").read_text())
    store = Store(tmp_path / "old.db")
    with closing(store.db):
        room = Room(store)
        for name in "ann", "bob":
            room.obey(store.player(f"{name}-token"), {"type": "stand"}, room.state.decision_number)
        assert (store.coins("ann"), store.coins("bob")) == (1025, 985)
        assert [each.number for each in store.last_rounds(10)] == [2]
        first_shoe = "22cfdeb3636e3832f44694beaad37f3a49e253f08ec3d278760ee1080d0400d5"
        assert bj.verify_shoe(json.loads(store.revealed(first_shoe)))


class DeafSocket:
    """Its page gives a name, and then never reads."""

    def __init__(self):
        self.inbox = asyncio.Queue()
        self.inbox.put_nowait({"type": "websocket.receive", "text": '{"name": "cy"}'})
        self.receive = self.inbox.get

    async def accept(self):
        pass

    async def send_text(self, text):
        await asyncio.Event().wait()


def test_a_page_that_stops_reading_is_dropped(club):
    async def run():
        serving = asyncio.create_task(Connection(club.room, DeafSocket()).serve())
        while "cy" not in club.room.pages.values():
            await asyncio.sleep(0)
        for _ in range(MAX_BACKLOG):
            club.room.tell_all()
        await asyncio.wait_for(serving, 10)

    asyncio.run(run())
    assert club.frames["ann"]["away"] == ["cy"]


def test_a_wallet_is_never_overdrawn(club):
    club.play("ann", "bet 995")
    with pytest.raises(bj.IllegalActionError, match="you have 5"):
        club.play("ann", "bet 10 on 3")
    club.play("bob", "bet 10")
    club.wait(30)
    assert [button["action"] for button in club.frames["ann"]["buttons"]] == [
        "hit", "stand", "surrender",
    ]  # fmt: skip


def test_a_step_that_cannot_be_saved_moves_no_coin_and_is_told_to_nobody(club):
    club.store.db.execute(
        "CREATE TRIGGER full BEFORE INSERT ON game BEGIN SELECT RAISE(ABORT, 'disk full'); END"
    )
    with pytest.raises(sqlite3.Error, match="disk full"):
        club.play("ann", "bet 10")
    assert (club.coins(), club.room.state.bets) == ((1000, 1000), ())
    assert club.frames["bob"]["table"]["bets"] == []


def test_new_rules_wait_for_the_round_in_play_and_keep_odd_coins(club):
    club.play("ann", "bet 5")
    club.play("bob", "bet 10")
    club.wait(30)
    club.play("ann", "surrender")
    whole_coins = bj.VEGAS_STRIP.replace(money_unit=1)
    club.restart(whole_coins)
    club.arrive("ann")
    club.arrive("bob")
    assert club.room.state.rules == RULES
    club.play("bob", "stand")
    assert (club.room.state.rules, club.coins()) == (whole_coins, (Decimal("997.50"), 990))
    club.restart()
    assert club.room.state.rules == whole_coins


@pytest.mark.slow
@settings(max_examples=15)
@given(strategies.rules())
def test_at_any_table_each_button_works_and_wallets_follow_the_results(rules):
    club, chance, profit = Club(rules), random.Random(0), 0
    with closing(club.store.db):
        for _ in range(4):
            for name in "ann", "bob":
                for kind in "legal_bets", "legal_side_bets":
                    for bet in club.frames[name]["table"][kind][:1]:
                        club.play(name, bj.move_from_dict(bet))
            if not club.room.state.bets:
                break
            club.wait(30)
            while name := club.room.state.turn:
                button = chance.choice(club.frames[name]["buttons"])
                amount = f" {rules.money_unit}" if button["for_less"] else ""
                club.play(name, button["action"] + amount)
            profit += sum(hand.profit for hand in club.room.state.hands)
            profit += sum(bet.net for bet in club.room.state.side_bets)
            assert sum(club.coins()) == 2000 + profit

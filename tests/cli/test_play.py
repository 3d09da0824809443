import signal
import subprocess
import sys

import pytest

import blackjack_rules as bj


@pytest.fixture
def game(run, monkeypatch):
    def with_cards(cards, *lines, options=()):
        new_game = bj.new_game
        monkeypatch.setattr(bj, "new_game", lambda *a, **k: bj.stack(new_game(*a, **k), cards))
        return run("play", *options, typed="".join(f"{line}\n" for line in lines))

    return with_cards


def test_a_round_is_shown_and_narrated(game):
    screen = game("8s 10h 8d 6c 3s Kh 9d 9c", "10", "p", "D", "stand", "quit")
    assert (
        "  Dealer  6♣ ??\n> You     8♠ 8♦  (16)  bet 10\n[h]it, [s]tand, [d]ouble, s[p]lit? "
        in screen
    )
    assert "  Hand 1  8♠ 3♠ K♥  (21)  bet 20\n> Hand 2  8♦ 9♦  (17)  bet 10\n" in screen
    assert (
        "The dealer turns over 10♥.\nThe dealer draws 9♣.\n  Dealer  10♥ 6♣ 9♣  (25, bust)"
        in screen
    )
    assert screen.endswith("You walk away with 130.\n")


def test_a_refusal_is_explained_and_play_goes_on(game):
    screen = game("6 6 5 10", "999", "lots", "10", "d", "", options=["--rules", "six-deck-house"])
    assert "The maximum bet here is 250" in screen
    assert 'Type an amount to bet, or "help".' in screen
    assert "[h]it, [s]tand? Only two cards totalling 10 or less" in screen
    assert screen.endswith("You walk away with 90, and leave a round unfinished.\n")


def test_insurance_and_several_spots(game):
    screen = game("As 9s Kh Ks 9h Ac", "bet 10 on 0", "bet 4 on 2", "", "e", "i")
    assert "Balance 86, with 10 on spot 0, 4 on spot 2." in screen
    assert "Insurance wins 4." in screen
    assert "Balance 110. Bet [10 + 4]: " in screen


def test_enter_bets_the_usual_chip_and_the_game_ends_when_broke(game):
    screen = game("9 A 9 K", "", options=["--bankroll", "5"])
    assert screen.endswith("You cannot cover the minimum bet.\nYou walk away with 0.\n")


def test_chips_that_were_never_dealt_come_back(game):
    assert game("", "help", "bet 30").endswith("You walk away with 100.\n")


def test_bad_options_are_one_line(run):
    assert run("play", "--rules", "clasic", status=2).endswith("Did you mean 'classic'?\n")
    assert "bankroll must be zero or more" in run("play", "--bankroll=-5", status=2)


def test_with_no_command_it_lists_them(run):
    assert "play in the terminal" in run()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_leaves_cleanly():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "blackjack_rules", "play"], **pipes) as game:
        screen = b""
        while not screen.endswith(b"Bet [5]: "):
            screen += game.stdout.read(1)
        game.send_signal(signal.SIGINT)
        assert game.communicate() == (b"\nYou walk away with 100.\n", b"")
    assert game.returncode == 0

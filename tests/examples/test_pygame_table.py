import os
import runpy
import sys

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
import pytest
from pygame_table import paint
from pygame_table.game import SIZE, Game

import blackjack_rules as bj
from tests.helpers import ROOT


class Window:
    """A game off screen, driven by mouse events."""

    def __init__(self, rules, cards):
        pygame.init()
        self.screen = pygame.display.set_mode(SIZE)
        self.game = Game(bj.stack(bj.new_game(rules, bankroll=1000, seed=1), cards))

    def click(self, at, wait=True):
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=tuple(at), button=1))
        self.game.frame(self.screen, 0)
        while wait and self.game.is_busy:
            self.game.frame(self.screen, 1)

    def press(self, *actions):
        for action in actions:
            self.click(self.game.buttons()[action].center)

    def shown(self, monkeypatch, painter):
        """What one of the painting functions is asked to show in a frame."""
        things = []
        with monkeypatch.context() as patch:
            patch.setattr(paint, painter, lambda _, thing, *rest: things.append(thing))
            self.game.draw(self.screen)
        return things

    def has_arrow_over(self, spot):
        x, y = map(int, self.game.spot_at(spot))
        return self.screen.get_at((x, y - 215)) == pygame.Color(paint.GOLD)


def five_spots():
    window = Window(bj.CLASSIC, "As 10h 6d 9c 10s 10h Kd 6c 5s 9h 7d 8c Ks 9d 2h 10d Ac")
    for spot in range(5):
        window.click(window.game.spot_at(spot))
    window.click(window.game.chip_at(4))
    window.click(window.game.spot_at(0))
    window.press("deal")
    return window


def test_a_round_at_five_spots(monkeypatch):
    window = five_spots()
    game = window.game
    assert [hand.bet for hand in game.hands] == [30, 5, 5, 5, 5]
    assert [window.has_arrow_over(spot) for spot in range(5)] == [False, True, False, False, False]
    assert game.dealer[0] is None
    chips = len(window.shown(monkeypatch, "chip"))
    window.press("hit", "double")
    assert len(window.shown(monkeypatch, "chip")) == chips + 1
    window.press("split", "double", "stand", "stand")
    assert (tuple(game.hands), tuple(game.dealer)) == (game.state.hands, game.state.dealer.cards)
    assert {"Blackjack", "Bust 26", "+45", "+10", "-5"} <= set(window.shown(monkeypatch, "badge"))
    assert (game.message, game.balance, list(game.buttons())) == ("You win 60", 1060, ["rebet"])
    window.press("rebet")
    assert (game.hands, game.balance) == ([], 1010)


def test_cards_arrive_one_at_a_time_and_clicks_wait_for_them():
    window = Window(bj.CLASSIC, "2 3 4 5")
    window.click(window.game.spot_at(2))
    window.click(window.game.buttons()["deal"].center, wait=False)
    assert (len(window.game.hands[0].cards), window.game.dealer) == (1, [])
    assert window.game.buttons() == {}


def test_the_house_table_has_its_own_chips_buttons_and_refusals():
    window = Window(bj.SIX_DECK_HOUSE, "6 6 5 10")
    window.click(window.game.chip_at(3))
    for _ in range(3):
        window.click(window.game.spot_at(0))
    assert window.game.message.startswith("The maximum bet here is 250")
    window.press("deal")
    assert (list(window.game.buttons()), window.game.dealer[1]) == (["hit", "stand"], None)


@pytest.mark.filterwarnings("ignore:no fast renderer")
def test_the_program_opens_the_table_it_is_told_and_closes(monkeypatch):
    pygame.init()
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    monkeypatch.setattr(sys, "argv", ["pygame_table", "--rules", "six_deck_house"])
    program = runpy.run_path(str(ROOT / "examples" / "pygame_table"), run_name="__main__")
    assert program["game"].rules is bj.SIX_DECK_HOUSE

import argparse
import sys
from pathlib import Path

import pygame

import blackjack_rules as bj

sys.path.insert(0, str(Path(__file__).parent.parent))  # So that the folder runs as it stands.
from pygame_table.game import SIZE, Game

parser = argparse.ArgumentParser(description="Play blackjack in a window.")
parser.add_argument("--rules", default="classic", help="a preset or a rules file")
parser.add_argument("--bankroll", default="1000")
parser.add_argument("--seed")
options = parser.parse_args()
try:
    state = bj.new_game(bj.load_rules(options.rules), bankroll=options.bankroll, seed=options.seed)
except bj.BlackjackError as error:
    parser.error(str(error))

pygame.init()
pygame.display.set_caption(state.rules.name)
screen = pygame.display.set_mode(SIZE, pygame.SCALED | pygame.RESIZABLE)
game, clock = Game(state), pygame.time.Clock()
while game.frame(screen, clock.tick(60) / 1000):
    pygame.display.flip()

"""How text, cards and chips look."""

from decimal import Decimal
from functools import cache

import pygame
from pygame import Rect, Surface, Vector2, draw

import blackjack_rules as bj

FELT, RAIL, LINE, GOLD, RED = "#14633c", "#2b1d14", "#5fa57f", "#f5d061", "#c62828"
CHIP_COLOURS = {250: "#7b3fa0", 100: "#263238", 25: "#2e9d4f", 5: RED, 1: "#1e70c0", 0: "#78909c"}


@cache
def font(size: int) -> pygame.font.Font:
    return pygame.font.Font(None, size)


def text(screen: Surface, words: object, at: Vector2, size: int = 24, ink: str = "white") -> None:
    image = font(size).render(str(words), True, ink)
    screen.blit(image, image.get_rect(center=at))


def badge(screen: Surface, words: str, at: Vector2, ink: str = "white", paper: str = RAIL) -> None:
    box = Rect((0, 0), font(22).size(words)).inflate(14, 8).move_to(center=at)
    draw.rect(screen, paper, box, border_radius=10)
    text(screen, words, at, 22, ink)


def chip(screen: Surface, amount: Decimal, at: Vector2) -> None:
    """An amount, in the colour of the largest chip within it."""
    colour = next(colour for value, colour in CHIP_COLOURS.items() if value <= amount)
    draw.aacircle(screen, colour, at, 27)
    for angle in range(0, 360, 45):
        draw.aacircle(screen, "white", at + Vector2(23, 0).rotate(angle), 3)
    text(screen, amount, at, 22 if len(str(amount)) < 5 else 17)


def card(screen: Surface, face: bj.Card | None, at: Vector2) -> None:
    box = Rect(0, 0, 64, 90).move_to(center=at)
    draw.rect(screen, "white", box, border_radius=6)
    draw.rect(screen, "gray40", box, 1, border_radius=6)
    if face is None:
        draw.rect(screen, "#27408b", box.inflate(-10, -10), border_radius=4)
        return
    ink = RED if face.suit in (bj.Suit.HEARTS, bj.Suit.DIAMONDS) else "black"
    for corner in Vector2(-20, -32), Vector2(-20, 33):
        text(screen, face.rank, at + corner, 25, ink)
    pip(screen, face.suit, at + Vector2(2, 0), ink)


def pip(screen: Surface, suit: bj.Suit, at: Vector2, ink: str) -> None:
    """A suit, drawn from shapes because pygame's own font has none."""
    stem = [(0, 2), (-5, 16), (5, 16)]
    polygons, circles = {
        bj.Suit.DIAMONDS: ([[(0, -16), (12, 0), (0, 16), (-12, 0)]], []),
        bj.Suit.HEARTS: ([[(-13, -2), (0, -4), (13, -2), (0, 15)]], [(-7, -6), (7, -6)]),
        bj.Suit.SPADES: ([[(-12, -1), (0, 4), (12, -1), (0, -16)], stem], [(-7, 3), (7, 3)]),
        bj.Suit.CLUBS: ([[(0, -6), (-6, 3), (6, 3)], stem], [(0, -8), (-8, 3), (8, 3)]),
    }[suit]
    for corners in polygons:
        draw.polygon(screen, ink, [at + Vector2(corner) for corner in corners])
    for centre in circles:
        draw.aacircle(screen, ink, at + Vector2(centre), 7)

"""Pieces of SVG that know their size, so that rows and columns of them cannot overlap."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from html import escape
from math import ceil
from typing import NamedTuple
from unicodedata import category

WHITE = "#fff"


class Figure(NamedTuple):
    """Markup that stays between the origin and its width and height."""

    width: int
    height: int
    markup: str

    def at(self, x: int, y: int) -> str:
        return f'<g transform="translate({x} {y})">{self.markup}</g>' if x or y else self.markup


def row(figures: Sequence[Figure], gap: int, *, centred: bool = False) -> Figure:
    """Side by side, level at the top or else at the middle. A gap below 0 fans them."""
    height, x, markup = max(figure.height for figure in figures), 0, ""
    for figure in figures:
        markup += figure.at(x, (height - figure.height) // 2 if centred else 0)
        x += figure.width + gap
    return Figure(x - gap, height, markup)


def column(figures: Sequence[Figure], gap: int) -> Figure:
    """One under another, centred."""
    width, y, markup = max(figure.width for figure in figures), 0, ""
    for figure in figures:
        markup += figure.at((width - figure.width) // 2, y)
        y += figure.height + gap
    return Figure(width, y - gap, markup)


def rows(figures: Sequence[Figure], gap: int, width: int) -> list[list[Figure]]:
    """The figures in order, in as few rows of that width as hold them, and those kept even."""
    fewest = len(_filled(figures, gap, width))
    narrowest = bisect_left(
        range(width), True, key=lambda w: len(_filled(figures, gap, w)) <= fewest
    )
    return _filled(figures, gap, narrowest)


def _filled(figures: Sequence[Figure], gap: int, width: int) -> list[list[Figure]]:
    found: list[list[Figure]] = []
    for figure in figures:
        if found and sum(each.width + gap for each in found[-1]) + figure.width <= width:
            found[-1].append(figure)
        else:
            found.append([figure])
    return found


def padded(figure: Figure, x: int, y: int) -> Figure:
    return Figure(figure.width + 2 * x, figure.height + 2 * y, figure.at(x, y))


def backed(figure: Figure, radius: int, paint: str) -> Figure:
    """On a rounded rectangle of its own size, whose attributes are ``paint``."""
    back = f'<rect width="{figure.width}" height="{figure.height}" rx="{radius}" {paint}/>'
    return figure._replace(markup=back + figure.markup)


def words(text: str, width: int, colour: str, size: int) -> Figure:
    """Centred lines of text, no wider than ``width``."""
    lines = [*_wrapped(text, width / size)]
    used, leading = ceil(size * max(map(_ems, lines))), size + 4
    markup = "".join(
        f'<text x="{used / 2:g}" y="{leading * number + size - 1}" font-size="{size}" '
        f'fill="{colour}">{escape(line, quote=False)}</text>'
        for number, line in enumerate(lines)
    )
    return Figure(used, leading * len(lines), markup)


def _wrapped(text: str, ems: float) -> Iterator[str]:
    """A line breaks after a colon, else at its last space or hyphen, else where it is full."""
    line, used = "", 0.0
    for character in text:
        if used + _ems(character) > ems and character != " ":
            end = line.rfind(": ") + 1 or max(map(line.rfind, " -")) + 1 or len(line)
            yield line[:end].rstrip(" ")
            line = line[end:].lstrip(" ")
            used = _ems(line)
        line += character
        used += _ems(character)
    yield line


def _ems(text: str) -> float:
    """About how wide text is, erring on the wide side, since the viewer chooses the font."""
    return sum(map(_em, text))


def _em(character: str) -> float:
    if character in " .,:;!|'()ijlI":
        return 0.32
    if character in "frt":
        return 0.42
    if character in "mwMW@%&æœÆŒжмфшщыюЖМФШЩЫЮ":
        return 1.0
    if category(character) in ("Mn", "Me", "Cf"):
        return 0
    if character < "\N{ARMENIAN CAPITAL LETTER AYB}":  # Latin, Greek and Cyrillic come before.
        return 0.74 if character.isupper() else 0.6
    return 1.25 if category(character) == "So" else 1.0

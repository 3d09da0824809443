"""Text as a terminal lays it out, where a Chinese character takes two columns."""

from collections.abc import Iterator
from unicodedata import category, east_asian_width

_OPENING, _CLOSING = ("Ps", "Pi"), ("Pe", "Pf", "Po")


def is_wide(character: str) -> bool:
    return bool(character) and east_asian_width(character) in "WF"


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + is_wide(one) for one in text if category(one) not in ("Mn", "Me", "Cf"))


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def wrapped(text: str, columns: int, indent: str = "") -> list[str]:
    """Lines that fit, but for a word that is too long. All but the first are indented."""
    lines, used = [""], 0
    for piece in _pieces(text):
        if used + width(piece.rstrip(" ")) > columns and lines[-1].strip():
            lines.append(indent)
            used = len(indent)
        lines[-1] += piece
        used += width(piece)
    return [line.rstrip(" ") for line in lines]


def _pieces(text: str) -> Iterator[str]:
    """A line may break after a space or beside a wide character, but not before its full stop."""
    start = 0
    for place in range(1, len(text)):
        before, after = text[place - 1], text[place]
        if before == " " or (
            (is_wide(before) or is_wide(after))
            and after != " "
            and category(before) not in _OPENING
            and category(after) not in _CLOSING
        ):
            yield text[start:place]
            start = place
    yield text[start:]

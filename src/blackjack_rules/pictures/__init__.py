"""Pictures of cards, hands and tables, as SVG or PNG."""

import os
import re
from collections.abc import Iterable, Mapping
from html import escape
from math import sqrt
from typing import TYPE_CHECKING

from .._api.hands import Hand
from .._api.table import Table, view
from .._api.words import say
from .._extras import require
from .._spec.cards import Card
from .._spec.errors import invalid
from .._text.messages import read_language
from .._text.names import read_names
from . import _art
from ._figures import Figure
from ._scene import Painter

if TYPE_CHECKING:
    from gettext import NullTranslations

__all__ = ["png", "svg"]

_FONT, _WEIGHT = "Fira Sans", 500
_PIXELS = 500_000
"""A PNG is drawn at up to twice the SVG's size, for sharp screens, while it stays within this."""


def svg(
    value: Card | Hand | Table,
    *,
    language: "str | NullTranslations" = "en",
    names: Mapping[str, str] | Mapping[int, str] | None = None,
) -> str:
    """A card, a hand, or what everyone can see of a table, as one self-contained SVG document.

    ``language`` and ``names`` are as for :func:`~blackjack_rules.say`, whose words are the
    picture's text alternative.
    """
    return _document(value, language, names).markup


def png(
    value: Card | Hand | Table,
    *,
    language: "str | NullTranslations" = "en",
    names: Mapping[str, str] | Mapping[int, str] | None = None,
    fonts: Iterable[str | os.PathLike[str]] = (),
) -> bytes:
    """The same picture as a PNG. It needs the extra ``pictures``.

    That brings a font for Latin, Greek and Cyrillic. ``fonts`` are font files for other scripts,
    such as Chinese. The system's fonts are never used, so every machine draws the same.
    """
    require("pictures", "resvg_py", "fontpkg_fira_sans")
    import fontpkg  # type: ignore[import-untyped]
    import resvg_py

    width, height, document = _document(value, language, names)
    return resvg_py.svg_to_bytes(
        document,
        zoom=min(max(sqrt(_PIXELS / (width * height)), 1), 2),
        skip_system_fonts=True,
        font_files=[os.fspath(fontpkg.path(_FONT, weight=_WEIGHT)), *_read_fonts(fonts)],
    )


def _document(
    value: Card | Hand | Table,
    language: "str | NullTranslations",
    names: Mapping[str, str] | Mapping[int, str] | None,
) -> Figure:
    spoken, called = read_language(language), read_names(names)
    painter = Painter(spoken.on_page(), called)
    match value:
        case Card():
            width, height, markup = _art.card(value)
        case Hand():
            width, height, markup = painter.lone_hand(value)
        case Table():
            value = view(value)
            width, height, markup = painter.table(value)
        case _:
            raise invalid("value", value, "a Card, a Hand, a State or a View")
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" xml:lang="{spoken.tag}" text-anchor="middle" '
        f'font-family="{_FONT}, Roboto, Arial, sans-serif" font-weight="{_WEIGHT}">'
        f"<title>{escape(say(value, language, names=called), quote=False)}</title>{markup}</svg>"
    )
    # A name may hold these two characters, which XML forbids even when they are escaped.
    return Figure(width, height, re.sub("[\ufffe\uffff]", "\ufffd", document))


def _read_fonts(fonts: object) -> list[str]:
    """The renderer would pass in silence over a file that is missing, or is no font."""
    paths = []
    for font in fonts if isinstance(fonts, Iterable) and not isinstance(fonts, str) else [fonts]:
        if not (isinstance(font, str | os.PathLike) and os.path.isfile(font)):
            raise invalid("fonts", font, "the paths of font files that exist")
        with open(font, "rb") as file:
            if file.read(4) not in (b"\0\1\0\0", b"true", b"OTTO", b"ttcf"):
                raise invalid("fonts", font, "the paths of font files, TrueType or OpenType")
        paths.append(os.fspath(font))
    return paths

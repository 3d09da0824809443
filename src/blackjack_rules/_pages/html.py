"""A document as one HTML page, which needs no script and no other file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from typing import assert_never

from .._spec.cards import Card, Suit
from .._text.messages import text
from .document import Block, Bullets, Document, Grid, Hands, Paragraph, Words, faces
from .widths import width

_WORDY = 45
"""The width of a cell that makes a table of four columns too much for a phone."""
_SHORT = 10
"""The width of a cell, such as odds, that is kept on one line."""


def html_page(page: Document, level: int = 1) -> str:
    title = escape(page.line(page.title))
    style = (files(__package__) / "page.css").read_text(encoding="utf-8")
    lines = [
        "<!DOCTYPE html>",
        f'<html lang="{page.language.tag}">',
        "<head>",
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>",
        f"<style>\n{style}</style>",
        "</head>",
        "<body>",
        "<main>",
        f'<h{level} class="title">{title}</h{level}>',
        *_sections(page, level + 1),
        "</main>",
        "</body>",
        "</html>",
    ]
    return "\n".join(lines) + "\n"


def _sections(page: Document, level: int) -> Iterator[str]:
    used: Counter[str] = Counter()
    for heading, blocks, key in page.sections:
        used[key] += 1
        anchor = key.replace("_", "-") + f"-{used[key]}" * (used[key] > 1)
        yield f'<section id="{anchor}">' if key else "<section>"
        if heading:
            yield f'<h{level} class="heading">{escape(page.line(heading))}</h{level}>'
        for block in blocks:
            yield from _block(page, block, heading or page.title)
        yield "</section>"


def _block(page: Document, block: Block, heading: Words) -> Iterator[str]:
    match block:
        case str():
            yield f"<p>{escape(page.line(block))}</p>"
        case Paragraph(words, is_footnote):
            kind = ' class="footnote"' * is_footnote
            yield f"<p{kind}>{_stressed(page, words)}</p>"
        case Bullets(items):
            yield from ("<ul>", *(f"<li>{_stressed(page, item)}</li>" for item in items), "</ul>")
        case Grid():
            yield from _table(page, block, heading)
        case Hands(items):
            yield '<div class="hands">'
            for cards, caption in items:
                yield f"<figure>{_cards(cards)}"
                yield f"<figcaption>{escape(page.line(caption))}</figcaption></figure>"
            yield "</div>"
        case _:
            assert_never(block)


def _stressed(page: Document, words: Words) -> str:
    name, rest = map(escape, page.parts(words))
    return f"<strong>{name}</strong>{rest}" if name else rest


def _cards(cards: Sequence[Card]) -> str:
    def drawn(card: Card) -> str:
        colour = " red" * (card.suit in (Suit.HEARTS, Suit.DIAMONDS))
        # The selector keeps a phone from drawing the suit as an emoji.
        return f'<span class="card{colour}">{card.rank}<b>{card.suit.symbol}\ufe0e</b></span>'

    label = faces(cards)
    return f'<div class="cards" role="img" aria-label="{label}">{"".join(map(drawn, cards))}</div>'


def _table(page: Document, grid: Grid, heading: Words) -> Iterator[str]:
    names = [escape(page.line(name)) for name in grid.header]
    cells = [cell for row in grid.rows for cell in row[1:]]
    is_wordy = len(names) > 3 and any(width(page.line(cell)) > _WORDY for cell in cells)
    has_ticks = any(isinstance(cell, bool) for cell in cells)
    kind = "chart" if grid.colours else "ticks" if has_ticks else "wordy" if is_wordy else "plain"
    # A table that is too wide scrolls, which a keyboard can do only if it takes the focus.
    label = escape(page.line(heading))
    yield f'<div class="scroll {kind}" role="group" aria-label="{label}" tabindex="0"><table>'
    yield (
        "<thead><tr>" + "".join(f'<th scope="col">{name}</th>' for name in names) + "</tr></thead>"
    )
    yield "<tbody>"
    for first, *others in grid.rows:
        row = [f'<th scope="row">{_stressed(page, first)}</th>']
        for name, cell in zip(names[1:], others, strict=True):
            marks = f' data-label="{name}"' if kind == "wordy" else ""
            marks += ' class="short"' * (kind == "plain" and width(page.line(cell)) <= _SHORT)
            if colour := grid.colours.get(page.line(cell)):
                marks += f' style="background:{escape(colour)}"'
            row.append(f"<td{marks}>{_cell(page, cell)}</td>")
        yield f"<tr>{''.join(row)}</tr>"
    yield "</tbody></table></div>"


def _cell(page: Document, cell: Words) -> str:
    if not isinstance(cell, bool):
        return escape(page.line(cell))
    label = escape(page.line(text("Yes") if cell else text("No")))
    kind = "yes" if cell else "no"
    return f'<span class="{kind}" role="img" aria-label="{label}">{page.say(cell)}</span>'

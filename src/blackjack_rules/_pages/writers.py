"""A document as Markdown, reStructuredText, plain text or JSON."""

import json
import re
from collections.abc import Callable, Iterator
from typing import assert_never

from .._spec.reading import read_integer
from .._text.messages import labelled
from .document import Block, Bullets, Document, Format, Grid, Paragraph, Words
from .html import html_page
from .widths import padded, width, wrapped

_WIDTH = 100
_NARROWEST = 10

# GitHub and MkDocs agree on a backslash before the first of these, and on entities for the rest.
_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]#{}]|^[-+](?= |$)|^[-+](?=[-+])")
# A dollar sign is left alone beside an amount, as in $5 or 5 US$, where it cannot open a formula.
_MARKDOWN_ENTITIES = re.compile(r"[<>|~^]|&(?=\S)|(?<![\xa0A-Z])\$(?![\d\s]|$)")
_MARKDOWN_NUMBERING = re.compile(r"^(\d+)([.)](?: |$))")
# GitHub finds addresses and emoji codes after it has undone escapes, so only a comment parts them.
_MARKDOWN_LINKS = re.compile(r"@(?=\S)|:(?=//|[\w+-]+:)|www(?=\.)", re.IGNORECASE)
_RST_MARKS = re.compile(r"[\\`*_|@]|:(?! )")
_RST_SAFE_START = re.compile(r"[^\W_]+(?![\w.)])|[✓✗]")
_RST_UNDERLINES = "=-~^\"'"


def write(page: Document, format: Format, heading_level: int = 1) -> str:
    """A page whose title has a level from 1 to 5. Its sections are one level deeper."""
    level = read_integer(heading_level, "heading_level", 1, 5)
    match format:
        case Format.MARKDOWN:
            return "\n\n".join(_markdown(page, level)) + "\n"
        case Format.RST:
            return "\n\n".join(_rst(page, level)) + "\n"
        case Format.TEXT:
            return "\n\n".join(_text(page)) + "\n"
        case Format.HTML:
            return html_page(page, level)
        case Format.JSON:
            return write_json(as_data(page))
    assert_never(format)


def as_data(page: Document) -> dict[str, object]:
    sections = [
        {
            "key": key or None,
            "heading": page.say(heading or page.title) if heading or key else None,
            "blocks": [_json(page, block) for block in blocks],
        }
        for heading, blocks, key in page.sections
    ]
    return {"title": page.say(page.title), "sections": sections}


def write_json(data: object) -> str:
    written = json.dumps(data, indent=2, ensure_ascii=False)
    # JSON lets these stand as they are, and a terminal would obey them.
    return re.sub("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]", _json_escape, written) + "\n"


def _json_escape(match: re.Match[str]) -> str:
    return json.dumps(match[0])[1:-1].replace("\x7f", "\\u007f")


def _json(page: Document, block: Block) -> object:
    match plain := page.plain(block):
        case Paragraph(words):
            return {"type": "paragraph", "text": page.say(words)}
        case Bullets(items):
            return {"type": "list", "items": [*map(page.say, items)]}
        case Grid(header, rows):
            head, *body = [[*map(page.say, row)] for row in (header, *rows)]
            return {"type": "table", "header": head, "rows": body}
    assert_never(plain)


def _stressed(page: Document, words: Words, escape: Callable[[str], str]) -> str:
    name, rest = page.parts(words)
    # Markdown takes the stars for text unless they touch a letter or a digit.
    if name[:1].isalnum() and name[-1:].isalnum():
        return f"**{escape(name)}**{escape(rest)}"
    return escape(name + rest)


def _in_markdown(line: str) -> str:
    line = _MARKDOWN_NUMBERING.sub(r"\1\\\2", _MARKDOWN_MARKS.sub(r"\\\g<0>", line))
    line = _MARKDOWN_ENTITIES.sub(lambda mark: f"&#{ord(mark[0])};", line)
    return _MARKDOWN_LINKS.sub(r"\g<0><!-- -->", line)


def _markdown(page: Document, level: int) -> Iterator[str]:
    yield f"{'#' * level} {_in_markdown(page.line(page.title))}"
    for heading, blocks, _ in page.sections:
        if heading:
            yield f"{'#' * (level + 1)} {_in_markdown(page.line(heading))}"
        for block in map(page.plain, blocks):
            match block:
                case Paragraph(words):
                    yield _stressed(page, words, _in_markdown)
                case Bullets(items):
                    yield "\n".join(f"- {_stressed(page, item, _in_markdown)}" for item in items)
                case Grid(header, rows):
                    head, *body = [
                        [_stressed(page, cell, _in_markdown) for cell in row]
                        for row in (header, *rows)
                    ]
                    lines = head, ["---"] * len(head), *body
                    yield "\n".join(f"| {' | '.join(line)} |" for line in lines)
                case _:
                    assert_never(block)


def _in_rst(line: str) -> str:
    line = _RST_MARKS.sub(r"\\\g<0>", line)
    # An escaped space is nothing, and keeps what follows from opening a list or a directive.
    return line if not line or _RST_SAFE_START.match(line) else f"\\ {line}"


def _rst_heading(line: str, level: int) -> str:
    line = _in_rst(line)
    return f"{line}\n{_RST_UNDERLINES[level - 1] * max(len(line), width(line), 4)}"


def _rst(page: Document, level: int) -> Iterator[str]:
    yield _rst_heading(page.line(page.title), level)
    for heading, blocks, _ in page.sections:
        if heading:
            yield _rst_heading(page.line(heading), level + 1)
        for block in map(page.plain, blocks):
            match block:
                case Paragraph(words):
                    yield _stressed(page, words, _in_rst)
                case Bullets(items):
                    yield "\n".join(f"- {_stressed(page, item, _in_rst)}" for item in items)
                case Grid(header, rows):
                    yield ".. list-table::\n   :header-rows: 1"
                    lines = [
                        [_stressed(page, cell, _in_rst) for cell in row] for row in (header, *rows)
                    ]
                    yield "\n".join("   * - " + "\n     - ".join(line) for line in lines)
                case _:
                    assert_never(block)


def _text(page: Document) -> Iterator[str]:
    """Two blank lines come before each heading, so that a host can split a page into messages."""
    yield page.line(page.title)
    for heading, blocks, _ in page.sections:
        if heading:
            yield f"\n{page.line(heading).upper()}"
        for block in map(page.plain, blocks):
            match block:
                case Paragraph(words):
                    yield _wrap(page.line(words))
                case Bullets(items):
                    yield "\n".join(_wrap(f"- {page.line(item)}", "  ") for item in items)
                case Grid():
                    yield "\n".join(_text_grid(page, block))
                case _:
                    assert_never(block)


def _wrap(line: str, indent: str = "") -> str:
    return "\n".join(wrapped(line, _WIDTH, indent))


def _text_grid(page: Document, grid: Grid) -> Iterator[str]:
    """Columns, wrapped to fit the width. Where they are too many, an entry for each row."""
    rows = [[page.line(cell) for cell in row] for row in (grid.header, *grid.rows)]
    widths = _fitted([[*column] for column in zip(*rows, strict=True)])
    if widths is None:
        for label, *cells in rows[1:]:
            yield _wrap(label)
            for name, cell in zip(rows[0][1:], cells, strict=True):
                entry = page.say(labelled(name, cell))
                yield "  " + "\n".join(wrapped(entry, _WIDTH - 2, "    "))
        return
    table = [[wrapped(cell, room) for cell, room in zip(row, widths, strict=True)] for row in rows]
    is_ruled = any(len(lines) > 1 for row in table[1:] for lines in row)
    for number, row in enumerate(table):
        if number and is_ruled:
            yield "  ".join("-" * room for room in widths)
        for depth in range(max(map(len, row))):
            parts = ("".join(lines[depth : depth + 1]) for lines in row)
            yield "  ".join(map(padded, parts, widths)).rstrip()


def _fitted(columns: list[list[str]]) -> list[int] | None:
    """Widths that fit the page, or ``None``. A column with more to say keeps more room."""
    widths = [max(map(width, column)) for column in columns]
    loads = [sum(map(width, column)) for column in columns]
    floors = [
        max(min(room, _NARROWEST), *(width(word) for cell in column for word in wrapped(cell, 1)))
        for column, room in zip(columns, widths, strict=True)
    ]
    room = _WIDTH - 2 * (len(widths) - 1)
    if sum(floors) > room:
        return None
    for _ in range(sum(widths) - room):
        spare = [place for place, floor in enumerate(floors) if widths[place] > floor]
        widths[max(spare, key=lambda place: widths[place] ** 2 / loads[place])] -= 1
    return widths

"""A document as Markdown, reStructuredText, plain text or JSON."""

import json
import re
from collections.abc import Iterator
from textwrap import fill

from ._document import Block, Bullets, Document, Format, Grid, one_line

_WIDTH = 100

# Besides emphasis, links and HTML: maths, roles, emoji codes and addresses that link themselves.
_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>|#&~${}^@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_RST_MARKS = re.compile(r"[\\`*_|@]|:(?! )")
_RST_SAFE_START = re.compile(r"[A-Za-z0-9]+(?![\w.)])")


def write(document: Document, format: Format) -> str:
    match format:
        case Format.MARKDOWN:
            return "\n\n".join(_markdown(document)) + "\n"
        case Format.RST:
            return "\n\n".join(_rst(document)) + "\n"
        case Format.TEXT:
            return "\n\n".join(_text(document)) + "\n"
        case Format.JSON:
            sections = [
                {"heading": heading, "blocks": [_json(block) for block in blocks]}
                for heading, blocks in document.sections
            ]
            return write_json({"title": document.title, "sections": sections})


def write_json(data: object) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def _json(block: Block) -> object:
    if isinstance(block, str):
        return {"type": "paragraph", "text": block}
    return {"type": "list" if isinstance(block, Bullets) else "table", **block._asdict()}


def _markdown(document: Document) -> Iterator[str]:
    def escape(text: str) -> str:
        return _MARKDOWN_MARKS.sub(r"\\\g<0>", one_line(text))

    yield f"# {escape(document.title)}"
    for heading, blocks in document.sections:
        if heading:
            yield f"## {escape(heading)}"
        for block in blocks:
            if isinstance(block, Grid):
                rows = [block.header, ["---"] * len(block.header), *block.rows]
                yield "\n".join(f"| {' | '.join(map(escape, row))} |" for row in rows)
            elif isinstance(block, Bullets):
                yield "\n".join(f"- {escape(item)}" for item in block.items)
            else:
                yield escape(block)


def _rst(document: Document) -> Iterator[str]:
    def escape(text: str) -> str:
        text = _RST_MARKS.sub(r"\\\g<0>", one_line(text))
        # An escaped space is nothing, and keeps what follows from opening a list or a directive.
        return text if not text or _RST_SAFE_START.match(text) else f"\\ {text}"

    def underlined(text: str, mark: str) -> str:
        text = escape(text)
        return (
            f"{text}\n{mark * len(text) * (1 if text.isascii() else 2)}"  # Room for wide letters.
        )

    yield underlined(document.title, "=")
    for heading, blocks in document.sections:
        if heading:
            yield underlined(heading, "-")
        for block in blocks:
            if isinstance(block, Grid):
                yield ".. list-table::\n   :header-rows: 1"
                rows = [block.header, *block.rows]
                yield "\n".join("   * - " + "\n     - ".join(map(escape, row)) for row in rows)
            elif isinstance(block, Bullets):
                yield "\n".join(f"- {escape(item)}" for item in block.items)
            else:
                yield escape(block)


def _text(document: Document) -> Iterator[str]:
    """Two blank lines come before each heading, so that a host can split a page into messages."""
    yield one_line(document.title)
    for heading, blocks in document.sections:
        if heading:
            yield f"\n{heading.upper()}"
        for block in blocks:
            if isinstance(block, Grid):
                yield "\n".join(_text_grid(block))
            elif isinstance(block, Bullets):
                yield "\n".join(_wrap(f"- {item}", indent=2) for item in block.items)
            else:
                yield _wrap(block)


def _wrap(text: str, indent: int = 0) -> str:
    return fill(one_line(text), _WIDTH, subsequent_indent=" " * indent, break_on_hyphens=False)


def _text_grid(grid: Grid) -> Iterator[str]:
    """Columns where they fit the width, and otherwise an entry for each row."""
    rows = [[one_line(cell) for cell in row] for row in (grid.header, *grid.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if sum(widths) + 2 * len(widths) <= _WIDTH:
        for row in rows:
            yield "  ".join(map(str.ljust, row, widths)).rstrip()
        return
    for label, *cells in rows[1:]:
        yield label
        for name, cell in zip(rows[0][1:], cells, strict=True):
            yield "  " + _wrap(f"{name}: {cell}", indent=4)

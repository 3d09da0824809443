"""Finding the grids of a chart in a spreadsheet, among its titles, notes and empty cells."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from .._spec.errors import InvalidInputError
from .cells import UPCARDS, Column
from .labels import is_card, read_column, read_holdings, tidy
from .sheets import Cell, sheets_of

_FEWEST_COLUMNS = 5
"""So many of the dealer's cards in a row make a header, and the rest are then reported missing."""

_TITLE_WORDS = {
    **dict.fromkeys(["pair", "pairs", "split", "splits", "splitting"], "pair"),
    **dict.fromkeys(["rescue", "doubled"], "rescue"),
    **dict.fromkeys(["redouble", "redoubles", "redoubling"], "redouble"),
    **dict.fromkeys(["real", "paid"], "paid"),
    **{word: word for word in ("hard", "soft", "free", "surrender", "early")},
    **dict.fromkeys(["total", "totals", "hand", "hands", "player", "your", "late", "bet"], ""),
    **dict.fromkeys(["money", "double", "down", "strategy", "chart", "table", "s"], ""),
}


class GridRow(NamedTuple):
    """A row of a grid, which may turn out to be a note."""

    title: frozenset[str]
    """What the titles above it say: such words as ``soft``, ``pair`` and ``free``."""
    label: Cell
    cells: list[tuple[Column, Cell]]
    beyond: list[Cell]
    """The cell next to its last, if there is one."""


def grid_rows(text: str, columns: tuple[Column, ...]) -> list[GridRow]:
    """The rows under every header, for whichever separator finds the most headers."""
    sheets = sheets_of(text, "A chart", _mended)
    found = [(sheet, [_headers(row, columns) for row in sheet]) for sheet in sheets]
    sheet, headers = max(found, key=lambda one: sum(map(len, one[1])))
    if not (starts := sorted({start for row in headers for start in row})):
        across = "2 to 10 and A" if columns is UPCARDS else "4 to 20, and A,A to A,9"
        raise InvalidInputError(
            f"No row lists the dealer's cards, {across}, between commas, semicolons or tabs."
        )
    return [row for start in starts for row in _rows_from(start, sheet, headers)]


def _mended(row: list[str]) -> list[str]:
    """A typed row, whose label ``A,7`` may lack its quotes, or whose header may lack a corner."""
    first, second, third = [*row, "", ""][:3]
    if not is_card(first):
        return row
    if is_card(re.split("[-+\u2013]", second)[0]) and not (is_card(third) or third.isdigit()):
        return [f"{first},{second}", *row[2:]]
    cards = [cell for cell in row[:_FEWEST_COLUMNS] if cell]
    return ["", *row] if is_card(second) and is_card(third) and len({*cards}) == len(cards) else row


def _headers(row: list[Cell], columns: tuple[Column, ...]) -> dict[int, list[Column]]:
    """Each run of the dealer's cards in a row, by where it starts."""
    named = [(at, _column(cell.text, columns)) for at, cell in enumerate(row) if at]
    runs = {}
    for _, group in groupby(named, lambda one: one[1] is None):
        run = [(at, column) for at, column in group if column]
        distinct = len({column for _, column in run})  # Numbers that stand for plays repeat.
        if distinct >= _FEWEST_COLUMNS or (run and _is_short_header(row[run[0][0] - 1], run)):
            runs[run[0][0]] = [column for _, column in run]
    return runs


def _is_short_header(corner: Cell, run: list[tuple[int, Column]]) -> bool:
    """A block on surrender may list only the dealer's strongest cards."""
    if len(run) == 1:
        return "surrender" in _title([corner])
    return not read_holdings(corner.text) and any(column in UPCARDS[-2:] for _, column in run)


def _column(text: str, columns: tuple[Column, ...]) -> Column | None:
    return UPCARDS[-1] if columns is UPCARDS and tidy(text) in ("1", "11") else read_column(text)


def _rows_from(
    start: int, sheet: list[list[Cell]], headers: list[dict[int, list[Column]]]
) -> Iterator[GridRow]:
    """The rows of the grids that start in one column. Others may stand beside them."""
    ends = [at + len(run) for row in headers for at, run in row.items()]
    left = max((end for end in ends if end < start), default=0)
    width = max(len(row.get(start, ())) for row in headers)
    header: list[Column] = []
    title: frozenset[str] = frozenset()
    is_title_new = False
    for row, runs in zip(sheet, headers, strict=True):
        label = row[start - 1]
        is_hand = start not in runs and bool(read_holdings(label.text))
        # A title may stand left of a row's label, or anywhere in a row that has none.
        words = _title(row[left : start - 1 if is_hand else start + width])
        if words:
            stake = title & {"free"} if not words & {"paid", "rescue"} else set()
            title, is_title_new = words | stake, True
        if start in runs:
            header, title = runs[start], title if is_title_new else title & {"free"}
        elif any(at < start + width and start < at + len(run) for at, run in runs.items()):
            header = []
        elif header:
            is_title_new &= not is_hand
            cells = [*zip(header, row[start:], strict=False)]
            beyond = [cell for cell in row if cell.place == cells[-1][1].place + 1]
            yield GridRow(title, label, cells, beyond)


def _title(cells: list[Cell]) -> frozenset[str]:
    """What the cells that are no more than a title say. "Dealer hits soft 17" says nothing."""
    found: set[str] = set()
    for cell in cells:
        name = re.split(r"[(:\\/]| - | vs?\b", tidy(cell.text))[0]
        words = re.findall(r"[^\W_]+", name)
        if all(word in _TITLE_WORDS for word in words) and words[:2] != ["free", "bet"]:
            found.update(_TITLE_WORDS[word] for word in words)
        elif kind := re.match("(hard|soft) (?:totals|hands)", name):
            found.add(kind[1])
    if "redouble" in found:  # It is a block for doubled hands, in which a yes is to double.
        found.add("rescue")
    return frozenset(found - {""})

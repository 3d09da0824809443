"""House edges on a page. They are the one part that needs the ``analysis`` extra."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from .._pages.document import Paragraph
from .._solver.rounding import is_always_rounded
from .._spec.game import Game, Side
from .._spec.rules import Rules
from .._text.messages import text


@lru_cache(maxsize=64)
def main_edge(rules: Rules) -> float:
    from .._solver.edge import unrounded_edge

    return unrounded_edge(rules)


def notes(bets: Iterable[Game | Side]) -> Iterator[Paragraph]:
    meaning = text(
        "The house edge is the share of your first bet that you lose on average, "
        "with the best play. Lower is better."
    )
    yield Paragraph(meaning, is_footnote=True)
    if any(map(is_always_rounded, bets)):
        rounded = text("Where a payout is rounded down, the real edge is higher than this.")
        yield Paragraph(rounded, is_footnote=True)

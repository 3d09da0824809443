"""House edges on a page. They are the one part that needs the ``analysis`` extra."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from .._extras import require
from .._pages.document import Grid, Paragraph, Section
from .._solver.rounding import is_always_rounded
from .._spec.game import Game, Side
from .._spec.pay_lines import SideBetOn
from .._spec.rules import Rules
from .._text.messages import Argument, Message, percent, text, text_in
from ._pay_tables import side_bet_title
from ._terms import bets_in_pairs


@lru_cache(maxsize=64)
def main_edge(rules: Rules) -> float:
    from .._solver.edge import unrounded_edge

    return unrounded_edge(rules)


def odds_section(rules: Rules) -> Section:
    require("analysis", "numpy")
    from .._solver.side_bets import unrounded_side_edge

    game = rules._game
    header = [text_in("wager", "Bet"), text("House edge"), text("Return to player")]
    rows = [_row(text("Main bet"), main_edge(rules))]
    for side in game.side_bets:
        if side.on is SideBetOn.SPOT:
            rows.append([side_bet_title(side), text("Depends on how you play"), "–"])
        else:
            rows.append(_row(side_bet_title(side), unrounded_side_edge(game, side)))
    more = [
        text("The return to player is the rest of that bet. Both are for freshly shuffled cards.")
    ]
    if game.side_bets:
        more.append(text("The figures for a side bet are shares of that bet."))
    footnotes = notes([game, *game.side_bets], *more)
    return Section(text("The odds"), [Grid(header, rows), *footnotes], "odds")


def _row(name: Message, edge: float) -> list[Argument]:
    return [name, percent(edge, 2), percent(1 - edge, 2)]


def notes(bets: Sequence[Game | Side], *more: Message) -> Iterator[Paragraph]:
    meaning = text(
        "The house edge is the share of your first bet that you lose on average, "
        "with the best play. Lower is better."
    )
    if any(isinstance(bet, Game) and bets_in_pairs(bet.betting) for bet in bets):
        more = text("Where a bet goes on two spots, that is a share of both together."), *more
    yield Paragraph([meaning, *more], is_footnote=True)
    if any(map(is_always_rounded, bets)):
        rounded = text("Where a payout is rounded down, the real edge is higher than this.")
        yield Paragraph(rounded, is_footnote=True)

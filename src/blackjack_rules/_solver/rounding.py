"""Edges take payouts as exact. At some tables no bet is paid exactly, and a caller must be told."""

from math import lcm
from warnings import warn

from .._spec.game import Game, Side


def is_always_rounded(bet: Game | Side) -> bool:
    """Whether each amount allowed for the main bet, or for a side bet, has a rounded payout."""
    if isinstance(bet, Side):
        (least, most, step), odds = bet.limits, [line.pays for line in bet.lines]
    else:
        least, most, step = bet.betting.limits
        odds = [line.odds for line in bet.lines] + [win.pays for win in bet.wins]
    exact = lcm(step, *(share.denominator for share in odds))
    return most is not None and most // exact * exact < least


def warn_if_rounded(bet: Game | Side, name: str) -> None:
    if is_always_rounded(bet):
        warn(
            f"Every bet allowed for {name!r} has a payout that is rounded down, so the real house "
            "edge is higher. Allow a larger bet, or make money_unit smaller.",
            stacklevel=3,
        )

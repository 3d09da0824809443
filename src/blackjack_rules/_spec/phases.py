"""The parts of a round."""

from enum import StrEnum, auto


class Phase(StrEnum):
    """The part of a round that a table is in. No phase will be added."""

    BETTING = auto()
    OFFERS = auto()
    """A hand must answer an offer of insurance, even money, early surrender or a switch."""
    PLAYING = auto()
    SETTLED = auto()
    """The round is paid. Its hands stay on view until the next bet."""

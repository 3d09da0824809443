"""Bare names for the enum members that every round reads.

Python 3.11 takes about ten times as long to find ``Action.HIT`` as ``HIT``, and compiled code finds
a ``Final`` name with no look-up at all. Rarer paths spell their members out.
"""

from typing import Final

from .._spec import cards
from .._spec.actions import Action
from .._spec.patterns import Pair
from .._spec.phases import Phase

BETTING: Final[Phase] = Phase.BETTING
OFFERS: Final[Phase] = Phase.OFFERS
PLAYING: Final[Phase] = Phase.PLAYING
SETTLED: Final[Phase] = Phase.SETTLED

DEAL: Final[Action] = Action.DEAL
HIT: Final[Action] = Action.HIT
STAND: Final[Action] = Action.STAND
DECLINE: Final[Action] = Action.DECLINE

NO_PAIR: Final[Pair] = Pair.NONE

VALUES: Final = bytes(cards.VALUES)
"""By card: what it counts."""
ONE_CARD: Final = tuple([code.to_bytes() for code in range(52)])
"""By card: a run of that card alone."""

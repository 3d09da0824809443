"""Gymnasium environments for any rules but Switch. This needs the ``gym`` extra.

Importing it registers ``BlackjackRules-v1``, which is compiled and has a native vector form, and
``BlackjackRules-v0``, which plays through ``step``.
"""

from .._extras import require

require("gym", "gymnasium")

import gymnasium

from .._machine.records import ACTIONS
from ._stepped import BlackjackEnv

__all__ = ["ACTIONS", "BlackjackEnv"]

gymnasium.register("BlackjackRules-v0", entry_point="blackjack_rules.gym:BlackjackEnv")
# These are imported, and Numba with them, only when one is made.
gymnasium.register(
    "BlackjackRules-v1",
    entry_point="blackjack_rules.gym.v1:BlackjackEnv",
    vector_entry_point="blackjack_rules.gym.v1:BlackjackVectorEnv",
)

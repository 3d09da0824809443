"""Counting systems, the plays that change with the count, and a player who counts.

This needs the ``analysis`` extra.
"""

from .._extras import require

require("analysis", "numpy")

from ._counter import Counter
from ._finding import find_indices
from ._index_files import load_indices
from ._indices import Index
from ._published import FAB_4, FAB_4_H17, ILLUSTRIOUS_18, ILLUSTRIOUS_18_H17
from ._removal import effects_of_removal
from ._systems import SYSTEMS, System, running_count, true_count

__all__ = [
    "FAB_4",
    "FAB_4_H17",
    "ILLUSTRIOUS_18",
    "ILLUSTRIOUS_18_H17",
    "SYSTEMS",
    "Counter",
    "Index",
    "System",
    "effects_of_removal",
    "find_indices",
    "load_indices",
    "running_count",
    "true_count",
]

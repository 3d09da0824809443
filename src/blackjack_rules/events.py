"""What a step did, as found in ``state.events``: enough to animate a table and keep a ledger.

An event about a hand carries the resulting ``hand``. One that can move money is a
:class:`MoneyEvent`. Later releases may add kinds, so let unknown ones pass.
"""

from ._model.events import (
    ActionTaken,
    BetPlaced,
    BetsCleared,
    CardDealt,
    DealerCardDealt,
    DealerChecked,
    Deposited,
    Event,
    HandSettled,
    HandSplit,
    HoleCardShown,
    InsuranceSettled,
    MoneyEvent,
    RoundSettled,
    RoundStarted,
    ShoeRefilled,
    ShoeShuffled,
    TurnStarted,
    Withdrew,
)

__all__ = [
    "ActionTaken",
    "BetPlaced",
    "BetsCleared",
    "CardDealt",
    "DealerCardDealt",
    "DealerChecked",
    "Deposited",
    "Event",
    "HandSettled",
    "HandSplit",
    "HoleCardShown",
    "InsuranceSettled",
    "MoneyEvent",
    "RoundSettled",
    "RoundStarted",
    "ShoeRefilled",
    "ShoeShuffled",
    "TurnStarted",
    "Withdrew",
]

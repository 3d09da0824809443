"""The compiled base of ``Hand``, whose constructor takes a third of the time that attrs' does."""

from .._core.native import mypyc_attr
from .._core.records import HandRecord
from .._spec.money import MoneyUnit


@mypyc_attr(allow_interpreted_subclasses=True)
class HandBase:
    __slots__ = ("_record", "_unit")
    _record: HandRecord
    _unit: MoneyUnit

    def __init__(self, record: HandRecord, unit: MoneyUnit) -> None:
        object.__setattr__(self, "_record", record)
        object.__setattr__(self, "_unit", unit)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._record, self._unit)

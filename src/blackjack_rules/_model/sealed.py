"""Freezing an object where it stands.

A step copies a record, changes the copy, and freezes it by giving it a subclass that refuses every
change. That spares building each record a second time, field by field, as a frozen class would.
The records are dataclasses, which ``attrs.asdict`` does not look inside.
"""

from dataclasses import fields
from typing import Any, NoReturn

from attrs.exceptions import FrozenInstanceError

blank = object.__new__
"""A record with no field set, which is quicker to fill in place than through ``__init__``."""


class Sealed:
    """The first base of a frozen subclass. The second is a dataclass with a ``freeze`` method."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise FrozenInstanceError

    def __delattr__(self, name: str) -> NoReturn:
        raise FrozenInstanceError

    def __reduce__(self: Any) -> tuple[object, ...]:
        draft: Any = type(self).__bases__[1]
        return draft.freeze, (draft(*[getattr(self, field.name) for field in fields(self)]),)

"""Readers of plain values. Each takes a value as a caller wrote it and never guesses."""

import re
from collections.abc import Collection, Iterable
from enum import StrEnum
from numbers import Integral
from typing import Any, TypeVar

from .errors import InvalidInputError, brief, invalid

MAX_NAME_LENGTH = 100

Choice = TypeVar("Choice", bound=StrEnum)

_WHOLE_NUMBER = re.compile(r"\s*\+?([0-9]{1,18})(?:\.0+)?\s*")
_SURROGATE = re.compile("[\ud800-\udfff]")
FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def keyword(text: str) -> str:
    """The spelling of a key or a choice, whatever its case, hyphens and spaces."""
    return "_".join(text.lower().replace("-", " ").split())


def letters(text: str) -> str:
    """The same without the underscores, so that ``peekAce`` is ``peek_ace`` too."""
    return keyword(text).replace("_", "")


def by_keyword(items: Iterable[tuple[object, object]], what: str) -> dict[str, Any]:
    """A table of values under the plain spelling of each key."""
    fields = {}
    for key, value in items:
        if not isinstance(key, str):
            raise invalid(f"The name of a {what}", key, "text")
        if keyword(key) in fields:
            raise InvalidInputError(f"The {what} {brief(keyword(key))} is given twice.")
        fields[keyword(key)] = value
    return fields


def is_none(value: object) -> bool:
    return value is None or (isinstance(value, str) and keyword(value) == "none")


def read_integer(value: object, field: str, low: int, high: int) -> int:
    number = None
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
    elif isinstance(value, str | float) and (match := _WHOLE_NUMBER.fullmatch(str(value))):
        number = int(match[1])
    if number is None or not low <= number <= high:
        raise invalid(field, value, f"a whole number from {low} to {high}")
    return number


def read_flag(value: object, field: str) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and keyword(value) in FLAGS:
        return FLAGS[keyword(value)]
    raise invalid(field, value, "true or false")


def read_choice(value: object, field: str, kind: type[Choice]) -> Choice:
    spelling = letters(value) if isinstance(value, str) else None
    for choice in kind:
        if spelling == letters(choice):
            return choice
    raise invalid(field, value, "one of " + ", ".join(kind))


def read_name(value: object, field: str) -> str:
    """The name of a player or a table: any text that can be written to a file."""
    if isinstance(value, str) and 0 < len(value) <= MAX_NAME_LENGTH:
        if _SURROGATE.search(value):
            raise invalid(field, value, "valid Unicode text")
        return str.__str__(value)
    raise invalid(field, value, f"text of 1 to {MAX_NAME_LENGTH} characters")


def unknown(
    what: str, word: object, known: Collection[str], *, by_start: bool = True, otherwise: str = ""
) -> InvalidInputError:
    """The error for a misspelt word, which names the real one if there is no doubt of it."""
    from .guessing import nearest

    meant = nearest(word, known, by_start=by_start) if isinstance(word, str) else None
    choices = ", ".join(known) + (f", or give {otherwise}" if otherwise else "")
    advice = f"Did you mean {meant!r}?" if meant else f"Choose from {choices}."
    return InvalidInputError(f"Unknown {what} {brief(word)}. {advice}")


def read_items(value: object, field: str, accepted: str, limit: int) -> list[object]:
    """The items of a collection, which is refused as soon as it passes the limit."""
    if not isinstance(value, Iterable) or isinstance(value, bytes | bytearray | dict):
        raise invalid(field, value, accepted)
    items = [item for _, item in zip(range(limit + 1), value, strict=False)]
    if len(items) > limit:
        raise InvalidInputError(f"{field} may hold at most {limit:,} items.")
    return items

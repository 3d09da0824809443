"""Rules from a preset's name, players' shorthand, a mapping or a file."""

import re
from collections.abc import Iterable, Mapping
from os import PathLike, fspath

from .._spec.errors import InvalidInputError, invalid
from .._spec.presets import PRESETS
from .._spec.reading import letters, unknown
from .._spec.rules import Rules
from .._spec.shorthand import meaning, read_shorthand, split_shorthand
from .._text.messages import one_line
from .rule_keys import read_fields
from .rules_text import read_json, read_toml

MAX_FILE_SIZE = 65_536
MAX_SHORTHAND = 500


def load_rules(source: str | PathLike[str] | Mapping[str, object] | Rules) -> Rules:
    """Rules from a preset's name, shorthand, a mapping of fields, or a TOML or JSON file of them.

    Shorthand such as ``"6D H17 DAS 6:5"`` changes Classic, or the preset whose name comes first.
    Fields may start from ``preset = "…"``, and ``"none"`` unsets one. Keys and choices may be in
    any letter case, with hyphens, spaces or nothing for underscores.
    """
    if isinstance(source, Rules):
        return source
    if isinstance(source, Mapping):
        return _from_fields(source.items())
    if isinstance(source, str) and not is_path(source):
        return _from_words(source)
    if not isinstance(source, str | PathLike):
        raise invalid("source", source, "a preset's name, shorthand, a mapping or a path")
    path = fspath(source)
    try:
        return _from_fields(_read_file(path))
    except (OSError, ValueError, RecursionError) as error:
        raise InvalidInputError(f"{one_line(path[-200:])}: {_cause(error)}") from None


def is_path(source: str) -> bool:
    """Whether text names a file, and is no preset or shorthand such as ``6D/H17/83.3%``."""
    if re.search(r"\.[A-Za-z]|\\", source):
        return True
    return any(mark in source for mark in "./") and not _has_shorthand(source)


def _cause(error: Exception) -> object:
    if isinstance(error, OSError):
        return f"{error.strerror}."
    if isinstance(error, UnicodeDecodeError):
        return "It is not UTF-8 text. Save it as UTF-8."
    if isinstance(error, RecursionError):
        return "It is nested too deeply to be a rules file."
    return error


def _read_file(path: str) -> Iterable[tuple[str, object]]:
    is_json = path.lower().endswith(".json")
    if not is_json and not path.lower().endswith(".toml"):
        raise InvalidInputError("The name of a rules file must end in .toml or .json.")
    with open(path, encoding="utf-8-sig") as file:
        text = file.read(MAX_FILE_SIZE + 1)
    if len(text) > MAX_FILE_SIZE:
        raise InvalidInputError(f"A rules file may have at most {MAX_FILE_SIZE:,} characters.")
    fields = read_json(text) if is_json and text.strip() else read_toml(text)
    if not isinstance(fields, dict):
        raise invalid("A rules file", fields, "an object of fields")
    if not fields:
        raise InvalidInputError('It is empty. For the default rules, give "classic" as its preset.')
    return fields.items()


def _preset(name: str) -> Rules | None:
    return next((rules for key, rules in PRESETS.items() if letters(key) == letters(name)), None)


def _has_shorthand(text: str) -> bool:
    return any(map(meaning, split_shorthand(text[:MAX_SHORTHAND])))


def _from_words(text: object) -> Rules:
    if isinstance(text, str) and len(text) > MAX_SHORTHAND:
        raise InvalidInputError(f"Shorthand may have at most {MAX_SHORTHAND} characters.")
    if isinstance(text, str) and (preset := _preset(text)):
        return preset
    if not isinstance(text, str) or not _has_shorthand(text):
        raise unknown("preset", text, PRESETS, otherwise="shorthand such as '6D H17 DAS'")
    words = split_shorthand(text)
    for length in 3, 2, 1:
        if preset := _preset("".join(words[:length])):
            return preset.replace(**read_shorthand(words[length:]))
    return Rules(**read_shorthand(words))


def _from_fields(items: Iterable[tuple[object, object]]) -> Rules:
    fields = read_fields(items)
    if "preset" in fields:
        return _from_words(fields.pop("preset")).replace(**fields)
    return Rules(**fields)

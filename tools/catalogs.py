"""Extract the messages from the source, merge them into each catalog, and compile the catalogs.

Run ``python tools/catalogs.py`` after changing a message or a translation. Name a language, as in
``python tools/catalogs.py fr``, to start its catalog. The exit status is 1 while any has a fault.

How each language and region writes numbers is taken from Unicode's CLDR, through Babel.
"""

import ast
import json
import re
import sys
from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import BinaryIO

from babel import Locale, localedata
from babel.core import get_cldr_version
from babel.messages import Catalog, Message
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

DOMAIN = "blackjack_rules"
PACKAGE = Path(__file__).parent.parent / "src" / DOMAIN
KEYWORDS = {"text": (1,), "text_in": ((1, "c"), 2), "plural": (1, 2)}
# A date that moved would make every run a change.
DATE = datetime(2026, 1, 1, tzinfo=UTC)


def new_catalog(language: str | None = None) -> Catalog:
    return Catalog(
        locale=language,
        domain=DOMAIN,
        header_comment="# The messages of blackjack-rules.",
        project="blackjack-rules",
        version="",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        creation_date=DATE,
        revision_date=DATE,
        fuzzy=False,
    )


def _calls(
    file: BinaryIO, keywords: Collection[str], tags: object, options: object
) -> Iterator[tuple[int, str, list[str | None], list[str]]]:
    """An extraction method for Babel, whose own loses its place when one message is in another."""
    source = file.read().decode()
    calls = [
        (node.lineno, node.col_offset, node.func.id, node.args)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in keywords
    ]
    comments = {
        source.count("\n", 0, block.end()): " ".join(block[1].replace("#", "").split())
        for block in re.finditer(r"# Translators: (.*\n(?: *#.*\n)*)", source)
    }
    for line, _column, name, given in sorted(calls, key=lambda call: call[:2]):
        above = [comments.pop(end) for end in sorted(comments) if end < line]
        yield line, name, [getattr(argument, "value", None) for argument in given[:2]], above


def extracted(package: Path) -> Catalog:
    template = new_catalog()
    for path in sorted(package.rglob("*.py")):
        with path.open("rb") as file:
            for _, id, comments, context in extract(_calls, file, KEYWORDS):
                place = [(path.relative_to(package).as_posix(), None)]
                message = template.add(id, None, place, auto_comments=comments, context=context)
                message.flags.discard("python-format")  # Babel takes "{n}% of" for one.
    return template


def compiled(catalog: Catalog) -> bytes:
    write_mo(buffer := BytesIO(), catalog)
    return buffer.getvalue()


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])


def arguments(wording: str) -> set[str]:
    try:
        return {name for _, name, _, _ in Formatter().parse(wording) if name is not None}
    except ValueError:
        return {"an unmatched brace"}


def faults(catalog: Catalog) -> Iterator[str]:
    for message in catalog:
        if message.id and (fault := _fault(message, catalog.num_plurals)):
            yield f"{catalog.locale}: {forms(message.id)[0]!r} {fault}"


def _fault(message: Message, plurals: int) -> str | None:
    english, translated = forms(message.id), forms(message.string)
    if not all(translated) or (message.pluralizable and len(translated) != plurals):
        return "is not translated"
    if message.fuzzy:
        return "is marked fuzzy: check it, and delete the mark"
    # One form may serve 1, 21 and 31, so every form needs the arguments of the English for many.
    wanted = arguments(english[-1])
    if any(arguments(form) != wanted for form in translated):
        return f"must have the arguments {sorted(wanted)}"
    return None


def number_wordings(locale: Locale) -> dict[str, str]:
    """The messages that say how numbers are written, by their contexts."""
    symbols = locale.number_symbols["latn"]
    money, share = locale.currency_formats["standard"], locale.percent_formats[None]
    return {
        "decimal mark": symbols["decimal"],
        "thousands mark": symbols["group"],
        "money": f"{money.prefix[0]}{{amount}}{money.suffix[0]}".replace("¤", "{currency}"),
        "percentage": f"{share.prefix[0]}{{number}}{share.suffix[0]}",
    }


def regions(languages: Collection[str]) -> str:
    """As JSON, a line for each region that writes numbers otherwise than its language does.

    The first line says what the others were made from.
    """
    source = {"cldr": get_cldr_version(), "languages": sorted(languages)}
    lines = [f'  "made from": {json.dumps(source)}']
    for name in sorted(localedata.locale_identifiers()):
        tag = re.fullmatch("([a-z]+)_([A-Z]{2}|[0-9]{3})", name)
        if tag and tag[1] in languages:
            usual, local = (number_wordings(Locale.parse(one)) for one in (tag[1], name))
            if own := {key: local[key] for key in local if local[key] != usual[key]}:
                lines.append(f'  "{tag[1]}-{tag[2]}": {json.dumps(own)}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def update(package: Path, new_languages: list[str]) -> list[str]:
    """Rewrite the template, the regions and every catalog, and return the faults that are left."""
    template, folder, found = extracted(package), package / "locale", []
    _write(template, folder / f"{DOMAIN}.pot")
    languages = {*new_languages, *(path.name for path in folder.iterdir() if path.is_dir())}
    (package / "_text" / "regions.json").write_bytes(regions({"en", *languages}).encode())
    for language in sorted(languages):
        path = folder / language / "LC_MESSAGES" / f"{DOMAIN}.po"
        catalog = read_po(BytesIO(path.read_bytes())) if path.exists() else new_catalog(language)
        catalog.update(template)
        numbers = number_wordings(catalog.locale) if catalog.locale else {}
        for message in catalog:
            message.flags.discard("python-format")
            message.string = numbers.get(message.context, message.string)
        _write(catalog, path)
        path.with_suffix(".mo").write_bytes(compiled(read_po(BytesIO(path.read_bytes()))))
        found += faults(catalog)
    return found


def _write(catalog: Catalog, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_po(buffer := BytesIO(), catalog, width=0, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(buffer.getvalue().rstrip() + b"\n")


if __name__ == "__main__":
    sys.exit("\n".join(update(PACKAGE, sys.argv[1:])) or None)

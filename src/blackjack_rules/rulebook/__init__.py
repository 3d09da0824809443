"""Rule sheets and tables of legal actions, so that a help page never disagrees with its engine.

All three pages take these options:

- ``format`` is ``"markdown"``, ``"rst"``, ``"text"``, ``"html"`` or ``"json"``.
- ``language`` is a tag such as ``"de"``, or your own gettext translations.
- ``sections`` names the sections to keep, in order.
- ``currency`` is a sign to write amounts with, such as ``"$"``.
- ``heading_level`` is the title's, from 1 to 5. Sections are one level deeper.

The same rules always give the same page, though wording may change between releases.
"""

from collections.abc import Iterable
from gettext import NullTranslations

from .._pages.document import Format, page_language, read_format
from .._pages.writers import write, write_json
from .._spec.reading import read_flag
from .._spec.rules import Rules, check_rules
from ._action_data import action_data
from ._action_table import action_summary, action_table
from ._comparison import comparison
from ._sheet import sheet

__all__ = ["actions", "compare", "render"]


def render(
    rules: Rules,
    *,
    format: str = "markdown",
    language: str | NullTranslations = "en",
    sections: Iterable[str] | None = None,
    currency: str = "",
    heading_level: int = 1,
) -> str:
    """A whole rule sheet, for players.

    The section ``"odds"`` gives the house edge and the return to player of each bet. It is there
    only if ``sections`` names it, and it needs the ``analysis`` extra.
    """
    page = sheet(check_rules(rules), page_language(language, currency), sections)
    return write(page, read_format(format), heading_level)


def actions(
    *rules: Rules,
    format: str = "markdown",
    language: str | NullTranslations = "en",
    sections: Iterable[str] | None = None,
    currency: str = "",
    heading_level: int = 1,
) -> str:
    """A row for each action: when you may, what it costs and what happens, at one table or more.

    The text form of one table is cut to fit a 2,000-character message, unless ``sections`` is
    given. The JSON form has examples to replay.
    """
    chosen, words = read_format(format), page_language(language, currency)
    if chosen is Format.JSON:
        return write_json(action_data(rules, words, sections))
    if chosen is Format.TEXT and len(rules) == 1:
        return write(action_summary(rules[0], words, sections), chosen, heading_level)
    return write(action_table(rules, words, sections), chosen, heading_level)


def compare(
    *rules: Rules,
    format: str = "markdown",
    language: str | NullTranslations = "en",
    sections: Iterable[str] | None = None,
    currency: str = "",
    heading_level: int = 1,
    edge: bool = True,
) -> str:
    """The rules that differ between two or more tables, as a grid of ticks and figures.

    House edges are given if the ``analysis`` extra is installed, unless ``edge`` is false.
    """
    chosen, words = read_format(format), page_language(language, currency)
    page = comparison(rules, words, sections, edge=read_flag(edge, "edge"))
    return write(page, chosen, heading_level)

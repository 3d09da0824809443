"""What a user names stays text in every format, as real parsers read it."""

import json
import os
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from docutils import nodes
from docutils.core import publish_doctree
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown import markdown
from markdown_it import MarkdownIt

from blackjack_rules import CLASSIC, rulebook
from blackjack_rules._pages.document import Bullets, Document, Format, Grid, Named, Section
from blackjack_rules._pages.writers import write

PIECES = [
    *"\\`*_|[](){}<>#&!~^$:-+=.\"'@ \n\t",
    *["a", "A.", "1)", "1.", "..", "::", "&amp;", "<b>", "http://x.org", "a@b.org", "raw::"],
    *["漢", "é", "я.", "✓", "---"],
]
NAMES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip)
PLACES = 8


def page(name, format):
    """A name in each place that a page has."""
    blocks = [name, Bullets([name]), Grid([name, name], [[name, name]])]
    return write(Document(name, [Section(name, blocks)]), Format(format))


class Shown(HTMLParser):
    """The elements of a page's body, and the text that each shows."""

    def __init__(self, html):
        super().__init__()
        self.tags, self._texts = set(), [""]
        self.feed(html.rpartition("<body>")[2])
        self.texts = [text.strip() for text in self._texts if text.strip()]

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self._texts.append("")

    def handle_data(self, data):
        self._texts[-1] += data


TAGS = {"h1", "h2", "p", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}


def as_github(text):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)


def as_mkdocs(text):
    return markdown(text, extensions=["toc", "tables", "fenced_code", "attr_list"])


@pytest.mark.parametrize("read", [as_github, as_mkdocs])
@settings(max_examples=200)
@given(NAMES)
@example("[x](javascript:alert(1))")
@example("$5 & <b> ~ ^ @ {: #x}")
@example("1. a")
def test_markdown(read, name):
    shown = Shown(read(page(name, "markdown")))
    assert (shown.tags, shown.texts) == (TAGS, [" ".join(name.split())] * PLACES)


@pytest.mark.parametrize("name", ["ann@example.org", "http://example.org", "www.x.org", ":smile:"])
def test_markdown_parts_what_github_would_find_after_undoing_escapes(name):
    assert name not in as_github(page(name, "markdown"))


def test_markdown_leaves_no_dollar_sign_that_could_open_a_formula():
    assert "$x" not in page("5 $x$", "markdown")


@settings(max_examples=100)
@given(NAMES)
@example('"><script>alert(1)</script>')
def test_html(name):
    shown = Shown(page(name, "html"))
    assert shown.tags == TAGS | {"main", "section", "div"}
    assert shown.texts == [" ".join(name.split())] * PLACES


@settings(max_examples=100)
@given(NAMES)
@example("Five (Bonus)")
@example("a\\")
def test_a_stressed_name_stays_text(name):
    document = Document("T", [Section(None, [Bullets([Named(name, ["Pays."])])])])
    expected = " ".join(f"{name}: Pays.".split())
    for read in as_github, as_mkdocs:
        shown = Shown(read(write(document, Format.MARKDOWN)))
        assert shown.tags <= {"h1", "ul", "li", "strong"}
        assert "".join(shown.texts[1:]) == expected
    assert parse_rst(write(document, Format.RST))[-1].astext() == expected


def parse_rst(text):
    return publish_doctree(text, settings_overrides={"halt_level": 2, "report_level": 2})


@settings(max_examples=150)
@given(NAMES)
@example(".. raw:: html")
@example("a::")
@example("a :: b")
def test_restructured_text(name):
    tree = parse_rst(page(name, "rst"))
    for message in [*tree.findall(nodes.system_message)]:  # That two headings are alike.
        message.parent.remove(message)
    texts = list(tree.findall(lambda node: isinstance(node, nodes.TextElement)))
    assert {type(node) for node in texts} == {nodes.title, nodes.subtitle, nodes.paragraph}
    assert [node.astext() for node in texts] == [" ".join(name.split())] * PLACES


def test_a_whole_sheet_is_valid_restructured_text():
    tree = parse_rst(rulebook.render(CLASSIC, format="rst"))
    headings = rulebook.render(CLASSIC).count("\n## ")
    assert len(list(tree.findall(nodes.section))) == headings > 5
    assert not list(tree.findall(nodes.system_message))


@pytest.mark.parametrize("format", Format)
def test_no_format_holds_a_control_character(format):
    assert not set("\x1b\x9b\x7f\u202e\r") & set(page("a\x1b[2J\x9b\x7f\u202e\rb", format))


def test_json_holds_the_exact_name():
    name = "a\x1b[2J\n\x9b\x7fb"
    assert json.loads(page(name, "json"))["title"] == name


def text_of(block):
    return write(Document("T", [Section(None, [block])]), Format.TEXT).splitlines()[2:]


def test_text_columns_line_up_under_wide_characters():
    assert text_of(Grid(["规则", "x"], [["a", "y"], ["e\u0301e", "z"]])) == [
        "规则  x",
        "a     y",
        "e\u0301e    z",
    ]


def test_chinese_wraps_at_100_columns_and_never_before_a_full_stop():
    assert text_of("牌" * 60) == ["牌" * 50, "牌" * 10]
    assert text_of("牌" * 50 + "。") == ["牌" * 49, "牌。"]


def test_a_wide_table_wraps_within_its_columns():
    lines = text_of(Grid(["Rule", "A"], [["word " * 30, "yes"], ["short", "no"]]))
    assert max(map(len, lines)) == 100
    assert [line[97:] for line in lines if "-" not in line] == ["A", "yes", "", "no"]


def test_a_table_with_too_many_columns_becomes_a_list():
    lines = text_of(Grid(["Rule", *["A long name"] * 12], [["Decks", *"123456789012"]]))
    assert lines[:3] == ["Decks", "  A long name: 1", "  A long name: 2"]


def test_output_does_not_depend_on_the_process():
    command = [sys.executable, "-m", "blackjack_rules", "actions", "classic", "european"]
    outputs = {
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    }
    assert len(outputs) == 1

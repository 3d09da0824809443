"""A table's name stays text in every format, as real parsers read it."""

import json
import os
import subprocess
import sys

from docutils import nodes
from docutils.core import publish_doctree
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from blackjack_rules import CLASSIC, Rules, rulebook

PIECES = [
    *"\\`*_|[]()<>#&!~$:-+=.\"'@ \n\t",
    *["a", "A.", "1)", "..", "::", "&amp;", "<b>", "http://x.org", "a@b.org", "raw::", "漢", "é"],
]
NAMES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip)


def page(name, format):
    return rulebook.compare(Rules(name=name, decks=1), CLASSIC, format=format)


def expected(name):
    name = " ".join(name.split())
    return [" ".join(f"Differences: {name} and Classic".split()), "Rule", name, "Classic"]


@settings(max_examples=400)
@given(NAMES)
@example("[x](javascript:alert(1))")
def test_markdown(name):
    tokens = (
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(page(name, "markdown"))
    )
    inlines = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inlines for child in children} == {"text"}
    assert [children[0].content for children in inlines[:4]] == expected(name)


def parse_rst(text):
    return publish_doctree(text, settings_overrides={"halt_level": 2, "report_level": 1})


@settings(max_examples=300)
@given(NAMES)
@example(".. raw:: html")
@example("a::")
@example("a :: b")
def test_restructured_text(name):
    tree = parse_rst(page(name, "rst"))
    texts = list(tree.findall(lambda node: isinstance(node, nodes.TextElement)))
    assert {type(node) for node in texts} == {nodes.title, nodes.paragraph}
    assert [node.astext() for node in texts[:4]] == expected(name)


def test_a_whole_sheet_is_valid_restructured_text():
    tree = parse_rst(rulebook.render(CLASSIC, format="rst"))
    assert len(list(tree.findall(nodes.section))) == 9
    assert not list(tree.findall(nodes.system_message))


def test_text_holds_no_control_character_and_json_the_exact_name():
    name = "a\x1b[2J\nb"
    assert page(name, "text").startswith("Differences: a [2J b and Classic\n")
    assert json.loads(page(name, "json"))["sections"][0]["blocks"][0]["header"][1] == name


def test_output_does_not_depend_on_the_process():
    command = [sys.executable, "-m", "blackjack_rules", "actions", "classic", "european"]
    outputs = {
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    }
    assert len(outputs) == 1

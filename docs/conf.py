import doctest
from pathlib import Path

import blackjack_rules

project = "blackjack-rules"
copyright = "The blackjack-rules contributors"
release = blackjack_rules.__version__

extensions = [
    "blackjack_rules.sphinxext",
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
]
html_theme = "furo"
html_title = project
myst_heading_anchors = 3
autodoc_member_order = "bysource"
toc_object_entries_show_parents = "hide"
doctest_default_flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
doctest_global_setup = f"import blackjack_rules as bj; PROJECT = {str(Path(__file__).parents[1])!r}"


def hide_private_constructors(app, what, name, value, options, signature, returns):
    if name == "blackjack_rules.Hand":
        return "(cards='')", None
    private = ("Dealer", "Table", "State", "View", "Report")
    is_enum = what == "class" and issubclass(value, str)
    return ("", None) if is_enum or name.rpartition(".")[2] in private else None


def setup(app):
    app.connect("autodoc-process-signature", hide_private_constructors)

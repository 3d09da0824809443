import doctest

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

import blackjack_rules
from blackjack_rules.analysis import basic_strategy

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
doctest_global_setup = "import blackjack_rules as bj"


class StrategyChart(SphinxDirective):
    required_arguments = 1

    def run(self):
        chart = basic_strategy(blackjack_rules.load_rules(self.arguments[0]))
        return [nodes.raw("", chart._repr_html_(), format="html")]


def hide_private_constructors(app, what, name, value, options, signature, returns):
    private = ("Hand", "Dealer", "Table", "State", "View", "Chart", "Report")
    is_enum = what == "class" and issubclass(value, str)
    return ("", None) if is_enum or name.rpartition(".")[2] in private else None


def setup(app):
    app.add_directive("strategy-chart", StrategyChart)
    app.connect("autodoc-process-signature", hide_private_constructors)

"""The directives, in a project of a user's own."""

import io
import os
import time

import pytest
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

RST = """\
Help
====

Ours
----

.. blackjack-rules:: "my table.toml"

Moves
-----

.. note::

   .. blackjack-actions:: classic

.. blackjack-compare:: classic, "/my table.toml"

.. blackjack-rules:: european

Betting
-------

See `Betting`_.
"""
MYST = """\
# Help

## Ours

```{blackjack-rules} "my table.toml"
```

## Moves

````{note}
```{blackjack-actions} classic
```
````

```{blackjack-compare} classic "/my table.toml"
```

```{blackjack-rules} european
```
"""


@pytest.fixture
def build(tmp_path):
    (tmp_path / "conf.py").write_text('extensions = ["blackjack_rules.sphinxext", "myst_parser"]')
    (tmp_path / "my table.toml").write_text('name = "<b>*Mine*</b> -- x"\ndecks = 2')

    def run():
        warnings = io.StringIO()
        with docutils_namespace():
            out = tmp_path / "out"
            app = Sphinx(
                tmp_path, tmp_path, out, out / "trees", "html", status=None, warning=warnings
            )
            app.build()
        html = (out / "index.html").read_text(encoding="utf-8")
        return app.env.get_doctree("index"), html, warnings.getvalue()

    return run


@pytest.mark.parametrize(("name", "text"), [("index.rst", RST), ("index.md", MYST)])
def test_pages_nest_under_the_current_heading_and_follow_their_file(tmp_path, build, name, text):
    (tmp_path / name).write_text(text)
    tree, html, warnings = build()
    assert warnings == ""
    aims = [part for part in tree.findall(nodes.section) if part[0].astext() == "The aim"]
    assert [aim.parent[0].astext() for aim in aims] == ["Ours", "Moves"]
    assert [rubric.astext() for rubric in tree.findall(nodes.rubric)] == [
        "Betting",
        "Offers",
        "Playing",
    ]
    assert "The game uses two decks" in html
    assert "&lt;b&gt;*Mine*&lt;/b&gt; -- x" in html

    rules = tmp_path / "my table.toml"
    rules.write_text("decks = 3")
    os.utime(rules, (time.time() + 5, time.time() + 5))
    assert "The game uses three decks" in build()[1]


@pytest.mark.parametrize(
    ("name", "directive", "message"),
    [
        ("index.rst", ".. blackjack-rules:: clasic", "Did you mean 'classic'?"),
        ("index.rst", ".. blackjack-rules:: classic european", "Give one preset or file"),
        ("index.rst", ".. blackjack-compare:: classic", "Give 2 to 16 tables"),
        ("index.md", "```{blackjack-actions} gone.toml\n```", "No such file"),
    ],
)
def test_a_bad_argument_is_reported_at_its_line(tmp_path, build, name, directive, message):
    (tmp_path / name).write_text(f"Help\n====\n\n{directive}\n")
    warnings = build()[2]
    assert f"{name}:4: ERROR" in warnings
    assert message in warnings

"""What the manual's own build cannot check: its commands, and that it leaves nothing out."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import blackjack_rules as bj
from tests.helpers import ROOT

DOCS = ROOT / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="the commands are for a POSIX shell")
@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "charts.md",
        "command-line.md",
        "generated-docs.md",
        "history.md",
        "simulation.md",
        "variants.md",
    ],
)
def test_commands_print_what_is_shown(name, tmp_path):
    for rules in DOCS.glob("*.toml"):
        shutil.copy(rules, tmp_path)
    shutil.copy(DOCS / "my-chart.csv", tmp_path)
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    commands = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", page(name), re.MULTILINE)
    assert commands
    for command, shown in commands:
        printed = subprocess.check_output(command, shell=True, cwd=tmp_path, env=os.environ | path)
        assert doctest.OutputChecker().check_output(shown, printed.decode(), doctest.ELLIPSIS), (
            printed.decode()
        )


def test_every_rule_option_and_public_name_is_documented():
    options, _ = page("rules.md").split("\n## ", 1)
    assert re.findall(r"^\| `(\w+)` \|", options, re.MULTILINE) == [*bj.to_dict(bj.CLASSIC)]
    documented = set(re.findall(r":: (?:blackjack_rules\.)?(\w+)", page("api.md")))
    assert {name for name in bj.__all__ if not name.isupper()} <= documented

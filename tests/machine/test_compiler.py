"""The cache of compiled code, tried on a small package that has the real ``compiler.py``."""

import errno
import importlib
import shutil
import sys

import numba
import pytest
from numba.core.caching import IndexDataCacheFile

from blackjack_rules._machine import compiler

LOOP = """
from .compiler import compiled
from .records import ODDS

@compiled
def pay(bet):
    return bet * ODDS
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "small_machine"
    folder.mkdir()
    shutil.copy(compiler.__file__, folder)
    (folder / "loop.py").write_text(LOOP)
    (folder / "records.py").write_text("ODDS = 2")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(folder / "cache"))
    return folder


def run():
    """What a new process is paid for a bet of 10, and whether its code came from the cache."""
    for name in [name for name in sys.modules if name.startswith("small_machine")]:
        del sys.modules[name]
    pay = importlib.import_module("small_machine.loop").pay
    return pay(10), bool(pay.stats.cache_hits)


def test_an_edit_to_another_file_compiles_afresh(package):
    assert [run(), run()] == [(20, False), (20, True)]
    (package / "records.py").write_text("ODDS = 3")
    assert [run(), run()] == [(30, False), (30, True)]


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("kept", [0, 40])
def test_a_damaged_cache_is_replaced(package, files, kept):
    run()
    [path] = package.rglob(files)
    path.write_bytes(path.read_bytes()[:kept])
    assert [run(), run()] == [(20, False), (20, True)]


@pytest.mark.parametrize("write", ["_save_index", "_save_data"])
def test_a_full_disk_neither_stops_a_run_nor_brings_old_code_back(package, monkeypatch, write):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    run()
    (package / "loop.py").write_text(LOOP.replace("ODDS\n", "ODDS  # Edited.\n"))
    (package / "records.py").write_text("ODDS = 3")
    monkeypatch.setattr(IndexDataCacheFile, write, refuse)
    assert [run(), run()] == [(30, False), (30, False)]

import importlib.util
import multiprocessing
import signal
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import hi_lo
import numba
import pytest
from distributed import Client, LocalCluster

import blackjack_rules as bj
from blackjack_rules import CLASSIC, VEGAS_STRIP
from blackjack_rules.analysis import basic_strategy, house_edge
from blackjack_rules.simulation import _kernel, simulate
from blackjack_rules.simulation._report import Tally
from tests.helpers import invalid, mimic_dealer

# The most that playing by totals, and a cut card, may add to the edge. docs/performance.md has the
# measured costs.
ALLOWANCE = dict.fromkeys(bj.PRESETS, 0.0005) | {"classic": 0.0001, "six_deck_house": 0.0001}
ALLOWANCE["single_deck"] = 0.002


@pytest.mark.parametrize(("name", "rules"), bj.PRESETS.items())
def test_the_mean_agrees_with_the_exact_edge(name, rules):
    report = simulate(rules, rounds=1e8, seed=name)
    cost = -report.mean - house_edge(rules)
    assert -3.5 * report.std_error < cost < ALLOWANCE[name] + 3.5 * report.std_error


def test_blackjacks_come_as_often_as_they_should():
    report = simulate(CLASSIC.replace(blackjack_tie="player"), rounds=1e7, seed=0)
    assert report.outcomes["blackjack"] / 1e7 == pytest.approx(2 * 24 * 96 / 312 / 311, abs=2.4e-4)


def test_any_function_is_a_strategy_and_sees_only_views():
    kinds = set()
    report = simulate(
        CLASSIC, lambda t: kinds.add(type(t)) or mimic_dealer(t), rounds=40_000, seed=1
    )
    assert kinds == {bj.View}
    # Mimicking the dealer is known to cost about 5.5%.
    assert report.mean == pytest.approx(-0.055, abs=3.5 * report.std_error)


def test_the_mean_is_over_total_opening_bets():
    tables = []

    def bet(table):
        tables.append(table)
        return 1 + 9 * (table.round_number % 2)

    simulate(CLASSIC, rounds=101, bet=bet, seed=1)
    profit = float(tables[100].balance)
    assert simulate(CLASSIC, rounds=100, bet=bet, seed=1).mean == pytest.approx(profit / 550)


def test_the_standard_error_is_that_of_a_sample_mean():
    profits = [1, -1, -1, 1.5, 0, -2]
    tally = Tally(6, 2 * sum(profits), 12, sum(4 * p * p for p in profits), 4 * sum(profits), 24)
    report = tally.report()
    assert report.std_error == pytest.approx(statistics.stdev(profits) / 6**0.5)
    assert report.interval[1] - report.mean == pytest.approx(1.959964 * report.std_error)


def run(**how):
    """A compiled run and a stepped one, each with a part batch at the end."""
    return [
        simulate(VEGAS_STRIP, rounds=2_500_001, seed="same", **how),
        simulate(VEGAS_STRIP, rounds=20_001, bet=hi_lo.bet, seed="same", **how),
    ]


@pytest.fixture(scope="module")
def alone():
    return run(workers=1)


def test_a_seed_gives_the_same_report_on_any_number_of_threads(alone):
    assert run(workers=3) == alone
    assert [report.rounds for report in alone] == [2_500_001, 20_001]
    assert simulate(VEGAS_STRIP, rounds=2_500_001, seed="other") != alone[0]


def test_and_in_a_process_pool(alone):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert run(executor=pool) == alone


def test_and_on_a_dask_cluster(alone):
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        assert run(executor=client.get_executor()) == alone


def test_only_a_few_batches_are_out_at_once():
    class Interrupted(ThreadPoolExecutor):
        submitted = 0

        def submit(self, *arguments):
            self.submitted += 1
            return super().submit(signal.default_int_handler, signal.SIGINT, None)

    with Interrupted(1) as pool, pytest.raises(KeyboardInterrupt):
        simulate(CLASSIC, rounds=1e15, executor=pool, workers=2)
    assert pool.submitted == 4


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_an_endless_run():
    script = (
        "from blackjack_rules._cli import main; main(['simulate', '--rounds=1']);"
        "print('ready', flush=True); raise SystemExit(main(['simulate', '--rounds=1e15']))"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, text=True
    ) as child:
        next(line for line in child.stdout if line == "ready\n")
        time.sleep(0.5)
        child.send_signal(signal.SIGINT)
        assert child.wait(timeout=60) == 130


def test_the_kernel_loads_where_no_cache_can_be_written(monkeypatch):
    monkeypatch.setattr(numba.core.caching.CacheImpl, "_locator_classes", [])
    spec = importlib.util.spec_from_file_location("uncached", _kernel.__file__)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    assert module.play_rounds.stats.cache_path is None
    assert module.play_rounds.targetoptions["nogil"]


def test_a_report_prints_and_progress_shows(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    report = simulate(CLASSIC, basic_strategy(CLASSIC), rounds=1000, progress=True)
    assert "Playing 1,000 rounds" in capsys.readouterr().err
    low, high = report.interval
    assert f"95% interval    {low:+.4%} to {high:+.4%}" in str(report)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("rounds", 0),
        ("rounds", 1.5),
        ("rounds", 1e16),
        ("workers", 0),
        ("bet", 5),
        ("strategy", "hit"),
        ("executor", 2),
    ],
)
def test_a_bad_argument_is_named(field, value):
    with invalid(f"{field} must be"):
        simulate(CLASSIC, **{"rounds": 1, field: value})

import blackjack_rules as bj
from blackjack_rules.analysis import basic_strategy
from tests.helpers import DATA

USUAL = DATA / "charts" / "one-grid.csv"


def test_strategy(run):
    assert run("strategy", "european") == str(basic_strategy(bj.EUROPEAN))
    assert "language must be" in run("strategy", "--language", "xx", status=2)


def test_a_chart_saved_as_csv_is_checked_and_read_back(run, tmp_path):
    path = tmp_path / "chart.csv"
    path.write_text(run("strategy", "--format", "csv"), encoding="utf-8")
    assert run("strategy", "--check", path) == ""
    assert "plays as basic strategy does" in run("strategy", "--chart", path)


def test_output_takes_its_format_from_the_name_of_the_file(run, tmp_path):
    chart, costs = tmp_path / "chart.csv", tmp_path / "costs.md"
    assert run("strategy", "--output", chart) == ""
    assert run("strategy", "--chart", chart, "--output", costs) == ""
    assert costs.read_text(encoding="utf-8").startswith("# Your chart beside basic strategy")


def test_the_usual_chart_is_wrong_in_four_cells_where_there_is_no_hole_card(run, tmp_path):
    rules = tmp_path / "table.toml"
    rules.write_text('hole_card = "not_dealt"', encoding="utf-8")
    lines = run("strategy", rules, "--chart", USUAL).splitlines()
    assert {" ".join(line.split()[:-2]) for line in lines[3:7]} == {
        "Hard 11 10 Dh H",
        "8,8 10 Ph H",
        "8,8 A Ph H",
        "A,A A Ph H",
    }
    assert lines[8].startswith("4 cells differ. Together they add about 0.0")


def test_a_bad_chart_is_an_error(run):
    assert "no such column" in run("strategy", "double_exposure", "--chart", USUAL, status=2)

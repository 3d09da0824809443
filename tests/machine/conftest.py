import pytest

from blackjack_rules.simulation import _compiled, _stepped
from tests.machine.charts import any_chart


@pytest.fixture
def quick_company(monkeypatch):
    """Basic strategy takes long to find for each random table, and any chart shows as much."""
    for module in _compiled, _stepped:
        monkeypatch.setattr(module, "basic_strategy", lambda rules: any_chart(rules, 1))
    yield
    _compiled.prepare.cache_clear()

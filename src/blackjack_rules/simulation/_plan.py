"""What a run is to play, checked before any round is."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from .._api.table import View
from .._charts.cells import columns_of
from .._machine.stakes import read_side_stakes, stake_of
from .._spec.actions import Action
from .._spec.errors import InvalidInputError, brief, invalid
from .._spec.frozen_map import FrozenMap
from .._spec.money import Amount
from .._spec.moves import Double, Insure
from .._spec.reading import read_integer
from .._spec.rule_values import MAX_SPOTS
from .._spec.rules import Rules, check_rules
from ..analysis import Chart, basic_strategy
from ..counting import Counter

Strategy: TypeAlias = Callable[[View], Action | Double | Insure | str]
Bettor: TypeAlias = Callable[[View], Amount]


class Plan(NamedTuple):
    rules: Rules
    strategy: Strategy
    bet: Bettor | None
    side_stakes: FrozenMap[str, int]
    """By name, in money units."""
    others: int

    @property
    def is_compiled(self) -> bool:
        """A subclass may play in its own way, so it goes through ``step``."""
        return type(self.strategy) in (Chart, Counter) and self.bet is None


def read_plan(
    rules: Rules, strategy: Strategy | None, bet: Bettor | None, side_bets: object, others: object
) -> Plan:
    game = check_rules(rules)._game
    for name, function in ("strategy", strategy), ("bet", bet):
        if function is not None and not callable(function):
            raise invalid(name, function, "a function that takes a View")
    side_stakes = read_side_stakes(game, side_bets)
    company = read_integer(others, "other_players", 0, MAX_SPOTS - 1)
    if company >= game.betting.spots:
        raise InvalidInputError(
            f"other_players ({company}) must be less than the spots of the table "
            f"{brief(rules.name)} ({game.betting.spots})."
        )
    if isinstance(strategy, Counter):
        if bet is None:
            stake_of(game, max(strategy.bets.values(), default=1))
        strategy._chart_at(rules)
    if isinstance(strategy, Chart) and strategy._columns != columns_of(game):
        raise InvalidInputError(
            f"The chart is for other rules than those of the table {brief(rules.name)}: only one "
            "of them has both of the dealer's cards face up."
        )
    strategy = basic_strategy(rules) if strategy is None else strategy
    return Plan(rules, strategy, bet, side_stakes, company)

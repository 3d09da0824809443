"""Each player's statistics over any number of rounds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from decimal import Decimal

from attrs import Factory, define, frozen

from .._api.rounds import Round, added, check_round
from .._spec.errors import invalid
from .._spec.frozen_map import FrozenMap
from .._spec.outcomes import Outcome


@frozen(kw_only=True)
class Summary:
    """One player's statistics."""

    rounds: int
    """How many rounds they were dealt into."""
    hands: int
    """How many hands they ended with. A split makes one more."""
    outcomes: Mapping[Outcome, int]
    """How many of those hands had each outcome. Every outcome is a key."""
    wagered: Decimal
    """All that they put up, with doubles, splits, insurance and side bets, but no free bet."""
    net: Decimal
    """Their profit on all of that."""
    biggest_win: Decimal
    """Their largest profit in one round, or 0 if they never had one."""
    longest_winning_streak: int
    """The most rounds in a row with a profit. A round that breaks even is passed over."""
    longest_losing_streak: int
    """The same for rounds with a loss."""


def summarize(rounds: Iterable[Round]) -> dict[str, Summary]:
    """Each player's :class:`Summary`, in one pass that keeps no round.

    It believes the results. To check a round from someone else, give it to :func:`replay` first.
    """
    if not isinstance(rounds, Iterable) or isinstance(rounds, str | bytes):
        raise invalid("rounds", rounds, "an iterable of Rounds")
    scores: defaultdict[str, _Scorecard] = defaultdict(_Scorecard)
    for round in map(check_round, rounds):
        for hand in round.hands:
            score = scores[hand.player]
            score.outcomes[hand.outcome] += 1
            score.wagered = added(score.wagered, hand.bet, hand.insurance)
        for side in round.side_bets:
            scores[side.player].wagered = added(scores[side.player].wagered, side.amount)
        for player, profit in round.profits.items():
            scores[player].end_round(profit)
    return {player: score.summary() for player, score in scores.items()}


@define
class _Scorecard:
    outcomes: Counter[Outcome] = Factory(Counter)
    rounds: int = 0
    wagered: Decimal = Decimal(0)
    net: Decimal = Decimal(0)
    biggest_win: Decimal = Decimal(0)
    wins_in_a_row: int = 0
    losses_in_a_row: int = 0
    most_wins: int = 0
    most_losses: int = 0

    def end_round(self, profit: Decimal) -> None:
        self.rounds += 1
        self.net = added(self.net, profit)
        self.biggest_win = max(self.biggest_win, profit)
        if profit:
            self.wins_in_a_row = self.wins_in_a_row + 1 if profit > 0 else 0
            self.losses_in_a_row = self.losses_in_a_row + 1 if profit < 0 else 0
        self.most_wins = max(self.most_wins, self.wins_in_a_row)
        self.most_losses = max(self.most_losses, self.losses_in_a_row)

    def summary(self) -> Summary:
        return Summary(
            rounds=self.rounds,
            hands=self.outcomes.total(),
            outcomes=FrozenMap({outcome: self.outcomes[outcome] for outcome in Outcome}),
            wagered=self.wagered,
            net=self.net,
            biggest_win=self.biggest_win,
            longest_winning_streak=self.most_wins,
            longest_losing_streak=self.most_losses,
        )

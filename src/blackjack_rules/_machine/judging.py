"""How the compiled loop finds the pay line of an instant win, a bonus or a side bet."""

from .compiler import inlined
from .records import BLACKJACK, DEALT, Array, Item, Machine

ON_HAND, ON_HAND_AND_UPCARD, ON_DEALER, ON_SPOT = range(4)


@inlined
def wins_at_once(machine: Machine, hand: Item) -> bool:
    """Whether a hand whose turn has come has an instant win. If so, its state then says so."""
    story = machine.stories[hand.state]
    if not _line_of_hand(machine.judges, story.instant_judge, hand):
        return False
    hand.state = story.winning
    return True


@inlined
def profit_with_wins(machine: Machine, bet: Item, hand: Item, payment: int) -> float:
    story = machine.stories[hand.state]
    profit: float = bet.profit[payment]
    if story.has_won:
        line = _line_of_hand(machine.judges, story.instant_judge, hand)
        profit = bet.instant_win[story.doubles, line]
    if machine.takes_bonus[payment]:
        profit = max(profit, bet.bonus[_line_of_hand(machine.judges, story.bonus_judge, hand)])
    return profit


@inlined
def side_line(machine: Machine, side: Item, spot: Item, dealer: Item) -> int:
    dealer_blackjack = int(machine.dealers[dealer.state].final == BLACKJACK)
    if side.on == ON_DEALER:
        dealt = machine.hands[machine.hands[DEALT].after[spot.first]].after[spot.second]
        judge = side.judges[dealer_blackjack, machine.stories[dealt].is_blackjack, 0]
        return _line_of_hand(machine.judges, judge, dealer)
    third, has_third, free_bets = dealer.cards[0], side.on == ON_HAND_AND_UPCARD, 0
    if side.on == ON_SPOT:
        third = spot.after_split if spot.dealt > 1 else spot.hands[0].cards[2]
        has_third = spot.dealt > 1 or spot.hands[0].size > 2
        for index in range(spot.dealt):
            free_bets += machine.stories[spot.hands[index].state].free_bets
    judge, cards = side.judges[dealer_blackjack, 0, free_bets], (spot.first, spot.second, third)
    return _line_of_few(machine.judges, judge, cards, 2 + has_third)


@inlined
def _line_of_hand(judges: Array, state: int, hand: Item) -> int:
    """For any number of cards. Their suits are a set, with a bit for each."""
    suits = 0
    for index in range(hand.size):
        state = judges[state].after[hand.cards[index] >> 2]
        suits |= 1 << (hand.cards[index] & 3)
    line: int = judges[state].line[suits]
    return line


@inlined
def _line_of_few(judges: Array, state: int, cards: tuple[int, int, int], size: int) -> int:
    """For up to three cards. Their suits are in order, with two bits for each card."""
    suits = 0
    for index in range(size):
        state = judges[state].after[cards[index] >> 2]
        suits |= (cards[index] & 3) << 2 * index
    line: int = judges[state].line[suits]
    return line

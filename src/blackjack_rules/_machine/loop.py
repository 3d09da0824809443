"""The compiled loop. It knows the order of play, and looks everything else up.

A table holds all that its round has come to, so the loop can stop at a question and go on later.
"""

import numpy as np

from .compiler import compiled, inlined
from .records import Array, Item, Machine, Player, Sums

STAND, HIT, DOUBLE, SPLIT, SURRENDER, INSURE, EVEN_MONEY, DECLINE = range(8)
ASK = 255
"""In place of a player's action or bet: stop, unless the table holds a move."""
WAIT = 254
"""As a table's move: leave it as it is."""

PLAYING, OFFERS, SETTLED, BETTING = range(4)
ON_HAND, ON_HAND_AND_UPCARD, ON_DEALER = range(3)
BLACKJACK = 0
"""The dealer's final that is no total."""

_FEWEST_ROUNDS = 64
"""Shoes are summed together until they come to this many, which is quicker and as true."""
_STRIDE = np.uint64(0x9E3779B97F4A7C15)


@compiled
def play(machine: Machine, player: Player, tables: Array, rounds: int, sums: Sums) -> None:
    """Play each table on to the player's next question, or to the end of this many rounds."""
    for index in range(len(tables)):
        table = tables[index]
        if table.move == WAIT:
            continue
        _make_word(table)
        stage = table.stage if player.asks else BETTING
        for _ in range(rounds):
            if stage in (SETTLED, BETTING):
                stage = _bet_and_deal(machine, player, table)
            if stage == OFFERS:
                stage = _make_offers(machine, player, table)
            if stage == PLAYING:
                stage = _play_spots(machine, player, table)
            if stage != SETTLED:
                break
            _play_dealer(machine, player, table)
            _settle(machine, player, table, sums)
            if table.place >= np.uint64(machine.cut) or table.is_refilled:
                _shuffle(machine, player, table)
                _close_shoe(sums.whole[0])
        table.stage, table.count_now = stage, _count(player, table)


# The shoe


@inlined
def _draw(machine: Machine, player: Player, table: Item) -> int:
    """One step of a Fisher–Yates shuffle, which leaves the shoe in the order dealt."""
    if table.place == table.stop:
        _refill(machine, player, table)
    place, stop, seed = table.place, table.stop, table.seed + _STRIDE
    pick = place + (table.word * (stop - place) >> np.uint64(48))
    card: int = table.shoe[pick]
    table.shoe[pick] = table.shoe[place]
    table.shoe[place] = card
    # Written after the shoe, these stay in registers for the next draw.
    table.place, table.stop, table.seed = place + np.uint64(1), stop, seed
    _make_word(table)
    if player.is_counting:
        table.running += player.tags[card]
    return card


@inlined
def _make_word(table: Item) -> None:
    """48 random bits, made a card early so that the processor need not wait for them.

    This is SplitMix64, by Steele, Lea and Flood, less a last step that keeps the top 31 bits.
    """
    word = table.seed + _STRIDE
    word = (word ^ word >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    table.word = word >> np.uint64(16)


@inlined
def _refill(machine: Machine, player: Player, table: Item) -> None:
    """Go on with the discards of earlier rounds, or with a new shoe if there are none."""
    if table.discards:
        table.running -= table.running_at_deal - player.first_count
    table.stop = table.discards if table.discards else np.uint64(machine.size)
    table.place = table.discards = 0
    table.is_refilled = True


@inlined
def _shuffle(machine: Machine, player: Player, table: Item) -> None:
    table.place, table.stop, table.running = 0, machine.size, player.first_count
    table.is_refilled = False


@inlined
def _give(player: Player, states: Array, hand: Item, card: int) -> None:
    if player.has_extras:
        hand.cards[hand.size] = card
        hand.size += 1
    hand.state = states[hand.state].after[card]


@inlined
def _deal_to(machine: Machine, player: Player, table: Item, states: Array, hand: Item) -> None:
    state = hand.state
    card = _draw(machine, player, table)
    hand.state = state  # So that it need not be read again.
    _give(player, states, hand, card)


# The player's decisions


@inlined
def _count(player: Player, table: Item) -> int:
    """The count that the player goes by, as a place in its counts."""
    if player.is_counting is None:
        return 0
    unseen = table.stop - table.place + table.is_hidden if player.is_true_count else 52
    count = int(np.floor(table.running * 52 / (max(float(unseen), 1.0) * player.scale)))
    return min(max(count - player.lowest, 0), len(player.counts) - 1)


@inlined
def _style(player: Player, table: Item) -> int:
    if player.is_counting is None and player.has_extras is None:
        return 0
    is_own = _is_last(player, table) and _is_placed(player, table)
    return int(player.counts[_count(player, table)].style) if is_own else 0


@inlined
def _is_placed(player: Player, table: Item) -> bool:
    return bool(_bet(player, table).is_placed) if player.is_counting else True


@inlined
def _bet(player: Player, table: Item) -> Item:
    return player.bets[table.bet if player.is_counting else np.uint32(0)]


@inlined
def _others(player: Player) -> int:
    return player.others if player.has_extras else 0


@inlined
def _is_last(player: Player, table: Item) -> bool:
    return table.spot == player.others if player.has_extras else True


@inlined
def _answer(table: Item) -> int:
    """The table's move, which serves for one question."""
    move: int = table.move
    table.move = ASK
    return move


# The round, in order. Each part gives the stage that it came to.


@inlined
def _bet_and_deal(machine: Machine, player: Player, table: Item) -> int:
    if player.is_counting:
        table.count = _count(player, table)
        table.bet = player.counts[table.count].bet
    if player.asks and table.bet == ASK:
        table.bet = _answer(table)
        if table.bet == ASK:
            return BETTING
    table.discards, table.running_at_deal = table.place, table.running
    dealer, states = table.dealer, machine.hands
    for index in range(_others(player) + 1):
        table.spots[index].first = _draw(machine, player, table)
    upcard = other = _draw(machine, player, table)
    for index in range(_others(player) + 1):
        spot = table.spots[index]
        spot.second = card = _draw(machine, player, table)
        spot.state = states[states[0].after[spot.first]].after[card]
    if machine.dealer_cards == 2:
        other = _draw(machine, player, table)
        if machine.hole_card_first:
            upcard, other = other, upcard
    dealer.state = dealer.size = 0
    _give(player, machine.dealers, dealer, upcard)
    table.shown = dealer.state
    if machine.dealer_cards == 2:
        _give(player, machine.dealers, dealer, other)
        if not machine.has_hole_card:
            table.shown = dealer.state
        elif player.is_counting:
            table.hole, table.is_hidden = other, True
            table.running -= player.tags[other]
    table.is_insured, table.is_checked, table.spot, table.must_draw = False, False, 0, False
    return OFFERS


@inlined
def _make_offers(machine: Machine, player: Player, table: Item) -> int:
    """Each spot's answer, and then the dealer's check."""
    for index in range(table.spot if player.asks else 0, _others(player) + 1):
        table.spot = index
        spot, is_insurable = table.spots[index], _bet(player, table).is_insurable
        action = player.offers[_style(player, table), is_insurable, table.shown, spot.state]
        if action != DECLINE:
            if player.asks and action == ASK:
                action = _answer(table)
                if action == ASK:
                    table.legal = machine.offers[is_insurable, table.shown, spot.state]
                    return OFFERS
            spot.state = machine.hands[spot.state].taking[action]
            table.is_insured = action == INSURE
    table.is_checked = machine.dealers[table.shown].checks[table.is_insured]
    if machine.dealers[table.dealer.state].final == BLACKJACK and table.is_checked:
        _turn_to(table, _others(player))
        table.done = 1
        return SETTLED
    _turn_to(table, 0)
    return PLAYING


@inlined
def _turn_to(table: Item, index: int) -> None:
    """Take up a spot. All that matters of the one before is whether the dealer must draw."""
    spot, hand = table.spots[index], table.hands[0]
    hand.state, hand.size, hand.cards[0], hand.cards[1] = spot.state, 2, spot.first, spot.second
    table.spot, table.done, table.dealt = index, 0, 1


@inlined
def _play_spots(machine: Machine, player: Player, table: Item) -> int:
    while _play_hand(machine, player, table, table.hands[table.done]):
        table.must_draw |= machine.hands[table.hands[table.done].state].waits
        table.done += 1
        if table.done < table.dealt:
            parted = table.parted[table.dealt - table.done - 1]
            _start(machine, player, table, parted.state, parted.first)
        elif _is_last(player, table):
            return SETTLED
        else:
            _turn_to(table, table.spot + 1)
    return PLAYING


@inlined
def _play_hand(machine: Machine, player: Player, table: Item, hand: Item) -> bool:
    """Whether the hand came to its end, and not to a question."""
    states, crowd, shown = machine.hands, machine.crowds[table.dealt], table.shown
    while True:
        action = player.plays[_style(player, table), crowd, shown, hand.state]
        if player.asks and action == ASK:
            action = _answer(table)
            if action == ASK:
                table.legal = machine.plays[crowd, shown, hand.state]
                return False
        if action == STAND:
            return True
        before = states[hand.state]
        hand.state = before.taking[action]
        if action <= DOUBLE:
            _deal_to(machine, player, table, states, hand)
        elif action == SPLIT:
            parted = table.parted[table.dealt - table.done - 1]
            parted.state, parted.first = before.parted, hand.cards[1]
            table.dealt += 1
            crowd = machine.crowds[table.dealt]
            _start(machine, player, table, hand.state, hand.cards[0])


@inlined
def _start(machine: Machine, player: Player, table: Item, state: int, first: int) -> None:
    """Give a split hand its second card."""
    hand, second = table.hands[table.done], _draw(machine, player, table)
    hand.cards[0], hand.cards[1], hand.size = first, second, 2
    hand.state = machine.hands[machine.hands[state].after[first]].after[second]


@inlined
def _play_dealer(machine: Machine, player: Player, table: Item) -> None:
    dealer, must_draw = table.dealer, table.must_draw
    if player.is_counting and table.is_hidden:
        table.running += player.tags[table.hole]
        table.is_hidden = False
    if machine.dealer_cards == 1:
        _deal_to(machine, player, table, machine.dealers, dealer)
    for index in range(len(player.sides) if player.has_extras else 0):
        must_draw |= player.sides[index].on == ON_DEALER and _is_placed(player, table)
    while must_draw & machine.dealers[dealer.state].draws:
        _deal_to(machine, player, table, machine.dealers, dealer)


# Settlement


@inlined
def _settle(machine: Machine, player: Player, table: Item, sums: Sums) -> None:
    bet, final = _bet(player, table), machine.dealers[table.dealer.state].final
    is_placed = _is_placed(player, table)
    profit = bet.insurance[int(final == BLACKJACK)] if table.is_insured else 0.0
    for index in range(len(table.hands)):  # With a break, the first is not slowed by unrolling.
        hand = table.hands[index]
        payment = machine.payments[hand.state, final]
        sums.payments[payment] += is_placed
        won = bet.profit[payment]
        if player.has_extras and machine.has_bonuses and machine.takes_bonus[payment]:
            line = _best_line(machine.judges, 0, hand.cards, hand.size, table.done > 1)
            won = max(won, bet.bonus[line])
        profit += won
        if index + 1 == table.done:
            break
    _add(sums.by_count[table.count if player.is_counting else np.uint32(0)], profit)
    sums.whole[0].open_rounds += 1
    if not is_placed:
        table.profit = 0.0
        return
    for index in range(len(player.sides) if player.has_extras else 0):
        side = player.sides[index]
        won = side.profit[_side_line(machine, side, table.spots[player.others], table, final)]
        _add(sums.by_side[index], won)
        profit += won
    if player.asks:
        table.profit = profit
    sums.whole[0].open_squares += profit * profit


@inlined
def _close_shoe(whole: Item) -> None:
    rounds, squares = whole.open_rounds, whole.open_squares
    if rounds < _FEWEST_ROUNDS:
        return
    whole.open_rounds = whole.open_squares = 0
    whole.shoes += 1
    whole.squares += squares
    whole.squares_squared += squares * squares
    whole.squares_times_rounds += squares * rounds
    whole.rounds_squared += rounds * rounds


@inlined
def _side_line(machine: Machine, side: Item, spot: Item, table: Item, final: int) -> int:
    dealer, has_blackjack = table.dealer, final == BLACKJACK
    if side.on == ON_DEALER:
        return _best_line(machine.judges, side.judge, dealer.cards, dealer.size, has_blackjack)
    cards, size = (spot.first, spot.second, dealer.cards[0]), 2 if side.on == ON_HAND else 3
    return _best_line(machine.judges, side.judge, cards, size, has_blackjack)


@inlined
def _best_line(judges: Array, state: int, cards: Item, size: int, flag: bool) -> int:
    suits = 0
    for index in range(size):
        state = judges[state].after[cards[index] >> 2]
        suits |= 1 << (cards[index] & 3)
    line: int = judges[state].line[int(flag), suits]
    return line


@inlined
def _add(sums: Item, profit: float) -> None:
    sums.rounds += 1
    sums.profit += profit
    sums.squares += profit * profit

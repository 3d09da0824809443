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
    if player.keeps_cards:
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
    if player.is_counting is None and player.has_company is None:
        return 0
    is_own = _turn(player, table) >= _others(player) and _is_placed(player, table)
    return int(player.counts[_count(player, table)].style) if is_own else 0


@inlined
def _is_placed(player: Player, table: Item) -> bool:
    return bool(_bet(player, table).is_placed) if player.is_counting else True


@inlined
def _bet(player: Player, table: Item) -> Item:
    return player.bets[table.bet if player.is_counting else np.uint32(0)]


@inlined
def _others(player: Player) -> int:
    return player.others if player.has_company else 0


@inlined
def _seats(player: Player, table: Item) -> int:
    """How many spots are in the round: first the other players', and then the player's."""
    return table.seats if player.has_company else 1


@inlined
def _turn(player: Player, table: Item) -> int:
    return table.spot if player.has_company else 0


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
    if player.has_company:
        table.seats = player.others + player.counts[table.count].spots
    table.discards, table.running_at_deal = table.place, table.running
    dealer, states = table.dealer, machine.hands
    for index in range(_seats(player, table)):
        table.spots[index].first = _draw(machine, player, table)
    upcard = other = _draw(machine, player, table)
    for index in range(_seats(player, table)):
        spot = table.spots[index]
        spot.second, spot.dealt = _draw(machine, player, table), 1
        _hold(states, spot.hands[0], 0, spot.first, spot.second)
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
    table.insured = table.spot = table.done = 0
    table.is_checked = table.must_draw = False
    return OFFERS


@inlined
def _make_offers(machine: Machine, player: Player, table: Item) -> int:
    """Each spot's answer, and then the dealer's check."""
    for index in range(table.spot if player.asks else 0, _seats(player, table)):
        table.spot = index
        hand, is_insurable = table.spots[index].hands[0], _bet(player, table).is_insurable
        if player.is_counting and not machine.offers[is_insurable, table.shown, hand.state]:
            continue  # This saves working out the count.
        action = player.offers[_style(player, table), is_insurable, table.shown, hand.state]
        if action != DECLINE:
            if player.asks and action == ASK:
                action = _answer(table)
                if action == ASK:
                    table.legal = machine.offers[is_insurable, table.shown, hand.state]
                    return OFFERS
            hand.state = machine.hands[hand.state].taking[action]
            table.insured += action == INSURE
    table.spot, table.is_checked = 0, machine.dealers[table.shown].checks[int(table.insured > 0)]
    if machine.dealers[table.dealer.state].final == BLACKJACK and table.is_checked:
        return SETTLED
    return PLAYING


@inlined
def _play_spots(machine: Machine, player: Player, table: Item) -> int:
    spot = table.spots[_turn(player, table)]
    while _play_hand(machine, player, table, spot, spot.hands[table.done]):
        table.must_draw |= machine.hands[spot.hands[table.done].state].waits
        table.done += 1
        if table.done < spot.dealt:
            parted = table.parted[spot.dealt - table.done - 1]
            second = _draw(machine, player, table)
            _hold(machine.hands, spot.hands[table.done], parted.state, parted.first, second)
        elif _turn(player, table) + 1 == _seats(player, table):
            return SETTLED
        else:
            table.spot, table.done = table.spot + 1, 0
            spot = table.spots[table.spot]
    return PLAYING


@inlined
def _play_hand(machine: Machine, player: Player, table: Item, spot: Item, hand: Item) -> bool:
    """Whether the hand came to its end, and not to a question."""
    states, crowd, shown = machine.hands, machine.crowds[spot.dealt], table.shown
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
            parted = table.parted[spot.dealt - table.done - 1]
            parted.state, parted.first = before.parted, hand.cards[1]
            spot.dealt += 1
            crowd = machine.crowds[spot.dealt]
            _hold(states, hand, hand.state, hand.cards[0], _draw(machine, player, table))


@inlined
def _hold(states: Array, hand: Item, empty: int, first: int, second: int) -> None:
    """Make a hand of two cards, from the state of one with none."""
    hand.cards[0], hand.cards[1], hand.size = first, second, 2
    hand.state = states[states[empty].after[first]].after[second]


@inlined
def _play_dealer(machine: Machine, player: Player, table: Item) -> None:
    dealer, must_draw = table.dealer, table.must_draw
    if player.is_counting and table.is_hidden:
        table.running += player.tags[table.hole]
        table.is_hidden = False
    if machine.dealer_cards == 1:
        _deal_to(machine, player, table, machine.dealers, dealer)
    for index in range(len(player.sides) if player.keeps_cards else 0):
        must_draw |= player.sides[index].on == ON_DEALER and _is_placed(player, table)
    while must_draw & machine.dealers[dealer.state].draws:
        _deal_to(machine, player, table, machine.dealers, dealer)


# Settlement


@inlined
def _settle(machine: Machine, player: Player, table: Item, sums: Sums) -> None:
    bet, final = _bet(player, table), machine.dealers[table.dealer.state].final
    count = table.count if player.is_counting else np.uint32(0)
    profit = table.insured * bet.insurance[int(final == BLACKJACK)] if table.insured else 0.0
    first, stop = _others(player), _seats(player, table)
    for place in range(first, stop):
        spot = table.spots[place]
        for index in range(len(spot.hands)):  # With a break, the first is not slowed by unrolling.
            hand = spot.hands[index]
            payment = machine.payments[hand.state, final]
            sums.payments[count, payment] += 1
            won = bet.profit[payment]
            if player.keeps_cards and machine.has_bonuses and machine.takes_bonus[payment]:
                line = _best_line(machine.judges, 0, hand.cards, hand.size, spot.dealt > 1)
                won = max(won, bet.bonus[line])
            profit += won
            if index + 1 == spot.dealt:
                break
    _add(sums.by_count[count], profit)
    sums.whole[0].open_rounds += 1
    if not _is_placed(player, table):
        table.profit = 0.0
        return
    main = profit
    for index in range(len(player.sides) if player.keeps_cards else 0):
        side, won = player.sides[index], 0.0
        for place in range(first, stop):
            won += side.profit[_side_line(machine, side, table.spots[place], table, final)]
        _add(sums.by_side[stop - first, index], won)
        if player.is_counting:
            sums.crossed[count] += main * won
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

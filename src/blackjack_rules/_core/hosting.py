"""What keeps a live table running: voids, rule changes, leavers and client seeds."""

from bisect import insort

from .._spec.rules import Rules
from .betting import clear_bets, clear_table, pending
from .book import book_of
from .dealing import open_shoe, reveal
from .facts import Facts
from .secrets import Secrets
from .settlement import end_round, pay_hand, settle_insurance, voided
from .side_bets import close_side_bets


def void_round(facts: Facts, secrets: Secrets) -> None:
    facts.log.append(("round_voided", facts.round_number))
    settle_insurance(facts, None)
    for index in range(len(facts.hands)):
        if facts.hands[index].outcome is None:
            pay_hand(facts, index, voided(facts.hands[index]))
    close_side_bets(facts, None)
    end_round(facts, secrets, True)


def converted(facts: Facts, rules: Rules) -> list[int] | None:
    """Each player's funds, with pending bets, in the money unit of other rules, if all fit it."""
    old, new = facts.book.game.betting.unit, rules._game.betting.unit
    divided = [
        new.divide(old.amount(balance + pending(facts, player)))
        for player, balance in zip(facts.players, facts.balances, strict=True)
    ]
    return None if any(rest for _, rest in divided) else [units for units, _ in divided]


def change_rules(facts: Facts, secrets: Secrets, rules: Rules, keep_shoe: bool) -> None:
    for bet in facts.bets:
        clear_bets(facts, bet.player)
    clear_table(facts)
    if not keep_shoe:
        reveal(facts, secrets)
    facts.log.append(("rules_changed", rules, facts.rules))
    facts.balances = converted(facts, rules) or []
    facts.rules, facts.book = rules, book_of(rules)
    facts.last_bets, facts.last_side_bets = (), ()
    if not keep_shoe:
        open_shoe(facts, secrets)
    elif secrets.reserved is not None:  # It was scripted for the old order of dealing.
        insort(secrets.cards, secrets.reserved)
        secrets.reserved = None


def leave_after_round(facts: Facts, player: str) -> None:
    if player not in facts.leaving:
        facts.leaving = (*facts.leaving, player)
    facts.log.append(("player_leaving", player))


def give_seed(facts: Facts, player: str, seed: str) -> None:
    seeds = dict(facts.client_seeds)
    seeds[player] = seed
    facts.client_seeds = tuple(seeds.items())
    facts.log.append(("client_seed_given", player, seed))

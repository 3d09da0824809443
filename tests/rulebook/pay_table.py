"""A reader who knows a pay table only from its English."""

import re
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

COUNTS = {"a": 1, "an": 1, "two": 2, "three": 3}
NAMES = {"ace": "A", "jack": "J", "queen": "Q", "king": "K"}
ORDER = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
SUITS = {
    "all of one suit": ["♠", "♥", "♦", "♣"],
    "all red or all black": ["♥♦", "♠♣"],
    "all spades": ["♠"],
    "all hearts": ["♥"],
    "all diamonds": ["♦"],
    "all clubs": ["♣"],
}


class Shown(NamedTuple):
    """The cards that a bet judges, in the order dealt, and what else happened."""

    cards: list
    blackjack: bool
    split: bool = False
    doubled: bool = False
    dealer_blackjack: bool = False
    player_blackjack: bool = False
    free_bets: int = 0

    ranks = property(lambda shown: [card.rank.value for card in shown.cards])
    hard = property(lambda shown: sum(card.value for card in shown.cards))
    total = property(lambda shown: shown.hard + 10 * ("A" in shown.ranks and shown.hard < 12))


def numbers(words):
    words = re.sub(r"(\d+) or more", r"\1–31", words.replace("an ace", "1"))
    runs = re.findall(r"(\d+)(?:–(\d+))?", words)
    return {n for low, high in runs for n in range(int(low), int(high or low) + 1)}


def named(words):
    words = words.replace("a card worth 10", "a 10, a jack, a queen, a king")
    found = re.findall(rf"\b({'|'.join(COUNTS)}) ({'|'.join(NAMES)}|\d+)", words)
    return Counter({NAMES.get(rank, rank): COUNTS[count] for count, rank in found})


def are(shown, words):
    """Whether the cards are of some ranks, of some suits, or both."""
    held = {card.suit.symbol for card in shown.cards}
    suits = next((groups for name, groups in SUITS.items() if name in words), ["♠♥♦♣"])
    ranks = named(words)
    return any(held <= {*group} for group in suits) and ranks in ({}, Counter(shown.ranks))


def in_a_row(shown):
    line = " ".join(["", *ORDER, "A", ""])
    orders = ORDER, [*ORDER[1:], "A"]
    return any(f" {' '.join(sorted(shown.ranks, key=order.index))} " in line for order in orders)


def how_many(words):
    return {"Neither": {0}, "Just one": {1}, "Both": {2}}.get(words) or numbers(words)


MEANINGS = {
    r"Any cards|Only your first (?:card counts|two cards count)": lambda s: True,
    r"(?:The cards are|Your first card is|Your first two cards are) (.*)": are,
    r"Its suit is (.)": lambda s, suit: s.cards[0].suit.symbol == suit,
    r"The cards include (.*)": lambda s, words: named(words) <= Counter(s.ranks),
    r"The last card is (.*)": lambda s, words: s.ranks[-1] in named(words),
    r"(.*) cards that total (.*)": (
        lambda s, sizes, totals: len(s.cards) in numbers(sizes) and s.total in numbers(totals)
    ),
    r"(\d.*) cards": lambda s, sizes: len(s.cards) in numbers(sizes),
    r"A total of (.*), with every ace as 1": lambda s, totals: s.hard in numbers(totals),
    r"A total of (.*)": lambda s, totals: s.total in numbers(totals),
    r"(.*) of your cards ha\w+ the same number or letter as the dealer's": (
        lambda s, count: s.ranks[:2].count(s.ranks[2]) in how_many(count)
    ),
    r"(.*) of your cards \w+ the same as the dealer's, suit and all": (
        lambda s, count: s.cards[:2].count(s.cards[2]) in how_many(count)
    ),
    r"You took (.*) free doubles? or splits?": lambda s, count: s.free_bets in numbers(count),
    r"(All|Not all) the same number or letter": (
        lambda s, word: (len({*s.ranks}) == 1) == (word == "All")
    ),
    r"Can be put in a row.*": in_a_row,
    r"Not in a row": lambda s: not in_a_row(s),
    r"A blackjack(.*)": lambda s, suits: s.blackjack and are(s, suits),
    r"Not a blackjack": lambda s: not s.blackjack,
    r"The dealer has (a|no) blackjack": lambda s, word: s.dealer_blackjack == (word == "a"),
    r"You were (not )?dealt a blackjack": lambda s, no: s.player_blackjack != bool(no),
    r"The hand (?:came from a|was (not)) split": lambda s, no: s.split != bool(no),
    r"The hand was (not )?doubled": lambda s, no: s.doubled != bool(no),
}


def rows(page):
    """Each row's description and its odds."""
    found = re.findall(r"^\| \*\*.*?\*\*: (.*?) \| (?:(\S+) to (\d+)|Push)", page, re.MULTILINE)
    return [(row, Fraction(f"{win or 0}/{to or 1}".replace(",", ""))) for row, win, to in found]


def fits(row, shown):
    if first := re.search(r"our first (card|two cards)", row):
        cards = shown.cards[: 1 + (first[1] != "card")]
        is_natural = sorted(card.value for card in cards) == [1, 10]
        shown = shown._replace(cards=cards, blackjack=is_natural)
    return all(_holds(sentence, shown) for sentence in row.removesuffix(".").split(". "))


def _holds(sentence, shown):
    for pattern, meaning in MEANINGS.items():
        if found := re.fullmatch(pattern, sentence):
            return meaning(shown, *found.groups())
    raise AssertionError(f"Teach the reader to read: {sentence}")

"""Pay lines and side bets: what a user writes, and which cards each line matches."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from enum import StrEnum, auto
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any, TypeAlias, TypeVar

import attrs

from .cards import RANKS, Cards, Rank, read_ranks, score
from .errors import InvalidInputError, brief, invalid
from .money import Amount, read_stake, show
from .patterns import HIGHEST_TOTAL, MOST_CARDS
from .reading import (
    by_keyword,
    is_none,
    read_choice,
    read_flag,
    read_items,
    read_name,
    unknown,
)
from .rule_values import DEALER_STANDS_ON, read_payout, read_totals

MAX_LINES = 32
MAX_ODDS = 100_000

SIZES = frozenset(range(2, MOST_CARDS + 1))
TOTALS = frozenset(range(4, HIGHEST_TOTAL + 1))

Numbers: TypeAlias = int | str | Iterable[int]
Made = TypeVar("Made")


class Suits(StrEnum):
    """What a pay line asks of its cards' suits."""

    SAME = auto()
    SAME_COLOR = auto()
    SPADES = auto()
    HEARTS = auto()
    DIAMONDS = auto()
    CLUBS = auto()


SUIT_GROUPS: dict[Suits, tuple[frozenset[int], ...]] = {
    Suits.SAME: tuple(frozenset([suit]) for suit in range(4)),
    Suits.SAME_COLOR: (frozenset([0, 3]), frozenset([1, 2])),
    Suits.SPADES: (frozenset([0]),),
    Suits.HEARTS: (frozenset([1]),),
    Suits.DIAMONDS: (frozenset([2]),),
    Suits.CLUBS: (frozenset([3]),),
}
"""A condition holds if every card's suit, by its place in ``Suit``, is in one of these groups."""


class SideBetOn(StrEnum):
    """The cards that a side bet judges."""

    HAND = auto()
    """The first two cards of the spot."""
    HAND_AND_UPCARD = auto()
    DEALER = auto()
    """The dealer's final hand, which is then always played out."""


_JUDGED = {
    SideBetOn.HAND: ("a hand's first two cards", [2], TOTALS),
    SideBetOn.HAND_AND_UPCARD: ("a hand's first two cards and the upcard", [3], TOTALS),
    SideBetOn.DEALER: (
        "the dealer's final hand",
        SIZES,
        range(DEALER_STANDS_ON, DEALER_STANDS_ON + 10),
    ),
}


def _read_numbers(value: object, field: str, every: frozenset[int]) -> frozenset[int]:
    if numbers := read_totals([value] if isinstance(value, int) else value, field, every):
        return numbers
    raise invalid(field, value, "one or more numbers, such as 5, '19-20' or '7+'")


def _read_line_ranks(value: object, field: str) -> tuple[Rank, ...]:
    ranks = read_ranks(value, field)
    if len(ranks) not in SIZES:
        raise invalid(field, value, f"2 to {MOST_CARDS} ranks, such as '6 7 8'")
    return tuple(sorted(ranks, key=RANKS.index))


_CONDITIONS: dict[str, Callable[[object, str], object]] = {
    "cards": partial(_read_numbers, every=SIZES),
    "total": partial(_read_numbers, every=TOTALS),
    "ranks": _read_line_ranks,
    "suits": partial(read_choice, kind=Suits),
    "same_rank": read_flag,
    "straight": read_flag,
    "blackjack": read_flag,
    "dealer_blackjack": read_flag,
}


@attrs.frozen(init=False, repr=False)
class PayLine:
    """Cards that pay ``pays`` to 1: those for which every condition that is given holds.

    A flag that is false must not hold. A line that no cards could match is an error.
    """

    name: str
    pays: Fraction
    cards: frozenset[int] | None
    """How many cards there are: a number, a collection, or text such as ``"5-6"`` or ``"7+"``."""
    total: frozenset[int] | None
    """Their best total, given in the same ways."""
    ranks: tuple[Rank, ...] | None
    """Exactly these ranks, in any order, such as ``"6 7 8"``."""
    suits: Suits | None
    """``same``, ``same_color``, or the one suit of them all, such as ``spades``."""
    same_rank: bool | None
    straight: bool | None
    """Whether the ranks run, with the ace high or low but not both."""
    blackjack: bool | None
    dealer_blackjack: bool | None
    """Whether the dealer has a blackjack. It is for side bets only."""

    def __init__(
        self,
        name: str,
        pays: Fraction | Amount,
        *,
        cards: Numbers | None = None,
        total: Numbers | None = None,
        ranks: Cards | None = None,
        suits: str | None = None,
        same_rank: bool | None = None,
        straight: bool | None = None,
        blackjack: bool | None = None,
        dealer_blackjack: bool | None = None,
    ) -> None:
        given = cards, total, ranks, suits, same_rank, straight, blackjack, dealer_blackjack
        name = read_name(name, "the name of a pay line")
        where = f" in the pay line {brief(name)}"
        conditions: list[Any] = [
            None if value is None else read(value, field + where)
            for (field, read), value in zip(_CONDITIONS.items(), given, strict=True)
        ]
        self.__attrs_init__(name, read_payout(pays, "pays" + where, MAX_ODDS), *conditions)
        check_possible(self, "any hand", SIZES, TOTALS, may_split=True)

    def __repr__(self) -> str:
        return _as_call(self)


def conditions_of(line: PayLine) -> dict[str, Any]:
    return {field: value for field in _CONDITIONS if (value := getattr(line, field)) is not None}


def sizes_of(line: PayLine) -> frozenset[int]:
    """The numbers of cards that a line's ``cards``, ``ranks`` and ``blackjack`` allow."""
    sizes = line.cards or SIZES
    if line.ranks:
        sizes &= {len(line.ranks)}
    return sizes & {2} if line.blackjack else sizes


def names_cards(line: PayLine) -> bool:
    """Whether a line asks about ranks or suits, and not only about a size and a total."""
    return (line.ranks, line.suits, line.same_rank, line.straight) != (None,) * 4


def matches(
    line: PayLine, cards: bytes, *, is_split: bool = False, dealer_blackjack: bool = False
) -> bool:
    if line.dealer_blackjack not in (None, dealer_blackjack):
        return False
    if line.suits is not None:
        suits = {card % 4 for card in cards}
        if not any(suits <= group for group in SUIT_GROUPS[line.suits]):
            return False
    return _ranks_fit(line, cards, is_split)


def best_line(
    lines: Iterable[PayLine],
    cards: bytes,
    *,
    is_split: bool = False,
    dealer_blackjack: bool = False,
) -> PayLine | None:
    """The matching line that pays the most. Of equals, it is the first."""
    best = None
    for line in lines:
        if matches(line, cards, is_split=is_split, dealer_blackjack=dealer_blackjack) and (
            best is None or line.pays > best.pays
        ):
            best = line
    return best


def _ranks_fit(line: PayLine, cards: bytes, is_split: bool) -> bool:
    if line.cards is not None and len(cards) not in line.cards:
        return False
    places, total = sorted([card // 4 for card in cards]), score(cards)[0]
    return (
        (line.total is None or total in line.total)
        and (line.ranks is None or line.ranks == tuple([RANKS[place] for place in places]))
        and (line.same_rank is None or line.same_rank == (places[0] == places[-1]))
        and (line.straight is None or line.straight == _runs(places))
        and line.blackjack in (None, total == 21 and len(cards) == 2 and not is_split)
    )


def _runs(places: list[int]) -> bool:
    ace_high = [*places[1:], len(RANKS)] if places[0] == 0 else places
    return any(run == [*range(run[0], run[0] + len(run))] for run in (places, ace_high))


def check_possible(
    line: PayLine, what: str, sizes: Collection[int], totals: Collection[int], may_split: bool
) -> None:
    """Raise unless some such cards match, and name the fewest conditions that none can meet."""
    hands = sizes, totals, may_split
    if _is_possible(line, *hands):
        return
    given = conditions_of(line)
    choices = (some for count in range(len(given)) for some in combinations(given, count + 1))
    fields = next(some for some in choices if not _is_possible(_with_only(line, some), *hands))
    together = " together" if len(fields) > 1 else ""
    raise InvalidInputError(
        f"The pay line {brief(line.name)} can never match: its "
        f"{' and '.join(fields)} cannot hold{together} for {what}."
    )


def _with_only(line: PayLine, fields: Collection[str]) -> PayLine:
    """A copy with fewer conditions, which is not checked."""
    copy = object.__new__(PayLine)
    kept: list[Any] = [getattr(line, field) if field in fields else None for field in _CONDITIONS]
    copy.__attrs_init__(line.name, line.pays, *kept)
    return copy


def _is_possible(
    line: PayLine, sizes: Collection[int], totals: Collection[int], may_split: bool
) -> bool:
    is_split = may_split and line.blackjack is False
    return any(
        score(cards)[0] in totals and _ranks_fit(line, cards, is_split=is_split)
        for size in sorted(sizes_of(line).intersection(sizes))
        for cards in _examples(line, size)
    )


def _examples(line: PayLine, size: int) -> Iterator[bytes]:
    """Cards of one size that stand for every way in which a line might match. Suits always can."""
    places: Iterable[Iterable[int]]
    if line.ranks:
        places = [map(RANKS.index, line.ranks)]
    elif line.same_rank:
        places = ([place] * size for place in range(13))
    elif line.straight:
        places = ([(low + n) % 13 for n in range(size)] for low in range(13))
    else:
        places = _every_total(size)
    return (bytes([4 * place for place in run]) for run in places)


def _every_total(size: int) -> Iterator[list[int]]:
    """For each sum, the most uneven ranks that make it, with an ace and without."""
    for lowest in 0, 1:
        places = [lowest] * size
        yield places
        for index in range(size):
            for place in range(lowest + 1, 10):
                yield (places := [*places[:index], place, *places[index + 1 :]])
            yield [*places[:index], 12, *places[index + 1 :]]


@attrs.frozen(init=False, repr=False)
class SideBet:
    """A bet beside the main one. Its best matching line pays; with none, it is lost."""

    name: str
    on: SideBetOn
    """The cards judged: ``hand`` (its first two), ``hand_and_upcard`` or ``dealer``."""
    lines: tuple[PayLine, ...]
    min_bet: Decimal | None
    """``None`` for the table's."""
    max_bet: Decimal | None
    """``None`` for the table's."""

    def __init__(
        self,
        name: str,
        on: str,
        lines: Iterable[PayLine | Mapping[str, object]],
        *,
        min_bet: Amount | None = None,
        max_bet: Amount | None = None,
    ) -> None:
        name = read_name(name, "the name of a side bet")
        where = f" in the side bet {brief(name)}"
        judged = read_choice(on, "on" + where, SideBetOn)
        if not (read := read_lines(lines, "lines" + where)):
            raise invalid("lines" + where, lines, "one or more pay lines")
        for line in read:
            check_possible(line, *_JUDGED[judged], may_split=False)
            if judged is SideBetOn.DEALER:
                _check_dealers_line(line)
        least = None if is_none(min_bet) else read_stake(min_bet, "min_bet" + where)
        most = None if is_none(max_bet) else read_stake(max_bet, "max_bet" + where)
        self.__attrs_init__(name, judged, read, least, most)

    def __repr__(self) -> str:
        return _as_call(self)


def _check_dealers_line(line: PayLine) -> None:
    """On the dealer's own hand, ``dealer_blackjack`` says what ``blackjack`` does."""
    if line.dealer_blackjack is None:
        return
    if line.blackjack not in (None, line.dealer_blackjack) or (
        line.dealer_blackjack
        and not any(_ranks_fit(line, bytes([0, ten]), False) for ten in (36, 40, 44, 48))
    ):
        raise InvalidInputError(
            f"The pay line {brief(line.name)} can never match: its dealer_blackjack cannot hold "
            "together with its other conditions for the dealer's final hand."
        )


def from_table(kind: type[Made], table: object, what: str) -> Made:
    """A pay line or a side bet, from itself or from a table of its keys."""
    if isinstance(table, kind):
        return table
    if not isinstance(table, Mapping):
        raise invalid(f"Each {what}", table, f"a {kind.__name__}, or a table with its keys")
    fields, known = by_keyword(table.items(), "key"), [*kind.__annotations__]
    if strangers := [key for key in fields if key not in known]:
        raise unknown(f"{what} key", strangers[0], known)
    needed = known[: 2 if kind is PayLine else 3]
    if missing := [key for key in needed if key not in fields]:
        whose = f"The {what} {brief(fields['name'])}" if "name" in fields else f"A {what}"
        raise InvalidInputError(f"{whose} lacks {' and '.join(missing)}.")
    return kind(**fields)


def read_lines(value: object, field: str) -> tuple[PayLine, ...]:
    if is_none(value):
        return ()
    accepted = "a list of pay lines"
    if isinstance(value, str):
        raise invalid(field, value, accepted)
    items = read_items(value, field, accepted, MAX_LINES)
    return tuple(from_table(PayLine, item, "pay line") for item in items)


def read_bonuses(value: object, field: str) -> tuple[PayLine, ...]:
    lines = read_lines(value, field)
    for line in lines:
        check_possible(line, "a winning hand", SIZES, range(22), may_split=True)
        if line.dealer_blackjack is not None:
            fault = "has dealer_blackjack, which is for side bets only"
        elif names_cards(line) and max(sizes_of(line)) > 3:
            fault = (
                "asks about ranks or suits, so it must be for at most three cards. "
                "Say so with ranks, cards or blackjack"
            )
        else:
            continue
        raise InvalidInputError(f"The pay line {brief(line.name)} in {field} {fault}.")
    return lines


def plain(value: object) -> Any:
    """A rule's value as a rules file holds it."""
    match value:
        case bool() | int() | float() | None:
            return value
        case Decimal():
            return show(value)
        case Fraction():
            return f"{value.numerator}:{value.denominator}"
        case frozenset():
            is_ranks = any(isinstance(item, Rank) for item in value)
            return plain(tuple(sorted(value, key=RANKS.index if is_ranks else int)))
        case tuple():
            return [plain(item) for item in value]
        case PayLine() | SideBet():
            fields = attrs.asdict(value, recurse=False)
            return {key: plain(item) for key, item in fields.items() if item is not None}
        case _:
            return str(value)


def _as_call(value: PayLine | SideBet) -> str:
    fields = ", ".join(f"{key}={item!r}" for key, item in plain(value).items())
    return f"{type(value).__name__}({fields})"

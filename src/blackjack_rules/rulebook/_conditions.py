"""The cards that a pay line asks for, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from .._spec.cards import RANKS, SUITS, TEN, Rank
from .._spec.matching import SUIT_GROUPS, Suits
from .._spec.patterns import HIGHEST_TOTAL, MOST_CARDS
from .._spec.pay_lines import MOST_FREE_BETS, PayLine
from .._spec.possible import conditions_of
from .._text.messages import Argument, Message, all_of, any_of, plural, spelt, text, text_in
from .._text.statements import spans, unsaid, upcards


def conditions(line: PayLine) -> list[Argument]:
    left = conditions_of(line)
    said: list[Argument] = [*_which_cards(left)]
    said += [_condition(field, wanted) for field, wanted in left.items()]
    return said or [text("Any cards.")]


def _which_cards(left: dict[str, Any]) -> Iterator[Message]:
    """The conditions that read best together. Each is taken out of ``left`` as it is worded."""
    first, ranks = left.pop("first", None), left.pop("ranks", None)
    if first == 1:
        card = ranks and text("Your first card is {card}.", card=_one(ranks[0]))
        yield card or text("Only your first card counts.")
        if "suits" in left and len(groups := SUIT_GROUPS[left.pop("suits")]) == 1:
            yield text("Its suit is {suit}.", suit=SUITS[min(groups[0])].symbol)
    elif ranks:
        cards = _counted(ranks)
        if "suits" in left:
            cards = text("{cards}, {suits}", cards=cards, suits=_suits(left.pop("suits")))
        if first == 2:
            yield text("Your first two cards are {cards}.", cards=cards)
        else:
            yield text("The cards are {cards}.", cards=cards)
    elif first == 2:
        yield text("Only your first two cards count.")
    elif first:  # No bet judges more than three.
        left.setdefault("cards", {first})
    if left.get("blackjack") and "suits" in left:
        del left["blackjack"]
        yield text("A blackjack, {suits}.", suits=_suits(left.pop("suits")))
    if "cards" in left and "total" in left:
        sizes, totals = left.pop("cards"), left.pop("total")
        yield plural(
            "{numbers} card that totals {totals}.",
            "{numbers} cards that total {totals}.",
            max(sizes),
            numbers=_numbers(sizes, MOST_CARDS),
            totals=_numbers(totals, HIGHEST_TOTAL),
        )


def _numbers(numbers: Iterable[int], highest: int) -> Argument:
    return any_of(spans(numbers, highest))


def _condition(field: str, wanted: Any) -> Message:
    match field:
        case "cards":
            sizes = _numbers(wanted, MOST_CARDS)
            return plural("{numbers} card.", "{numbers} cards.", max(wanted), numbers=sizes)
        case "total":
            return text("A total of {numbers}.", numbers=_numbers(wanted, HIGHEST_TOTAL))
        case "hard_total":
            totals = _numbers(wanted, HIGHEST_TOTAL)
            return text("A total of {numbers}, with every ace as 1.", numbers=totals)
        case "contains":
            return text("The cards include {cards}.", cards=_counted(wanted))
        case "last":
            return text("The last card is {card}.", card=_any_one(wanted))
        case "suits":
            return text("The cards are {suits}.", suits=_suits(wanted))
        case "matches":
            return _rank_matches(sorted(wanted))
        case "suited_matches":
            return _suited_matches(sorted(wanted))
        case "free_bets":
            return plural(
                "You took {numbers} free double or split.",
                "You took {numbers} free doubles or splits.",
                max(wanted),
                numbers=_numbers(wanted, MOST_FREE_BETS),
            )
    if field not in (flags := _flags()):
        raise unsaid(f"a pay line's {field}")
    yes, no = flags[field]
    return yes if wanted else no


def _flags() -> dict[str, tuple[Message, Message]]:
    return {
        "same_rank": (
            text("All the same number or letter."),
            text("Not all the same number or letter."),
        ),
        "straight": (
            text("Can be put in a row, such as 9-10-J, A-2-3 or Q-K-A."),
            text("Not in a row."),
        ),
        "blackjack": (text("A blackjack."), text("Not a blackjack.")),
        "dealer_blackjack": (
            text("The dealer has a blackjack."),
            text("The dealer has no blackjack."),
        ),
        "player_blackjack": (
            text("You were dealt a blackjack."),
            text("You were not dealt a blackjack."),
        ),
        "split": (text("The hand came from a split."), text("The hand was not split.")),
        "doubled": (text("The hand was doubled."), text("The hand was not doubled.")),
    }


def _suits(suits: Suits) -> Message:
    return {
        Suits.SAME: text("all of one suit"),
        Suits.SAME_COLOR: text("all red or all black"),
        Suits.SPADES: text("all spades"),
        Suits.HEARTS: text("all hearts"),
        Suits.DIAMONDS: text("all diamonds"),
        Suits.CLUBS: text("all clubs"),
    }[suits]


def _rank_matches(counts: list[int]) -> Message:
    match counts:
        case [0]:
            return text("Neither of your cards has the same number or letter as the dealer's.")
        case [1]:
            return text("Just one of your cards has the same number or letter as the dealer's.")
        case [2]:
            return text("Both of your cards have the same number or letter as the dealer's.")
    return text(
        "{numbers} of your cards have the same number or letter as the dealer's.",
        numbers=any_of(counts),
    )


def _suited_matches(counts: list[int]) -> Message:
    match counts:
        case [0]:
            return text("Neither of your cards is the same as the dealer's, suit and all.")
        case [1]:
            return text("Just one of your cards is the same as the dealer's, suit and all.")
        case [2]:
            return text("Both of your cards are the same as the dealer's, suit and all.")
    return text(
        "{numbers} of your cards are the same as the dealer's, suit and all.",
        numbers=any_of(counts),
    )


def _counted(ranks: Sequence[Rank]) -> Argument:
    """Such as "two kings", or "a 6, a 7 and an 8"."""
    counts = Counter(ranks).items()
    return all_of(_one(rank) if count == 1 else _several(rank, count) for rank, count in counts)


def _any_one(ranks: Sequence[Rank]) -> Argument:
    tens = {rank for rank in RANKS if rank.points == TEN}
    if tens <= {*ranks}:
        return any_of([*(_one(rank) for rank in ranks if rank not in tens), upcards([TEN])])
    return any_of(map(_one, ranks))


def _one(rank: Rank) -> Message:
    return {
        Rank.ACE: text_in("one card", "an ace"),
        Rank.EIGHT: text_in("one card", "an 8"),
        Rank.JACK: text_in("one card", "a jack"),
        Rank.QUEEN: text_in("one card", "a queen"),
        Rank.KING: text_in("one card", "a king"),
    }.get(rank, text_in("one card", "a {number}", number=rank.value))


def _several(rank: Rank, n: int) -> Message:
    count = spelt(n)
    return {
        Rank.ACE: plural("{count} ace", "{count} aces", n, count=count),
        Rank.JACK: plural("{count} jack", "{count} jacks", n, count=count),
        Rank.QUEEN: plural("{count} queen", "{count} queens", n, count=count),
        Rank.KING: plural("{count} king", "{count} kings", n, count=count),
    }.get(rank, plural("{count} {number}", "{count} {number}s", n, count=count, number=rank.value))

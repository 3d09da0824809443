"""Rules as players abbreviate them, such as ``6D H17 DAS LS RSA SP4 6:5``."""

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from .cards import ACE
from .errors import InvalidInputError, brief
from .rule_values import HARD_TOTALS, SOFT_TOTALS

if TYPE_CHECKING:
    from .rules import Rules

Changes: TypeAlias = Mapping[str, object]


def _doubling(low: int, high: int) -> Changes:
    return {"double_hard": frozenset(range(low, high + 1)), "double_soft": frozenset()}


# In the order written. Of the spellings of each, the first is written and all are read.
_WORDS: dict[str, Changes] = {
    "H17": {"dealer_hits_soft_17": True},
    "S17": {"dealer_hits_soft_17": False, "dealer_stands_on": 17},
    "DOA DA2 D2": {"double_hard": HARD_TOTALS, "double_soft": SOFT_TOTALS},
    "D9": _doubling(9, 11),
    "D10": _doubling(10, 11),
    "D11": _doubling(11, 11),
    "DAN": {"double_after_hit": True},
    "DAS DS": {"double_after_split": True},
    "NDAS NDS": {"double_after_split": False},
    "NS NLS NSR NSURRENDER": {"surrender": "none"},
    "LS LSR": {"surrender": "late"},
    "ES ESR": {"surrender": "early"},
    "ES10": {"surrender": "early_except_ace"},
    "RSA": {"resplit_aces": True},
    "NRSA": {"resplit_aces": False},
    "HSA": {"hit_split_aces": True},
    "NHSA": {"hit_split_aces": False},
    "SP1 NSP": {"max_hands": 1},
    **{f"SP{hands}": {"max_hands": hands} for hands in range(2, 9)},
    "PEEK": {"hole_card": "peek"},
    "NP NPEEK": {"hole_card": "no_peek"},
    "ENHC NHC": {"hole_card": "not_dealt"},
    "OBO": {"dealer_blackjack_takes": "original"},
    "OBBO": {"dealer_blackjack_takes": "original_and_busted"},
    "BB+1": {"dealer_blackjack_takes": "busted_plus_one"},
    **{f"{cards}CC": {"charlie": cards} for cards in range(5, 11)},
    "SD": {"decks": 1},
    "DD": {"decks": 2},
    "CSM": {"penetration": 0},
}
_MEANINGS = {word: changes for words, changes in _WORDS.items() for word in words.split()}
_ALWAYS_WRITTEN = ("S17", "DAS")
_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,30})?"


def write_shorthand(rules: "Rules") -> str:
    classic = type(rules)()
    if ACE not in rules.split_values:  # No word may offer a split that is barred.
        hands = rules.max_hands if rules.split_values else 1
        rules = rules.replace(resplit_aces=False, hit_split_aces=False, max_hands=hands)
    words = [f"{rules.decks}D"]
    for spellings, changes in _WORDS.items():
        word = spellings.split()[0]
        is_news = word in _ALWAYS_WRITTEN or not _holds(changes, classic)
        if is_news and "decks" not in changes and _holds(changes, rules):
            words.append(word)
    if hard := sorted(rules.double_hard):
        run = _doubling(hard[0], hard[-1])
        if _holds(run, rules) and run not in _WORDS.values():
            after_soft_17 = 2 if rules.dealer_stands_on == 17 else 1
            words.insert(after_soft_17, f"D{hard[0]}-{hard[-1]}")
    if (odds := rules.blackjack_payout) != classic.blackjack_payout:
        words.append(f"{odds.numerator}:{odds.denominator}")
    if round(rules.penetration, 4):
        words.append(f"{rules.penetration * 100:.2f}".rstrip("0").rstrip(".") + "%")
    return " ".join(words)


def _holds(changes: Changes, rules: "Rules") -> bool:
    return all(getattr(rules, field) == value for field, value in changes.items())


def split_shorthand(text: str) -> list[str]:
    """The words, with the parts of "6 decks", "no DAS" and "BJ 6 to 5" brought together."""
    text = " ".join(text.upper().split())
    for pattern, joined in (
        (r"(?<=[0-9])[ -]?DECKS?\b", "D"),
        (r"\bNO[ -]?(?=[A-Z])", "N"),
        (r"(?<=[0-9])(?: ?: ?|[ -]TO[ -])(?=[0-9])", ":"),
        (r"\b(?:BJ|BLACKJACK) ?(?:PAYS )?(?=[0-9]+:)", ""),
        (r"\bPEN(?:ETRATION)? ?(?=[0-9.]+ ?%)|(?<=[0-9]) (?=%)|(?<=%) ?PEN(?:ETRATION)?\b", ""),
        (r"\bD10/11\b", "D10"),
        (r"\bBB ?\+ ?1\b", "BB+1"),
    ):
        text = re.sub(pattern, joined, text)
    return re.findall(r"(?:[^ ,;|/()]|(?<=\b[0-9])/(?=[0-9]\b))+", text)


def meaning(word: str) -> Changes | None:
    if word in _MEANINGS:
        return _MEANINGS[word]
    if match := re.fullmatch("([0-9]{1,9})D", word):
        return {"decks": int(match[1])}
    if match := re.fullmatch("SP(L?)([0-9]{1,9})", word):
        return {"max_hands": int(match[2]) + len(match[1])}  # SPL counts splits, and SP hands.
    if re.fullmatch("D[0-9]{1,2}-[0-9]{1,2}", word):
        return {"double_hard": word[1:], "double_soft": frozenset()}
    if re.fullmatch(f"{_NUMBER}:{_NUMBER}", word):
        return {"blackjack_payout": word}
    if re.fullmatch(f"{_NUMBER}%", word):
        return {"penetration": word}
    return None


def read_shorthand(words: list[str]) -> dict[str, Any]:
    """The fields that some words change."""
    fields: dict[str, tuple[str, object]] = {}
    for word, field, value in _changes(words):
        earlier, given = fields.setdefault(field, (word, value))
        if given != value:
            raise InvalidInputError(f"The shorthand gives {field} twice: {earlier} and {word}.")
    return {field: value for field, (_, value) in fields.items()}


def _changes(words: list[str]) -> Iterator[tuple[str, str, object]]:
    for word in words:
        if (changes := meaning(word)) is None:
            raise InvalidInputError(f"Unknown shorthand {brief(word)}. {_advice(word)}")
        yield from ((word, field, value) for field, value in changes.items())


def _advice(word: str) -> str:
    if re.fullmatch("[0-9]/[0-9]", word):
        return "It may be odds or the decks dealt, so write odds as 6:5 and penetration as 75%."
    if word in ("SURRENDER", "SURR", "SUR", "SR"):
        return "Say which kind: LS is late surrender, and ES early."
    # One letter turns H17 into S17 and DAS into NDAS, so the nearest word would be no safe hint.
    known = ", ".join(words.split()[0] for words in _WORDS if not re.search("^SP|CC$", words))
    return f"Choose from {known}, and numbers as in 6D, SP4, 5CC, 6:5 and 75%."

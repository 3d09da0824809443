"""Options that are allowed, and that the table's other rules leave with nothing to do."""

from collections.abc import Collection, Iterator

from .._spec.cards import Rank
from .._spec.presets import CLASSIC, PRESETS
from .._spec.rule_values import HoleCard
from .._spec.rules import Rules


def idle_rules(rules: Rules, given: Collection[str]) -> Iterator[str]:
    """A warning for each given field. One left as in Classic asks for nothing, so it has none."""
    if rules in PRESETS.values():
        return
    asked = {field for field in given if getattr(rules, field) != getattr(CLASSIC, field)}
    for fields, cause in _causes(rules):
        for field in fields.split():
            if field in asked:
                asked.remove(field)
                yield f"{field} has no effect, because {cause}."


def _causes(rules: Rules) -> Iterator[tuple[str, str]]:
    """The fields that can change nothing at this table, and why."""
    may_double = rules.double_hard or rules.double_soft
    if Rank.ACE in rules.removed_ranks:
        yield (
            "dealer_hits_soft_17 blackjack_payout blackjack_tie dealer_blackjack_takes "
            "insure_for_less double_soft resplit_aces hit_split_aces",
            "removed_ranks takes out the aces",
        )
    if rules.max_hands <= 2:
        advice = "To split again, raise it to 4, or add SP4 to shorthand"
        yield "resplit_aces", f"max_hands is {rules.max_hands}. {advice}"
    if rules.max_hands == 1:
        yield (
            "split_by double_after_split hit_split_aces free_split",
            "max_hands is 1, so no hand may split",
        )
    if not may_double:
        yield (
            "double_after_split double_after_hit double_for_less double_rescue",
            "double_hard and double_soft are empty, so no hand may double",
        )
    if not may_double and rules.max_hands == 1:
        yield "dealer_blackjack_takes", "max_hands and double_hard let no bet be added"
    if rules.hole_card in (HoleCard.PEEK, HoleCard.EXPOSED):
        found = "so a dealer's blackjack is found before any bet is added"
        yield "dealer_blackjack_takes", f"hole_card is {rules.hole_card}, {found}"
    if rules.hole_card in (HoleCard.NOT_DEALT, HoleCard.EXPOSED):
        yield "hole_card_first", f"hole_card is {rules.hole_card}, so no card is hidden"
    if not rules.insurance:
        yield "insure_for_less", "insurance is false"
    if not rules.insurance and rules.hole_card is HoleCard.PEEK_IF_INSURED:
        yield "hole_card", "insurance is false, so peek_if_insured never checks"
    if rules.player_21_wins:
        yield "auto_stand_21", "player_21_wins makes 21 stand already"
    if (rules.max_spots_per_player or 0) >= rules.spots:
        yield "max_spots_per_player", f"spots is only {rules.spots}"

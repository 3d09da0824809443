"""The hot path of ``step``, which is compiled with the core.

Its arguments are typed ``object``, so that both builds refuse a wrong one with our own error.
"""

from typing import Final

from .._core import betting
from .._core.facts import Facts
from .._core.legality import action_objection, bet_objection, mover, objection
from .._core.secrets import Secrets
from .._core.transition import make_move, take_action
from .._spec.actions import Action
from .._spec.moves import Bet, read_move
from .arguments import read_funds, read_player
from .drafts import draft_of
from .refusals import refused
from .table import State, not_a_state

# Compiled code finds a Final name with no look-up.
_Action: Final = Action
_Bet: Final = Bet
_State: Final = State
_StateDraft: Final = draft_of(State)


def transition(state: object, action: object, named: object, wallet: object) -> State:
    if type(state) is not _State:
        raise not_a_state(state)
    facts: Facts = state._facts
    shoe: Secrets = state._secrets
    player = None if named is None else read_player(named)
    funds = None if wallet is None else read_funds(facts, wallet)
    table = facts.copy()

    # Nearly every step is one of the first two, which spare it the look at each kind of move.
    if type(action) is _Action:
        reason = action_objection(facts, action, player, funds)
        if reason is not None:
            raise refused(facts, action, player, reason, funds)
        shoe = shoe.copy()
        take_action(table, shoe, action, player, funds)
    elif type(action) is _Bet:
        reason = bet_objection(facts, action, player, funds)
        if reason is not None:
            raise refused(facts, action, player, reason, funds)
        betting.bet(table, action, mover(table, player))
    else:
        move = read_move(action)
        reason = objection(facts, move, player, funds)
        if reason is not None:
            raise refused(facts, move, player, reason, funds)
        shoe = shoe.copy()
        make_move(table, shoe, move, player, funds)

    after = _StateDraft()
    after._facts = table
    after._secrets = shoe
    after.__class__ = _State
    return after  # type: ignore[no-any-return]

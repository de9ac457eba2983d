"""T1: what each phase is for. Whatever else depends on the phase matches it exhaustively."""

from typing import NamedTuple

from firephase.rules.model import orders as o
from firephase.rules.model.events import Phase


class PhaseRules(NamedTuple):
    """One row of `PHASES`."""

    orders: tuple[type[o.Order], ...]  # an order that is in no row may be given in any phase
    opens_turn: bool  # the side's turn begins with it, and every unit is rested
    closes_turn: bool  # the other side plays after it


_IN_PLAY = o.BailOut, o.EndPhase, o.Withdraw

PHASES = {
    Phase.MOVE: PhaseRules((o.Move, o.Undo, *_IN_PLAY), opens_turn=True, closes_turn=False),
    Phase.FIRE: PhaseRules((o.Attack, o.Heal, *_IN_PLAY), opens_turn=False, closes_turn=True),
    Phase.ARMY: PhaseRules((o.SealArmy, o.ChooseArmy), opens_turn=True, closes_turn=True),
    Phase.DEPLOY: PhaseRules((o.Deploy,), opens_turn=True, closes_turn=True),
    Phase.SECTOR: PhaseRules((o.PickSector,), opens_turn=True, closes_turn=True),
    Phase.MUSTER: PhaseRules((o.Muster,), opens_turn=True, closes_turn=True),
}

_BOUND = {kind for row in PHASES.values() for kind in row.orders}


def allows(phase: Phase, kind: type[o.Order]) -> bool:
    """Tells whether orders of this class may be given in the phase."""
    return kind in PHASES[phase].orders or kind not in _BOUND

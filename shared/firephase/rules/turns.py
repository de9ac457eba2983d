"""T1: a side moves, then fires, and then the other does."""

from typing import assert_never

from firephase.rules.combat.healing import finish_treatments
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase, PhaseBegun
from firephase.rules.model.units import Side
from firephase.rules.resolution import Resolution
from firephase.rules.setup.arrivals import bring_in_reinforcements
from firephase.rules.victory import count_points


def end_phase(resolution: Resolution) -> None:
    """Begins the next phase, unless the battle ends with this one."""
    battle = resolution.battle
    match battle.phase:
        case Phase.MOVE:
            resolution.emit(PhaseBegun(battle.turn, battle.side, Phase.FIRE))
        case Phase.FIRE:
            _hand_over(resolution)
        case Phase.ARMY | Phase.DEPLOY | Phase.SECTOR | Phase.MUSTER:
            raise AssertionError("only their own orders end these phases")
        case _:
            assert_never(battle.phase)


def begin_turn(resolution: Resolution, turn: int, side: Side) -> None:
    """Begins a side's turn: its units rest, its patients get up and its reinforcements come in."""
    resolution.emit(PhaseBegun(turn, side, Phase.MOVE))
    finish_treatments(resolution)
    bring_in_reinforcements(resolution)


def as_turn_begins(battle: Battle, side: Side, turn: int | None = None) -> Battle:
    """Returns the battle as the side's next turn, or else this `turn`, would find it.

    It is for forecasts: nobody scores in between, and a choice that is waiting is dropped.
    """
    resolution = Resolution(battle.but(choices=()), ())
    begin_turn(resolution, turn or battle.next_turn_of(side), side)
    return resolution.battle


def _hand_over(resolution: Resolution) -> None:
    battle = resolution.battle
    count_points(resolution)
    if not resolution.battle.result:
        begin_turn(resolution, battle.next_turn_of(battle.side.enemy), battle.side.enemy)

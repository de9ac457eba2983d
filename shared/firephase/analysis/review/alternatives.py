"""Other orders that a unit could have been given, as the bots would propose them."""

from firephase.analysis.estimates.squads import squad_of
from firephase.analysis.estimates.worth import Worth
from firephase.bots.evaluation.firing import Firing
from firephase.bots.master.planner import MasterPlanner, Style
from firephase.bots.weights import MASTER, STYLES
from firephase.rules.combat.targeting import Plan
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import Move
from firephase.rules.model.units import Unit
from firephase.rules.movement.moving import move_along

_STYLES = [Style(*STYLES[n]) for n in (0, 1, 3, 5)]  # as it is, bold, eager for ground, in hiding


class Adviser:
    """Proposes moves for one move phase, which begins in the position `start`."""

    def __init__(self, start: Battle) -> None:
        self._start = start
        self._planner: MasterPlanner | None = None
        self._crews: list[Unit] = []  # who have got out since the start, as the planner knows them

    def moves(self, battle: Battle, unit: Unit) -> list[Move]:
        """Lists the unit's best move in each style, given that all its friends stay put."""
        crews = [other for other in battle.units.values() if other.id not in self._start.units]
        if crews != self._crews or not (self._planner and unit.id in self._planner.squad.members):
            self._crews, start = crews, self._start.with_units(*crews)
            force = [friend for friend in start.force(unit.side) if friend.active]
            squad = squad_of(start, start.units[unit.id], force)
            self._planner = MasterPlanner(start, squad, MASTER, None)
        among_friends = self._planner.afresh({}, 0)
        among_friends.placed = {f.id for f in among_friends.squad.friends if f.id != unit.id}
        among_friends.lined_up(battle)
        planners = (among_friends.afresh({unit.id: style}, 0) for style in _STYLES)
        routes = (planner.best_route(battle, unit, may_stay=False) for planner in planners)
        return list(dict.fromkeys(move_along(unit, route) for route in routes if route))


def best_attacks(battle: Battle, unit: Unit, worth: Worth) -> list[Plan]:
    """Lists a soldier's best attack, or the best for each of a vehicle's weapons."""
    options = Firing(battle, unit, worth, MASTER.prices).best_of_each_slot()
    return [option.plan for option in options if option.plan]

"""Moves and attacks that are only imagined."""

from collections.abc import Iterable

from firephase.analysis.estimates.casualties import Casualties
from firephase.analysis.estimates.squads import in_action, in_marching_order, squad_of
from firephase.analysis.estimates.worth import Worth
from firephase.bots.evaluation.firing import Firing
from firephase.bots.regular.planner import Planner
from firephase.bots.veteran import VeteranPlanner
from firephase.bots.weights import Weights
from firephase.rules.combat.healing import end_broken_treatments
from firephase.rules.combat.odds import overrun_odds
from firephase.rules.combat.targeting import Plan
from firephase.rules.fold import fold
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Attacked, Phase, TreatmentBegun
from firephase.rules.model.orders import Heal, Move
from firephase.rules.model.units import Unit
from firephase.rules.movement.moving import after_move, fire_on_route, move_along
from firephase.rules.movement.routes import Route
from firephase.rules.resolution import Resolution
from firephase.rules.turns import as_turn_begins

_LIKELY = 0.5  # to be in action, for a medic whose treatment is counted on


class ImaginedTurn:
    """One side's turn with no die rolled. `casualties` holds what the dice may do.

    `steps` holds each order, with the units as they must be before it for the plan to hold.
    """

    def __init__(self, battle: Battle, casualties: Casualties | None = None) -> None:
        self.battle, self.casualties = battle, casualties.copy() if casualties else Casualties()
        self.steps: list[tuple[dict[str, Unit], Move]] = []

    def copy(self) -> "ImaginedTurn":
        other = ImaginedTurn(self.battle, self.casualties)
        other.steps = self.steps.copy()
        return other

    def move(self, unit_id: str, route: Route) -> None:
        """Adds a move. A man who may dodge it is set down beside its path."""
        before, unit = self.battle, self.battle.units[unit_id]
        self.steps.append((before.units, move_along(unit, route)))
        for shot in fire_on_route(before, unit, route):
            self._suffer(shot.plan)
        self.battle = after_move(before, unit, route)
        for step in route.steps if route.overruns else ():
            man = before.occupants.get(step.cell)
            if not (man and man.standing and self.battle.units[man.id].lost):
                continue
            if free := self.battle.free_neighbours(man.at):
                self.battle = self.battle.with_units(man.but(at=free[0]))
                chance = float(overrun_odds(before, man)) * self.casualties.able[unit_id]
                self.casualties.kill(man, chance)

    def plan(self, planner: Planner, units: Iterable[Unit]) -> None:
        """Adds the planner's move for each of them, in turn."""
        for unit in (self.battle.units[unit.id] for unit in units):
            if not unit.spent and (route := planner.best_route(self.battle, unit)):
                self.move(unit.id, route)

    def answered(self, manner: Weights) -> "ImaginedTurn":
        """Returns the other side's move phase, as a veteran in that manner would play it.

        He leaves nothing to chance, so the replies to two turns differ only where those do.
        """
        side, resolution = self.battle.side.enemy, Resolution(self.battle, ())
        end_broken_treatments(resolution)
        reply = ImaginedTurn(begun := as_turn_begins(resolution.battle, side), self.casualties)
        if units := in_marching_order(in_action(begun, side)):
            squad = squad_of(begun, units[0], units)
            reply.plan(VeteranPlanner(begun, squad, manner, None), units)
        return reply

    def fired(self, worth: Worth) -> "ImaginedTurn":
        """Returns the turn as it is after the fire phase that follows these moves.

        Each unit makes its best attack on what the others have left, or begins a treatment.
        """
        turn = ImaginedTurn(battle := self.battle.but(phase=Phase.FIRE), self.casualties)
        able, attacks, treatments = turn.casualties.able, [], {}
        left = {unit_id: value * able[unit_id] for unit_id, value in worth.items()}
        for unit in battle.force(battle.side):
            for option in Firing(battle, unit, left).best_of_each_slot(splash=True):
                if plan := option.plan:
                    turn._suffer(plan)
                    attacks.append(Attacked(unit.id, plan.weapon.id, plan.aim, ()))
                    left = {unit_id: value * able[unit_id] for unit_id, value in worth.items()}
                elif isinstance(order := option.order, Heal) and able[unit.id] > _LIKELY:
                    treatments[order.patient] = TreatmentBegun(unit.id, order.patient)
        turn.battle = fold(battle, (*attacks, *treatments.values()))
        return turn

    def _suffer(self, plan: Plan) -> None:
        for shot in plan.shots:
            self.casualties.shoot(self.battle, shot, self.casualties.able[plan.attacker.id])

"""What the game proposes to a player: the shot, the patient, and the cell to fire from."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from firephase.analysis.estimates.worth import Worth, attack_worth
from firephase.analysis.threat import attackers_in_place
from firephase.bots.weights import MASTER
from firephase.rules.combat.healing import patients
from firephase.rules.combat.targeting import Plan, legal_attacks, second_targets
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Face, distance_squared, sector
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.moving import after_move
from firephase.rules.movement.routes import Route

_EXPOSURE = {Face.FRONT: 0, Face.LEFT: 1, Face.RIGHT: 1, Face.REAR: 2}


class Advice:
    """Weighs a side's attacks as `master` does, by what each unit means to the mission.

    The bots are loaded with the first attack to weigh, since the first frame seldom has one.
    """

    def __init__(self, battle: Battle, side: Side) -> None:
        self._battle, self._side = battle, side

    def gain(self, plan: Plan) -> float:
        """Returns what the attack is worth. One that is the player's own to risk is worth 0."""
        return attack_worth(plan, self._worths, MASTER.prices) if is_clean(plan) else 0

    def best_first(self, plans: Iterable[Plan]) -> list[Plan]:
        return sorted(plans, key=lambda plan: (is_clean(plan), self.gain(plan)), reverse=True)

    def targets(self, battle: Battle, unit: Unit) -> list[Plan]:
        """Lists its best attack on each cell, best first, in a position that may be imagined."""
        return first_by_target(self.best_first(legal_attacks(battle, unit)))

    def bursts(self, plan: Plan) -> list[Plan]:
        """Lists the attack with no second target and with each that it could have, best first."""
        return self.best_first([plan, *second_targets(self._battle, plan)])

    def attacks(self, unit: Unit) -> list[Plan]:
        """Lists its attacks, best first. A machine gun's counts with its best second target."""
        plans = self.best_first(legal_attacks(self._battle, unit))
        return sorted(plans, key=lambda p: (is_clean(p), self._at_best(p)), reverse=True)

    def proposal(self, attacks: Sequence[Plan], patients: Sequence[Unit]) -> Plan | Unit | None:
        """Picks the first of the attacks or the first of the patients, if either does any good."""
        gain = self._at_best(attacks[0]) if attacks else 0
        if patients:
            from firephase.bots.evaluation.firing import treatment_gain

            if treatment_gain(patients[0], self._worths, MASTER.prices) >= gain:
                return patients[0]
        return attacks[0] if gain > 0 else None

    def firing_positions(self, unit: Unit, routes: Iterable[Sequence[Route]]) -> list[Route]:
        """Lists the routes that give a shot: the best shot first, and of equals the least seen."""
        scored = []
        for route in (best_facing(self._battle, unit, to_one_cell) for to_one_cell in routes):
            after = after_move(self._battle, unit, route)
            moved = after.units[unit.id]
            if gains := [self.gain(plan) for plan in legal_attacks(after, moved)]:
                scored.append(((-max(gains), len(attackers_in_place(after, moved))), route))
        return [route for _score, route in sorted(scored, key=lambda pair: pair[0])]

    def _at_best(self, plan: Plan) -> float:
        return self.gain(self.bursts(plan)[0])

    @cached_property
    def _worths(self) -> Worth:
        from firephase.bots.master.planner import master_worths

        return master_worths(self._battle, self._side, MASTER)


def is_clean(plan: Plan) -> bool:
    """Tells whether it spares friends, and empty vehicles, which may be worth more taken."""
    return all(s.target.crewed and s.target.side is not plan.attacker.side for s in plan.shots)


def worst_first(battle: Battle, medic: Unit) -> list[Unit]:
    """Lists the soldiers whom the unit can treat, the worst hurt first."""
    return sorted(patients(battle, medic), key=lambda patient: -patient.damage)


def first_by_target(plans: Iterable[Plan]) -> list[Plan]:
    """Keeps only the first plan for each cell that is aimed at."""
    best: dict[Cell, Plan] = {}
    for plan in plans:
        best.setdefault(plan.aim, plan)
    return list(best.values())


def friends_caught(plan: Plan) -> list[Unit]:
    """Lists the attacker's own men whom the attack would hit."""
    return [shot.target for shot in plan.shots if shot.target.side is plan.attacker.side]


def best_facing(battle: Battle, unit: Unit, routes: Sequence[Route]) -> Route:
    """Picks the cheapest of the routes that show the nearest enemy the strongest face."""
    enemies = [enemy.at for enemy in battle.force(unit.side.enemy) if enemy.active]
    if len(routes) == 1 or not enemies:
        return routes[0]
    nearest = min(enemies, key=lambda at: distance_squared(at, routes[0].cell))
    return min(routes, key=lambda route: _EXPOSURE[sector(route.cell, route.facing, nearest)])

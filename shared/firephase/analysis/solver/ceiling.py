"""A chance that no plan can beat, by which the search skips most plans.

It lets each unit fire as if no soldier screened or locked it, and no friend were in its way.
Being too high only costs time. Being too low would give a wrong answer.
"""

from collections.abc import Iterable, Iterator, Set
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from firephase.analysis.solver.size import WorkLimit
from firephase.rules.combat import abilities
from firephase.rules.combat.harm import Condition, condition_after
from firephase.rules.combat.melee import is_locked
from firephase.rules.combat.odds import effect_odds
from firephase.rules.combat.rolls import Effect, Tables
from firephase.rules.combat.targeting import plan_shot
from firephase.rules.combat.weapons import can_harm, has_attack_left, out_of_reach, ready_weapons
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Face, Shape, distance_squared
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Trait, Weapon
from firephase.rules.model.units import Unit, unit_key
from firephase.rules.movement.crews import can_take
from firephase.rules.movement.moving import after_move
from firephase.rules.movement.routes import Reach, routes
from firephase.rules.space.area import aims_that_catch
from firephase.rules.space.lines_of_fire import faces_seen

NEVER, CERTAIN = Fraction(0), Fraction(1)
_A_BOUND = 0.4  # of the work of a position
_stance = unit_key(without=("spent", "ammo"))  # A round is used only by a weapon that has `fired`.


class Opening(NamedTuple):
    """One attack that is left: a soldier's, or that of one `weapon` of a vehicle."""

    unit: str
    weapon: str | None
    shots: frozenset[Tables]  # that it might make at the target


Openings = tuple[Opening, ...]
_Leaders = tuple[tuple[str, Cell | None], ...]  # each commander, and his cell once it is settled


class Ceiling:
    """Bounds the chance against one target, in the positions that can follow one battle."""

    def __init__(self, battle: Battle, target: Unit, effort: WorkLimit) -> None:
        self._start, self._target, self._effort = battle, target, effort
        # A passenger is reached through his vehicle.
        self.mark = battle.units[target.inside] if target.inside else target
        self._bails_out = target.is_vehicle and target.side in battle.bailing_out
        self._vehicles = [u for u in battle.force(battle.side) if u.is_vehicle and u.active]
        self._crushers = {vehicle.id: _crushed_by(battle, vehicle) for vehicle in self._vehicles}
        crushed = set[str]().union(*self._crushers.values())
        enemies = (u for u in battle.units.values() if u.side is not battle.side and u.on_map)
        self._enemies = {u.id: u for u in enemies if u.id not in crushed}
        self._reaching: dict[object, list[tuple[Weapon, Face | None]]] = {}
        self._openings: dict[object, Openings] = {}
        self.chance, self.after_shot = cache(self._chance), cache(self._after_shot)
        self._places_of, self._point_blank = cache(self._find_places), cache(self._find_point_blank)

    def is_out(self, unit: Unit) -> bool:
        """Tells whether the target, as he now is, is out. One who lay helpless must be finished."""
        return unit.lost if self._target.inside else unit.is_out_since(self._target)

    def sees_through(self, battle: Battle, free: Set[str]) -> bool:
        """Tells whether each unit that may still move can only shoot, from a place of its own."""
        return not any(
            unit.inside
            or self.mark.id in self._crushers.get(unit.id, ())
            or any(can_take(battle, unit, other) for other in battle.units.values())
            for unit in map(battle.units.__getitem__, free)
        )

    def of(self, battle: Battle, free: Set[str] = frozenset()) -> Fraction:
        """Returns the ceiling, with the `free` units yet to move."""
        self._effort.spend(_A_BOUND)
        mark = battle.units[self.mark.id]
        return self.chance(self.openings(battle, free), (mark.damage, mark.crewed))

    def openings(self, battle: Battle, free: Set[str] = frozenset()) -> Openings:
        force = [unit for unit in battle.force(battle.side) if unit.active and not unit.inside]
        leaders = tuple(
            (unit.id, None if unit.id in free else unit.at)
            for unit in force
            if unit.has(Trait.COMMANDER)
        )
        mark, found = battle.units[self.mark.id], list[Opening]()
        for unit in force:
            place = None if unit.id in free else _stance(unit)
            if (key := (unit.id, place, leaders, mark.at)) not in self._openings:
                places = [unit] if place else self._places_of(unit.id)
                self._openings[key] = self._openings_of(unit, places, leaders, mark)
            found += self._openings[key]
        return tuple(found)

    def _chance(self, openings: Openings, condition: Condition) -> Fraction:
        """Returns the best use of these attacks on a target in this condition."""
        tries = (
            self.after_shot(openings[:n] + openings[n + 1 :], condition, tables)
            for n, opening in enumerate(openings)
            for tables in opening.shots
        )
        return max(tries, default=NEVER)

    def _after_shot(self, rest: Openings, condition: Condition, tables: Tables) -> Fraction:
        """Returns the ceiling if this shot comes first."""
        self._effort.spend(_A_BOUND)
        effects = effect_odds(tables).items()
        return sum((p * self.after_effect(rest, condition, effect) for effect, p in effects), NEVER)

    def after_effect(self, rest: Openings, condition: Condition, effect: Effect) -> Fraction:
        if effect is Effect.DODGED:
            return self.chance(tuple(self._point_blank(o.unit, o.weapon) for o in rest), condition)
        damage, crewed = after = condition_after(self.mark.type, condition, effect)
        fragile = self._bails_out or self._target.inside
        if (fragile and after != condition) or (
            not self._target.inside and self.is_out(self.mark.but(damage=damage, crewed=crewed))
        ):
            return CERTAIN
        return self.chance(rest, after)

    def _find_point_blank(self, unit_id: str, slot: str | None) -> Opening:
        """Makes every shot of an opening hit, since a dodger may step into anybody's reach."""
        unit, rules = self._start.units[unit_id], self._start.rules
        shots = (
            plan_shot(self._start, unit, rules.weapons[weapon], self.mark).tables
            for weapon in unit.type.weapons
            if slot in (None, weapon) and unit.ammo.get(weapon) != 0
        )
        hits = (t if t.damage is None else t._replace(needs=None) for t in shots)
        return Opening(unit_id, slot, frozenset(hits))

    def _find_places(self, unit_id: str) -> list[Unit]:
        """Lists the unit as it would be in each place that it could reach with no friend about."""
        unit = self._start.units[unit_id]
        alone = self._start.but(units=self._enemies | {unit_id: unit})
        if is_locked(alone, unit):  # The rules say what running costs him.
            return [unit, *(after_move(alone, unit, r).units[unit_id] for r in routes(alone, unit))]
        return [unit, *(unit.but(at=r.cell, facing=r.facing) for r in routes(alone, unit))]

    def _openings_of(
        self, unit: Unit, places: Iterable[Unit], leaders: _Leaders, mark: Unit
    ) -> Openings:
        if not has_attack_left(unit):
            return ()
        unused = [weapon for weapon in unit.type.weapons if weapon not in unit.fired]
        shots = {weapon if unit.is_vehicle else None: set[Tables]() for weapon in unused}
        for there in places:
            if reaching := self._reaching_from(there, mark):
                led = self._start.but(units={u.id: u for u in self._nearest(leaders, there.at)})
                for weapon, face in reaching:
                    tables = plan_shot(led, there, weapon, mark, face).tables
                    shots[weapon.id if unit.is_vehicle else None].add(tables)
        return tuple(Opening(unit.id, weapon, frozenset(shots[weapon])) for weapon in shots)

    def _nearest(self, leaders: _Leaders, to: Cell) -> Iterator[Unit]:
        for leader, cell in leaders:
            if cell:
                yield self._start.units[leader].but(at=cell, inside=None)
            else:
                yield min(self._places_of(leader), key=lambda u: distance_squared(u.at, to))

    def _reaching_from(self, unit: Unit, mark: Unit) -> list[tuple[Weapon, Face | None]]:
        if (key := (_stance(unit), mark.at)) not in self._reaching:
            self._effort.spend(_A_BOUND)
            hulls = {u.id: u for u in self._enemies.values() if u.is_vehicle}
            bare = self._start.but(units=hulls | {mark.id: mark, unit.id: unit})
            self._reaching[key] = [
                (weapon, face)
                for weapon in ready_weapons(bare, unit)
                if can_harm(weapon, mark) and self._reaches(bare, unit, weapon, mark)
                for face in faces_seen(bare, mark, unit)
            ]
        return self._reaching[key]

    def _reaches(self, bare: Battle, unit: Unit, weapon: Weapon, mark: Unit) -> bool:
        if not weapon.covers_area:
            return not out_of_reach(bare, unit, weapon, mark.at, mark.shape)
        # A throw at a vehicle's cell has more of a line, and one of ours might come to any cell.
        shape_at = (lambda _aim: Shape.SQUARE) if self._vehicles else self._start.shape_at
        aims = aims_that_catch(bare, unit, weapon, mark)
        return any(not out_of_reach(bare, unit, weapon, aim, shape_at(aim)) for aim in aims)


def _crushed_by(battle: Battle, vehicle: Unit) -> set[str]:
    """Returns those whom the vehicle might run over with no dice."""
    under = (battle.occupants[cell] for cell in Reach(battle, vehicle).victims)
    return {unit.id for unit in under if abilities.dodge_needed(battle, unit) is None}

"""The attacks that one stance can make on the victim: on which cells, and with what odds.

Cells are sorted into kinds that the rules treat alike, and `plan_shot` is asked about one of each.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from firephase.analysis.threat.chances import Chances, Harm, Severity, dodge_parts
from firephase.analysis.threat.stances import Stance, Stances, without
from firephase.analysis.threat.weapon_lines import WeaponLines
from firephase.rules.combat import abilities
from firephase.rules.combat.melee import grapples, lock_forbids
from firephase.rules.combat.odds import effect_odds, overrun_odds
from firephase.rules.combat.rolls import Effect
from firephase.rules.combat.targeting import plan_shot
from firephase.rules.combat.weapons import can_harm
from firephase.rules.model.geometry import Face, visible_faces, within
from firephase.rules.model.grid import Cell, Facing, Offset
from firephase.rules.model.ruleset import Level, Mount, Trait, Weapon
from firephase.rules.model.units import Unit
from firephase.rules.space.cell_sets import HERE, CellSet, cell_sets
from firephase.rules.space.cover import cells_in_cover, cover_counts, sides_towards
from firephase.rules.space.lines_of_fire import cell_before
from firephase.rules.space.sweep import Lines, Steps


class OpenAttack(NamedTuple):
    """An attack that can be made on the victim on these cells."""

    outcome: Severity
    harm: Harm
    dodge: int  # See `dodge_parts`.
    weapon: Weapon | None  # An overrun has none.
    cells: CellSet


Slot = list[OpenAttack]
"""Attacks of which he can make one. A soldier has one slot, a tank several."""


class _Odds(NamedTuple):
    outcome: Severity
    harm: Harm
    dodge: int


class _Zone(NamedTuple):
    """Cells that a weapon reaches in one way."""

    weapon: Weapon
    offset: Offset  # This is one of the like offsets from the shooter.
    commanded: bool
    covered: bool
    cells: CellSet


# Shifts of a set of origins, and the origins that each one applies to, by a like offset.
_Shifts = dict[Offset, list[tuple[int, CellSet]]]


class Attacks:
    """What each of the stances can do to the victim."""

    def __init__(self, stances: Stances, victim: Unit, chances: Chances) -> None:
        self._stances, self._victim, self._chances = stances.all, victim, chances
        self._neighbours: Lines = {}
        battle = without(stances.battle, [victim])
        commanders = [unit for unit in battle.force(battle.side) if unit.has(Trait.COMMANDER)]
        self._battle, self._sets = without(battle, commanders), cell_sets(battle.map)
        self._commanders = [
            (stance, self._sets.around(stance.cells, battle.rules.command))
            for stance in stances.all
            if stance.shooter.has(Trait.COMMANDER) and stance.shooter.standing
        ]
        needs = [battle.rules.accuracy[level] for level in Level]
        self._command_helps = needs == sorted(needs, reverse=True)  # A ruleset may say otherwise.
        self._solid = battle.solid_blockers.cells
        self._shifts: dict[tuple[str, Facing | None, bool], _Shifts] = {}
        self._zones: list[list[_Zone]] = []
        self._unhidden = cache(self._find_unhidden)
        self._odds: dict[object, _Odds] = {}
        self._by_tables = cache(lambda tables: self._weighed(effect_odds(tables)))

    def find(self, lines: WeaponLines) -> Steps[None]:
        """Works out every stance's zones."""
        self._neighbours = lines.neighbours
        uses = [(stance, weapon) for stance in self._stances for weapon in self._weapons(stance)]
        for stance, weapon in sorted(uses, key=lambda use: -use[1].range):
            for hull in _origins(stance, weapon):
                key = (weapon.id, hull, stance.shooter.is_vehicle)
                if key not in self._shifts:
                    found = yield from lines.of(stance.shooter, weapon, hull)
                    self._shifts[key] = self._sorted(weapon, found)
                    yield
        for stance in self._stances:
            self._zones.append([z for w in self._weapons(stance) for z in self._reach(stance, w)])
            yield
        self._shifts.clear()  # They take most of the memory, and a map may be kept for long.

    def slots(
        self, number: int, facing: Facing, on: CellSet, *, dodged: bool = False
    ) -> list[Slot]:
        """Returns this stance's slots, against a victim who faces so `on` any of these cells.

        One who has `dodged` there does not hold the enemy in melee as the turn begins.
        """
        stance, cells = self._stances[number], defaultdict[tuple[str, int], CellSet](int)
        found, shooter = {}, abilities.as_attacker(self._battle, stance.shooter)
        for zone in self._zones[number]:
            shots = self._shots(stance, shooter, zone, facing) if zone.cells & on else ()
            for odds, open_cells in shots:
                cells[zone.weapon.id, id(odds)] |= open_cells
                found[id(odds)] = odds
        slots = defaultdict[str | None, Slot](list)
        if stance.overruns & on:
            kill = overrun_odds(self._battle, self._victim)
            odds = self._weighed({Effect.KILL: kill, Effect.DODGED: 1 - kill})
            slots[None] = [OpenAttack(*odds, None, stance.overruns)]
        holds = cells and not dodged and grapples(self._victim, stance.shooter.side)
        held = self._beside(stance.start) if stance.start and holds else 0
        for (name, key), reached in cells.items():
            weapon = self._battle.rules.weapons[name]
            # A6: from beside the victim he could only run. A crew needs to walk to its vehicle.
            strikes = not (stance.shooter.is_vehicle or lock_forbids(stance.shooter, weapon))
            if free := on & (reached if strikes else reached & ~held):
                option = OpenAttack(*found[key], weapon, free)
                slots[name if stance.shooter.is_vehicle else ""].append(option)
        harmful = ([o for o in slot if o.outcome.damage or o.dodge] for slot in slots.values())
        return [slot for slot in harmful if slot]

    def _weighed(self, odds: Mapping[Effect, Fraction]) -> _Odds:
        harm = self._chances.harm(odds)
        return _Odds(self._chances.outcome(harm), harm, dodge_parts(odds))

    def _weapons(self, stance: Stance) -> list[Weapon]:
        return [weapon for weapon in stance.weapons if can_harm(weapon, self._victim)]

    def _cover_counts(self, weapon: Weapon) -> bool:
        return cover_counts(self._battle, weapon, self._victim)

    def _sorted(self, weapon: Weapon, lines: dict[Offset, CellSet]) -> _Shifts:
        """Groups the lines by offsets that agree in close range, faces seen and side of cover."""
        kinds = _kinds(weapon.close, self._victim.is_vehicle, self._cover_counts(weapon))
        width, by_kind = self._sets.width, defaultdict[int, list[tuple[int, CellSet]]](list)
        like: dict[int, Offset] = {}
        for offset, origins in lines.items():
            if origins:
                if not (shifts := by_kind[kind := kinds[offset]]):
                    like[kind] = offset
                shifts.append((offset[1] * width + offset[0], origins))
        return {like[kind]: shifts for kind, shifts in by_kind.items()}

    def _reach(self, stance: Stance, weapon: Weapon) -> Iterator[_Zone]:
        near = (cells for other, cells in self._commanders if other.enemy.id != stance.enemy.id)
        commanded = reduce(or_, near, 0)
        alone = ~commanded if self._command_helps else ~0
        for hull, origins in _origins(stance, weapon).items():
            for offset, shifts in self._shifts[weapon.id, hull, stance.shooter.is_vehicle].items():
                covered = self._covered(offset) if self._cover_counts(weapon) else 0
                for led, part in ((True, origins & commanded), (False, origins & alone)):
                    cells = 0
                    for by, lit in shifts if part else ():
                        if hit := lit & part:
                            cells |= hit << by if by > 0 else hit >> -by
                    cells &= self._sets.all
                    for cover, zone in ((True, cells & covered), (False, cells & ~covered)):
                        if zone:
                            yield _Zone(weapon, offset, led, cover, zone)

    def _beside(self, cell: Cell) -> CellSet:
        bit = self._sets.bit(cell)
        near = (offset for offset, cells in self._neighbours.items() if cells & bit)
        return self._sets.of(cell.shifted(*offset) for offset in near)

    def _covered(self, offset: Offset) -> CellSet:
        """H1: returns where the victim has cover from a shot that comes by this offset."""
        return cells_in_cover(self._battle, sides_towards((-offset[0], -offset[1])))

    def _shots(
        self, stance: Stance, shooter: Hashable, zone: _Zone, facing: Facing
    ) -> Iterator[tuple[_Odds, CellSet]]:
        """V1: yields a shot at each face that shows, on the cells where nothing hides it."""
        faces = _faces(zone.offset, facing) if self._victim.is_vehicle else (None,)
        close = within(HERE, Cell(*zone.offset), zone.weapon.close)
        for face in faces:
            cells = zone.cells
            if face and face is not faces[0]:
                cells &= self._unhidden(facing, face)
            key = (shooter, zone.weapon.id, close, zone.commanded, zone.covered, faces[0], face)
            if key not in self._odds:
                self._odds[key] = self._asked(stance, zone, facing, face)
            yield self._odds[key], cells

    def _find_unhidden(self, facing: Facing, face: Face) -> CellSet:
        if not (before := cell_before(self._battle, HERE, facing, face)):
            return self._sets.all
        return self._sets.all & ~self._sets.shifted(self._solid, -before.x, -before.y)

    def _asked(self, stance: Stance, zone: _Zone, facing: Facing, face: Face | None) -> _Odds:
        cell = next(self._sets.cells(zone.cells))
        shooter = stance.shooter.but(at=cell.shifted(-zone.offset[0], -zone.offset[1]))
        battle = self._battle
        if zone.commanded:
            leader = next(s.shooter for s, _ in self._commanders if s.enemy.id != stance.enemy.id)
            battle = battle.with_units(leader.but(at=shooter.at))
        victim = self._victim.but(at=cell, facing=facing)
        return self._by_tables(plan_shot(battle, shooter, zone.weapon, victim, face).tables)


def _origins(stance: Stance, weapon: Weapon) -> dict[Facing | None, CellSet]:
    """Returns where he can fire it from, by the hull's facing if it is bound to the hull."""
    bound = stance.shooter.type.weapons[weapon.id] is Mount.HULL
    return dict(stance.by_facing.items()) if bound else {None: stance.cells}


class _Kinds(dict[Offset, int]):
    """A number for each offset, which is the same for those that are alike."""

    def __init__(self, close: int, vehicle: bool, cover: bool) -> None:
        self._close, self._vehicle, self._cover = close, vehicle, cover
        self._numbers: dict[object, int] = {}

    def __missing__(self, offset: Offset) -> int:
        x, y = offset
        # G5 and G6 change only on a row, a column or a diagonal, however the vehicle faces.
        bearing = self._vehicle and (x > 0, x < 0, y > 0, y < 0, x > y, x < y, x > -y, x < -y)
        close = within(HERE, Cell(x, y), self._close)
        kind = (close, bearing, self._cover and sides_towards((-x, -y)))
        number = self[offset] = self._numbers.setdefault(kind, len(self._numbers))
        return number


_kinds = cache(_Kinds)  # Sorting the offsets anew makes one threat a third slower.


@cache  # A vehicle's map asks for the same few offsets at each facing.
def _faces(offset: Offset, facing: Facing) -> tuple[Face, ...]:
    return tuple(visible_faces(Cell(*offset), facing, HERE))

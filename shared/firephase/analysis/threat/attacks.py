"""The attacks that one stance can make on the victim: on which cells, and with what odds.

Cells are sorted into kinds that the rules treat alike, and `plan_shot` is asked about one of each.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from msgspec.structs import replace

from firephase.analysis.threat.chances import Chances, Harm
from firephase.analysis.threat.stances import Stance, Stances
from firephase.analysis.threat.weapon_lines import WeaponLines
from firephase.rules.combat import abilities
from firephase.rules.combat.melee import grapples, lock_forbids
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
        self._victim, self._chances = victim, chances
        self._neighbours: Lines = {}
        battle = stances.battle.without(victim)
        commanders = [unit for unit in battle.force(battle.side) if unit.has(Trait.COMMANDER)]
        self._battle, self._sets = battle.without(*commanders), cell_sets(battle.map)
        self._commanders = [
            (stance, self._sets.around(stance.cells, battle.rules.command))
            for stance in stances.all
            if stance.shooter.has(Trait.COMMANDER) and stance.shooter.standing
        ]
        needs = [battle.rules.accuracy[level] for level in Level]
        self._command_helps = needs == sorted(needs, reverse=True)  # A ruleset may say otherwise.
        self._solid = battle.solid_blockers.cells
        self._zones: dict[Stance, list[_Zone]] = {stance: [] for stance in stances.all}
        self._harms: dict[object, Harm | None] = {}

    def find(self, lines: WeaponLines) -> Steps[None]:
        """Works out every stance's zones."""
        self._neighbours, shifts = lines.neighbours, dict[object, _Shifts]()
        uses = [
            (stance, weapon, hull, origins, (weapon.id, hull, stance.shooter.is_vehicle))
            for stance in self._zones
            for weapon in stance.weapons
            if can_harm(weapon, self._victim)
            for hull, origins in _origins(stance, weapon)
        ]
        for stance, weapon, hull, _, key in sorted(uses, key=lambda use: -use[1].range):
            if key not in shifts:
                found = yield from lines.of(stance.shooter, weapon, hull)
                shifts[key] = self._sorted(weapon, found)
                yield
        for stance, weapon, _, origins, key in uses:
            self._zones[stance] += self._reach(stance, weapon, origins, shifts[key])
            yield

    def open_to(
        self, stance: Stance, facing: Facing, on: CellSet, dodged: bool = False
    ) -> Iterator[tuple[Weapon | None, Harm, CellSet]]:
        """Yields each attack on a victim who faces so `on` any of these cells, and on which.

        One who has `dodged` there does not hold the enemy in melee as the turn begins.
        """
        if stance.overruns & on:
            yield None, self._chances.of(None), stance.overruns & on
        shooter, kind = stance.shooter, abilities.as_attacker(self._battle, stance.shooter)
        holds = not dodged and grapples(self._victim, shooter.side)
        held = self._beside(stance.start) if stance.start and holds else 0
        for zone in self._zones[stance]:
            for harm, cells in self._shots(stance, kind, zone, facing) if zone.cells & on else ():
                # A6: from beside the victim he could only run. A crew needs to walk to its vehicle.
                if cells & held and (shooter.is_vehicle or lock_forbids(shooter, zone.weapon)):
                    cells &= ~held
                if harm and cells & on:
                    yield zone.weapon, harm, cells & on

    def _sorted(self, weapon: Weapon, lines: dict[Offset, CellSet]) -> _Shifts:
        """Groups the lines by offsets that agree in close range, faces seen and side of cover."""
        has_cover = cover_counts(self._battle, weapon, self._victim)
        kinds = _kinds(weapon.close, self._victim.is_vehicle, has_cover)
        like, width, shifts = dict[int, Offset](), self._sets.width, defaultdict(list)
        for offset, origins in lines.items():
            if origins:
                first = like.setdefault(kinds[offset], offset)
                shifts[first].append((offset[1] * width + offset[0], origins))
        return shifts

    def _reach(
        self, stance: Stance, weapon: Weapon, origins: CellSet, lines: _Shifts
    ) -> Iterator[_Zone]:
        near = (cells for other, cells in self._commanders if other.enemy.id != stance.enemy.id)
        commanded = reduce(or_, near, 0)
        alone = ~commanded if self._command_helps else ~0
        has_cover = cover_counts(self._battle, weapon, self._victim)
        for offset, shifts in lines.items():
            back = -offset[0], -offset[1]  # H1: cover counts on the sides towards the shooter.
            covered = cells_in_cover(self._battle, sides_towards(back)) if has_cover else 0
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

    def _shots(
        self, stance: Stance, shooter: Hashable, zone: _Zone, facing: Facing
    ) -> Iterator[tuple[Harm | None, CellSet]]:
        """V1: yields a shot at each face that shows, on the cells where nothing hides it."""
        faces = _faces(zone.offset, facing) if self._victim.is_vehicle else (None,)
        close = within(HERE, Cell(*zone.offset), zone.weapon.close)
        for face in faces:
            cells = zone.cells
            if face and face is not faces[0]:
                cells &= self._unhidden(facing, face)
            key = (shooter, zone.weapon.id, close, zone.commanded, zone.covered, faces[0], face)
            if key not in self._harms:
                self._harms[key] = self._asked(stance, zone, facing, face)
            yield self._harms[key], cells

    def _unhidden(self, facing: Facing, face: Face) -> CellSet:
        before = cell_before(self._battle, HERE, facing, face)
        return ~self._sets.shifted(self._solid, -before.x, -before.y) if before else self._sets.all

    def _asked(self, stance: Stance, zone: _Zone, facing: Facing, face: Face | None) -> Harm | None:
        """Asks the rules about one cell of the zone. A shot that can do nothing gives None."""
        cell = next(self._sets.cells(zone.cells))
        shooter = stance.shooter.but(at=cell.shifted(-zone.offset[0], -zone.offset[1]))
        battle = self._battle
        if zone.commanded:
            leader = next(s.shooter for s, _ in self._commanders if s.enemy.id != stance.enemy.id)
            battle = battle.with_units(leader.but(at=shooter.at))
        victim = self._victim.but(at=cell, facing=facing)
        harm = self._chances.of(plan_shot(battle, shooter, zone.weapon, victim, face).tables)
        return replace(harm, weapons=[zone.weapon]) if harm.wounds[0] < 1 or harm.dodges else None


def _origins(stance: Stance, weapon: Weapon) -> Iterable[tuple[Facing | None, CellSet]]:
    """Returns where he can fire it from, by the hull's facing if it is bound to the hull."""
    bound = stance.shooter.type.weapons[weapon.id] is Mount.HULL
    return stance.by_facing.items() if bound else [(None, stance.cells)]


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

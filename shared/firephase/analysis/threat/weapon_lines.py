"""A1 and A5 to A7 for every stance at once: from which cells a weapon reaches each offset."""

from collections import defaultdict
from functools import lru_cache, reduce
from operator import or_

from firephase.analysis.threat.answers import Steps
from firephase.analysis.threat.cell_sets import HERE, CellSet, CellSets, cell_sets
from firephase.analysis.threat.stances import Stance, Stances, without
from firephase.analysis.threat.sweep import Lines, sweep
from firephase.rules.combat.melee import locking_cells
from firephase.rules.combat.weapons import blockers_of, can_harm
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import in_wedge
from firephase.rules.model.grid import NEIGHBOURS, Cell, Facing, Offset, Terrain
from firephase.rules.model.ruleset import Kind, Weapon
from firephase.rules.model.units import Unit
from firephase.rules.space.lines_of_fire import are_mutual
from firephase.rules.space.neighbours import walled_off
from firephase.rules.space.sight import Shape, terrain_blockers


class WeaponLines:
    """The lines to one victim, wherever he may stand."""

    def __init__(self, stances: Stances, victim: Unit) -> None:
        self._sets = sets = cell_sets(stances.battle.map)
        self._victim, self._stances = victim, stances.all
        self._enemies = [[stances.all[n] for n in own] for own in stances.by_enemy().values()]
        battle = without(stances.battle, [victim])
        self._battle = battle = without(battle, self._shot_down_first(battle))
        # A man who may be run over or shot first can be aimed at too, and may have dodged.
        ours = (u for u in stances.whole.force(victim.side) if u.on_map and u.id != victim.id)
        self._in_doubt = sets.around(sets.of(u.at for u in ours if u.id not in battle.units), 1)
        self._origins = reduce(or_, (stance.cells for stance in stances.all), 0)
        vehicles = sets.of(cell for cell, unit in battle.occupants.items() if unit.is_vehicle)
        self._vehicles, self._solid = vehicles, vehicles | _opaque(battle)
        self._screens = sets.of(unit.at for unit in battle.units.values() if unit.standing)
        self._locked = sets.of(locking_cells(battle, battle.side))
        self.neighbours = _neighbours(battle)
        self._sweeps: dict[tuple[CellSet, Shape, CellSet], tuple[int, Lines]] = {}
        self._known: dict[tuple[str, Facing | None, bool], Lines] = {}

    def of(self, shooter: Unit, weapon: Weapon, hull: Facing | None) -> Steps[Lines]:
        """For a weapon that is bound to a `hull` of this facing, or that points any way."""
        key = (weapon.id, hull, shooter.is_vehicle)
        if key not in self._known:
            lines = yield from self._reached(shooter, weapon, hull)
            if weapon.kind is not Kind.MELEE and not shooter.is_vehicle:
                lines = self._unlocked(lines)
            self._known[key] = lines
        return self._known[key]

    def _reached(self, shooter: Unit, weapon: Weapon, hull: Facing | None) -> Steps[Lines]:
        sets, victim = self._sets, self._victim
        offsets = _in_arc(sets, weapon.range, hull and hull.offset)
        if weapon.kind is Kind.MELEE:
            return {
                o: self.neighbours.get(o, sets.shifted(sets.all, -o[0], -o[1])) for o in offsets
            }
        screens = self._screens if blockers_of(self._battle, weapon) is self._battle.blockers else 0
        seen = yield from self._to_unit(shooter, weapon, victim.shape, screens)
        lines: Lines = defaultdict(
            int, {offset: seen[offset] for offset in offsets if offset in seen}
        )
        if weapon.blast and not victim.is_vehicle:
            aims = yield from self._aims(shooter, weapon, hull)
            splash = yield from self._sweep(sets.all, weapon.blast, victim.shape, 0)
            splashes = [(o, splash.get(o, 0)) for o in sets.offsets(weapon.blast)]
            for (x, y), origins in aims.items():
                for (dx, dy), bursts in splashes:
                    lines[x + dx, y + dy] |= origins & sets.shifted(bursts, -x, -y)
            lines.pop(HERE, None)
        elif weapon.kind is Kind.FLAME and hull:  # it spills past the arc
            aims = yield from self._aims(shooter, weapon, hull)
            for aim, origins in aims.items():
                for offset in _in_arc(sets, weapon.range, aim):
                    lines[offset] |= origins & seen.get(offset, 0)
        return lines

    def _aims(self, shooter: Unit, weapon: Weapon, hull: Facing | None) -> Steps[Lines]:
        """Where a grenade or flame can land. A cell with somebody on it may be easier to reach."""
        sets, battle = self._sets, self._battle
        alone = len(self._enemies) == 1 and not self._stances[0].enemy.is_vehicle
        others = [] if alone else self._stances
        vehicles = reduce(or_, (s.cells for s in others if s.enemy.is_vehicle), self._vehicles)
        men = reduce(or_, (s.cells for s in others), sets.of(battle.occupants) | self._in_doubt)
        empty = yield from self._sweep(self._origins, weapon.range, Shape.DIAMOND, 0)
        at_men = yield from self._to_unit(shooter, weapon, Shape.DIAMOND, 0)
        at_vehicles = yield from self._to_unit(shooter, weapon, Shape.SQUARE, 0)
        ground = sets.all & ~sets.of_terrain(Terrain.WALL)
        aims = defaultdict[Offset, CellSet](int)
        if weapon.blast and not hull:
            aims[HERE] = ground  # he may drop it at his own feet
        for lines, cells in ((empty, ground), (at_men, men), (at_vehicles, vehicles)):
            for x, y in _in_arc(sets, weapon.range, hull and hull.offset):
                aims[x, y] |= lines.get((x, y), 0) & sets.shifted(cells & ground, -x, -y)
        return aims

    def _to_unit(
        self, shooter: Unit, weapon: Weapon, shape: Shape, screens: CellSet
    ) -> Steps[Lines]:
        """The shooter's own lines to a unit, and under H3 those that the unit has to him."""
        sets = self._sets
        lines = yield from self._sweep(self._origins, weapon.range, shape, screens)
        if not are_mutual(self._battle):
            return lines
        ground = sets.all & ~sets.of_terrain(Terrain.WALL)
        back = yield from self._sweep(ground, weapon.range, shooter.shape, screens)
        turned = {(-x, -y): sets.shifted(cells, x, y) for (x, y), cells in back.items()}
        return {offset: lines.get(offset, 0) | turned.get(offset, 0) for offset in lines | turned}

    def _sweep(self, origins: CellSet, radius: int, shape: Shape, screens: CellSet) -> Steps[Lines]:
        """At least as far as the radius. Weapons are asked for from the longest, so few sweep."""
        key = (origins, shape, screens)
        if self._sweeps.get(key, (0,))[0] < radius:
            blockers = {Shape.SQUARE: self._solid, Shape.DIAMOND: screens}
            lines = yield from sweep(self._sets, origins, radius, shape, blockers)
            self._sweeps[key] = radius, lines
        return self._sweeps[key][1]

    def _unlocked(self, lines: Lines) -> Lines:
        """A6: not from beside a man of ours, the victim included."""
        beside = self.neighbours if self._victim.standing else {}
        free = self._sets.all & ~self._locked
        lines = {offset: cells & free for offset, cells in lines.items()}
        return lines | {o: lines[o] & ~cells for o, cells in beside.items() if o in lines}

    def _shot_down_first(self, battle: Battle) -> list[Unit]:
        """The men who may fall before the victim is fired at: two attacks have the range."""
        men = [unit for unit in battle.units.values() if unit.standing]
        once = twice = 0
        for stances in self._enemies if men else ():
            zones = [(stance, self._in_range(stance, men[0])) for stance in stances]
            zone = reduce(or_, (zone for _stance, zone in zones))
            for stance, own in zones:
                twice |= own if stance.shooter.is_vehicle and len(stance.weapons) > 1 else 0
            once, twice = once | zone, twice | (once & zone)
        return [man for man in men if twice & self._sets.bit(man.at)]

    def _in_range(self, stance: Stance, man: Unit) -> CellSet:
        ranges = [
            w.range + (w.blast + 1 if w.blast else 0) for w in stance.weapons if can_harm(w, man)
        ]
        return self._sets.around(stance.cells, max(ranges)) if ranges else 0


@lru_cache(maxsize=512)
def _in_arc(sets: CellSets, radius: int, direction: Offset | None) -> list[Cell]:
    offsets = sets.offsets(radius)
    return [o for o in offsets if in_wedge(HERE, direction, o)] if direction else offsets


def _opaque(battle: Battle) -> CellSet:
    return cell_sets(battle.map).of(terrain_blockers(battle.map))


def _neighbours(battle: Battle) -> Lines:
    """G1: by offset, the cells that have a neighbour there."""
    sets = cell_sets(battle.map)
    lines = {(x, y): sets.shifted(sets.all, -x, -y) for x, y in NEIGHBOURS}
    walls = sets.of_terrain(Terrain.WALL)
    across = sets.shifted(walls, 1, 0) | sets.shifted(walls, -1, 0)
    upright = sets.shifted(walls, 0, 1) | sets.shifted(walls, 0, -1)
    for corner in sets.cells(across & upright):
        for cut_off in walled_off(battle, corner):
            lines[corner.to(cut_off)] &= ~sets.bit(corner)
    return lines

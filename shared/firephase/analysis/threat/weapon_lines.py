"""A1 and A5 to A7 for every stance at once: from which cells a weapon reaches each offset."""

from collections import defaultdict
from functools import reduce
from operator import or_

from firephase.analysis.threat.stances import Stance, Stances
from firephase.rules.combat.melee import grapples, lock_forbids, locking_cells
from firephase.rules.combat.weapons import blockers_of, can_harm
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Blockers, Shape
from firephase.rules.model.grid import Facing, Offset, Terrain
from firephase.rules.model.ruleset import Kind, Weapon
from firephase.rules.model.units import Unit
from firephase.rules.space.area import covered_lines, farthest, splashes
from firephase.rules.space.cell_sets import HERE, CellSet, cell_sets
from firephase.rules.space.lines_of_fire import are_mutual, with_answering_lines
from firephase.rules.space.neighbours import neighbour_lines
from firephase.rules.space.sweep import Lines, Steps, sweep


class WeaponLines:
    """The lines to one victim, wherever he may stand. Given `cells`, they hold only on those."""

    def __init__(self, stances: Stances, victim: Unit, cells: CellSet = 0) -> None:
        self._sets = sets = cell_sets(stances.battle.map)
        self._victim, self._stances = victim, stances.all
        self._cells = cells
        self._enemies = stances.by_enemy.values()
        battle = stances.battle.without(victim)
        self._battle = battle = battle.without(*self._shot_down_first(battle))
        # A man who may be run over or shot first can be aimed at too, and may have dodged.
        ours = (u for u in stances.whole.force(victim.side) if u.on_map and u.id != victim.id)
        self._in_doubt = sets.around(sets.of(u.at for u in ours if u.id not in battle.units), 1)
        self._origins = reduce(or_, (stance.cells for stance in stances.all), 0)
        self._vehicles = sets.of(cell for cell, unit in battle.occupants.items() if unit.is_vehicle)
        self._locked = sets.of(locking_cells(battle, battle.side))
        self.neighbours = neighbour_lines(battle)
        self._sweeps: dict[tuple[CellSet, ...], tuple[int, dict[Shape, Lines]]] = {}

    def of(self, shooter: Unit, weapon: Weapon, hull: Facing | None) -> Steps[Lines]:
        """Finds the weapon's lines. `hull` is the facing that binds it, if one does."""
        lines = yield from self._reached(shooter, weapon, hull)
        return self._unlocked(lines) if lock_forbids(shooter, weapon) else lines

    def _reached(self, shooter: Unit, weapon: Weapon, hull: Facing | None) -> Steps[Lines]:
        sets, victim = self._sets, self._victim
        offsets = sets.offsets(weapon.range, hull and hull.offset)
        if weapon.kind is Kind.MELEE:
            return {
                o: self.neighbours.get(o, sets.shifted(sets.all, -o[0], -o[1])) for o in offsets
            }
        blockers = blockers_of(self._battle, weapon)
        seen = yield from self._to_unit(shooter, weapon, victim.shape, blockers, self._cells)
        lines: Lines = {offset: seen[offset] for offset in offsets if offset in seen}
        if splashes(weapon, victim, bound_to_arc=hull is not None):
            aims = yield from self._aims(shooter, weapon, hull)
            if weapon.kind is not Kind.FLAME:
                solid = self._battle.solid_blockers
                seen = yield from self._sweep(sets.all, weapon.blast or 0, victim.shape, solid)
            for offset, origins in covered_lines(sets, weapon, aims, seen).items():
                lines[offset] = lines.get(offset, 0) | origins
        return lines

    def _aims(self, shooter: Unit, weapon: Weapon, hull: Facing | None) -> Steps[Lines]:
        """Finds where a grenade or flame can land. A cell with a unit may be easier to reach."""
        sets, battle, solid = self._sets, self._battle, self._battle.solid_blockers
        alone = len(self._enemies) == 1 and not self._stances[0].enemy.is_vehicle
        others = [] if alone else self._stances
        vehicles = reduce(or_, (s.cells for s in others if s.enemy.is_vehicle), self._vehicles)
        men = reduce(or_, (s.cells for s in others), sets.of(battle.occupants) | self._in_doubt)
        empty = yield from self._sweep(self._origins, weapon.range, Shape.DIAMOND, solid)
        at_men = yield from self._to_unit(shooter, weapon, Shape.DIAMOND, solid)
        at_vehicles = yield from self._to_unit(shooter, weapon, Shape.SQUARE, solid)
        ground = sets.all & ~sets.of_terrain(Terrain.WALL)
        aims = defaultdict[Offset, CellSet](int)
        if weapon.blast and not hull:
            aims[HERE] = ground  # He may drop it at his own feet.
        for lines, cells in ((empty, ground), (at_men, men), (at_vehicles, vehicles)):
            for x, y in sets.offsets(weapon.range, hull and hull.offset):
                aims[x, y] |= lines.get((x, y), 0) & sets.shifted(cells & ground, -x, -y)
        return aims

    def _to_unit(
        self, shooter: Unit, weapon: Weapon, shape: Shape, blockers: Blockers, on: CellSet = 0
    ) -> Steps[Lines]:
        """Finds the shooter's own lines to a unit, and under H3 those that the unit has to him."""
        lines = yield from self._sweep(self._origins, weapon.range, shape, blockers, on)
        if not are_mutual(self._battle):
            return lines
        back = yield from self._sweep(
            on or self._sets.all, weapon.range, shooter.shape, blockers, self._origins
        )
        return with_answering_lines(self._sets, lines, back)

    def _sweep(
        self, origins: CellSet, radius: int, shape: Shape, blockers: Blockers, targets: CellSet = 0
    ) -> Steps[Lines]:
        """Sweeps at least as far as the radius. The longest weapon asks first, so few sweep."""
        key = (origins, targets, blockers.cells)
        if key not in self._sweeps or self._sweeps[key][0] < radius:
            lines = yield from sweep(self._sets, origins, radius, blockers, targets)
            if targets:  # Fewer lines make less work for each weapon.
                lines = {form: self._ending_on(lines[form], targets) for form in lines}
            self._sweeps[key] = radius, lines
        return self._sweeps[key][1][shape]

    def _ending_on(self, lines: Lines, targets: CellSet) -> Lines:
        shifted = self._sets.shifted
        return {
            o: on for o, cells in lines.items() if (on := cells & shifted(targets, -o[0], -o[1]))
        }

    def _unlocked(self, lines: Lines) -> Lines:
        """A6: drops the lines that start beside a man of ours, the victim included."""
        beside = self.neighbours if grapples(self._victim, self._battle.side) else {}
        free = self._sets.all & ~self._locked
        lines = {offset: cells & free for offset, cells in lines.items()}
        return lines | {o: lines[o] & ~cells for o, cells in beside.items() if o in lines}

    def _shot_down_first(self, battle: Battle) -> list[Unit]:
        """Returns the men who may fall before the victim is fired at: two attacks reach them."""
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
        ranges = [farthest(weapon) for weapon in stance.weapons if can_harm(weapon, man)]
        return self._sets.around(stance.cells, max(ranges)) if ranges else 0

"""A5: whom a blast or a flame covers, friends included."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Shape, cells_within, distance_squared, in_wedge, within
from firephase.rules.model.grid import Cell, Offset, Terrain
from firephase.rules.model.ruleset import Kind, Weapon
from firephase.rules.model.units import Unit
from firephase.rules.space.cell_sets import HERE, CellSet, CellSets
from firephase.rules.space.lines_of_fire import cells_in_line, has_line_to
from firephase.rules.space.sight import has_line
from firephase.rules.space.sweep import Lines, field_of_view


class Footprint(NamedTuple):
    """A blast is a disc round the aim. A flame is a wedge from the attacker, in a `direction`."""

    centre: Cell
    radius: int
    direction: Offset | None

    @classmethod
    def of(cls, origin: Cell, weapon: Weapon, aim: Cell) -> "Footprint":
        if weapon.kind is Kind.FLAME:
            return cls(origin, weapon.range, origin.to(aim))
        return cls(aim, weapon.blast or 0, None)

    def holds(self, cell: Cell) -> bool:
        """Says whether the cell would be covered if nothing were in the way."""
        centre, radius, direction = self
        return within(centre, cell, radius) and (not direction or in_wedge(centre, direction, cell))


def covers(
    battle: Battle, attacker: Unit, weapon: Weapon, aim: Cell, cell: Cell, shape: Shape
) -> bool:
    """Says whether a grenade or flame aimed at `aim` would catch this shape on the cell."""
    area = Footprint.of(attacker.at, weapon, aim)
    if not area.holds(cell):
        return False
    if area.direction:
        return has_line_to(battle, attacker, cell, shape, battle.solid_blockers)
    return has_line(aim, cell, shape, battle.solid_blockers)


def aims_that_catch(battle: Battle, attacker: Unit, weapon: Weapon, target: Unit) -> Iterator[Cell]:
    """Yields the cells in range at which a grenade or flame, if it landed, would attack him."""
    if not within(attacker.at, target.at, farthest(weapon)):
        return
    centre, radius, _direction = Footprint.of(attacker.at, weapon, target.at)
    for aim in cells_within(battle.map, centre, radius):
        if (
            within(attacker.at, aim, weapon.range)
            and is_at_risk(weapon, target, aimed_at=aim == target.at)
            and battle.map.terrain[aim] is not Terrain.WALL
            and covers(battle, attacker, weapon, aim, target.at, target.shape)
        ):
            yield aim


def covered_cells(battle: Battle, attacker: Unit, weapon: Weapon, aim: Cell) -> list[Cell]:
    """Returns the cells on which it `covers` a soldier, in reading order."""
    area, solid = Footprint.of(attacker.at, weapon, aim), battle.solid_blockers
    if area.direction:
        seen = cells_in_line(battle, attacker, area.radius, Shape.DIAMOND, solid)
    else:
        seen = {aim, *field_of_view(battle.map, aim, area.radius, Shape.DIAMOND, solid)}
    return sorted(filter(area.holds, seen), key=lambda cell: (cell.y, cell.x))


def covered_lines(sets: CellSets, weapon: Weapon, aims: Lines, seen: Lines) -> Lines:
    """Finds, by offset, the attackers' cells from which one of their `aims` `covers` a target.

    `seen` holds the lines past solid blockers: the attackers' for a flame, and every cell's
    for a blast. The target that a blast is aimed at is left out.
    """
    lines = defaultdict[Offset, CellSet](int)
    for aim, origins in aims.items():
        (x, y), radius, direction = Footprint.of(HERE, weapon, Cell(*aim))
        centres = sets.shifted(origins, x, y)
        for dx, dy in sets.offsets(radius, direction) if centres else ():
            lines[x + dx, y + dy] |= sets.shifted(centres & seen.get((dx, dy), 0), -x, -y)
    lines.pop(HERE, None)
    return lines


def victims(battle: Battle, attacker: Unit, weapon: Weapon, aim: Cell) -> list[Unit]:
    """Returns those whom it attacks, as they roll: nearest first, and ties in reading order."""
    centre, radius, _direction = Footprint.of(attacker.at, weapon, aim)
    caught = [
        unit
        for at, unit in battle.occupants.items()
        if within(centre, at, radius)
        and is_at_risk(weapon, unit, aimed_at=at == aim)
        and covers(battle, attacker, weapon, aim, at, unit.shape)
    ]
    return sorted(caught, key=lambda u: (distance_squared(centre, u.at), u.at.y, u.at.x))


def is_at_risk(weapon: Weapon, unit: Unit, *, aimed_at: bool) -> bool:
    """Says whether the weapon attacks a unit that it covers. A blast needs to hit a vehicle."""
    if not unit.type.is_vehicle:
        return True
    return (aimed_at or weapon.kind is Kind.FLAME) and weapon.vehicle is not None and not unit.lost


def splashes(weapon: Weapon, target: Unit, *, bound_to_arc: bool) -> bool:
    """Says whether aiming at another cell can catch a target that cannot be aimed at.

    A blast reaches round corners, and a flame that is bound to an arc spills past it.
    """
    further = bound_to_arc if weapon.kind is Kind.FLAME else bool(weapon.blast)
    return further and is_at_risk(weapon, target, aimed_at=False)


def farthest(weapon: Weapon) -> int:
    """Returns how far off it can harm. By G1, a throw and its blast each gain up to half a cell."""
    return weapon.range + weapon.blast + 1 if weapon.blast else weapon.range

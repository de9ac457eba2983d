"""A5: whom a blast or a flame covers, friends included."""

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance_squared, in_wedge, within
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Kind, Weapon
from firephase.rules.model.units import Unit
from firephase.rules.space.lines_of_fire import cells_in_line, has_line_to
from firephase.rules.space.sight import Shape, field_of_view, has_line


def covers(
    battle: Battle, attacker: Unit, weapon: Weapon, aim: Cell, cell: Cell, shape: Shape
) -> bool:
    """Whether a grenade or flame aimed at `aim` would catch this shape on the cell."""
    if weapon.kind is Kind.FLAME:
        origin = attacker.at
        near = within(origin, cell, weapon.range) and in_wedge(origin, origin.to(aim), cell)
        return near and has_line_to(battle, attacker, cell, shape, battle.solid_blockers)
    near = within(aim, cell, weapon.blast or 0)
    return near and has_line(aim, cell, shape, battle.solid_blockers)


def covered_cells(battle: Battle, attacker: Unit, weapon: Weapon, aim: Cell) -> list[Cell]:
    """Returns the cells on which it `covers` a soldier, found in one sweep."""
    centre, radius = _source(attacker, weapon, aim)
    solid = battle.solid_blockers
    if weapon.kind is Kind.FLAME:
        seen = cells_in_line(battle, attacker, radius, Shape.DIAMOND, solid)
        caught = {cell for cell in seen if in_wedge(centre, centre.to(aim), cell)}
    else:
        caught = {aim, *field_of_view(battle.map, aim, radius, Shape.DIAMOND, solid)}
    return sorted(caught, key=lambda cell: (cell.y, cell.x))


def victims(battle: Battle, attacker: Unit, weapon: Weapon, aim: Cell) -> list[Unit]:
    """In the order in which they roll: nearest first, ties in reading order."""

    def at_risk(unit: Unit) -> bool:
        if not unit.is_vehicle:
            return True
        exposed = weapon.kind is Kind.FLAME or unit.at == aim
        return exposed and weapon.vehicle is not None and not unit.lost

    centre, radius = _source(attacker, weapon, aim)
    near = [unit for at, unit in battle.occupants.items() if within(centre, at, radius)]
    caught = [
        u for u in near if at_risk(u) and covers(battle, attacker, weapon, aim, u.at, u.shape)
    ]
    return sorted(caught, key=lambda u: (distance_squared(centre, u.at), u.at.y, u.at.x))


def _source(attacker: Unit, weapon: Weapon, aim: Cell) -> tuple[Cell, int]:
    return (attacker.at, weapon.range) if weapon.kind is Kind.FLAME else (aim, weapon.blast or 0)

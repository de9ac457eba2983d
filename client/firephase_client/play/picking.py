"""The ways to pick several units: all of them, one by one, or in a box."""

from firephase.rules.model.geometry import distance_squared
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Move
from firephase.rules.model.phases import allows
from firephase_client.play.cursor import Cursor


def select_all(cursor: Cursor) -> None:
    """Selects all who have still to move, or shows the plan of fire. A second time, it lets go."""
    units = cursor.to_act
    if cursor.volley or cursor.group == units:
        cursor.select(next(iter(units), None))
    elif allows(cursor.battle.phase, Move):
        cells = [unit.at for unit in units]
        middle = Cell(*(sum(axis) // len(cells) for axis in zip(*cells, strict=True)))
        cursor.select_group(units)
        cursor.point(min(cells, key=lambda cell: distance_squared(cell, middle)))
    else:
        cursor.show_volley()


def toggle_member(cursor: Cursor) -> None:
    """Takes the unit that is pointed at out of the group, or adds it and points at the next."""
    group = cursor.group or [unit for unit in cursor.to_act if unit == cursor.unit]
    if not (unit := cursor.pointed if cursor.pointed in cursor.to_act else cursor.unit):
        return
    if unit not in cursor.group:
        cursor.select_group([*group, unit])
        cursor.point(unit.at)
        cursor.next_unit(1)
    elif rest := [member for member in group if unit.id not in (member.id, member.inside)]:
        cursor.select_group(rest)
    else:
        cursor.select(unit)


def select_box(cursor: Cursor, corner: Cell, opposite: Cell) -> None:
    """Selects the units in a rectangle that have still to move."""
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    boxed = [u for u in cursor.to_act if left <= u.at.x <= right and top <= u.at.y <= bottom]
    cursor.select_group(boxed)
    cursor.point(boxed[0].at if boxed else opposite)

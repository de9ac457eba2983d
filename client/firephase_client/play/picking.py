"""Where the game or a key takes the cursor: to what is due next, far off, or round a group."""

from math import ceil

from firephase.rules.model.events import Question
from firephase.rules.model.geometry import distance_squared, rectangle
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import POINT
from firephase_client.play.cursor import Cursor, after
from firephase_client.play.selection import Job


def suggest(cursor: Cursor, *, afresh: bool) -> None:
    """Goes to what needs the player next. `afresh`: a new phase, so from the first unit."""
    waiting, marches = cursor.to_act, cursor.notes.marches
    if choice := cursor.battle.choice:
        cursor.select(None)
        # A stray Enter may place a dodger, but must not empty a vehicle.
        dodging = choice.question is Question.DODGE
        cursor.point(cursor.step_cells[0] if dodging else cursor.battle.units[choice.unit].at)
    elif afresh or not cursor.unit:
        cursor.select(next(iter(waiting), None))
    elif cursor.driving_on or cursor.unit in waiting:
        cursor.select(cursor.unit)
    else:
        cursor.pass_on()
    if cursor.unit and (goal := marches.get(cursor.unit.id)) and cursor.tool is Job.WALK:
        marching = [unit for unit in waiting if marches.get(unit.id) == goal]
        if len(marching) > 1:
            cursor.select_group(marching)
            cursor.point(goal)


def leap(cursor: Cursor, dx: int, dy: int) -> None:
    """Goes as far as the unit or group can move that way, or five cells outside its reach."""
    if group := cursor.group:
        lead = max(x * dx + y * dy for x, y in (cursor.cell.to(unit.at) for unit in group))
        cells = max(0, lead) + ceil(max(unit.allowance for unit in group) / POINT)
        cursor.point(cursor.cell.shifted(dx * cells, dy * cells))
        return
    walking = cursor.selection.routes if cursor.selection and cursor.tool is Job.WALK else {}
    ahead = [cursor.cell.shifted(dx * n, dy * n) for n in range(1, 25)]
    in_reach = cursor.cell in walking or (walking and cursor.pointed == cursor.unit)
    farthest = next((cell for cell in reversed(ahead) if cell in walking), None)
    cursor.point(farthest or (cursor.cell if in_reach else ahead[4]))


def next_enemy(cursor: Cursor) -> None:
    """Points at the enemies in turn, the nearest to the selected unit first."""
    unit = cursor.unit
    own = unit.side if unit else cursor.home_side
    cells = [enemy.at for enemy in cursor.battle.force(own.enemy) if enemy.on_map]
    if unit:
        cells.sort(key=lambda cell: distance_squared(cell, unit.at))
    if cells:
        cursor.point(after(cursor.cell, cells))


def select_all(cursor: Cursor) -> None:
    """Selects all who have still to move, or shows the plan of fire. A second time, it lets go."""
    units = cursor.to_act
    if cursor.volley or cursor.group == units:
        cursor.select(next(iter(units), None))
    elif cursor.moving:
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
    cells = rectangle(corner, opposite)
    boxed = [unit for unit in cursor.to_act if unit.at in cells]
    cursor.select_group(boxed)
    cursor.point(boxed[0].at if boxed else opposite)

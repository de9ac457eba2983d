"""What is drawn over the map, all of it from the core's own functions."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from firephase.locales import pgettext
from firephase.rules.area import covered_cells
from firephase.rules.battle import Battle
from firephase.rules.geometry import Face, cells_within, sector, within
from firephase.rules.grid import Cell
from firephase.rules.refusals import Refusal
from firephase.rules.routes import Route
from firephase.rules.ruleset import Kind, Trait, Weapon
from firephase.rules.sight import Shape, has_line, line_cells, obstacles
from firephase.rules.units import Unit
from firephase.rules.weapons import blockers_of, field_of_fire, reach
from firephase_client.glyphs import unit_glyph
from firephase_client.ui.battle.focus import Focus
from firephase_client.ui.battle.intent import Strike, Walk
from firephase_client.ui.battle.selection import Job


class Mark(NamedTuple):
    """A `sign` goes beside the terrain's own character, and a `glyph` replaces the cell's."""

    ink: str
    sign: str = ""
    glyph: str = ""


Marks = dict[Cell, Mark]

REACH = Mark("reach", ":")
PATH = Mark("path", "o")
FIRE = Mark("fire", ":")
CLOSE = Mark("close", "+")
SHADOW = Mark("shadow", " ")
LINE = Mark("line", "o")
BLOCKED = Mark("blocked", "x")
SPREAD = Mark("spread", "-")
AREA = Mark("area", "@")
COMMAND = Mark("command", "'")
TARGET = Mark("target")
ENEMY_HIT = Mark("target", "<")
FRIEND_HIT = Mark("alert", "@")

_DIAGONALS = {(1, 1): "\\", (1, -1): "/", (1, 0): "-", (0, 1): "|"}


def zone_marks(focus: Focus) -> Marks:
    """What depends on the unit and its tool, and not on the cursor."""
    selection, weapon = focus.selection, focus.weapon
    if focus.step_cells or not selection:
        return dict.fromkeys(focus.step_cells, REACH)
    if focus.tool is Job.WALK:
        return dict.fromkeys(selection.routes, REACH)
    if not weapon or not selection.unit.active:
        return {patient.at: TARGET for patient in selection.patients if focus.tool is Job.HEAL}
    battle, unit = focus.battle, selection.unit
    marks = dict.fromkeys(field_of_fire(battle, unit, weapon), SHADOW)
    for cell in reach(battle, unit, weapon, Shape.DIAMOND):
        marks[cell] = CLOSE if within(unit.at, cell, weapon.close) else FIRE
    return marks | {plan.aim: TARGET for plan in selection.attacks if plan.weapon is weapon}


def cursor_marks(focus: Focus, *, command: bool) -> Marks:
    battle, unit, weapon, pointed = focus.battle, focus.unit, focus.weapon, focus.pointed
    marks: Marks = {}
    if focus.step_cells:
        return marks
    if command:
        marks |= command_marks(battle, battle.force(unit.side if unit else battle.side))
    elif pointed and not unit:
        marks |= command_marks(battle, [pointed])
    match focus.intent:
        case Walk(route=route, outlook=outlook):
            marks |= path_marks(route) | {plan.aim: TARGET for plan in outlook.attacks}
            if outlook.unit.on_map:
                marks[route.cell] = Mark("path", glyph=unit_glyph(outlook.unit, battle.rules))
        case Strike(plan):
            targets = [shot.target for shot in plan.shots]
            marks |= attack_marks(battle, plan.attacker, plan.weapon, plan.aim, targets)
        case Refusal() if unit and weapon and within(unit.at, focus.cursor, weapon.range):
            marks |= _blocked_marks(battle, unit, weapon, focus.cursor)
    if pointed and pointed.is_vehicle and not pointed.lost and pointed != unit:
        sectors = sector_marks(battle, pointed)
        marks = sectors | marks | {cell: mark for cell, mark in sectors.items() if mark.glyph}
    return marks


def path_marks(route: Route) -> Marks:
    return {pose.cell: PATH for pose in route.path[1:]}


def line_marks(battle: Battle, unit: Unit, weapon: Weapon, cell: Cell) -> Marks:
    line = line_cells(unit.at, cell, battle.shape_at(cell), blockers_of(battle, weapon))
    return dict.fromkeys(line, LINE)


def attack_marks(
    battle: Battle, attacker: Unit, weapon: Weapon, aim: Cell, targets: Sequence[Unit]
) -> Marks:
    marks: Marks = {}
    if weapon.kind is Kind.MACHINE_GUN:
        marks |= dict.fromkeys(cells_within(battle.map, aim, battle.rules.spread), SPREAD)
    for end in [aim] if weapon.covers_area else [target.at for target in targets]:
        marks |= line_marks(battle, attacker, weapon, end)
    if weapon.covers_area:
        marks |= dict.fromkeys(covered_cells(battle, attacker, weapon, aim), AREA)
    return marks | {t.at: FRIEND_HIT if t.side is attacker.side else ENEMY_HIT for t in targets}


def command_marks(battle: Battle, units: Iterable[Unit]) -> Marks:
    return {
        cell: COMMAND
        for unit in units
        if unit.has(Trait.COMMANDER) and unit.standing
        for cell in cells_within(battle.map, unit.at, battle.rules.command)
    }


def sector_marks(battle: Battle, vehicle: Unit) -> Marks:
    """The diagonals of its base, and between them a label for each face."""
    labels = {
        Face.FRONT: pgettext("two letters for the front", "Fr"),
        Face.LEFT: pgettext("two letters for the left side", "Lt"),
        Face.RIGHT: pgettext("two letters for the right side", "Rt"),
        Face.REAR: pgettext("two letters for the rear", "Re"),
    }
    marks: Marks = {}
    for eighths in range(8):
        dx, dy = vehicle.facing.turned(eighths).offset
        if eighths % 2:
            stroke = _DIAGONALS.get((dx, dy)) or _DIAGONALS[-dx, -dy]
            marks |= {vehicle.at.shifted(dx * n, dy * n): Mark("sector", stroke) for n in (1, 2, 3)}
        elif (cell := vehicle.at.shifted(2 * dx, 2 * dy)) not in battle.blockers:
            marks[cell] = Mark("sector", glyph=labels[sector(vehicle.at, vehicle.facing, cell)])
    return {cell: mark for cell, mark in marks.items() if cell not in battle.occupants}


def _blocked_marks(battle: Battle, unit: Unit, weapon: Weapon, cell: Cell) -> Marks:
    shape, blockers = battle.shape_at(cell), blockers_of(battle, weapon)
    if has_line(unit.at, cell, shape, blockers):
        return {}
    in_the_way = obstacles(unit.at, cell, shape, blockers)
    return line_marks(battle, unit, weapon, cell) | dict.fromkeys(in_the_way, BLOCKED)

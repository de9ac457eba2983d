"""What is drawn over the map, all of it from the core's own functions."""

from collections.abc import Iterable, Sequence
from functools import partial

from firephase.locales import pgettext
from firephase.rules.combat.weapons import blockers_of, field_of_fire, reach
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import (
    Face,
    Shape,
    cells_within,
    distance_squared,
    sector,
    within,
)
from firephase.rules.model.grid import Cell
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.ruleset import Kind, Trait, Weapon
from firephase.rules.model.units import Unit
from firephase.rules.space.area import covered_cells
from firephase.rules.space.lines_of_fire import has_line_to, line_to
from firephase.rules.space.sight import obstacles
from firephase.words.digest import saved_by
from firephase.words.names import state_name
from firephase_client.play.beats import Scene
from firephase_client.play.cursor import Cursor
from firephase_client.play.intent import Stand, Strike, Walk
from firephase_client.play.selection import Job
from firephase_client.ui.map import marks as m
from firephase_client.ui.map.backdrop import Backdrop, backdrop_of
from firephase_client.ui.map.marks import Mark
from firephase_client.ui.text import Span

_Marks = dict[Cell, Mark]


def battle_backdrop(cursor: Cursor, scene: Scene | None) -> Backdrop:
    """The units with the selected one's zone. A scene selects its own actor."""
    battle, unit = cursor.battle, scene.actor if scene else cursor.unit
    done = {u.id for u in battle.units.values() if u.side is battle.side and not battle.result}
    done -= {waiting.id for waiting in cursor.to_act}
    plain = backdrop_of(battle, done, unit.id if unit else None)
    zone = {} if scene else _zone_marks(cursor)
    return plain._replace(zone=zone or plain.zone)


def scene_marks(scene: Scene) -> _Marks:
    """Marks the way that a unit has come, or its attack and what came of it."""
    if scene.weapon and scene.volley:
        battle, targets = scene.volley
        marks = _attack_marks(battle, scene.actor, scene.weapon, scene.look_at, targets)
        if scene.flight is not None:
            way = [scene.actor.at, *_line_marks(battle, scene.actor, scene.weapon, scene.look_at)]
            way.sort(key=partial(distance_squared, scene.actor.at))
            flown = int(scene.flight * len(way))
            return dict.fromkeys(way[:flown], m.LINE) | {way[flown]: m.BULLET}
    else:
        marks = {scene.target.at: m.TARGET} if scene.target else dict.fromkeys(scene.trail, m.PATH)
    if scene.outcome:
        marks[scene.outcome.at] = _outcome_mark(scene, scene.outcome)
    return marks


def _outcome_mark(scene: Scene, unit: Unit) -> Mark:
    if scene.flash:
        return m.HIT
    if unit == scene.target:
        return m.TARGET._replace(label=Span(f" {saved_by(scene.rolls)} ", "label"))
    mark = m.FELL[unit.side] if unit.lost else m.TARGET
    return mark._replace(label=Span(f" {state_name(unit.state)} ", "alert"))


def _zone_marks(cursor: Cursor) -> _Marks:
    """What depends on the unit and its tool, and not on the cursor."""
    selection, weapon = cursor.selection, cursor.weapon
    if cursor.step_cells or not selection:
        return dict.fromkeys(cursor.step_cells, m.REACH)
    if cursor.tool is Job.WALK:
        watched = dict.fromkeys(selection.under_watch, m.WATCHED)
        return dict.fromkeys(selection.routes, m.REACH) | watched
    if not weapon or not selection.unit.active:
        return {patient.at: m.TARGET for patient in selection.patients if cursor.tool is Job.HEAL}
    battle, unit = cursor.battle, selection.unit
    marks = dict.fromkeys(field_of_fire(battle, unit, weapon), m.SHADOW)
    for cell in reach(battle, unit, weapon, Shape.DIAMOND):
        marks[cell] = m.CLOSE if within(unit.at, cell, weapon.close) else m.FIRE
    return marks | {plan.aim: m.TARGET for plan in selection.attacks if plan.weapon is weapon}


def cursor_marks(cursor: Cursor, *, command: bool) -> _Marks:
    """What the cursor would do where it is. `command` adds the commanders' range."""
    battle, unit, weapon, pointed = cursor.battle, cursor.unit, cursor.weapon, cursor.pointed
    marks: _Marks = {}
    if cursor.step_cells:
        return marks
    if command:
        marks |= _command_marks(battle, battle.force(unit.side if unit else battle.side))
    elif pointed and not (unit or cursor.group):
        marks |= _command_marks(battle, [pointed])
    match cursor.intent:
        case Walk(route=route, outlook=outlook):
            marks |= {pose.cell: m.WAY for pose in route.path[1:]}
            marks |= {plan.aim: m.TARGET for plan in outlook.attacks}
            if outlook.unit.on_map:
                marks[route.cell] = m.ghost(battle, outlook.unit)
        case Stand(outlook) if cursor.tool is Job.WALK:
            marks |= {plan.aim: m.TARGET for plan in outlook.attacks}
        case Strike(plan):
            targets = [shot.target for shot in plan.shots]
            marks |= _attack_marks(battle, plan.attacker, plan.weapon, plan.aim, targets)
        case Refusal() if unit and weapon and within(unit.at, cursor.cell, weapon.range):
            marks |= _blocked_marks(battle, unit, weapon, cursor.cell)
    aiming = weapon and not cursor.volley and pointed != unit
    if aiming and pointed and pointed.is_vehicle and not pointed.lost:
        sectors = _sector_marks(battle, pointed)
        marks = sectors | marks | {cell: mark for cell, mark in sectors.items() if mark.glyph}
    return marks


def _line_marks(battle: Battle, unit: Unit, weapon: Weapon, cell: Cell) -> _Marks:
    return dict.fromkeys(line_to(battle, unit, cell, blockers_of(battle, weapon)), m.LINE)


def _attack_marks(
    battle: Battle, attacker: Unit, weapon: Weapon, aim: Cell, targets: Sequence[Unit]
) -> _Marks:
    marks: _Marks = {}
    if weapon.kind is Kind.MACHINE_GUN:
        marks |= dict.fromkeys(cells_within(battle.map, aim, battle.rules.spread), m.SPREAD)
    for end in [aim] if weapon.covers_area else [target.at for target in targets]:
        marks |= _line_marks(battle, attacker, weapon, end)
    if weapon.covers_area:
        marks |= dict.fromkeys(covered_cells(battle, attacker, weapon, aim), m.AREA)
    return marks | {t.at: m.FRIEND_HIT if t.side is attacker.side else m.ENEMY_HIT for t in targets}


def _command_marks(battle: Battle, units: Iterable[Unit]) -> _Marks:
    return {
        cell: m.COMMAND
        for unit in units
        if unit.has(Trait.COMMANDER) and unit.standing
        for cell in cells_within(battle.map, unit.at, battle.rules.command)
    }


def _sector_marks(battle: Battle, vehicle: Unit) -> _Marks:
    """The diagonals of its base, and between them a label for each face."""
    labels = {
        Face.FRONT: pgettext("two letters for the front", "Fr"),
        Face.LEFT: pgettext("two letters for the left side", "Lt"),
        Face.RIGHT: pgettext("two letters for the right side", "Rt"),
        Face.REAR: pgettext("two letters for the rear", "Re"),
    }
    marks: _Marks = {}
    for eighths in range(8):
        dx, dy = vehicle.facing.turned(eighths).offset
        if eighths % 2:
            marks |= {vehicle.at.shifted(dx * n, dy * n): m.SECTOR for n in (1, 2, 3)}
        elif (cell := vehicle.at.shifted(2 * dx, 2 * dy)) not in battle.blockers:
            marks[cell] = Mark("sector", glyph=labels[sector(vehicle.at, vehicle.facing, cell)])
    return {cell: mark for cell, mark in marks.items() if cell not in battle.occupants}


def _blocked_marks(battle: Battle, unit: Unit, weapon: Weapon, cell: Cell) -> _Marks:
    shape, blockers = battle.shape_at(cell), blockers_of(battle, weapon)
    if has_line_to(battle, unit, cell, shape, blockers):
        return {}
    in_the_way = obstacles(unit.at, cell, shape, blockers)
    return _line_marks(battle, unit, weapon, cell) | dict.fromkeys(in_the_way, m.BLOCKED)

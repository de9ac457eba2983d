"""The forecasts on the map: danger, a group's stops, planned fire, and one-way lines."""

from firephase.analysis.danger import Band
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import Unit
from firephase.rules.space.lines_of_fire import line_to
from firephase_client.play.cursor import Cursor
from firephase_client.play.forecasts.background import Background
from firephase_client.play.forecasts.dangers import EnemyZone, Look, Survey
from firephase_client.play.forecasts.previews import group_preview, one_way_line, volley_preview
from firephase_client.play.intent import Walk
from firephase_client.play.viewer import Viewer
from firephase_client.ui.map import marks as m
from firephase_client.ui.map.backdrop import Backdrop
from firephase_client.ui.map.marks import BANDS, ENEMY_FIRE, ENEMY_MOVE, REACH, Mark, Marks

_BEYOND_REACH = [Mark(f"{mark.ink}-sign", mark.sign) for mark in BANDS]


def with_danger(
    backdrop: Backdrop,
    survey: Survey | None,
    everywhere: dict[Cell, Band] | None,
    enemy: EnemyZone | None,
) -> Backdrop:
    """Grades the cells in reach by their danger. An enemy's zone leaves only the safe band."""
    bands = survey.in_reach if survey else {}
    bands = {c: band for c, band in bands.items() if band is Band.SAFE or not enemy}
    graded = {c: BANDS[band] for c, band in bands.items() if backdrop.zone.get(c) is REACH}
    if enemy:
        signs = dict.fromkeys(enemy.attacks, ENEMY_FIRE) | dict.fromkeys(enemy.moves, ENEMY_MOVE)
    else:
        far = (everywhere or {}).items()
        signs = {cell: _BEYOND_REACH[band] for cell, band in far if cell not in graded}
    return backdrop._replace(zone={**backdrop.zone, **graded}, signs=signs)


def with_shooters(marks: Marks, battle: Battle, look: Look | None) -> Marks:
    """Marks who could fire at the cursor's cell from where he stands."""
    cells = [unit.at for unit in battle.units.values() if look and unit.id in look.shooters]
    return {**marks, **{c: m.DUEL if marks.get(c) is m.TARGET else m.SHOOTER for c in cells}}


def with_plans(marks: Marks, viewer: Viewer, background: Background) -> Marks:
    """Lays a group's or a volley's plan over the marks, and one unit's lines under them."""
    cursor = viewer.cursor
    if viewer.scene or viewer.playing:
        return marks
    if cursor.group:
        return {**marks, **_group_marks(cursor, background)}
    if cursor.volley:
        return {**marks, **_volley_marks(cursor, background)}
    return {**_unit_marks(cursor), **marks}


def _unit_marks(cursor: Cursor) -> Marks:
    battle, marks = cursor.battle, dict[Cell, Mark]()
    if isinstance(walk := cursor.intent, Walk) and cursor.selection:
        blocked = cursor.selection.friends_shots.blocked(walk.outlook.battle)
        marks |= {plan.attacker.at: m.BLOCKED for plan in blocked}
    if line := one_way_line(cursor):
        marks |= _line(battle, line.seer, line.blind.at, m.ONE_WAY)
        marks |= dict.fromkeys(line.screens, m.BLOCKED)
    if (goal := cursor.goal) and goal not in battle.occupants:
        marks[goal] = m.DESTINATION
    return marks


def _group_marks(cursor: Cursor, background: Background) -> Marks:
    marks = {unit.at: m.MEMBER for unit in cursor.group}
    if preview := group_preview(cursor, background):
        for unit in (stop.unit for stop in preview.move.stops if stop.route):
            marks[unit.at] = m.ghost(cursor.battle, unit, Band.of(preview.dangers[unit.id]))
    return marks


def _volley_marks(cursor: Cursor, background: Background) -> Marks:
    if not (volley := volley_preview(cursor, background)):
        return {}
    battle = cursor.battle
    marks = {battle.units[heal.unit].at: m.MEMBER for heal in volley.treatments}
    for plan in volley.plans:
        marks |= _line(battle, plan.attacker, plan.aim, m.PLANNED)
        marks |= {shot.target.at: m.ENEMY_HIT for shot in plan.shots}
        marks[plan.attacker.at] = m.MEMBER
    return marks


def _line(battle: Battle, unit: Unit, to: Cell, mark: Mark) -> dict[Cell, Mark]:
    cells = line_to(battle, unit, to, battle.blockers)
    return {cell: mark for cell in cells if cell not in battle.occupants}

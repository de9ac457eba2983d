"""The plans on the map: where a group would stop, who would fire at whom, and one-way lines."""

from firephase.rules.model.grid import Cell
from firephase.rules.space.lines_of_fire import line_to
from firephase_client.glyphs import unit_glyph
from firephase_client.play.background import Background
from firephase_client.play.cursor import Cursor
from firephase_client.play.plans.previews import group_preview, one_way_line, volley_preview
from firephase_client.play.threats import Band
from firephase_client.ui.map import marks as m
from firephase_client.ui.map.marks import Mark, Marks


def plan_marks(cursor: Cursor, background: Background) -> Marks:
    """Returns the marks that lie under the cursor's own."""
    if cursor.group:
        return _group_marks(cursor, background)
    if cursor.volley:
        return _volley_marks(cursor, background)
    marks: dict[Cell, Mark] = {}
    if line := one_way_line(cursor):
        cells = line_to(cursor.battle, line.seer, line.blind.at, cursor.battle.blockers)
        marks |= dict.fromkeys(cells, m.LINE) | dict.fromkeys(line.screens, m.BLOCKED)
    if (goal := cursor.goal) and goal != cursor.cell:
        marks[goal] = Mark("chosen", glyph="()")
    return marks


def _group_marks(cursor: Cursor, background: Background) -> Marks:
    move, risks = group_preview(cursor, background)
    marks: dict[Cell, Mark] = {}
    for stop in move.stops if move else ():
        if stop.route:
            ink = m.BANDS[Band.of(risks[stop.unit.id])].ink if risks else "path"
            marks[stop.unit.at] = Mark(ink, glyph=unit_glyph(stop.unit, cursor.battle.rules))
    return {unit.at: Mark("chosen") for unit in cursor.group} | marks


def _volley_marks(cursor: Cursor, background: Background) -> Marks:
    battle, volley = cursor.battle, volley_preview(cursor, background)
    marks: dict[Cell, Mark] = {}
    for plan in volley.plans if volley else ():
        cells = line_to(battle, plan.attacker, plan.aim, battle.blockers)
        marks |= {cell: m.LINE for cell in cells if cell not in battle.occupants}
        marks |= {shot.target.at: m.ENEMY_HIT for shot in plan.shots}
        marks[plan.attacker.at] = Mark("chosen")
    return marks

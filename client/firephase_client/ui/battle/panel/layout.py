"""The panel beside the map: the unit, what the cursor would do, and who has still to act."""

from itertools import chain

from msgspec import Struct

from firephase.locales import _
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance
from firephase.rules.model.orders import BailOut
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.units import Side, Unit
from firephase.words.names import (
    accuracy_name,
    move_points,
    named,
    side_name,
    skill_names,
    terrain_name,
)
from firephase.words.refusals import explain
from firephase_client.keys import Action, Keymap
from firephase_client.play.beats import Scene
from firephase_client.play.cursor import Cursor
from firephase_client.play.forecasts.dangers import DangerWatch
from firephase_client.play.intent import Simple, Stand, Strike, Walk
from firephase_client.play.selection import Job, Tool
from firephase_client.ui.battle.panel.danger_lines import (
    cell_danger,
    enemy_odds,
    enemy_reach,
    move_danger,
)
from firephase_client.ui.battle.panel.forecast import bars, forecast, summary
from firephase_client.ui.battle.panel.plans import fire_lines, group_lines, volley_lines
from firephase_client.ui.battle.panel.prospects import (
    bail_out_lines,
    choice_lines,
    one_way_lines,
    outlook_lines,
    overwatch_lines,
    walk_warnings,
)
from firephase_client.ui.cards.dice import roll_lines, row_line, totals_line
from firephase_client.ui.cards.mission import brief_objective_lines, cell_lines, objective_lines
from firephase_client.ui.cards.units import badge, card, grenades, headline, roster
from firephase_client.ui.line_view import remembered
from firephase_client.ui.text import Line, Span, clip, flow, pad, paragraph, rule

_ROOMY = 30  # rows from which the panel lists every weapon, and shows its table
_DANGER_ROWS = 9  # the most
_SMALL_DANGER = 6  # rows that it takes even from all but one of the foot's
_MOVE_ROWS = 4  # These hold the cell, and whom the unit could harm from it.
_FORECAST = 22  # rows that a roomy panel keeps for the unit and its shot


class ToolLink(Struct, frozen=True):
    """A click on it takes the tool."""

    tool: Tool


def panel(
    cursor: Cursor,
    scene: Scene | None,
    threats: DangerWatch | None,
    width: int,
    height: int,
    keymap: Keymap,
) -> list[Line]:
    """Lays the panel out in exactly `height` lines. Its foot takes a row, or what is left."""
    if scene:
        lines = _scene(cursor.battle, scene, width, height)
    elif cursor.battle.choice and cursor.acting:
        lines = choice_lines(cursor, cursor.battle.choice, threats, width)
    elif threats and cursor.group:
        lines = group_lines(cursor, threats.background, keymap, width, height)
    elif threats and cursor.volley:
        lines = volley_lines(cursor, threats.background, width, height)
    elif cursor.unit:
        lines = _selected(cursor, cursor.unit, threats, keymap, width, height)
    else:
        lines = _cell(cursor, width)
        if threats:
            lines += _danger(threats, keymap, width, height - len(lines))
    feet = _feet(cursor.battle, cursor.home_side, cursor.to_act, width, height)
    foot = next((foot for foot in feet if len(lines) + len(foot) <= height), feet[-1])
    room = height - len(foot)
    while len(lines) > room and [] in lines:
        lines.remove([])
    return _padded(lines[:room], room) + foot


def _selected(
    cursor: Cursor, unit: Unit, threats: DangerWatch | None, keymap: Keymap, width: int, height: int
) -> list[Line]:
    """Where there is room, each section of a move keeps its rows as the cursor goes about."""
    lines = _unit(cursor, cursor.battle, unit, cursor.tool, width, height)
    intent, notes = _intent(cursor, width, height), _notes(cursor, width)
    fire = _fire(threats, width) if threats else []
    needed = len(lines) + max(len(intent), _MOVE_ROWS) + _DANGER_ROWS + len(fire) + len(notes) + 3
    steady = height >= max(_ROOMY, needed) and cursor.tool is Job.WALK
    room = height - len(lines) - len(intent) - len(notes) - len(fire) - 1
    risk = _danger(threats, keymap, width, _DANGER_ROWS + 3 if steady else room) if threats else []
    if steady:
        lines = [*lines, *_padded(intent, _MOVE_ROWS), [], *_padded(risk, _DANGER_ROWS)]
        return [*lines, *([[], *fire] if fire else []), [], *notes]
    return [*lines, *intent, *notes, *([[], *risk] if risk else []), *fire]


def _padded(lines: list[Line], rows: int) -> list[Line]:
    return [*lines, *[[]] * (rows - len(lines))]


def _notes(cursor: Cursor, width: int) -> list[Line]:
    """Lists what only some cells call for: overwatch, friends' shots, and a one-way line."""
    lines = []
    if isinstance(walk := cursor.intent, Walk):
        lines = overwatch_lines(cursor.battle, walk, width)
        lines += walk_warnings(cursor, walk.outlook, width)
    return lines + one_way_lines(cursor, width)


def _scene(battle: Battle, scene: Scene, width: int, height: int) -> list[Line]:
    lines = headline(battle, scene.actor, width)
    if scene.weapon:
        lines.append([Span(named(scene.weapon.name), "dim")])
    if not scene.target:
        return lines
    lines += headline(battle, scene.target, width, "text")
    rolled = roll_lines(scene.rolls, scene.target, width)
    if scene.shot:
        needs = paragraph(accuracy_name(scene.shot.accuracy), width, "dim")
        chances = (bars if height >= _ROOMY else summary)(scene.shot, width)
        room = height - len(lines) - len(rolled) - 2  # The rule and the foot take a row each.
        lines += next((told for told in (needs + chances, needs) if len(told) <= room), [])
    return [*lines, rule(width), *rolled]


@remembered
def _unit(
    cursor: Cursor, battle: Battle, unit: Unit, _held: Tool, width: int, height: int
) -> list[Line]:
    """The unit's card and tools stay the same while only the cursor moves."""
    return [*card(battle, unit, width), *_tools(cursor, unit, width, height), []]


def _tools(cursor: Cursor, unit: Unit, width: int, height: int) -> list[Line]:
    shown = cursor.tools if height >= _ROOMY else [cursor.tool]
    lines = [
        [Span("▸ " if tool == cursor.tool else "  ", "key"), *_tool(cursor, unit, tool, width - 2)]
        for tool in shown
    ]
    if unit.ammo and height < _ROOMY and cursor.weapon:
        lines.append([Span("  " + grenades(cursor.battle, unit), "dim", Action.WEAPON)])
    return lines


def _tool(cursor: Cursor, unit: Unit, tool: Tool, width: int) -> Line:
    if isinstance(tool, str):
        weapon = cursor.battle.rules.weapons[tool]
        name = named(weapon.name)
        note = f" ×{unit.ammo[tool]}" if tool in unit.ammo else ""
        if width > 34:
            reach = _("range {n}").format(n=weapon.range)
            name, note = pad(name + note, min(34, width - 10)), f" {reach}"
    else:
        names = {Job.WALK: _("Move"), Job.HEAL: _("Treat a wound"), Job.BAIL_OUT: _("Bail out")}
        swift = [skill for skill in unit.skills if skill.move and tool is Job.WALK]
        name = ", ".join(filter(None, [names[tool], skill_names(swift)]))
        left = move_points(max(0, unit.allowance - unit.spent))
        note = " " + _("({n} left)").format(n=left) if tool is Job.WALK else ""
    ink = "text" if tool == cursor.tool else "dim"
    click = Action.WEAPON if tool == cursor.tool else ToolLink(tool)
    return [Span(clip(name, width - len(note)), ink, click), Span(note, "dim", click)]


def _intent(cursor: Cursor, width: int, height: int) -> list[Line]:
    battle = cursor.battle
    match cursor.intent:
        case Strike(plan):
            lines = forecast(battle, plan, width)
            tables = plan.aimed_shot.tables if plan.aimed_shot else None
            if height >= _ROOMY and tables and tables.damage:
                lines += [[], [*totals_line(), Span("  2D6", "faint")]]
                lines.append([*row_line(tables.damage), Span("  " + _("damage roll"), "dim")])
                lines.append([*row_line(tables.armour), Span("  " + _("armour"), "dim")])
            return lines
        case Walk(route=route, outlook=outlook):
            where = f"{route.cell}: {terrain_name(battle.map.terrain[route.cell])}"
            cost = _("cost {cost}").format(cost=move_points(route.cost))
            lines = flow([[Span(clip(where, width))], [Span(cost, "dim")]], width, 2)[:1]
            return lines + outlook_lines(outlook, width)
        case Stand(outlook):
            return outlook_lines(outlook, width)
        case Simple(BailOut(vehicle)):
            return bail_out_lines(battle, battle.units[vehicle], width) + _cell(cursor, width)
        case Refusal() as refusal if cursor.weapon and cursor.pointed:
            why = paragraph(explain(refusal, battle), width, "bad")
            return _cell(cursor, width) + why
    return _cell(cursor, width)


def _danger(threats: DangerWatch, keymap: Keymap, width: int, room: int) -> list[Line]:
    """An enemy's odds, or else the danger on the cell. It leaves room for the panel's foot."""
    cursor, rows = threats.cursor, max(min(_SMALL_DANGER, room - 1), min(_DANGER_ROWS, room - 4))
    if not threats.victim:
        return []
    intent = cursor.intent
    if enemy := threats.pointed_enemy:
        lines = enemy_odds(threats, enemy, width)
        if isinstance(intent, Walk):
            return lines[:1] + move_danger(threats, keymap, width, rows - 1)
        reach = [] if isinstance(intent, Strike) else enemy_reach(cursor.battle, enemy, width)
        return (reach + lines)[: max(0, room)]
    if isinstance(intent, Walk | Stand):
        return move_danger(threats, keymap, width, rows)
    return [] if isinstance(intent, Strike) else cell_danger(threats, width, rows)


def _fire(threats: DangerWatch, width: int) -> list[Line]:
    cursor = threats.cursor
    moving = cursor.commanding and cursor.tool is Job.WALK and cursor.moving
    after = cursor.intent.outlook.battle if isinstance(cursor.intent, Walk) else cursor.battle
    return fire_lines(cursor, after, threats.background, width) if moving else []


def _cell(cursor: Cursor, width: int) -> list[Line]:
    battle, cell = cursor.battle, cursor.cell
    where = f"{cell}: {terrain_name(battle.map.terrain[cell])}"
    if cursor.unit and cursor.unit.at != cell:
        where += ", " + _("distance {n}").format(n=distance(cursor.unit.at, cell))
    lines = paragraph(where, width, "dim") + cell_lines(battle, cell, width)
    if (unit := cursor.pointed) and unit != cursor.unit:
        lines += card(battle, unit, width)
        lines += [[Span(grenades(battle, unit), "dim")]] if unit.ammo else []
        lines += flow([[badge(battle, man)] for man in battle.aboard(unit)], width)
    return lines


@remembered
def _feet(
    battle: Battle, first: Side, to_act: list[Unit], width: int, height: int
) -> list[list[Line]]:
    """What may stand at the panel's foot, the fullest first."""
    goals, waiting = objective_lines(battle, width), _to_act(battle, to_act, width)
    facts, count = brief_objective_lines(battle, width), waiting[:1]
    briefs = [[*chain(*facts[:n])] for n in range(len(facts), 0, -1)] or [[]]
    feet = [[[], *goals, [], *waiting], [[], *goals, *count], [[], *briefs[0], *count]]
    feet += [*([*brief, *count] for brief in briefs), briefs[-1] or count, count]
    listed = goals
    for side in (first, first.enemy):
        ready = [unit.id for unit in to_act if unit.side is side]
        listed = [*listed, rule(width, side_name(side)), *roster(battle, side, width, ready)]
        if len(listed) <= height - _FORECAST:
            feet.insert(0, listed)
    return feet


def _to_act(battle: Battle, units: list[Unit], width: int) -> list[Line]:
    heading = _("Still to act: {n}").format(n=len(units))
    badges = flow([[badge(battle, unit)] for unit in units], width - 1)
    more = [Span("…", "dim")] if len(badges) > 1 else []
    return [[Span(heading, "dim")], badges[0] + more] if units else []

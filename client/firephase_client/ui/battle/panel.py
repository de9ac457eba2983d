"""The panel beside the map: the unit, what the cursor would do, and who has still to act."""

from collections.abc import Sequence

from firephase.locales import _
from firephase.rules.battle import Battle
from firephase.rules.geometry import distance
from firephase.rules.refusals import Refusal
from firephase.rules.units import Side, Unit
from firephase.words.names import (
    accuracy_name,
    move_points,
    named,
    side_name,
    terrain_name,
)
from firephase.words.refusals import explain
from firephase_client.ui.battle.focus import Focus
from firephase_client.ui.battle.forecast import bars, forecast, summary
from firephase_client.ui.battle.hazard import Hazard
from firephase_client.ui.battle.intent import Stand, Strike, Walk
from firephase_client.ui.battle.playback import Scene
from firephase_client.ui.battle.prospects import (
    choice_lines,
    danger_lines,
    is_one_way,
    outlook_lines,
    walk_warnings,
)
from firephase_client.ui.battle.selection import Job, Tool
from firephase_client.ui.cards.dice import roll_lines, row_line, totals_line
from firephase_client.ui.cards.objectives import objective_lines
from firephase_client.ui.cards.units import badge, card, chips, grenades, headline, roster
from firephase_client.ui.remembered import remembered
from firephase_client.ui.text import Line, Span, clip, flow, pad, paragraph, rule

_ROOMY = 30  # rows from which the panel lists every weapon, and shows its table
_FORECAST = 22  # rows that a roomy panel keeps for the unit and its shot


def panel(
    focus: Focus, scene: Scene | None, hazard: Hazard | None, width: int, height: int
) -> list[Line]:
    if scene:
        lines = _scene(focus.battle, scene, width, height)
    elif focus.battle.choice and focus.acting:
        lines = choice_lines(focus, focus.battle.choice, width)
    elif focus.unit:
        lines = [*card(focus.battle, focus.unit, width), *_tools(focus, focus.unit, width, height)]
        lines += [rule(width), *_intent(focus, hazard, width, height)]
    else:
        lines = _cell(focus, width) + (danger_lines(hazard, focus.cursor, width) if hazard else [])
    feet = _feet(focus.battle, focus.sides, focus.to_act, width, height)
    foot = next((foot for foot in feet if len(lines) + len(foot) <= height), [])
    return [*lines, *[[]] * (height - len(lines) - len(foot)), *foot]


def _scene(battle: Battle, scene: Scene, width: int, height: int) -> list[Line]:
    lines = [headline(battle, scene.actor, width)]
    if scene.weapon:
        lines.append([Span(named(scene.weapon.name), "dim")])
    if not scene.target:
        return lines
    lines.append(headline(battle, scene.target, width, "text"))
    rolled = roll_lines(scene.rolls, scene.target, width)
    if scene.shot:
        needs = paragraph(accuracy_name(scene.shot.accuracy), width, "dim")
        chances = (bars if height >= _ROOMY else summary)(scene.shot, width)
        lines += [*needs, *chances][: max(0, height - len(lines) - len(rolled) - 1)]
    return [*lines, rule(width), *rolled]


def _tools(focus: Focus, unit: Unit, width: int, height: int) -> list[Line]:
    shown = focus.tools if height >= _ROOMY else [focus.tool]
    lines = [
        [Span("▸ " if tool == focus.tool else "  ", "key"), *_tool(focus, unit, tool, width - 2)]
        for tool in shown
    ]
    if unit.ammo and height < _ROOMY:
        lines.append([Span("  " + grenades(focus.battle, unit), "dim", "w")])
    return lines


def _tool(focus: Focus, unit: Unit, tool: Tool, width: int) -> Line:
    if isinstance(tool, str):
        weapon = focus.battle.rules.weapons[tool]
        name, click = named(weapon.name), f"weapon {tool}"
        note = f" ×{unit.ammo[tool]}" if tool in unit.ammo else ""
        if width > 34:
            reach = _("range {n}").format(n=weapon.range)
            name, note = pad(name + note, min(34, width - 10)), f" {reach}"
    else:
        names = {Job.WALK: _("Move"), Job.HEAL: _("Treat a wound"), Job.BAIL_OUT: _("Bail out")}
        name, click = names[tool], "w"
        left = move_points(max(0, unit.allowance - unit.spent))
        note = " " + _("({n} left)").format(n=left) if tool is Job.WALK else ""
    ink = "text" if tool == focus.tool else "dim"
    return [Span(clip(name, width - len(note)), ink, click), Span(note, "dim", click)]


def _intent(focus: Focus, hazard: Hazard | None, width: int, height: int) -> list[Line]:
    battle = focus.battle
    match focus.intent:
        case Strike(plan):
            lines = forecast(battle, plan, width)
            tables = plan.aimed_shot.tables if plan.aimed_shot else None
            if height >= _ROOMY and tables and tables.damage:
                lines += [[], [*totals_line(), Span("  2D6", "faint")]]
                lines.append([*row_line(tables.damage), Span("  " + _("damage roll"), "dim")])
                lines.append([*row_line(tables.armour), Span("  " + _("armour"), "dim")])
            return lines
        case Walk(route=route, outlook=outlook):
            words = _("{cell}: {terrain}, cost {cost}")
            ground = terrain_name(battle.map.terrain[route.cell])
            where = words.format(cell=route.cell, terrain=ground, cost=move_points(route.cost))
            lines = paragraph(where, width) + walk_warnings(focus, outlook, width)
            return lines + outlook_lines(outlook, hazard, width)
        case Stand(outlook):
            return [[Span(_("Where it stands now"))], *outlook_lines(outlook, hazard, width)]
        case Refusal() as refusal if focus.weapon and focus.pointed:
            why = paragraph(explain(refusal, battle), width, "bad")
            if focus.unit and is_one_way(battle, focus.pointed, focus.unit):
                why += paragraph(_("A one-way line: he has a line to you."), width, "warn")
            return _cell(focus, width) + why
    return _cell(focus, width) + (danger_lines(hazard, focus.cursor, width) if hazard else [])


def _cell(focus: Focus, width: int) -> list[Line]:
    battle, cursor = focus.battle, focus.cursor
    where = f"{cursor}: {terrain_name(battle.map.terrain[cursor])}"
    if focus.unit and focus.unit.at != cursor:
        where += ", " + _("distance {n}").format(n=distance(focus.unit.at, cursor))
    lines = paragraph(where, width, "dim")
    if (unit := focus.pointed) and unit != focus.unit:
        lines += card(battle, unit, width)
        lines += [[Span(grenades(battle, unit), "dim")]] if unit.ammo else []
        lines += chips(battle, battle.aboard(unit), width, 1)
    return lines


@remembered
def _feet(
    battle: Battle, sides: Sequence[Side], to_act: list[Unit], width: int, height: int
) -> list[list[Line]]:
    """What may stand at the panel's foot, the fullest first."""
    goals, waiting = objective_lines(battle, width), _to_act(battle, to_act, width)
    feet = [goals + waiting, waiting]
    first = sides[0] if len(sides) == 1 else battle.side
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
    return [rule(width, heading), badges[0] + more] if units else []

"""A puzzle's panel: the facts to plan with, and after a miss the two plans side by side."""

from firephase.locales import _
from firephase.puzzles.comparing import Attempt
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance
from firephase.rules.model.ruleset import Weapon
from firephase.rules.model.units import Unit
from firephase.rules.space.lines_of_fire import has_line_to
from firephase.words.names import facing_name, named, percent, terrain_name
from firephase_client.play.cursor import Cursor
from firephase_client.play.intent import Walk
from firephase_client.ui.cards.units import badge, card, short_name
from firephase_client.ui.text import Line, Span, clip, pad, paragraph

_WIDEST_COLUMN = 12


def planning_lines(cursor: Cursor, target: str, width: int) -> list[Line]:
    """Tells of the unit's weapons, and of the way from its stop to the target, with no odds."""
    battle, unit = cursor.battle, cursor.unit
    if isinstance(walk := cursor.intent, Walk):
        battle, unit = walk.outlook.battle, walk.outlook.unit
    if not unit:
        return []
    lines = card(cursor.battle, cursor.battle.units[unit.id], width)
    lines.append([Span(_("Weapons, and their range"), "dim")])
    for weapon in map(battle.rules.weapons.__getitem__, unit.type.weapons):
        if unit.ammo.get(weapon.id) != 0:
            lines.append(_weapon(weapon, width, held=weapon.id == cursor.tool))
    mark = battle.units[target]
    if unit.side is not mark.side and unit.on_map and mark.on_map:
        seen = has_line_to(battle, unit, mark.at, mark.shape, battle.blockers)
        words = _("Target: {n} away, in sight") if seen else _("Target: {n} away, hidden")
        lines += [[], [Span(f"{unit.at}: {terrain_name(battle.map.terrain[unit.at])}", "dim")]]
        lines += paragraph(words.format(n=distance(unit.at, mark.at)), width)
    if (pointed := cursor.pointed) and pointed.id != unit.id:
        lines += [[], *card(cursor.battle, pointed, width)]
    return lines


def _weapon(weapon: Weapon, width: int, *, held: bool) -> Line:
    words = _("{range}, close {close}") if weapon.close else "{range}"
    reach = " " + words.format(range=weapon.range, close=weapon.close)
    name = pad(named(weapon.name), min(width, 38) - len(reach))
    return [Span(name, "key" if held else "text"), Span(reach, "dim")]


def comparison_lines(start: Battle, yours: Attempt, best: Attempt, width: int) -> list[Line]:
    """Sets the two plans in columns: where each unit stops, and the first shot."""
    column = min(_WIDEST_COLUMN, (width - 7) // 2)

    def row(head: Line, own: str, better: str) -> Line:
        inks = ("dim", "dim") if own == better else ("warn", "good")
        return [*head, Span(pad(own, column), inks[0]), Span(clip(better, column), inks[1])]

    blank = [Span(" " * 7)]
    lines = [row(blank, _("Yours"), _("Best"))]
    lines.append(row(blank, percent(yours.chance), percent(best.chance)))
    for unit in start.force(start.side):
        stops = (_stop(unit, plan.firing.units[unit.id]) for plan in (yours, best))
        lines.append(row([badge(start, unit), Span(pad(f" {unit.at}", 5))], *stops))
    for heading, plan in ((_("Your first shot"), yours), (_("Best first shot"), best)):
        lines += [[Span(heading, "dim")], _first_shot(plan, width)]
    return lines


def _stop(unit: Unit, moved: Unit) -> str:
    if moved.at == unit.at and moved.facing is unit.facing:
        return _("stays")
    return f"{moved.at} {facing_name(moved.facing)}" if unit.is_vehicle else str(moved.at)


def _first_shot(attempt: Attempt, width: int) -> Line:
    if not (plan := attempt.first):
        return [Span("—")]
    cells = [plan.aim] if plan.weapon.covers_area else [shot.target.at for shot in plan.shots]
    way = f" {plan.attacker.at}→{'+'.join(map(str, cells))} "
    weapon = clip(short_name(plan.weapon), width - len(way) - 2)
    return [badge(attempt.firing, plan.attacker), Span(way + weapon)]

"""The plans in the panel: a group's stops with their risks, and all the fire of a turn."""

from firephase.analysis.danger import Band, Danger
from firephase.locales import _, ngettext
from firephase.rules.combat.targeting import Plan
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Heal
from firephase.rules.model.units import Unit
from firephase.words.names import percent
from firephase_client.keys import Action, Keymap
from firephase_client.play.cursor import Cursor
from firephase_client.play.forecasts.background import Background
from firephase_client.play.forecasts.previews import fire_this_turn, group_preview, volley_preview
from firephase_client.play.plans.group import Stop
from firephase_client.play.plans.volley import Volley
from firephase_client.ui.battle.panel.danger_lines import bunch_lines, figure
from firephase_client.ui.battle.panel.forecast import harm_chance
from firephase_client.ui.cards.units import badge, chip, chips, short_name
from firephase_client.ui.text import Line, Span, flow, paragraph, width_of, wrap


def group_lines(
    cursor: Cursor, background: Background, keymap: Keymap, width: int, height: int
) -> list[Line]:
    """Lists where each unit would stop, with those most at risk first."""
    battle, group = cursor.battle, cursor.group
    heading = ngettext("Group of {n}", "Group of {n}", len(group)).format(n=len(group))
    lines: list[Line] = [[Span(heading, "title")]]
    if not (preview := group_preview(cursor, background)):
        return lines + flow([[badge(battle, unit)] for unit in group], width)[: height - 1]
    move, dangers, bunch, exact = preview
    stops = [stop for stop in move.stops if stop.unit.on_map]
    stops.sort(key=lambda stop: dangers[stop.unit.id].chance, reverse=True)
    lines += [[], *paragraph(_("Risk of loss next turn"), width, "dim")]
    foot = bunch_lines(bunch, width)
    if wary := [battle.units[stop.unit.id] for stop in stops if stop.wary]:
        if exact and (n := sum(Band.of(danger) is Band.HIGH for danger in dangers.values())):
            foot += paragraph(_("In high danger: {n}").format(n=n), width, "bad")
        words = keymap.fill(_("Danger holds these back ({safest} presses on):"))
        told = ([Span(line, "warn", Action.SAFEST)] for line in wrap(words, width))
        foot += [[], *told, *chips(battle, wary, width)]
    if any(stop.watched for stop in stops):
        foot += [[], *paragraph(_("Overwatch halts some."), width, "warn")]
    if fire := fire_lines(cursor, move.after, background, width):
        foot += [[], *fire]
    rows = [_stop(battle, stop, dangers[stop.unit.id] if exact else None, width) for stop in stops]
    return lines + _at_most(rows, height - len(lines) - len(foot)) + foot


def volley_lines(cursor: Cursor, background: Background, width: int, height: int) -> list[Line]:
    """Lists who would shoot at whom, with the chance of harm, under what it all comes to."""
    lines: list[Line] = [[Span(_("Fire all"), "title")]]
    if not (volley := volley_preview(cursor, background)):
        return lines
    if volley.plans:
        losses = _("about {n:.1f} enemies down").format(n=volley.losses)
        lines += [*paragraph(_sum(volley), width), *paragraph(losses, width, "good"), []]
    battle = cursor.battle
    busy = {plan.attacker.id for plan in volley.plans} | {heal.unit for heal in volley.treatments}
    left = [chip(battle, unit) for unit in cursor.to_act if unit.id not in busy]
    foot = [[], [Span(_("Left to you"), "dim")], *flow(left, width)[:2]] if left else []
    rows = [_treatment(battle, heal) for heal in volley.treatments]
    rows += (row for plan in volley.plans for row in _attack(battle, plan, width))
    return lines + _at_most(rows, height - len(lines) - len(foot)) + foot


def fire_lines(cursor: Cursor, after: Battle, background: Background, width: int) -> list[Line]:
    """Sums the side's fire after a move. Until that is known, the sum before keeps its rows."""
    now, then = fire_this_turn(cursor, after, background)
    if not (shown := then or now) or not (shown.plans or (now and now.plans)):
        return []
    told = [row if then else [Span("…", "dim")] for row in paragraph(_sum(shown), width)]
    return [[Span(_("Your fire this turn"), "dim")], *told]


def _sum(volley: Volley) -> str:
    n = sum(len(plan.shots) for plan in volley.plans)
    words = ngettext("{n} shot, {hits:.1f} hits", "{n} shots, {hits:.1f} hits", n)
    return words.format(n=n, hits=volley.hits)


def _stop(battle: Battle, stop: Stop, danger: Danger | None, width: int) -> Line:
    line = _column(battle, battle.units[stop.unit.id])
    line.append(Span(f"→ {stop.unit.at}") if stop.route else Span(_("stays"), "dim"))
    return _with_figure(line, figure(danger) if danger else Span("…", "dim"), width)


def _attack(battle: Battle, plan: Plan, width: int) -> list[Line]:
    shooter, rows = _column(battle, plan.attacker), []
    for shot in plan.shots:
        line = [*shooter, Span("→ ", "dim"), *_column(battle, shot.target)]
        rows.append(_with_figure(line, Span(percent(harm_chance(shot))), width))
        shooter = [Span(" " * width_of(shooter))]
    if plan.weapon.id in plan.attacker.ammo:
        words = _("uses: {weapon}").format(weapon=short_name(plan.weapon))
        rows.append([Span(f"  {words}", "warn")])
    return rows


def _treatment(battle: Battle, heal: Heal) -> Line:
    medic, patient = battle.units[heal.unit], battle.units[heal.patient]
    return [*_column(battle, medic), Span(_("treats") + " ", "good"), *chip(battle, patient)]


def _column(battle: Battle, unit: Unit) -> Line:
    """A chip that is as wide as any other on this map."""
    corner = Cell(battle.map.width - 1, battle.map.height - 1)
    return [badge(battle, unit), Span(f" {unit.at}".ljust(len(str(corner)) + 2))]


def _with_figure(line: Line, shown: Span, width: int) -> Line:
    """Figures stand in one column, which a wide panel does not push far from their rows."""
    return [*line, Span(" " * max(0, min(width, 26) - width_of([*line, shown]))), shown]


def _at_most(rows: list[Line], room: int) -> list[Line]:
    if len(rows) <= room:
        return rows
    more = len(rows) - (shown := max(0, room - 1))
    rest = ngettext("and {n} more", "and {n} more", more).format(n=more)
    return [*rows[:shown], [Span(rest, "dim")]]

"""Danger in the panel: the likely chance, who makes it up, the worst case and the safest cell."""

from firephase.analysis.bunching import Bunch
from firephase.analysis.danger import Band, Danger, Source
from firephase.locales import _
from firephase.rules.model.battle import Battle
from firephase.rules.model.ruleset import Kind, Weapon
from firephase.rules.model.units import Unit
from firephase.words.names import move_points, named, percent, skill_names, thanks_to
from firephase_client.keys import Action, Keymap
from firephase_client.play.forecasts.dangers import DangerWatch, Look, Survey
from firephase_client.play.intent import Walk
from firephase_client.play.selection import Job
from firephase_client.play.war import parting_words
from firephase_client.ui.cards.units import chip, short_name
from firephase_client.ui.line_view import remembered
from firephase_client.ui.map.marks import BANDS, SHOOTER, band_limits
from firephase_client.ui.text import Line, Span, clip, flow, paragraph, width_of

_INKS = {Band.SAFE: "good", Band.LOW: "text", Band.MEDIUM: "warn", Band.HIGH: "bad"}
_LEAST_ROWS = 3  # the chance, its sources and the worst case
_CHIP = 8  # columns of a badge and its cell


def figure(danger: Danger) -> Span:
    """Returns the chance in the ink of its band."""
    return Span(percent(danger.chance) if danger.sources else _("safe"), _INKS[Band.of(danger)])


def danger_lines(battle: Battle, look: Look | None, width: int, rows: int) -> list[Line]:
    """Tells the chance after its sign on the map, its sources, and the worst case, in `rows`."""
    if look is None:
        return [[Span(_("Risk of loss: {chance}").format(chance="…"), "dim")]]
    danger, band = look.danger, Band.of(look.danger)
    if band is Band.SAFE:
        return [[_sign(band), Span(" " + _("Safe next turn."), "good")]]
    told = _("Risk of loss: {chance}").format(chance=percent(danger.chance))
    worst = "…" if danger.worst is None else percent(danger.worst.chance)
    words = _("If all aim here: {chance}") if danger.chance else _("At worst, harmed.")
    after = [*bunch_lines(look.bunch, width), [Span(words.format(chance=worst), "dim")]]
    sources = _sources(battle, look, width, max(1, rows - 1 - len(after)))
    return [[_sign(band), Span(" " + told, _INKS[band])], *sources, *after]


def bunch_lines(bunch: Bunch | None, width: int) -> list[Line]:
    """Warns that one attack could catch several men."""
    if not bunch:
        return []
    areas = {Kind.GRENADE: _("A grenade could hit {n}"), Kind.FLAME: _("A flame could hit {n}")}
    words = areas.get(bunch.weapon.kind) or _("A burst could hit {n}")
    ink = "alert" if bunch.weapon.covers_area else "warn"
    return paragraph(words.format(n=len(bunch.men)), width, ink)


def move_danger(watch: DangerWatch, keymap: Keymap, width: int, rows: int) -> list[Line]:
    """Tells the danger where the unit would stop, on a cell beyond that, and at its least."""
    cursor, survey, look, after = watch.cursor, watch.survey, watch.under_cursor(), []
    battle, unit, intent = cursor.battle, cursor.unit, cursor.intent
    if isinstance(intent, Walk):
        battle, unit = intent.outlook.battle, intent.outlook.unit
        if intent.route.cell != cursor.cell and (far := watch.survey_of(cursor.cell)):
            there = figure(far.at(cursor.cell)).text
            words = _("On {cell}: {chance}").format(cell=cursor.cell, chance=there)
            after.append([Span(words, "dim")])
    if survey and cursor.tool is Job.WALK:
        after += _safest(survey, keymap.name(Action.SAFEST)) + _key(survey, width)
    if look and look.shooters:
        words = clip(" " + _("fires without moving"), width - 1)
        after.append([Span(SHOOTER.sign, SHOOTER.ink), Span(words, "dim")])
    after = after[: max(0, rows - _LEAST_ROWS - bool(look and look.bunch))]
    told = danger_lines(cursor.battle, look, width, rows - len(after))
    return (_parting(battle, unit, look, width) or told) + after


def cell_danger(watch: DangerWatch, width: int, rows: int) -> list[Line]:
    """Tells the danger on a cell that is only looked at: to a friend on it, or to the victim."""
    cursor, victim, whose = watch.cursor, watch.victim, []
    if not (victim and watch.place):
        return []
    if not (cursor.unit or cursor.pointed):
        whose = paragraph(_("For: {unit}").format(unit=named(victim.type.name)), width, "dim")
    look = watch.under_cursor()
    told = danger_lines(cursor.battle, look, width, rows - len(whose))
    return _parting(cursor.battle, cursor.pointed, look, width) or whose + told


def enemy_reach(battle: Battle, enemy: Unit, width: int) -> list[Line]:
    """Tells how far he moves, and how far he fires."""
    weapons = (battle.rules.weapons[w] for w in enemy.type.weapons if enemy.ammo.get(w) != 0)
    farthest = max((w.range for w in weapons if w.kind is not Kind.MELEE), default=0)
    words = _("Moves {move}, fires up to {range}") if farthest else _("Moves {move}, unarmed")
    move = thanks_to(move_points(enemy.allowance), (s for s in enemy.skills if s.move))
    return paragraph(words.format(move=move, range=farthest), width, "dim")


def enemy_odds(watch: DangerWatch, enemy: Unit, width: int) -> list[Line]:
    """Tells what this enemy could do by himself to the selected unit, at worst."""
    unit, battle = watch.cursor.unit, watch.cursor.battle
    if not unit:
        return []
    if not (danger := watch.to(unit)) or danger.worst is None:
        return [[Span("…", "dim")]]
    if not (his := danger.worst.attackers.get(enemy.id)):
        return [[Span(_("No threat to") + " ", "good"), *chip(battle, unit)]]
    words = _("{chance} threat to").format(chance=percent(his.chance))
    line = [Span(words + " ", "warn"), *chip(battle, unit)]
    return [line, [Span("   "), _means(enemy, his.weapons[0], width - 3)]]


def _parting(battle: Battle, unit: Unit | None, look: Look | None, width: int) -> list[Line]:
    """A man whom no turn of the enemy's can harm is not safe yet, if his side may be beaten."""
    words = parting_words(battle, unit) if unit and look and not look.danger.sources else ""
    return paragraph(words, width, "warn") if words else []


def _sign(band: Band) -> Span:
    return Span(BANDS[band].sign + " ", BANDS[band].ink)


@remembered
def _safest(survey: Survey, key: str) -> list[Line]:
    """Names the safest cell in reach, if it is safer than some other."""
    if len({danger.chance for _cell, danger in survey.safest}) < 2:
        return []
    cell, least = survey.safest[0]
    words = _("Safest: {cell}, {chance}").format(cell=cell, chance=figure(least).text)
    return [[Span(words + "  ", "dim", Action.SAFEST), Span(key, "key", Action.SAFEST)]]


@remembered
def _key(survey: Survey, width: int) -> list[Line]:
    """Says what the signs on the map stand for. The worst comes first, as rows may run out."""
    bands = sorted(set(survey.in_reach.values()), reverse=True)
    items = [
        [Span(BANDS[b].sign, BANDS[b].ink), Span(" " + band_limits()[b], "dim")] for b in bands
    ]
    return flow(items, width)


def _sources(battle: Battle, look: Look, width: int, rows: int) -> list[Line]:
    """Gives each a row with his weapon. The last row names as many of the rest as it holds."""
    sources = look.danger.sources
    alone = sources if len(sources) <= rows else sources[: rows - 1]
    lines = [_source(battle, source, look, width) for source in alone]
    if rest := sources[len(alone) :]:
        line: Line = []
        for shown, source in enumerate(rest):
            named_too = [*line, *chip(battle, source.enemy, f" {percent(source.part)} ")]
            more = _("+{n} more").format(n=len(rest) - shown)
            if line and width_of(named_too) + len(more) * (source is not rest[-1]) > width:
                line.append(Span(more, "dim"))
                break
            line = named_too
        lines.append(line)
    return lines


def _source(battle: Battle, source: Source, look: Look, width: int) -> Line:
    """He who need not move to fire has the sign that he has on the map."""
    line = chip(battle, source.enemy)
    line.append(Span(percent(source.part).rjust(_CHIP + 3 - width_of(line)) + " "))
    line += [Span(SHOOTER.sign, SHOOTER.ink)] if source.enemy.id in look.shooters else []
    return [*line, _means(source.enemy, source.weapon, width - width_of(line))]


def _means(enemy: Unit, weapon: Weapon | None, room: int) -> Span:
    """Names the weapon and the skills that add to it, or less, so that no name is cut."""
    means = short_name(weapon) if weapon else _("overrun")
    if weapon and enemy.is_vehicle and weapon.id not in enemy.type.weapons:
        wordings = [_("crew") + f": {means}", _("crew")]
    else:
        skills = [skill for skill in enemy.skills if skill.aim or skill.move]
        wordings = [thanks_to(means, skills), skill_names(skills) or means, means]
    return Span(next((words for words in wordings if len(words) <= room), ""), "dim")

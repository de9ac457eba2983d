"""The threat in the panel: the chance, who makes it up and with what, and the safest cell."""

from firephase.analysis.threat import Attacker, Threat
from firephase.locales import _, ngettext
from firephase.rules.model.battle import Battle
from firephase.rules.model.ruleset import Kind
from firephase.rules.model.units import Unit
from firephase.words.names import move_points, named, percent, skill_names, thanks_to
from firephase_client.keys import Action, Keymap
from firephase_client.play.forecasts.threats import REST, Band, Grades, Survey, ThreatWatch
from firephase_client.play.intent import Walk
from firephase_client.play.selection import Job
from firephase_client.play.war import parting_words
from firephase_client.ui.cards.units import chip, short_name
from firephase_client.ui.line_view import remembered
from firephase_client.ui.map.marks import BANDS
from firephase_client.ui.text import Line, Span, clip, flow, paragraph, width_of

_INKS = {Band.SAFE: "good", Band.LOW: "text", Band.MEDIUM: "warn", Band.HIGH: "bad"}
_CHIP = 8  # columns of a badge and its cell
_WHOLE_KEY = 30  # columns


def band_sign(band: Band) -> Span:
    """Returns the band as the map shows it."""
    return Span(BANDS[band].sign + " ", BANDS[band].ink)


def threat_lines(
    battle: Battle, threat: Threat | None, width: int, rows: int, grades: Grades | None = None
) -> list[Line]:
    """Tells the chance after its sign on the map, then as many attackers as fit in so many rows."""
    if threat is None:
        return [[Span(_("Risk at worst: …"), "dim")]]
    band = (grades or Grades()).band(threat)
    if band is Band.SAFE:
        return [[band_sign(band), Span(" " + _("Safe next turn."), "good")]]
    words = _("Risk at worst: {chance}") if threat.chance else _("At worst, harmed.")
    ink = _INKS[Grades().band(threat)]  # The best cell in reach may still be a bad one.
    told = Span(" " + words.format(chance=percent(threat.chance)), ink)
    heading = [band_sign(band), told]
    room = max(1, rows - 1)
    lines = [_attacker(battle, attacker, width) for attacker in threat.attackers[:room]]
    if (more := len(threat.attackers) - room) > 0 and room > 1:
        rest = ngettext("and {n} more", "and {n} more", more + 1).format(n=more + 1)
        lines[-1] = [Span("   " + rest, "dim")]
    elif more > 0:  # One attacker alone would not seem to add up to the chance.
        count = Span(f" +{more}", "dim")
        lines = [[*_attacker(battle, threat.attackers[0], width - len(count.text)), count]]
    return [heading, *lines]


def move_threat(
    watch: ThreatWatch, threat: Threat | None, keymap: Keymap, width: int, rows: int
) -> list[Line]:
    """Where the unit would stop, on a cell that is pointed at beyond that, and at its least."""
    cursor, survey, after = watch.cursor, watch.survey, []
    intent = cursor.intent
    if survey and isinstance(intent, Walk) and intent.route.cell != cursor.cell:
        there = _chance(survey.map.at(cursor.cell))
        after.append([Span(_("On {cell}: {chance}").format(cell=cursor.cell, chance=there), "dim")])
    if survey and cursor.tool is Job.WALK and survey.varies:
        cell, least = survey.safest[0]
        words = _("Safest: {cell}, {chance}").format(cell=cell, chance=_chance(least))
        key = Span(keymap.name(Action.SAFEST), "key", Action.SAFEST)
        after.append([Span(words + "  ", "dim", Action.SAFEST), key])
        after += _key(survey, width)
    battle, unit = cursor.battle, cursor.unit
    if isinstance(intent, Walk):
        battle, unit = intent.outlook.battle, intent.outlook.unit
    told = threat_lines(cursor.battle, threat, width, rows - len(after), watch.grades)
    return (_parting(battle, unit, threat, width) or told) + after


def cell_threat(watch: ThreatWatch, width: int, rows: int) -> list[Line]:
    """Tells the threat on a cell that is only looked at: to a friend on it, or to the victim."""
    cursor, victim, whose = watch.cursor, watch.victim, []
    battle, pointed = cursor.battle, cursor.pointed
    if pointed and victim and pointed.id != victim.id:
        if pointed.lost:
            return []
        threat = watch.exactly(battle, pointed, REST)
        return _parting(battle, pointed, threat, width) or threat_lines(battle, threat, width, rows)
    if not victim or battle.map.terrain[cursor.cell] not in battle.rules.movement.costs(
        victim.type
    ):
        return []
    if not cursor.unit:
        whose = [[Span(clip(_("For: {unit}").format(unit=named(victim.type.name)), width), "dim")]]
    threat = watch.under_cursor()
    told = threat_lines(battle, threat, width, rows - len(whose), watch.grades)
    return _parting(battle, pointed, threat, width) or whose + told


def enemy_reach(battle: Battle, enemy: Unit, width: int) -> list[Line]:
    """How far he moves, and how far he fires."""
    weapons = (battle.rules.weapons[w] for w in enemy.type.weapons if enemy.ammo.get(w) != 0)
    farthest = max((w.range for w in weapons if w.kind is not Kind.MELEE), default=0)
    words = _("Moves {move}, fires up to {range}") if farthest else _("Moves {move}, unarmed")
    move = thanks_to(move_points(enemy.allowance), (s for s in enemy.skills if s.move))
    return paragraph(words.format(move=move, range=farthest), width, "dim")


def enemy_odds(watch: ThreatWatch, width: int) -> list[Line]:
    """What the enemy under the cursor could do by himself to the selected unit."""
    enemy, unit, battle = watch.pointed_enemy, watch.cursor.unit, watch.cursor.battle
    if not (enemy and unit):
        return []
    if (threat := watch.where_he_stands()) is None:
        return [[Span(_("Risk at worst: …"), "dim")]]
    his = next((one for one in threat.attackers if one.enemy.id == enemy.id), None)
    if not his:
        return [[Span(_("No threat to") + " ", "good"), *chip(battle, unit)]]
    chance = Span(": " + percent(his.outcome.chance), "warn")
    line = [Span(_("His threat to") + " "), *chip(battle, unit), chance]
    return [line, [Span("   "), _means(his, width - 3)]]


def _parting(battle: Battle, unit: Unit | None, threat: Threat | None, width: int) -> list[Line]:
    """A man whom no turn of the enemy's can harm is not safe yet, if his side may be beaten."""
    safe = threat is not None and not threat.attackers
    words = parting_words(battle, unit) if unit and safe else ""
    return paragraph(words, width, "warn") if words else []


@remembered
def _key(survey: Survey, width: int) -> list[Line]:
    """Says what each band that is on the map stands for."""
    low, high = survey.grades
    bands = sorted(set(survey.in_reach.values()))
    implied = width < _WHOLE_KEY and Band.LOW in bands and Band.HIGH in bands
    between = "" if implied else f"{low + 1}-{high - 1}%"
    words = (_("safe"), f"<{low + 1}%", between, f">{high - 1}%")
    items = [[band_sign(band), Span(words[band], "dim")] for band in bands]
    return flow(items, width)


def _attacker(battle: Battle, attacker: Attacker, width: int) -> Line:
    line = chip(battle, attacker.enemy)
    line.append(Span(percent(attacker.outcome.chance).rjust(_CHIP + 4 - width_of(line)) + " "))
    return [*line, _means(attacker, width - width_of(line))]


def _means(attacker: Attacker, room: int) -> Span:
    """Names his weapons and the skills that add to them, or fewer, so that no name is cut."""
    means = _weapons(attacker)
    skills = [skill for skill in attacker.shooter.skills if skill.aim or skill.move]
    first = means.partition(",")[0]
    wordings = (
        thanks_to(means, skills),
        thanks_to(first, skills),
        skill_names(skills) or means,
        first,
    )
    fitting = (words for words in wordings if len(words) <= room)
    return Span(next(fitting, ""), "dim")


def _weapons(attacker: Attacker) -> str:
    names = (short_name(weapon) if weapon else _("overrun") for weapon in attacker.weapons)
    enemy, shooter = attacker.enemy, attacker.shooter
    if shooter.id == enemy.id:
        return ", ".join(names)
    who = named(shooter.type.name) if shooter.is_vehicle else _("crew")
    return f"{who}: {', '.join(names)}"


def _chance(threat: Threat) -> str:
    return percent(threat.chance) if threat.attackers else _("safe")

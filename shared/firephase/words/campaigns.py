"""A campaign's prizes, skills and fighters, in words."""

from collections import Counter

from firephase.locales import N_, _, ngettext
from firephase.rules.model.campaign import Campaign, Prize
from firephase.rules.model.events import Fate, Report
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.skills import Skill
from firephase.rules.model.units import Side
from firephase.rules.model.war import Fighter, War
from firephase.words.armies import army_words
from firephase.words.council import fighter_name
from firephase.words.names import named

_SOLDIER_FATES = {
    Fate.UNHURT: N_("unhurt"),
    Fate.WOUNDED: N_("wounded"),
    Fate.SAVED: N_("carried off unconscious"),
    Fate.KILLED: N_("killed"),
    Fate.LEFT: N_("left on the field"),
}
_VEHICLE_FATES = {
    Fate.UNHURT: N_("intact"),
    Fate.WOUNDED: N_("damaged"),
    Fate.KILLED: N_("destroyed"),
    Fate.CAPTURED: N_("captured"),
}


def supply_words(points: int) -> str:
    return ngettext("{n} point of supply", "{n} points of supply", points).format(n=points)


def prize_words(prize: Prize, rules: Ruleset, side: Side) -> str:
    """Says what the prize would give this side in the last battle."""
    parts = [supply_words(prize.supply)] if prize.supply else []
    if prize.first_move:
        parts.append(_("the first move"))
    if kinds := prize.units.get(side):
        units = army_words(rules, Counter(kind.id for kind in kinds))
        late = _("{units} arriving in turn {turn}").format(units=units, turn=prize.arrives)
        parts.append(late if prize.arrives > 1 else units)
    return ", ".join(parts) or _("no prize")


def skill_words(skill: Skill, rules: Ruleset) -> str:
    """Says what the skill does, as in "aim +1, move +2"."""
    dials = {_("aim"): skill.aim, _("dodge"): skill.dodge, _("move"): skill.move}
    dials |= {named(rules.weapons[weapon].name): n for weapon, n in skill.ammo.items()}
    return ", ".join(f"{dial} +{n}" for dial, n in dials.items() if n)


def rank_name(campaign: Campaign, fighter: Fighter) -> str:
    """Returns his rank, which is nothing until he has earned one."""
    return named(campaign.ranks[fighter.rank - 1].name) if fighter.rank else ""


def kills_words(kills: int) -> str:
    return ngettext("{n} kill", "{n} kills", kills).format(n=kills)


def fate_words(war: War, report: Report) -> str:
    """Says what became of a fighter, and by whose hand if that is known."""
    fates = _VEHICLE_FATES if war.fighters[report.unit].type.is_vehicle else _SOLDIER_FATES
    if medic := war.fighters.get(report.medic or ""):
        return _("saved by {medic}").format(medic=fighter_name(medic))
    if report.fate is Fate.KILLED and (enemy := war.fighters.get(report.by or "")):
        return _("{fate} by {enemy}").format(fate=_(fates[report.fate]), enemy=fighter_name(enemy))
    return _(fates[report.fate])


def record_lines(war: War, fighter: Fighter) -> list[str]:
    """Returns a line for each battle that he was in."""
    lines = []
    for number, report in fighter.record.items():
        deeds = [kills_words(report.kills)] if report.kills else []
        if n := report.cures:
            deeds.append(ngettext("{n} man treated", "{n} men treated", n).format(n=n))
        place = named(war.fought[number - 1].sector.scenario.name)
        lines.append(f"{place}: {', '.join([*deeds, fate_words(war, report)])}")
    return lines

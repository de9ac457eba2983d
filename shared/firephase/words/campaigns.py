"""A campaign's prizes, skills and fighters, in words."""

from collections import Counter
from itertools import takewhile

from firephase.locales import N_, _, ngettext, pgettext
from firephase.rules.combat.abilities import aim_of, dodge_needed
from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import Campaign, Prize, Sector
from firephase.rules.model.events import Fate, Report
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Ruleset, Skill
from firephase.rules.model.units import Side, Unit, muster
from firephase.rules.model.war import Fighter, War
from firephase.signs import VETERAN
from firephase.words.armies import army_words
from firephase.words.council import fighter_name
from firephase.words.names import move_points, named

_FATES = {
    Fate.UNHURT: N_("unhurt"),
    Fate.WOUNDED: N_("wounded"),
    Fate.DAMAGED: N_("in repair"),
    Fate.SAVED: N_("carried off unconscious"),
    Fate.KILLED: N_("killed"),
    Fate.LEFT: N_("left on the field"),
    Fate.DESTROYED: N_("killed in the vehicle"),
    Fate.CAPTURED: N_("captured with the vehicle"),
}


def how_a_war_goes(campaign: Campaign) -> str:
    prizes = _(
        "Each sector's prize counts in the last battle. Supply adds to your budget there, and so "
        "does holding all of a front."
    )
    return f"{prizes} {wounded_words(campaign)}"


def wounded_words(campaign: Campaign) -> str:
    """Says whether the wounded can fight in this campaign, and at what price."""
    if campaign.wounded_cost is None:
        return _("The wounded miss a battle.")
    words = _("A wounded man rests for a battle, or fights with his wound for {n}% of his price.")
    return words.format(n=campaign.wounded_cost)


def fronts_words(campaign: Campaign) -> str:
    """Says what each whole front is worth, if any is worth something."""
    fronts = [f"{named(f.name)} +{f.supply}" for f in campaign.fronts.values() if f.supply]
    words = _("Supply for a whole front: {fronts}.")
    return words.format(fronts=", ".join(fronts)) if fronts else ""


def supply_words(points: int) -> str:
    return ngettext("{n} point of supply", "{n} points of supply", points).format(n=points)


def prize_words(prize: Prize, rules: Ruleset, side: Side, *, brief: bool = False) -> str:
    """Says what the prize would give this side in the last battle."""
    supply = _("supply +{n}").format(n=prize.supply) if brief else supply_words(prize.supply)
    parts = [supply] if prize.supply else []
    if prize.first_move:
        parts.append(_("first move") if brief else _("the first move"))
    if kinds := prize.units.get(side):
        units = army_words(rules, Counter(kind.id for kind in kinds))
        late = _("{units} arriving in turn {turn}").format(units=units, turn=prize.arrives)
        parts.append(late if prize.arrives > 1 and not brief else units)
    return ", ".join(parts) or _("no prize")


def prize_label(prize: Prize, rules: Ruleset, side: Side) -> str:
    """Says it in the fewest words: units of several types are only counted."""
    kinds = [kind.id for kind in prize.units.get(side, ())]
    if len(set(kinds)) < 2:
        return prize_words(prize, rules, side, brief=True)
    units = ngettext("{n} unit", "{n} units", len(kinds)).format(n=len(kinds))
    rest = Prize(prize.supply, prize.first_move)
    return units if rest == Prize() else f"{prize_words(rest, rules, side, brief=True)}, {units}"


def spoils_words(war: War, sector: Sector, side: Side, *, brief: bool = False) -> str:
    """Says what winning the sector would add to the side's gains, a whole front's included."""
    parts = [prize_words(sector.prize, war.campaign.ruleset, side, brief=brief)]
    for front in war.fronts_of(side, sector):
        if front.supply and front not in war.fronts_of(side):
            parts.append(_("the whole front, +{n} supply").format(n=front.supply))
    return "; ".join(parts)


def gains_words(war: War, side: Side) -> str:
    """Sums up briefly what the side has won for the last battle."""
    prizes = war.prizes(side)
    units = tuple(kind for prize in prizes for kind in prize.units.get(side, ()))
    whole = Prize(war.supply(side), any(prize.first_move for prize in prizes), {side: units})
    if not prizes:
        return _("nothing yet")
    return prize_words(whole, war.campaign.ruleset, side, brief=True)


def skill_words(skill: Skill, rules: Ruleset) -> str:
    """Says what the skill does, as in "aim +1, move +2"."""
    dials = {
        pgettext("skill", "aim"): skill.aim,
        pgettext("skill", "dodge"): skill.dodge,
        pgettext("skill", "move"): skill.move,
    }
    dials |= {named(rules.weapons[weapon].name): n for weapon, n in skill.ammo.items()}
    return ", ".join(f"{dial} +{n}" for dial, n in dials.items() if n)


def gain_words(battle: Battle, fighter: Fighter, skill: Skill) -> str:
    """Says what the skill changes for this man on top of his others, as in "move 5 → 7"."""
    rules, alone = battle.rules, battle.but(units={})
    raw = muster(rules, fighter.id, fighter.type.id, fighter.side, Cell(0, 0))
    before = raw.taught(*takewhile(lambda known: known != skill, fighter.skills))
    aims = Skill("", {}, aim=1).helps(rules, fighter.type)  # flame needs no roll to hit

    def dials(unit: Unit) -> dict[str, str]:
        told = {
            _("hits on"): f"{rules.accuracy[aim_of(alone, unit).level]}+" * aims,
            _("dodges on"): f"{dodge_needed(alone, unit)}+",
            pgettext("skill", "move"): move_points(unit.allowance),
        }
        return told | {named(rules.weapons[w].name): str(n) for w, n in unit.ammo.items()}

    old, new = dials(before), dials(before.taught(skill))
    changes = (f"{dial} {old[dial]} → {new[dial]}" for dial in old if old[dial] != new[dial])
    return ", ".join(changes) or skill_words(skill, rules)


def rank_name(campaign: Campaign, fighter: Fighter) -> str:
    """Returns his rank, which is nothing until he has earned one."""
    return named(campaign.ranks[fighter.rank - 1].name) if fighter.rank else ""


def ranked_name(fighter: Fighter) -> str:
    """Returns his name, with a star for each rank."""
    return fighter_name(fighter) + VETERAN * fighter.rank


def merit_words(war: War, fighter: Fighter) -> str:
    """Gives his merit, and that of the next rank if there is one."""
    ahead = (rank.merit for rank in war.campaign.ranks if rank.merit > fighter.merit)
    goal = next(ahead, None)
    return _("merit {n}").format(n=f"{fighter.merit}/{goal}" if goal else fighter.merit)


def condition_words(war: War, fighter: Fighter) -> str:
    """Says what ails him since the last battle, if anything."""
    if (fate := war.condition(fighter)) is Fate.SAVED:
        return _("in hospital")
    return "" if fate is Fate.UNHURT else _(_FATES[fate])


def kills_words(kills: int) -> str:
    """Counts the enemies that a fighter put out of action, of whom some may have lived."""
    return ngettext("{n} enemy down", "{n} enemies down", kills).format(n=kills)


def deeds_words(*reports: Report) -> list[str]:
    """Counts the enemies put down and the men treated in these battles, if there were any."""
    kills, n = sum(report.kills for report in reports), sum(report.cures for report in reports)
    treated = ngettext("{n} man treated", "{n} men treated", n).format(n=n)
    return [kills_words(kills)] * bool(kills) + [treated] * bool(n)


def fate_words(war: War, report: Report) -> str:
    """Says what became of a fighter, and by whose hand if that is known."""
    if medic := war.fighters.get(report.medic or ""):
        return _("saved by {medic}").format(medic=fighter_name(medic))
    if report.fate in (Fate.KILLED, Fate.DESTROYED) and (enemy := _killer(war, report)):
        return _("felled by {enemy}").format(enemy=enemy)  # Another may have finished him.
    return _(_FATES[report.fate])


def change_words(war: War, report: Report) -> str:
    """Says that a crew has lost its vehicle or has another, if so."""
    if not (kind := war.campaign.ruleset.types.get(report.becomes or "")):
        return ""
    words = _("has a new vehicle: {type}") if kind.is_vehicle else _("goes on without the vehicle")
    return words.format(type=named(kind.name))


def _killer(war: War, report: Report) -> str:
    if fighter := war.fighters.get(report.by or ""):
        return fighter_name(fighter)
    strangers = (unit for past in war.fought if report in past.reports for unit in past.strangers)
    unit = next((unit for unit in strangers if unit.id == report.by), None)
    if not unit:
        return ""
    return (
        named(unit.name) if unit.name else _("an enemy {type}").format(type=named(unit.type.name))
    )


def record_lines(war: War, fighter: Fighter) -> list[str]:
    """Returns a line for each battle that he was in."""
    lines = []
    for number, report in fighter.record.items():
        deeds = deeds_words(report)
        place = named(war.fought[number - 1].sector.scenario.name)
        deeds += filter(None, [fate_words(war, report), change_words(war, report)])
        lines.append(f"{place}: {', '.join(deeds)}")
    return lines

"""The story of a war: a few sentences on each battle, and the roll of the dead."""

from collections import Counter

from firephase.locales import _
from firephase.rules.model.events import Fate, Origin
from firephase.rules.model.units import Side
from firephase.rules.model.war import Fighter, Fought, War
from firephase.words.armies import army_words
from firephase.words.campaigns import change_words, deeds_words, fate_words, kills_words, rank_name
from firephase.words.council import fighter_name
from firephase.words.names import named, side_name
from firephase.words.narration import verdict


def chronicle(war: War) -> list[str]:
    """Returns a paragraph for each battle that is over."""
    return [" ".join(_story(war, number, past)) for number, past in enumerate(war.fought, 1)]


def roll_of_the_dead(war: War, side: Side) -> list[str]:
    """Returns a line for each of the side's fighters that fell, the most deserving first."""
    fallen = (one for one in war.fighters.values() if one.side is side and _fell(one))
    return [_epitaph(war, one) for one in sorted(fallen, key=lambda one: -one.merit)]


def _story(war: War, number: int, past: Fought) -> list[str]:
    told = [f"{number}. {named(past.sector.scenario.name)}."]
    told.append(verdict(past.winner, past.ending, past.points))
    lost = [war.fighters[report.unit] for report in past.reports if report.fate.is_final]
    told.append(_("Lost for good: {counts}.").format(counts=_by_side(lost)))
    # Each of these counts for whoever felled him, though he will fight again.
    downed = (r for r in past.reports if r.fate is Fate.SAVED or (r.by and not r.fate.is_final))
    if spared := [war.fighters[report.unit] for report in downed]:
        told.append(_("Out of action, but saved: {counts}.").format(counts=_by_side(spared)))
    best = max(past.reports, key=lambda report: report.kills)
    if best.kills > 1:
        hero = war.fighters[best.unit]
        words = _("{name} ({side}) did the most, with {kills}.")
        name, kills = fighter_name(hero), kills_words(best.kills)
        told.append(words.format(name=name, side=side_name(hero.side), kills=kills))
    for report in past.reports:
        if medic := war.fighters.get(report.medic or ""):
            words, man = _("{medic} brought {name} out."), war.fighters[report.unit]
            told.append(words.format(medic=fighter_name(medic), name=fighter_name(man)))
        if change := change_words(war, report):
            crew = war.fighters[report.unit]
            told.append(f"{fighter_name(crew)} ({side_name(crew.side)}) {change}.")
    taken = [one for one in past.joined if one.origin is Origin.CAPTURE]
    for side in reversed(Side):
        if kinds := Counter(one.type.id for one in taken if one.side is side):
            words = _("Captured by {side}: {type}.")
            listed = army_words(war.campaign.ruleset, kinds)
            told.append(words.format(side=side_name(side), type=listed))
        if veterans := [fighter_name(one) for one in lost if one.rank and one.side is side]:
            words = _("Veterans lost by {side}: {names}.")
            told.append(words.format(side=side_name(side), names=", ".join(veterans)))
    return told


def _by_side(fighters: list[Fighter]) -> str:
    counts = Counter(one.side for one in fighters)
    return ", ".join(f"{side_name(side)} {counts[side]}" for side in reversed(Side))


def _fell(fighter: Fighter) -> bool:
    return fighter.gone and all(r.fate is not Fate.CAPTURED for r in fighter.record.values())


def _epitaph(war: War, fighter: Fighter) -> str:
    number, last = max(fighter.record.items(), key=lambda served: served[0])
    facts = [fighter_name(fighter), named(fighter.type.name), rank_name(war.campaign, fighter)]
    facts += deeds_words(*fighter.record.values())
    place = named(war.fought[number - 1].sector.scenario.name)
    return f"{', '.join(dict.fromkeys(filter(None, facts)))}: {fate_words(war, last)} ({place})"

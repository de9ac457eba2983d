"""C2 and C3: who goes into a campaign's battle, at what price, and with which skills."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import MAX_FIGHTER_NAME
from firephase.rules.model.orders import Muster
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.ruleset import Localised, Skill
from firephase.rules.model.units import Side
from firephase.rules.model.war import Fighter, War
from firephase.rules.resolution import Procedure
from firephase.rules.setup.armies import Allowance, Army
from firephase.rules.setup.deployment import army_refusal
from firephase.rules.setup.sectors import war_of

_MOST_LANGUAGES = 4  # of one name
_LONGEST_LANGUAGE = 8


def muster(battle: Battle, side: Side, order: Muster) -> Procedure:
    """Renames, promotes and enlists, and then names the army, which is bound like any other."""
    war, events = war_of(battle), list[e.Event]()
    for unit, name in sorted(order.names.items()):
        events.append(e.Renamed(_own(war, side, unit).id, _sound(name)))
    for unit, skills in sorted(order.skills.items()):
        promoted(war, _own(war, side, unit), skills)
        events += (e.Promoted(unit, skill) for skill in skills)
    allowance, army = army_of(battle, side, order)
    if faults := allowance.faults(army):
        raise army_refusal(faults)
    recruits = dict(zip(war.new_ids(side), order.recruits, strict=False))
    events += (
        e.Enlisted(side, unit, new.type, e.Origin.RECRUIT, new.name and _sound(new.name))
        for unit, new in recruits.items()
    )
    if battle.revision >= 3:
        require_names(war, side, order)
    mustered = e.Mustered(side, (*order.fighters, *recruits))
    return Procedure.of(*events, mustered, e.PhaseBegun(0, side, e.Phase.DEPLOY))


def army_of(battle: Battle, side: Side, order: Muster) -> tuple[Allowance, Army]:
    """Returns what bounds the muster, and its units by type. Raises `Refusal` for a wrong man."""
    war, fighters = war_of(battle), dict[str, Fighter]()
    for unit in order.fighters:
        fighter = promoted(war, _own(war, side, unit), order.skills.get(unit, ()))
        if unit in fighters or not war.is_fit(fighter):
            raise Refusal(Why.NOT_FIT, fighter=unit)
        fighters[unit] = fighter
    allowance = allowance_with(battle, side, fighters.values())
    return allowance, Counter(allowance.owned) + Counter(new.type for new in order.recruits)


def allowance_with(battle: Battle, side: Side, fighters: Iterable[Fighter]) -> Allowance:
    """Returns what bounds an army that has these fighters of the roster in it."""
    war, fighters = war_of(battle), list(fighters)
    usual = Allowance.of(battle.scenario, side)
    prizes = [one for one in fighters if one.origin is e.Origin.PRIZE and battle.revision >= 3]
    return usual._replace(
        points=usual.points + (war.supply(side) if war.at_last_battle else 0),
        owned=Counter(fighter.type.id for fighter in fighters),
        surcharge=sum(price(war, fighter) - (fighter.type.cost or 0) for fighter in fighters),
        prizes=Counter(prize.type.id for prize in prizes),
    )


def price(war: War, fighter: Fighter) -> int:
    """Returns his price: more for a rank, less for a wound or a kept vehicle, 0 for a prize."""
    if fighter.origin is e.Origin.PRIZE:
        return 0
    campaign, new = war.campaign, fighter.type.cost or 0
    kept = new * campaign.kept_vehicle_cost // 100 if fighter.type.is_vehicle else new
    whole = kept + sum(-(-new * rank.cost // 100) for rank in campaign.ranks[: fighter.rank])
    return -(-whole * (campaign.wounded_cost or 0) // 100) if war.fights_wounded(fighter) else whole


def skills_on_offer(war: War, fighter: Fighter) -> list[Skill]:
    """Lists the skills of which he may take one now, if his merit has earned his next rank.

    Where one of the rank's would not help him, another rank's takes its place.
    """
    campaign = war.campaign
    due = campaign.ranks[fighter.rank : fighter.rank + 1]
    if not due or fighter.merit < due[0].merit:
        return []
    listed = {skill.id: skill for rank in (*due, *campaign.ranks) for skill in rank.skills}
    new = (skill for skill in listed.values() if skill not in fighter.skills)
    return [s for s in new if s.helps(campaign.ruleset, fighter.type)][: len(due[0].skills)]


def skills_to_choose(war: War, fighter: Fighter) -> list[Skill]:
    """Lists the skills on offer, but for any that another of them does and more."""
    offered = skills_on_offer(war, fighter)
    return [skill for skill in offered if not any(other.outdoes(skill) for other in offered)]


def promoted(war: War, fighter: Fighter, skills: Iterable[str]) -> Fighter:
    """Returns the fighter with a rank for each skill. Raises `Refusal` if one is not on offer."""
    for wanted in skills:
        offered = {skill.id: skill for skill in skills_on_offer(war, fighter)}
        if wanted not in offered:
            raise Refusal(Why.NO_SUCH_SKILL, fighter=fighter.id, skill=wanted[:40])
        fighter = replace(fighter, skills=(*fighter.skills, offered[wanted]))
    return fighter


def is_sound_name(name: Localised) -> bool:
    """Tells whether a name is short and printable in each of its few languages."""
    return 0 < len(name) <= _MOST_LANGUAGES and all(
        len(language) <= _LONGEST_LANGUAGE
        and 0 < len(text) <= MAX_FIGHTER_NAME
        and (language + text).isprintable()
        and text == text.strip()
        for language, text in name.items()
    )


def require_names(war: War, side: Side, order: Muster) -> None:
    """C2: raises `Refusal` unless each name that is given is sound, and is nobody else's."""
    kept = (one.name for one in war.roster(side) if one.id not in order.names)
    taken = {spelling for name in kept for spelling in spellings(name)}
    for name in filter(None, (*order.names.values(), *(new.name for new in order.recruits))):
        if not all(map(str.strip, _sound(name))):
            raise Refusal(Why.BAD_FIGHTER_NAME, most=MAX_FIGHTER_NAME)
        for text in name.values():
            if text.casefold() in taken:
                raise Refusal(Why.NAME_TAKEN, name=text)
        taken |= spellings(name)


def spellings(name: Localised) -> set[str]:
    """Returns what tells this name from another, in any language and any letter case."""
    return {text.casefold() for text in name.values()}


def _sound(name: Localised) -> Localised:
    if not is_sound_name(name):
        raise Refusal(Why.BAD_FIGHTER_NAME, most=MAX_FIGHTER_NAME)
    return name


def _own(war: War, side: Side, unit: str) -> Fighter:
    fighter = war.fighters.get(unit)
    if not fighter or fighter.side is not side or fighter.gone:
        raise Refusal(Why.NOT_ON_ROSTER, fighter=unit[:40])
    return fighter

"""The choices between battles that a player is offered, and that bots and the clock take.

No log is checked against them, so they are free to get better.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import count
from math import sqrt
from random import Random

from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import MAX_FIGHTER_NAME, Sector
from firephase.rules.model.events import Origin
from firephase.rules.model.orders import Muster, Recruit
from firephase.rules.model.ruleset import Localised, Ruleset, Trait, UnitType
from firephase.rules.model.skills import Skill
from firephase.rules.model.units import Side
from firephase.rules.model.war import Fighter, War
from firephase.rules.setup.armies import Allowance, Army
from firephase.rules.setup.enlisting import has_empty_vehicle, men_first, with_essentials
from firephase.rules.setup.muster import allowance_with, promoted, skills_on_offer, spellings
from firephase.rules.setup.sectors import war_of

_FIRST_MOVE = 10  # the points of supply that it is worth
_WHIM = 0.3  # the share by which a choice's worth is blurred, so that no two wars go alike

Fill = Callable[[Allowance, Random, Army], Army]
"""Returns an army that holds the given one, and spends what is left."""


def stake(war: War, side: Side, sector: Sector) -> float:
    """Returns about what the sector would bring the side in the last battle, in points."""
    prize, turns = sector.prize, war.campaign.last.scenario.turns
    units = sum(kind.cost or 0 for kind in prize.units.get(side, ()))
    fronts = (front for front in war.fronts_of(side, sector) if front.id == sector.front)
    supply = prize.supply + sum(front.supply for front in fronts)
    return supply + _FIRST_MOVE * prize.first_move + units * (1 - (prize.arrives - 1) / turns)


def proposed_sector(war: War, side: Side, random: Random) -> Sector:
    """Prefers a rich prize, and above all a front that the side can win and its enemy cannot."""

    def promise(sector: Sector) -> float:
        won, lost = stake(war, side, sector), stake(war, side.enemy, sector)
        return won * random.gauss(1, _WHIM) - lost / 2

    return max(war.open_sectors, key=promise)


def proposed_muster(battle: Battle, side: Side, random: Random, fill: Fill | None = None) -> Muster:
    """Promotes all who are due, takes the best of the fit, and fills the army with recruits."""
    war = war_of(battle)
    roster = [_fully_promoted(war, fighter, random) for fighter in war.roster(side)]
    fit = [one for one in roster if war.is_fit(one) and _is_of_use(battle, one)]
    fit.sort(key=_standing, reverse=True)
    going: list[Fighter] = []
    for _round in range(2):  # a specialist may have room only once the line has been filled
        for fighter in fit:
            if fighter not in going and _is_sound(battle, side, [*going, fighter]):
                going.append(fighter)
    return _muster_around(battle, side, roster, going, random, fill or partial(men_first, battle))


def _muster_around(
    battle: Battle,
    side: Side,
    roster: Collection[Fighter],
    going: list[Fighter],
    random: Random,
    fill: Fill,
) -> Muster:
    """Returns the muster of those `going`, with recruits for the points that are left.

    `roster` has the side's fighters as they are to be promoted.
    """
    war, allowance = war_of(battle), allowance_with(battle, side, going)
    army = fill(allowance, random, with_essentials(battle, allowance))
    bought, names = Counter(army) - Counter(allowance.owned), Namer(war, side, random)
    return Muster(
        tuple(fighter.id for fighter in going),
        tuple(Recruit(kind, names.next(battle.rules.types[kind])) for kind in bought.elements()),
        {
            fighter.id: tuple(skill.id for skill in new)
            for fighter in roster
            if (new := fighter.skills[war.fighters[fighter.id].rank :])
        },
        {fighter.id: names.next(fighter.type) for fighter in roster if not fighter.name},
    )


class Namer:
    """Draws names that nobody in the war has had. Once they run out, they come with a number."""

    def __init__(self, war: War, side: Side, random: Random) -> None:
        names = war.campaign.names[side]
        self._taken = {text for one in war.fighters.values() for text in spellings(one.name)}
        self._soldiers = _numbered(random.sample(names.soldiers, len(names.soldiers)))
        self._vehicles = _numbered(random.sample(names.vehicles, len(names.vehicles)))

    def next(self, kind: UnitType) -> Localised:
        """Returns a name for a unit of this type, which it will not give again."""
        names = self._vehicles if kind.is_vehicle else self._soldiers
        name = next(name for name in names if self._taken.isdisjoint(spellings(name)))
        self._taken |= spellings(name)
        return name


def _numbered(names: list[Localised]) -> Iterator[Localised]:
    yield from names
    for n in count(2):
        room = MAX_FIGHTER_NAME - len(f" {n}")
        yield from ({code: f"{text[:room]} {n}" for code, text in name.items()} for name in names)


def _fully_promoted(war: War, fighter: Fighter, random: Random) -> Fighter:
    def promise(skill: Skill) -> float:
        return _skill_worth(war.campaign.ruleset, fighter.type, skill) * random.gauss(1, _WHIM)

    while offered := skills_on_offer(war, fighter):
        fighter = promoted(war, fighter, [max(offered, key=promise).id])
    return fighter


def _skill_worth(rules: Ruleset, kind: UnitType, skill: Skill) -> float:
    """Aim suits a man who fights from afar. The rest suit one who has to get close."""
    weapons = [rules.weapons[weapon] for weapon in kind.weapons]
    reach = max((weapon.range for weapon in weapons), default=0)
    afar = reach / (reach + 2 * kind.move or 1)
    rounds = sum(n for weapon, n in skill.ammo.items() if weapon in kind.weapons)
    return sqrt(skill.aim) * afar + (skill.move + skill.dodge + rounds) / 2 * (1 - afar)


def _is_of_use(battle: Battle, fighter: Fighter) -> bool:
    """A crew with nothing to drive stays behind, and so does a car with nothing to fire."""
    if fighter.origin is Origin.PRIZE:
        return True
    if Trait.CREW in fighter.type.traits:
        return bool(fighter.rank) or has_empty_vehicle(battle)
    return bool(fighter.type.weapons)


def _standing(fighter: Fighter) -> tuple[int, ...]:
    return fighter.origin is Origin.PRIZE, fighter.rank, fighter.merit, fighter.type.is_line


def _is_sound(battle: Battle, side: Side, fighters: list[Fighter]) -> bool:
    allowance = allowance_with(battle, side, fighters)
    return not allowance.faults(allowance.owned)

"""The choices between battles that a player is offered, and that bots and the clock take.

No log is checked against them, so they are free to get better.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import count
from random import Random

from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import MAX_FIGHTER_NAME, Sector
from firephase.rules.model.events import Origin
from firephase.rules.model.orders import Muster, Recruit
from firephase.rules.model.ruleset import Localised, UnitType
from firephase.rules.model.units import Side
from firephase.rules.model.war import Fighter, War
from firephase.rules.setup.muster import allowance_with, promoted, skills_on_offer
from firephase.rules.setup.recruiting import random_army
from firephase.rules.setup.sectors import war_of


def proposed_sector(war: War, side: Side, random: Random) -> Sector:
    """Prefers a sector that would give either side a whole front."""

    def weight(sector: Sector) -> int:
        return 1 + sum(len(war.fronts_of(s, sector)) - len(war.fronts_of(s)) for s in Side)

    sectors = war.open_sectors
    return random.choices(sectors, [weight(sector) for sector in sectors])[0]


def proposed_muster(battle: Battle, side: Side, random: Random) -> Muster:
    """Promotes all who are due, takes the best of the fit, and fills the army with recruits."""
    war = war_of(battle)
    roster = [_fully_promoted(war, fighter, random) for fighter in war.roster(side)]
    fit = sorted(filter(war.is_fit, roster), key=_standing, reverse=True)
    going: list[Fighter] = []
    for _round in range(2):  # a specialist may have room only once the line has been filled
        for fighter in fit:
            if fighter not in going and _is_sound(battle, side, [*going, fighter]):
                going.append(fighter)
    return muster_around(battle, side, roster, going, random)


def muster_around(
    battle: Battle, side: Side, roster: Collection[Fighter], going: list[Fighter], random: Random
) -> Muster:
    """Returns the muster of those `going`, with recruits for the points that are left.

    `roster` has the side's fighters as they are to be promoted.
    """
    war, allowance = war_of(battle), allowance_with(battle, side, going)
    bought = Counter(random_army(allowance, random, allowance.owned)) - Counter(allowance.owned)
    names = Namer(war, side, random)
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
        self._taken = {text for fighter in war.fighters.values() for text in fighter.name.values()}
        self._soldiers = _numbered(random.sample(names.soldiers, len(names.soldiers)))
        self._vehicles = _numbered(random.sample(names.vehicles, len(names.vehicles)))

    def next(self, kind: UnitType) -> Localised:
        """Returns a name for a unit of this type, which it will not give again."""
        names = self._vehicles if kind.is_vehicle else self._soldiers
        return next(name for name in names if self._taken.isdisjoint(name.values()))


def _numbered(names: list[Localised]) -> Iterator[Localised]:
    yield from names
    for n in count(2):
        room = MAX_FIGHTER_NAME - len(f" {n}")
        yield from ({code: f"{text[:room]} {n}" for code, text in name.items()} for name in names)


def _fully_promoted(war: War, fighter: Fighter, random: Random) -> Fighter:
    while offered := skills_on_offer(war, fighter):
        fighter = promoted(war, fighter, [random.choice(offered).id])
    return fighter


def _standing(fighter: Fighter) -> tuple[int, ...]:
    return fighter.origin is Origin.PRIZE, fighter.rank, fighter.merit, fighter.type.is_line


def _is_sound(battle: Battle, side: Side, fighters: list[Fighter]) -> bool:
    allowance = allowance_with(battle, side, fighters)
    return not allowance.faults(allowance.owned)

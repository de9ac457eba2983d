"""The choices before turn 1 that a player is offered, and that bots and the clock take.

No log is checked against them, so they are free to get better.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from random import Random

from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import MAX_FIGHTER_NAME, Sector
from firephase.rules.model.events import Origin, Phase
from firephase.rules.model.orders import Muster, Recruit
from firephase.rules.model.ruleset import Kind, Localised, Ruleset, Skill, Trait, UnitType
from firephase.rules.model.units import Side
from firephase.rules.model.war import Fighter, War
from firephase.rules.setup.armies import Allowance, Army, ArmyFlaw, on_sale
from firephase.rules.setup.formation import formation
from firephase.rules.setup.muster import allowance_with, promoted, skills_to_choose, spellings
from firephase.rules.setup.recruiting import random_army
from firephase.rules.setup.sectors import war_of

_FIRST_MOVE = 10  # the points of supply that it is worth
_WHIM = 0.3  # the share by which a choice's worth is blurred, so that no two wars go alike

Fill = Callable[[Allowance, Random, Army], Army]
"""Returns an army that holds the given one, and spends what is left."""

# Soldiers, who come before any new vehicle. What fewer leave buys only the Empire's cheap cars.
_SQUAD = 8


def default_preparation(battle: Battle, side: Side) -> o.Order:
    """Makes the choice that is due, always alike for one battle. It cannot open a sealed army."""
    if battle.revealing is side:
        return o.Resign()
    if battle.phase is Phase.DEPLOY:
        return o.Deploy(formation(battle, side))
    if war := battle.war:
        random = proposing(war, side)
        if battle.phase is Phase.SECTOR:
            return o.PickSector(proposed_sector(war, side, random).id)
        return proposed_muster(battle, side, random)
    random = Random(f"{side} {battle.scenario.source}")
    return o.ChooseArmy(dict(random_army(Allowance.of(battle.scenario, side), random)))


def proposing(war: War, side: Side) -> Random:
    """Returns the chance behind a proposal, so that the screen and the clock make the same one."""
    return Random(f"{war.seed} {side} {[past.reports for past in war.fought]}")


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
    for fighter in fit:
        going += [fighter] if _least_army(battle, side, [*going, fighter]) else []
    allowance = allowance_with(battle, side, going)
    # No recruit takes the place of a veteran who is a little too dear.
    spurned = {one.type.id for one in fit if one.rank and one not in going}
    kinds = [kind for kind in on_sale(battle.rules, side) if kind.id not in spurned]
    army = _with_essentials(battle, allowance, _least_army(battle, side, going) or {}, kinds)
    army = (fill or partial(_men_first, battle, kinds))(allowance, random, army)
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

    while offered := skills_to_choose(war, fighter):
        fighter = promoted(war, fighter, [max(offered, key=promise).id])
    return fighter


def _skill_worth(rules: Ruleset, kind: UnitType, skill: Skill) -> float:
    """Aim suits a man who fights from afar. The rest suit one who has to get close."""
    weapons = [rules.weapons[weapon] for weapon in kind.weapons]
    reach = max((weapon.range for weapon in weapons), default=0)
    afar = reach / (reach + 2 * kind.move or 1)
    rounds = sum(n for weapon, n in skill.ammo.items() if weapon in kind.weapons)
    return skill.aim * afar + (2 * skill.move + skill.dodge + rounds) / 3 * (1 - afar)


def _is_of_use(battle: Battle, fighter: Fighter) -> bool:
    """A crew with nothing to drive stays behind, and so does a car with nothing to fire.

    A wounded veteran rests if that makes him whole for the last battle.
    """
    war = war_of(battle)
    if fighter.origin is Origin.PRIZE:
        return True
    if fighter.rank and war.fights_wounded(fighter) and war.number == war.campaign.battles - 1:
        return False
    if Trait.CREW in fighter.type.traits:
        return bool(fighter.rank) or _has_empty_vehicle(battle)
    return bool(fighter.type.weapons)


def _standing(fighter: Fighter) -> tuple[int, ...]:
    return fighter.origin is Origin.PRIZE, fighter.rank, fighter.merit, fighter.type.is_line


def _least_army(battle: Battle, side: Side, fighters: list[Fighter]) -> Army | None:
    """Returns the fighters with the recruits that they need, or None if that is too much.

    They need an answer to the enemy's armour, and the line soldiers that their specialists ask for.
    """
    allowance, rules = allowance_with(battle, side, fighters), battle.rules
    army, sold = Counter(allowance.owned), sorted(on_sale(rules, side), key=lambda k: k.cost or 0)
    armour = any(kind.weapons for kind in _enemy_vehicles(battle, side))
    if armour and not any(_hunts(rules, rules.types[name]) for name in army):
        army.update([kind.id for kind in sold if _hunts(rules, kind) and not kind.is_vehicle][:1])
    line = next((kind for kind in sold if kind.is_line), None)
    while faults := allowance.faults(army):
        if not line or any(fault.flaw is not ArmyFlaw.OVER_LIMIT for fault in faults):
            return None
        army[line.id] += 1
    return army


def _hunts(rules: Ruleset, kind: UnitType) -> bool:
    """Tells whether it has a gun for use against vehicles."""
    weapons = (rules.weapons[weapon] for weapon in kind.weapons)
    return any(weapon.vehicle and weapon.kind is Kind.AIMED for weapon in weapons)


def _with_essentials(
    battle: Battle, allowance: Allowance, holding: Army, kinds: list[UnitType]
) -> Army:
    """Adds a crew for an empty tank, a commander, and a medic if the men will be wanted again."""
    wanted = {
        Trait.CREW: _has_empty_vehicle(battle),
        Trait.COMMANDER: True,
        Trait.MEDIC: not war_of(battle).at_last_battle,
    }
    army, rules = Counter(holding), allowance.rules
    for trait in filter(wanted.get, wanted):
        sold = (kind for kind in kinds if trait in kind.traits)
        has = any(trait in rules.types[name].traits for name in army)
        if not has and (kind := next((k for k in sold if allowance.can_add(army, k)), None)):
            army[kind.id] += 1
    return army


def _men_first(
    battle: Battle, kinds: list[UnitType], allowance: Allowance, random: Random, holding: Army
) -> Army:
    """A war is about its men, so a vehicle is bought only with what a squad of them leaves."""
    rules, side = allowance.rules, allowance.side
    wanted = [kind for kind in kinds if _has_work(battle, side, kind)]
    vehicles = sum(n for name, n in holding.items() if rules.types[name].is_vehicle)
    units = min(allowance.units, max(sum(holding.values()), vehicles + _SQUAD))
    squad = random_army(allowance._replace(units=units, vehicles=vehicles), random, holding, wanted)
    return random_army(allowance, random, squad, wanted) or random_army(allowance, random)


def _has_empty_vehicle(battle: Battle) -> bool:
    return any(not (unit.crewed or unit.lost) for unit in battle.scenario.units)


def _has_work(battle: Battle, side: Side, kind: UnitType) -> bool:
    """A gun is too slow to reach a short battle, and an anti-tank soldier needs a tank.

    So does a flamethrower, who is shot before he comes within reach of a squad.
    """
    weapons = [battle.rules.weapons[weapon] for weapon in kind.weapons]
    arms = [weapon for weapon in weapons if weapon.kind is not Kind.MELEE]
    if not arms or kind.traits & {Trait.CREW, Trait.GUN}:
        return False
    fights_men = any(weapon.infantry and weapon.kind is not Kind.FLAME for weapon in arms)
    return fights_men or war_of(battle).at_last_battle or any(_enemy_vehicles(battle, side))


def _enemy_vehicles(battle: Battle, side: Side) -> list[UnitType]:
    """Lists the enemy's vehicles here. Until he has mustered, any that is fit may come."""
    war = war_of(battle)
    fixed = (u.type for u in battle.scenario.units if u.side is not side or not u.crewed)
    theirs = war.fielded.get(side.enemy) or [f.id for f in war.roster(side.enemy) if war.is_fit(f)]
    kinds = (*fixed, *(war.fighters[unit].type for unit in theirs))
    return [kind for kind in kinds if kind.is_vehicle]

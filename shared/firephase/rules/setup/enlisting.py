"""Which recruits are proposed, to fill a campaign's army round those who go from the roster."""

from collections import Counter
from random import Random

from firephase.rules.model.battle import Battle
from firephase.rules.model.ruleset import Kind, Trait, UnitType
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Allowance, Army, on_sale
from firephase.rules.setup.recruiting import random_army
from firephase.rules.setup.sectors import war_of

_SQUAD = 6  # soldiers, who come before any new vehicle


def with_essentials(battle: Battle, allowance: Allowance) -> Army:
    """Adds a crew for an empty tank, a commander, and a medic if the men will be wanted again."""
    wanted = {
        Trait.CREW: has_empty_vehicle(battle),
        Trait.COMMANDER: True,
        Trait.MEDIC: not war_of(battle).at_last_battle,
    }
    army, rules = Counter(allowance.owned), allowance.rules
    for trait in filter(wanted.get, wanted):
        sold = (kind for kind in on_sale(rules, allowance.side) if trait in kind.traits)
        has = any(trait in rules.types[name].traits for name in army)
        if not has and (kind := next((k for k in sold if allowance.can_add(army, k)), None)):
            army[kind.id] += 1
    return army


def men_first(battle: Battle, allowance: Allowance, random: Random, holding: Army) -> Army:
    """A war is about its men, so a vehicle is bought only with what a squad of them leaves."""
    rules, side = allowance.rules, allowance.side
    wanted = [kind for kind in on_sale(rules, side) if _has_work(battle, side, kind)]
    vehicles = sum(n for name, n in holding.items() if rules.types[name].is_vehicle)
    units = min(allowance.units, max(sum(holding.values()), vehicles + _SQUAD))
    squad = random_army(allowance._replace(units=units, vehicles=vehicles), random, holding, wanted)
    return random_army(allowance, random, squad, wanted) or random_army(allowance, random)


def has_empty_vehicle(battle: Battle) -> bool:
    return any(not (unit.crewed or unit.lost) for unit in battle.scenario.units)


def _has_work(battle: Battle, side: Side, kind: UnitType) -> bool:
    """A gun is too slow to reach a short battle, and an anti-tank soldier needs a tank."""
    weapons = [battle.rules.weapons[weapon] for weapon in kind.weapons]
    arms = [weapon for weapon in weapons if weapon.kind is not Kind.MELEE]
    if not arms or kind.traits & {Trait.CREW, Trait.GUN}:
        return False
    return any(weapon.infantry for weapon in arms) or _may_meet_armour(battle, side)


def _may_meet_armour(battle: Battle, side: Side) -> bool:
    war = war_of(battle)
    fixed = (u.type for u in battle.scenario.units if u.side is not side or not u.crewed)
    kept = (one.type for one in war.roster(side.enemy) if war.is_fit(one) and one.type.weapons)
    return war.at_last_battle or any(kind.is_vehicle for kind in (*fixed, *kept))

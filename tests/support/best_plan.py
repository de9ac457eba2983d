"""A search of every plan that the side on turn has, by the referee alone. It is for tiny maps."""

from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

from msgspec.structs import astuple, replace

from firephase import Attack, BailOut, Battle, EndPhase, Facing, Move, Scenario, Side, Stay
from firephase.rules.combat.odds import dice_for, effect_odds
from firephase.rules.combat.targeting import plan_attack
from firephase.rules.legal import legal_orders
from firephase.rules.model.events import Phase, Question
from firephase.rules.model.grid import Map, Terrain
from firephase.rules.model.scenario import HouseRule
from firephase.rules.model.units import muster
from firephase.rules.referee import judge
from firephase.rules.resolution import OutOfDice
from tests.support.drawn import RULES
from tests.support.seeded import random_rules


class TooLarge(Exception):
    """The search has met more positions than it was allowed."""


def best_plan(battle, victim_id, most=3000, allows=lambda _battle, _order: True):
    """The greatest chance to put the unit out of action, with each order chosen as the dice fall.

    Dodgers step wherever is worst for the victim, and no crew of his side bails out.
    Only the orders that it `allows` are tried.
    """
    victim, known = battle.units[victim_id], {}
    riding = victim.inside is not None

    def value(battle):
        unit = battle.units[victim_id]
        if unit.lost or (victim.active and not unit.active and not riding):
            return 1
        if battle.result:
            return 0
        if (key := _key(battle)) not in known:
            if len(known) > most:
                raise TooLarge
            known[key] = 0
            orders = (order for order in _orders(battle) if allows(battle, order))
            known[key] = max((expected(battle, order) for order in orders), default=0)
        return known[key]

    def expected(battle, order):
        return sum(chance * value(after) for chance, after in _outcomes(battle, order))

    return Fraction(value(battle))


def _key(battle):
    units = tuple(
        (
            *astuple(
                u.but(
                    type=u.type.id, name=None, ammo=tuple(u.ammo.values()), spent=_spent(battle, u)
                )
            ),
        )
        for u in battle.units.values()
    )
    return frozenset(units), battle.phase, battle.choices


def _spent(battle, unit):
    """Only whether it has used none of its move, some or all can matter."""
    return (unit.spent > 0) + (unit.spent >= unit.allowance) if battle.phase is Phase.MOVE else 0


def _orders(battle):
    """A second move is tried only into a vehicle, since legs lead nowhere else that is new."""
    if battle.choice and battle.choice.question is Question.BAIL_OUT:
        yield Stay()
        return
    caught = set()
    for order in legal_orders(battle, battle.to_act):
        if isinstance(order, Attack):
            shots = plan_attack(battle, order).shots
            kind = (order.unit, order.weapon, *((s.target.id, s.tables) for s in shots))
            if shots and kind not in caught:
                caught.add(kind)
                yield order
        elif isinstance(order, Move):
            unit = battle.units[order.unit]
            if not unit.spent or (order.to in battle.occupants and not unit.is_vehicle):
                yield order
        elif battle.choice or (
            battle.phase is Phase.MOVE and isinstance(order, EndPhase | BailOut)
        ):
            yield order


def _outcomes(battle, order):
    judged = judge(battle, battle.to_act, order)
    if isinstance(order, Attack):
        tables = [shot.tables for shot in plan_attack(battle, order).shots]
        if len(tables) > 3:
            raise TooLarge
        each = [[(p, dice_for(t)[effect]) for effect, p in effect_odds(t).items()] for t in tables]
        for rolls in product(*each):
            dice = [die for _chance, dice in rolls for die in dice]
            yield prod(chance for chance, _dice in rolls), judged.resolve(dice).battle
        return
    chances, battles = defaultdict(int), {}
    for number, (chance, after) in enumerate(_rolled(judged, (), 1)):
        if number > 2000:
            raise TooLarge
        chances[key := _key(after)] += chance
        battles[key] = after
    yield from ((chance, battles[key]) for key, chance in chances.items())


def _rolled(judged, dice, chance):
    try:
        yield chance, judged.resolve(dice).battle
    except OutOfDice as more:
        throws = defaultdict(list)
        for throw in product(range(1, 7), repeat=more.count):
            throws[sum(throw)].append(throw)
        for alike in throws.values():
            share = Fraction(len(alike), 6**more.count)
            yield from _rolled(judged, dice + alike[0], chance * share)


def tiny_battle(seed):
    """Steel is to move, against the Empire's `v`. Moves and ranges are cut down to fit the map."""
    random = Random(seed)
    rules = _shrunk(RULES if seed % 4 else random_rules(seed), random)
    width, height = random.choice(((9, 1), (7, 2), (6, 2), (5, 3), (4, 4)))
    rows = ("".join(random.choices(".,%#~", (16, 3, 2, 3, 2), k=width)) for _ in range(height))
    map_ = Map(tuple(rows))
    ground = [cell for cell, terrain in map_.terrain.items() if terrain is not Terrain.WALL]
    random.shuffle(ground)
    soldiers = [kind.id for kind in rules.types.values() if not kind.is_vehicle]
    soldiers += ["steel-crew", "steel-crew", "steel-commander"]
    motorised = random.choice((0.1, 0.25, 0.5))
    vehicles = [kind.id for kind in rules.types.values() if kind.is_vehicle]
    sides = [
        Side.EMPIRE,
        Side.STEEL,
        Side.STEEL,
        *random.choices(list(Side), k=random.randrange(3)),
    ]
    units = []
    for number, (side, cell) in enumerate(zip(sides, ground, strict=False)):
        kind = random.choice(vehicles if random.random() < motorised else soldiers)
        unit = muster(rules, f"u{number}" if number else "v", kind, side, cell)
        unit = unit.but(
            facing=random.choice(list(Facing)),
            damage=min(unit.type.hits - 1, random.choice((0, 0, 0, 0, 0, 1, 1, 2))),
            crewed=not unit.is_vehicle or random.random() < 0.7,
            on_watch=side is Side.EMPIRE and random.random() < 0.15,
        )
        seats = [u for u in units if u.type.seats and u.side is side]
        if seats and unit.standing and random.random() < 0.6:
            unit = unit.but(inside=seats[0].id, at=seats[0].at, on_watch=False)
        units.append(unit)
    house_rules = tuple(rule for rule in HouseRule if random.random() < 0.5)
    if HouseRule.OVERWATCH not in house_rules:
        units = [unit.but(on_watch=False) for unit in units]
    # A man of the Empire who is still on his way keeps the battle from ending with a wipe-out.
    units.append(muster(rules, "late", soldiers[0], Side.EMPIRE, ground[0]).but(arrives=9))
    scenario = Scenario(rules, map_, tuple(units), house_rules=house_rules)
    return Battle.start(scenario, revision=2 if seed % 7 else 1)


def _shrunk(rules, random):
    weapons = {
        name: replace(
            weapon,
            range=min(weapon.range, random.randint(2, 7)),
            close=min(weapon.close, random.randint(0, 2)),
        )
        for name, weapon in rules.weapons.items()
    }
    moves = {name: min(k.move, random.choice((1, 1, 1.5, 2))) for name, k in rules.types.items()}
    types = {
        name: replace(kind, move=moves[name], move_wounded=min(kind.move_wounded, 1))
        for name, kind in rules.types.items()
    }
    return replace(rules, weapons=weapons, types=types, command=random.randint(1, 3))

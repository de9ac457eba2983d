"""T2: the fast searches, against a plain one. Old logs hold its routes, ties included."""

from heapq import heappop, heappush
from itertools import count
from random import Random

import pytest
from msgspec import structs

from firephase import Cell, Facing, Move, Refusal
from firephase.rules.combat.melee import locking_cells
from firephase.rules.model.grid import NEIGHBOURS, Terrain
from firephase.rules.model.ruleset import Movement
from firephase.rules.movement.marches import March
from firephase.rules.movement.moving import move_along, plan_move
from firephase.rules.movement.routes import Reach, Route, cheapest, routes
from firephase.rules.movement.surroundings import (
    Passage,
    Surroundings,
    can_be_sent,
    only_gets_off,
    passage,
)
from tests.support.drawn import RULES
from tests.support.seeded import random_battle


def plain_steps(battle, unit, passages, route):
    movement = battle.rules.movement
    costs = movement.costs(unit.type)

    def is_open(cell, *closed):
        return battle.map.terrain.get(cell) in costs and passages.get(cell) not in closed

    here, facing = route.cell, route.facing
    ways = [(offset, 1) for offset in NEIGHBOURS]
    if unit.is_vehicle:
        ways = [(facing.offset, 1), (facing.turned(4).offset, movement.reverse)]
    for (dx, dy), factor in ways:
        to, beside = here.shifted(dx, dy), (here.shifted(dx, 0), here.shifted(0, dy))
        squeezes = dx and dy and not any(is_open(c, Passage.BARRED, Passage.ENTER) for c in beside)
        if is_open(to, Passage.BARRED) and not squeezes:
            slant = movement.diagonal if dx and dy else 1
            victim = passages.get(to) in (Passage.OVERRUN, Passage.CRUSH)
            yield to, facing, costs[battle.map.terrain[to]] * slant * factor, victim
    for way in (1, -1) if unit.is_vehicle else ():
        yield here, facing.turned(way), movement.turn, False


def plain_routes(battle, unit):
    passages = {c: passage(battle, unit, u) for c, u in battle.occupants.items() if u.id != unit.id}
    locking = set() if unit.is_vehicle else locking_cells(battle, unit.side)
    gets_off = only_gets_off(battle, unit)
    queue, seen, tie = [(0, 0, 0, Route(unit.at, unit.facing))], set(), count(1)
    while queue:
        *_, route = heappop(queue)
        if (route.cell, route.facing) in seen:
            continue
        seen.add((route.cell, route.facing))
        if route.previous:
            way_in = passages.get(route.cell)
            if way_in is None or (can_be_sent(battle, way_in) and not gets_off):
                yield route
            if way_in is Passage.ENTER or route.cell in locking or gets_off:
                continue
        for cell, facing, price, victim in plain_steps(battle, unit, passages, route):
            score = route.cost + (round(price * 1000) or 1), route.overruns + victim
            if score[0] <= unit.allowance - unit.spent:
                heappush(queue, (*score, next(tie), Route(cell, facing, *score, route)))


def odd_rules(random):
    """With long moves, and with costs that a careless estimate would get wrong."""

    def costs():
        allowed = [Terrain.OPEN, *random.sample(list(Terrain), 3)]
        return {terrain: random.choice((0.5, 1, 1, 1.337, 3)) for terrain in allowed}

    factors = (random.choice((0.5, 1, 1, 1.5, 2, 3)) for _ in range(2))
    movement = Movement(costs(), costs(), *factors, random.choice((0, 0.5, 1, 4)))
    move = random.choice((4, 9, 40))
    types = {name: structs.replace(kind, move=move) for name, kind in RULES.types.items()}
    return structs.replace(RULES, movement=movement, types=types)


@pytest.mark.parametrize("seed", range(60))
def test_the_fast_searches_find_the_routes_of_the_plain_one(seed):
    random = Random(seed)
    rules = odd_rules(random) if seed % 3 else RULES
    battle = random_battle(seed, size=10, units=14, rules=rules).but(revision=1 + seed % 2)
    movers = [unit for unit in battle.units.values() if unit.allowance]
    for unit in movers[:4]:
        expected = list(plain_routes(battle, unit))
        assert list(routes(battle, unit)) == expected
        reach = Reach(battle, unit)
        places = {(cell, f): men for cell, fs in reach.places.items() for f, men in fs.items()}
        assert places == {(unit.at, unit.facing): 0} | {
            (r.cell, r.facing): r.overruns for r in expected
        }
        assert all(reach.route(route.cell, route.facing) == route for route in expected[::7])
        for route in expected[::7]:
            assert plan_move(battle, move_along(unit, route)) == route
        for _ in range(25):
            to = Cell(random.randrange(10), random.randrange(10))
            facing = random.choice([None, random.choice(list(Facing))]) if unit.is_vehicle else None
            first = next((r for r in expected if r.cell == to and facing in (None, r.facing)), None)
            wanted = first if to != unit.at or facing else None
            try:
                found = plan_move(battle, Move(unit.id, to, facing))
            except Refusal:
                found = None
            assert found == wanted
            around = Surroundings(battle, unit)
            if to != unit.at and to not in around.no_stopping:
                assert cheapest(around.course, to, facing) == wanted


@pytest.mark.parametrize("seed", range(10))
def test_a_march_that_is_asked_cell_by_cell_gives_what_a_whole_one_does(seed):
    random = Random(seed)
    battle = random_battle(seed, size=10, units=4, rules=odd_rules(random))
    cells = random.sample(list(battle.map.terrain), len(battle.map.terrain))
    for unit in battle.units.values():
        question = battle.map, battle.rules.movement, unit.type, cells[-2:], cells[-9:]
        march, whole = March(*question), March(*question).costs()
        assert [march.cost(cell) for cell in cells] == [whole.get(cell) for cell in cells]

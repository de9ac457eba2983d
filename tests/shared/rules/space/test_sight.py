"""G2 and G3."""

from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest

from firephase import Cell, Why
from firephase.rules.model.geometry import Shape, cells_within, within
from firephase.rules.model.grid import Map
from firephase.rules.space.cell_sets import cell_sets
from firephase.rules.space.sight import has_line, line_cells, obstacles
from firephase.rules.space.sweep import field_of_view, finish, sweep
from tests.support.blockers import blockers_on
from tests.support.drawn import Drawn, at
from tests.support.seeded import random_battle


@pytest.mark.parametrize("between", ["#", "%", "r2", "R2", "R2!", "d", "T", "T?", "T!!!"])
def test_what_blocks(between):
    assert Drawn(f"r . {between} . R").refusal("r sand-wasp R") is Why.NO_LINE_OF_FIRE


@pytest.mark.parametrize("between", [".", "=", ",", "~", "r2!!", "R2!!", "R2!!!"])
def test_what_does_not(between):
    assert Drawn(f"r . {between} . R").refusal("r sand-wasp R") is None


def test_their_own_cells_never_block():
    game = Drawn("r . % . % R")
    game.change("r", at=at("C1"))
    game.change("R", at=at("E1"))
    assert game.refusal("r sand-wasp R") is game.refusal("R stub r") is None


def test_diagonal_walls_have_no_gap():
    game = Drawn("""
        r . . .
        . . # .
        . # . .
        . . . R
    """)
    assert game.refusal("r sand-wasp R") is Why.NO_LINE_OF_FIRE


def test_two_soldiers_on_a_diagonal_leave_a_gap():
    game = Drawn("""
        r .  .  .
        . .  R2 .
        . R3 .  .
        . .  .  R
    """)
    assert game.refusal("r sand-wasp R") is None


def test_a_line_can_run_one_way():
    game = Drawn("""
        r # . . .
        . . . . R
    """)
    assert game.refusal("r sand-wasp R") is Why.NO_LINE_OF_FIRE
    assert game.refusal("R stub r") is None


@pytest.mark.parametrize(("target", "refusal"), [("R", Why.NO_LINE_OF_FIRE), ("T", None)])
def test_a_vehicle_shows_a_corner_where_a_soldier_is_hidden(target, refusal):
    game = Drawn(f"""
        a . . . .
        . . . . .
        . . # . .
        . . . . {target}
    """)
    assert game.refusal(f"a launcher {target}") is refusal


def test_obstacles_are_only_those_that_hide_a_part():
    game = Drawn("""
        r . # . R #
        # . . . . .
    """)
    assert obstacles(at("A1"), at("E1"), Shape.DIAMOND, game.battle.blockers) == [at("C1")]


def ray_meets(ray: tuple[Fraction, Fraction], centre: Cell, shape: Shape) -> Fraction | None:
    """How far along it the ray from (0, 0) enters the shape, by clipping to each side in turn."""
    square = [(2, 0), (-2, 0), (0, 2), (0, -2)]
    diamond = [(2, 2), (2, -2), (-2, 2), (-2, -2)]
    enters, leaves = Fraction(0), Fraction(10**6)
    for nx, ny in square if shape is Shape.SQUARE else diamond:
        speed, room = nx * ray[0] + ny * ray[1], 1 + nx * centre.x + ny * centre.y
        if speed > 0:
            leaves = min(leaves, room / speed)
        elif speed < 0:
            enters = max(enters, room / speed)
        elif room < 0:
            return None
    return enters if enters < leaves else None


def oracle(target: Cell, shape: Shape, blockers: dict[Cell, Shape]) -> bool:
    """Between two corners all rays fare alike, so one ray from each such gap decides."""
    others = {cell: kind for cell, kind in blockers.items() if cell not in ((0, 0), target)}
    slopes = set()
    for x, y in (*others, target):
        for cx, cy in ((2 * x + i, 2 * y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)):
            if (ahead := cx * target.x + cy * target.y) > 0:
                slopes.add(Fraction(cy * target.x - cx * target.y, ahead))
    for low, high in pairwise(sorted(slopes)):
        slope = (low + high) / 2
        ray = (target.x - slope * target.y, target.y + slope * target.x)
        if (reached := ray_meets(ray, target, shape)) is not None:
            met = (ray_meets(ray, cell, kind) for cell, kind in others.items())
            if all(distance is None or distance > reached for distance in met):
                return True
    return False


@pytest.mark.parametrize("seed", range(10))
def test_the_line_equals_an_exact_ray_caster(seed):
    random, answers = Random(seed), set()
    field, middle = Map(("." * 31,) * 31), Cell(15, 15)
    for _ in range(60):
        target = Cell(random.randint(-9, 9), random.choice([*range(-9, 0), *range(1, 10)]))
        target = random.choice((target, Cell(target.y, target.x)))
        along = (random.uniform(0, 1.2) for _ in range(random.randint(1, 6)))
        near = (Cell(*(round(c * t + random.uniform(-1.4, 1.4)) for c in target)) for t in along)
        blockers = {cell: random.choice(list(Shape)) for cell in near}
        shape = random.choice(list(Shape))
        placed = blockers_on(field, {at.shifted(*middle): kind for at, kind in blockers.items()})
        answer = has_line(middle, target.shifted(*middle), shape, placed)
        assert answer == oracle(target, shape, blockers), (target, shape, blockers)
        answers.add(answer)
    assert answers == {True, False}


@pytest.mark.parametrize("seed", range(12))
def test_the_field_of_view_is_every_cell_with_a_line(seed):
    random, map_ = Random(seed), Map(("." * 19,) * 14)
    everywhere = list(map_.terrain)
    shapes = {cell: random.choice(list(Shape)) for cell in random.sample(everywhere, 5 * seed)}
    blockers = blockers_on(map_, shapes)
    for origin in random.sample(everywhere, 4):
        for shape in Shape:
            radius = random.choice((1, 5, 12, 999))
            around = set(cells_within(map_, origin, radius)) - {origin}
            lines = {cell for cell in around if has_line(origin, cell, shape, blockers)}
            assert field_of_view(map_, origin, radius, shape, blockers) == lines


@pytest.mark.parametrize("seed", range(6))
def test_a_line_that_exists_is_drawn_through_no_blocker(seed):
    random, map_ = Random(seed), Map(("." * 19,) * 14)
    everywhere = list(map_.terrain)
    shapes = {cell: random.choice(list(Shape)) for cell in random.sample(everywhere, 30)}
    blockers, nothing = blockers_on(map_, shapes), blockers_on(map_, {})
    bent = 0
    for origin, target in product(random.sample(everywhere, 8), everywhere):
        shape = shapes.get(target, Shape.DIAMOND)
        line, straight = (line_cells(origin, target, shape, them) for them in (blockers, nothing))
        if has_line(origin, target, shape, blockers):
            assert shapes.keys().isdisjoint(line)
            assert all(within(a, b, 2) for a, b in pairwise([origin, *line, target]))
            bent += line != straight
        else:
            assert line == straight
    assert bent


@pytest.mark.parametrize("seed", range(24))
def test_the_sweep_finds_the_line_of_every_pair(seed):
    battle, shape = random_battle(seed, size=11, units=14), Shape(seed % 2)
    sets, radius = cell_sets(battle.map), 2 + seed % 12
    lines = finish(sweep(sets, sets.all, radius, battle.blockers))[shape]
    for origin in battle.map.terrain:
        seen = {origin.shifted(*o) for o, origins in lines.items() if origins & sets.bit(origin)}
        near = set(cells_within(battle.map, origin, radius)) - {origin}
        assert seen == {at for at in near if has_line(origin, at, shape, battle.blockers)}

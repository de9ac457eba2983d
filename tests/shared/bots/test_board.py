"""The bots' quick geometry agrees with the rules' own."""

import pytest

from firephase import Face, Facing
from firephase.analysis.estimates.board import Board
from firephase.rules.model.geometry import Shape, in_wedge, sector, terrain_blockers, within
from firephase.rules.movement.marches import March
from firephase.rules.movement.routes import destinations
from firephase.rules.space.sight import has_line
from tests.support.drawn import Drawn, cells
from tests.support.seeded import random_battle


@pytest.mark.parametrize("horizon", [3, 30])
def test_shapes_and_views_hold_the_same_cells_as_the_rules(horizon):
    map_ = random_battle(horizon, size=7).map
    board, blockers = Board(map_, horizon), terrain_blockers(map_)
    for a in map_.terrain:
        for b in map_.terrain:
            bit = board.bit(b)
            assert bool(board.disc(a, 3) & bit) == within(a, b, 3)
            seen = a != b and within(a, b, 3) and has_line(a, b, Shape.DIAMOND, blockers)
            assert bool(board.view(a, Shape.DIAMOND)[3] & bit) == seen
            for shape in Shape:
                line = a != b and within(a, b, horizon) and has_line(a, b, shape, blockers)
                assert bool(board.view(a, shape).seen & bit) == line
                assert bool(board.lines_to(b, shape, shape).seen & board.bit(a)) == line
            for facing in (Facing.E, Facing.NW) if within(a, b, horizon) else ():
                assert bool(board.wedge(a, facing) & bit) == in_wedge(a, facing.offset, b)
                faces = [face for face in Face if board.sectors(a, facing)[face] & bit]
                assert faces == [sector(a, facing, b)]


def test_a_march_costs_what_the_move_does():
    drawn = Drawn("""
        R , . %
        . # , .
        . . # .
    """)
    battle, soldier = drawn.battle, drawn["R"]
    for cell, route in destinations(battle, soldier).items():
        march = March(battle.map, battle.rules.movement, soldier.type, [cell]).costs()
        assert march[soldier.at] == route.cost


def test_a_march_does_not_pass_a_wreck_on_a_bridge():
    drawn = Drawn("""
        R ~ .
        . = .
        . ~ .
    """)
    battle, soldier = drawn.battle, drawn["R"]
    way = (battle.map, battle.rules.movement, soldier.type, cells("C2"))
    assert soldier.at in March(*way).costs()
    assert soldier.at not in March(*way, frozenset(cells("B2"))).costs()

"""Where a unit may stand as a battle begins."""

from firephase import Cell
from firephase.rules.setup.deployment import Misplaced, PlacementFault, misplaced
from tests.support.drawn import Drawn, at


def faults(game):
    return misplaced(game.battle.rules, game.battle.map, list(game.battle.units.values()))


def test_every_fault_is_listed_with_its_unit_and_cell():
    game = Drawn("j r r2 r3 r4 r5 r6 r7 R #")
    game.change("r", at=at("J1"))
    game.change("r2", at=at("J1"))
    game.change("r3", at=Cell(0, 1))
    for rider in ("r4", "r5", "r6", "R"):
        game.change(rider, inside="j", at=at("A1"))
    game.change("r7", inside="nobody")
    assert faults(game) == [
        Misplaced("r", at("J1"), PlacementFault.IN_WALL),
        Misplaced("r2", at("J1"), PlacementFault.IN_WALL),
        Misplaced("r2", at("J1"), PlacementFault.CELL_TAKEN, "r"),
        Misplaced("r3", at("A2"), PlacementFault.OFF_MAP),
        Misplaced("r6", at("A1"), PlacementFault.NO_SEAT, "j"),
        Misplaced("r7", at("H1"), PlacementFault.CANNOT_RIDE, "nobody"),
        Misplaced("R", at("A1"), PlacementFault.CANNOT_RIDE, "j"),
    ]


def test_a_gun_may_be_dug_into_forest_and_a_dead_man_takes_no_cell():
    game = Drawn("o % r!!! R")
    game.change("o", at=at("B1"))
    game.change("R", at=at("C1"))
    assert faults(game) == []

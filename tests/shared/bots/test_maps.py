import pytest

from firephase import Cell, march_map, sight_map
from tests.support.drawn import Drawn, at, cells


def test_a_march_goes_round_what_the_unit_cannot_cross():
    drawn = Drawn("""
        R  % . ~ r
        L> # . ~ .
    """)
    march = march_map(drawn.battle, drawn["R"], cells("C1"))
    assert (march[at("A1")], march[at("C1")], at("E1") in march) == (3, 0, False)
    assert at("A2") not in march_map(drawn.battle, drawn["L"], cells("C1"))


def test_sight_ends_at_walls_and_at_the_longest_range_but_passes_men():
    drawn = Drawn("W r . . . . . # .")
    assert sight_map(drawn.battle, drawn["W"]) == set(cells("B1 C1 D1 E1 F1"))
    assert at("I1") not in sight_map(drawn.battle, drawn["W"], at("G1"))


def test_a_cell_off_the_map_is_named():
    drawn = Drawn("R . r")
    with pytest.raises(ValueError, match=r"\(9, 0\) is off the map"):
        march_map(drawn.battle, drawn["R"], [Cell(9, 0)])
    with pytest.raises(ValueError, match="off the map"):
        sight_map(drawn.battle, drawn["R"], Cell(0, -1))

"""G1 and G4 to G6."""

import pytest

from firephase import Cell, Face, Facing, distance
from firephase.rules.model.geometry import cells_within, in_wedge, sector, visible_faces, within
from tests.support.drawn import Drawn, at


@pytest.mark.parametrize(
    ("name", "cell"), [("A1", (0, 0)), ("Z9", (25, 8)), ("AB12", (27, 11)), ("DX128", (127, 127))]
)
def test_cells_are_named_as_in_a_spreadsheet(name, cell):
    assert at(name) == at(name.lower()) == cell
    assert str(Cell(*cell)) == name


@pytest.mark.parametrize("name", ["", "A", "7", "A0", "1A", "A-1", "A1B"])
def test_other_names_are_no_cells(name):
    with pytest.raises(ValueError, match="not a cell"):
        at(name)


def test_within_3_is_round():
    game = Drawn("""
        . . . . . . . . .
        . . . * * * . . .
        . . * * * * * . .
        . * * * * * * * .
        . * * * r * * * .
        . * * * * * * * .
        . . * * * * * . .
        . . . * * * . . .
        . . . . . . . . .
    """)
    assert set(cells_within(game.battle.map, at("E5"), 3)) == game.marked | {at("E5")}


def test_within_1_is_the_eight_neighbours_and_stops_at_the_edge():
    game = Drawn("""
        * * * .
        * r * .
    """)
    assert set(cells_within(game.battle.map, at("B2"), 1)) == game.marked | {at("B2")}


def test_distance_is_the_shortest_ruler_that_reaches():
    origin = Cell(0, 0)
    for cell in (Cell(x, y) for x in range(1, 25) for y in range(25)):
        assert within(origin, cell, distance(origin, cell))
        assert not within(origin, cell, distance(origin, cell) - 1)


@pytest.mark.parametrize(
    "drawing",
    [
        """
        . .  . . . *
        . .  . * * *
        . k> * * * *
        . .  . * * *
        . .  . . . *
        """,
        """
        . .    . * * *
        . .    * * * *
        . .    * * * *
        . .    * * * .
        . k:NE . . . .
        """,
    ],
)
def test_the_wedge_includes_its_edges(drawing):
    game = Drawn(drawing)
    gun = game["k"]
    ahead = {c for c in game.battle.map.terrain if in_wedge(gun.at, gun.facing.offset, c)}
    assert ahead == game.marked


@pytest.mark.parametrize(
    ("facing", "sectors"),
    [
        (Facing.N, ["FFFFF", "LFFFR", "LL.RR", "LLBRR", "LBBBR"]),
        (Facing.NE, ["LLFFF", "LLFFF", "LL.FF", "BBRRR", "BBRRR"]),
    ],
)
def test_a_diagonal_belongs_to_the_sector_nearer_the_front(facing, sectors):
    letters = {"F": Face.FRONT, "L": Face.LEFT, "R": Face.RIGHT, "B": Face.REAR}
    for y, row in enumerate(sectors):
        for x, letter in enumerate(row):
            if letter != ".":
                assert sector(at("C3"), facing, Cell(x, y)) is letters[letter], Cell(x, y)


@pytest.mark.parametrize(
    ("attacker", "faces"),
    [
        ("E1", "front"),
        ("A5", "left"),
        ("I5", "right"),
        ("E9", "rear"),
        ("F1", "front right"),
        ("A6", "left rear"),
        ("D9", "rear left"),
        ("G7", "right rear"),
    ],
)
def test_one_face_is_seen_from_an_axis_and_two_from_elsewhere(attacker, faces):
    assert visible_faces(at("E5"), Facing.N, at(attacker)) == faces.split()

"""T2."""

import pytest

from firephase import Facing, Move, Side, Undo, Why
from firephase.rules.movement.moving import plan_move
from tests.support.drawn import Drawn, at, cells


def test_a_diagonal_costs_half_as_much_again():
    game = Drawn("""
        R * * * * * .
        * * * * * . .
        * * * * * . .
        * * * * . . .
        * * * . . . .
        * . . . . . .
    """)
    assert game.reach("R") == game.marked


@pytest.mark.parametrize(
    ("drawing", "reach"),
    [
        ("R , % . .", "B1 C1 D1"),
        ("R ~ .", ""),
        ("R # .", ""),
        ("R R2 R3!! .", "D1"),
        ("R r .", ""),
        ("R T .", ""),
        ("G> = = =", "B1 C1"),
        ("G> , .", "B1"),
        ("G> % .", ""),
        (". . G>", "B1"),
    ],
)
def test_what_the_ground_costs_and_who_is_in_the_way(drawing, reach):
    assert Drawn(drawing).reach("R" if "R" in drawing else "G") == cells(reach)


@pytest.mark.parametrize(("other", "passes"), [("#", False), ("T", False), ("R2", True)])
def test_a_diagonal_does_not_squeeze_between_two_blocked_cells(other, passes):
    game = Drawn(f"""
        R ~
        {other} .
    """)
    assert (at("B2") in game.reach("R")) is passes


@pytest.mark.parametrize(
    ("to", "facing", "cost"),
    [
        ("B1", "S", 1000),
        ("B1", "W", 2000),
        ("C1", "E", 1000),
        ("A1", "E", 2000),
        ("C2", "SE", 2000),
    ],
)
def test_a_vehicle_pays_to_turn_and_to_reverse(to, facing, cost):
    game = Drawn("""
        . T> .
        . .  .
    """)
    assert plan_move(game.battle, Move("T", at(to), Facing(facing))).cost == cost


def test_a_move_may_be_spent_over_several_orders():
    game = Drawn("R . . . . . . . r")
    game.move("R", "D1")
    assert game.reach("R") == cells("B1 C1 E1 F1")


@pytest.mark.parametrize(
    ("to", "refusal"),
    [
        ("A1", Why.IMPASSABLE),
        ("B1", Why.OCCUPIED),
        ("C1", Why.OCCUPIED),
        ("H1", Why.TOO_FAR),
        ("B2", Why.OFF_MAP),
    ],
)
def test_why_a_move_is_refused(to, refusal):
    assert Drawn("~ R R2 . . . . . . r").why_not(Move("R", at(to))) is refusal


def test_a_gun_that_starts_in_a_forest_can_turn_there():
    game = Drawn("% G . . r")
    game.change("G", at=at("A1"))
    game.move("G", "A1", facing="E")
    assert game["G"].facing is Facing.E


@pytest.mark.parametrize(
    ("body", "revision", "reach"),
    [("r!!", 1, ""), ("r!!", 2, "C1"), ("R2!!", 1, "C1"), ("R2!!", 2, "C1")],
)
def test_a_soldier_walks_over_a_body_and_does_not_stop_on_it(body, revision, reach):
    game = Drawn(f"R {body} . # r9", revision=revision)
    assert game.reach("R") == cells(reach)
    assert game.why_not(Move("R", at("B1"))) is Why.OCCUPIED


@pytest.mark.parametrize(("revision", "passes"), [(1, False), (2, True)])
def test_a_diagonal_passes_between_two_bodies(revision, passes):
    drawing = """
        R    r!!
        r2!! .
    """
    assert (at("B2") in Drawn(drawing, revision=revision).reach("R")) is passes


def carried(revision):
    """He rides in the car on B2, and another waits on D3."""
    drawing = """
        . *  * *  .  . . # R
        . j> . r2 .  . . # r
        . *  * j2 .  . . # .
    """
    game = Drawn(drawing, first=Side.EMPIRE, revision=revision)
    game.change("r", inside="j", at=at("B2"))
    return game


def test_a_passenger_whose_car_has_moved_takes_one_step_to_a_free_cell():
    game = carried(revision=2)
    game.move("j", "C2")
    assert game.reach("r") == game.marked | cells("B2")
    assert game.why_not(Move("r", at("D3"))) is Why.TOO_FAR
    game.move("r", "C3")
    assert game.why_not(Move("r", at("D3"))) is Why.NO_MOVE_LEFT
    game.end_turn()
    game.end_turn()
    game.move("r", "D3")
    assert game["r"].inside == "j2"


def test_in_revision_1_he_walks_on_and_boards_again():
    game = carried(revision=1)
    game.move("j", "C2")
    assert game.reach("r") >= cells("G2 D3")


def test_he_has_his_whole_move_while_the_car_has_not_moved():
    game = carried(revision=2)
    game.move("j", "C2")
    game.give(Undo())
    assert game.reach("r") >= cells("F2 D3")


def test_nor_has_a_car_moved_when_a_crew_takes_it():
    game = Drawn("w j? . . . r # R", first=Side.EMPIRE)
    game.change("r", inside="j", at=at("B1"))
    game.move("w", "B1")
    assert at("F1") in game.reach("r")

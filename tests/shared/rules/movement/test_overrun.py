"""S3 and V4: driving over soldiers and cars."""

import pytest

from firephase import Move, Side, StepAside, Undo, Why
from firephase.rules.movement.choices import choice_cells
from tests.support.drawn import Drawn, at, cells

LANE = """
    #  # * * * # r9
    T> . * r . . #
    #  # # # # # #
"""


def test_who_fails_to_dodge_dies_and_the_vehicle_drives_on():
    game = Drawn(LANE)
    game.move("T", "F2", 3)
    assert (game["r"].state, game["T"].at) == ("dead", at("F2"))


def test_who_dodges_steps_off_the_path():
    game = Drawn(LANE)
    game.move("T", "F2", 4)
    assert (game["T"].at, game.battle.to_act) == (at("C2"), Side.EMPIRE)
    assert set(choice_cells(game.battle, game.battle.choice)) == game.marked - cells("C2")
    game.give(StepAside(at("D1")))
    assert (game["r"].state, game["T"].at) == ("healthy", at("F2"))


def test_with_nowhere_to_step_the_vehicle_stops_short():
    game = Drawn("T> . r . .")
    game.move("T", "E1", 6)
    assert (game["r"].state, game["T"].at, game.battle.choice) == ("healthy", at("B1"), None)
    assert game.why_not(Move("T", at("E1"))) is Why.NO_MOVE_LEFT


def test_each_man_in_the_way_rolls_in_turn():
    game = Drawn("""
        #  # ,  # # r9
        T> r r2 r3 . #
    """)
    game.move("T", "E2", 1, 6)
    game.give(StepAside(at("C1")), 2)
    assert game.states("r r2 r3") == ["dead", "healthy", "dead"]
    assert game["T"].at == at("E2")


def test_a_die_makes_the_move_final():
    game = Drawn(LANE)
    game.move("T", "D2", 1)
    assert game.why_not(Undo()) is Why.NOTHING_TO_UNDO
    assert game.why_not(Move("T", at("E2"))) is Why.NO_MOVE_LEFT


def test_the_unconscious_die_with_no_roll():
    game = Drawn("T> r!! . r2")
    game.move("T", "C1")
    assert game["r"].state == "dead"


@pytest.mark.parametrize("drawing", ["T> R . r", "T> R!! . r", "G> r .", "G> r!! . r2"])
def test_friends_are_not_run_over_and_guns_run_over_nobody(drawing):
    assert Drawn(drawing).reach(drawing[0]) == set()


@pytest.mark.parametrize("car", ["j", "u", "j?"])
def test_the_ensar_shail_crushes_a_car_at_once(car):
    game = Drawn(f"E> {car} . . r")
    game.move("E", "C1")
    assert (game[car[0]].state, game[car[0]].at) == ("destroyed", at("B1"))


def test_passengers_die_in_a_crushed_car():
    game = Drawn("E> j . r r2")
    game.change("r", inside="j", at=at("B1"))
    game.move("E", "C1")
    assert game["r"].state == "dead"


@pytest.mark.parametrize(
    ("drawing", "reach"),
    [
        ("E> j!!! .", "C1"),
        ("E> b .", ""),
        ("E> d!!! .", ""),
        ("T> j .", ""),
        ("T> j!!! .", ""),
    ],
)
def test_only_it_crosses_only_cars(drawing, reach):
    assert Drawn(drawing).reach(drawing[0]) == cells(reach)


def test_it_spares_a_car_of_its_own_side():
    game = Drawn("E> j .")
    game.change("j", side=Side.STEEL)
    assert game.reach("E") == set()


def test_it_never_waits_on_top_of_a_car():
    game = Drawn("E> . j r .")
    game.move("E", "E1", 6)
    assert (game["E"].at, game["j"].state) == (at("B1"), "intact")


@pytest.mark.parametrize(
    ("drawing", "path", "spent"),
    [
        ("E> . j . . r", "A1 B1 C1 D1", 3000),
        ("E< . j . . r", "A1 B1 C1 D1", 6000),
        ("E> . j", "A1 B1 C1 B1", 6000),
        ("E> . j # r", "A1 B1 C1 B1", 6000),
        ("E> . j r", "A1 B1 C1 B1", 6000),
        ("E> , j j2!!! . r", "A1 B1 C1 B1", 6000),
        ("E< , j , r", "A1 B1 C1 B1", 6000),
        ("E> u j # r", "A1 B1 C1 B1 A1", 6000),
    ],
)
def test_sent_to_a_cars_own_cell_it_goes_on_if_it_can_and_else_returns(drawing, path, spent):
    game = Drawn(drawing)
    game.move("E", "C1")
    assert game.events[0].path == tuple(map(at, path.split()))
    assert (game["j"].state, game["E"].spent) == ("destroyed", spent)


@pytest.mark.parametrize(("revision", "reach"), [(1, ""), (2, "B1")])
def test_a_car_in_a_corner_was_safe_in_revision_1(revision, reach):
    game = Drawn("E> j", revision=revision)
    assert game.reach("E") == cells(reach)
    assert game.why_not(Move("E", at("B1"))) is (None if reach else Why.OCCUPIED)


def test_it_is_not_sent_to_a_wreck():
    assert Drawn("E> j!!! . r").why_not(Move("E", at("B1"))) is Why.OCCUPIED


def test_it_does_not_squeeze_on_past_the_car():
    game = Drawn("""
        E:SE . . r
        .    j # .
        .    # . .
    """)
    game.move("E", "B2")
    assert (game["j"].state, game["E"].at) == ("destroyed", at("A1"))


def test_it_returns_to_the_cell_that_a_dodger_left():
    game = Drawn("""
        #  . #
        E> r j
    """)
    game.move("E", "C2", 6)
    game.give(StepAside(at("B1")))
    assert (game.states("r j"), game["E"].at) == (["healthy", "destroyed"], at("B2"))

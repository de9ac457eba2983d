"""S3 and V4: driving over soldiers and cars."""

import pytest

from firephase import Move, Side, StepAside, Undo, Why
from firephase.rules.choices import choice_cells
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
    assert game.why_not(Move("E", at("B1"))) is Why.OCCUPIED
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
        ("E> j #", ""),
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

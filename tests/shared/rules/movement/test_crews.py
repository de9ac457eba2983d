"""V3 and T4: crews, capture and passengers."""

import pytest

from firephase import BailOut, EndPhase, Move, Side, Stay, Undo, Why
from firephase.rules.movement.crews import bail_out_cells
from tests.support.drawn import Drawn, at

CREW_KILL = (5, 5, 6, 6)  # on the anti-tank rifle's row, and the armour fails
DAMAGE = (4, 5)


def test_a_crew_result_does_one_damage_and_kills_all_inside():
    game = Drawn("A . b< r r2")
    game.change("r", inside="b", at=at("C1"))
    game.attack("A at-rifle b", *CREW_KILL)
    assert game.states("b r r2") == ["damaged+crewless", "dead", "healthy"]
    assert (game["b"].side, game.battle.choice) == (Side.EMPIRE, None)
    assert game.refusal("b doll A") is Why.NO_CREW
    game.end_turn()
    assert game.why_not(Move("b", at("B1"))) is Why.NO_CREW


@pytest.mark.parametrize(("carrier", "state"), [("b<", "healthy"), ("b<!!", "dead")])
def test_passengers_outlive_damage_but_not_a_wreck(carrier, state):
    game = Drawn(f"A . {carrier} r r2")
    game.change("r", inside="b", at=at("C1"))
    game.attack("A at-rifle b", *DAMAGE)
    assert game["r"].state == state


@pytest.mark.parametrize("answer", [Stay(), BailOut("d", at("D1"))])
def test_the_battle_waits_for_a_crew_that_outlives_damage(answer):
    game = Drawn("A . d< .")
    game.attack("A at-rifle d", *DAMAGE)
    assert game.why_not(EndPhase(), Side.STEEL) is Why.CHOICE_PENDING
    game.give(answer)
    assert game.battle.to_act is Side.STEEL
    assert game["d"].crewed is (answer == Stay())


@pytest.mark.parametrize(
    ("drawing", "dice"),
    [("A . d< .", (1, 1)), ("A . d<? . r", DAMAGE), ("A ~ d< #", DAMAGE), ("A . d<!! r", DAMAGE)],
)
def test_and_at_no_other_time(drawing, dice):
    game = Drawn(drawing)
    game.attack("A at-rifle d", *dice)
    assert game.battle.to_act is Side.STEEL


def test_a_crew_leaves_in_the_enemys_turn_and_that_ends_his_undo():
    game = Drawn("""
        R . . # * ~
        . . . * d r
    """)
    game.move("R", "B1")
    assert set(bail_out_cells(game.battle, game["d"])) == game.marked
    assert game.why_not(BailOut("d", at("F1"))) is Why.NOT_A_FREE_NEIGHBOUR
    assert game.why_not(BailOut("d", at("E1")), Side.STEEL) is Why.NOT_YOUR_UNIT
    assert game.why_not(BailOut("r", at("E1"))) is Why.CANNOT_BAIL_OUT
    game.give(BailOut("d", at("E1")))
    assert (game["d-crew"].type.id, game["d-crew"].at) == ("empire-crew", at("E1"))
    assert (game["d"].state, game.battle.to_act) == ("intact+crewless", Side.STEEL)
    assert game.why_not(Undo()) is Why.NOTHING_TO_UNDO


def test_a_crew_gets_no_second_move_or_attack_by_leaving():
    game = Drawn(". T> . . . r")
    game.move("T", "C1")
    game.attack("T universal r", 1, 1)
    game.give(BailOut("T", at("D1")))
    assert game.reach("T-crew") == set()
    assert game.refusal("T-crew pistol r") is Why.ALREADY_FIRED


def test_a_crew_of_either_side_takes_an_empty_vehicle():
    game = Drawn("W . d>? . . r")
    game.move("W", "C1")
    assert (game["d"].side, game["d"].state) == (Side.STEEL, "intact")
    assert game.refusal("d doll r") is None
    assert game.why_not(Move("d", at("D1"))) is Why.NO_MOVE_LEFT
    assert game.why_not(Move("W", at("B1"))) is Why.INSIDE_VEHICLE


def test_the_man_who_took_it_is_the_one_who_leaves():
    game = Drawn("W! d? . . r")
    game.move("W", "B1")
    game.give(BailOut("d", at("C1")))
    assert (game["W"].at, game["W"].state, len(game.battle.units)) == (at("C1"), "wounded", 3)


@pytest.mark.parametrize("drawing", ["R d? r", "W d r", "W d!!!? r", "W T r", "R b r"])
def test_who_cannot_get_in(drawing):
    assert Drawn(drawing).why_not(Move(drawing[0], at("B1"))) is Why.OCCUPIED


def test_enemy_passengers_keep_a_crew_out():
    game = Drawn("W b? r")
    game.change("r", inside="b", at=at("B1"))
    assert game.why_not(Move("W", at("B1"))) is Why.OCCUPIED


def test_passengers_board_ride_and_leave():
    game = Drawn("r r2 r3 j> . . . . . . R", first=Side.EMPIRE)
    game.move("r3", "D1")
    game.move("r2", "D1")
    assert game.why_not(Move("r", at("D1"))) is Why.OCCUPIED
    game.move("j", "F1")
    assert game["r2"].at == at("F1")
    assert game.why_not(Move("r2", at("G1"))) is Why.NO_MOVE_LEFT
    assert game.refusal("r2 sand-wasp R") is Why.INSIDE_VEHICLE
    assert game.refusal("R stub r2") is Why.NO_TARGET
    game.end_turn()
    game.end_turn()
    game.move("r2", "G1")
    assert game.refusal("r2 sand-wasp R") is None

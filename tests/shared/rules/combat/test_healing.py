"""T3."""

import pytest

from firephase import EndPhase, Heal, Side, StepAside, Undo, Why
from tests.support.drawn import Drawn, at


def treating(drawing: str, patient: str = "R") -> Drawn:
    """At the start of the enemy's turn."""
    game = Drawn(drawing)
    game.give(EndPhase())
    game.give(Heal("H", patient))
    game.end_turn()
    return game


@pytest.mark.parametrize(
    ("drawing", "patient", "after"),
    [("R! H . . r", "R", "healthy"), ("R!! H . . r", "R", "wounded"), ("H! . . r", "H", "healthy")],
)
def test_one_wound_goes_at_the_start_of_their_next_turn(drawing, patient, after):
    game = treating(drawing, patient)
    assert game[patient].state != after
    game.end_turn()
    assert (game[patient].state, game.battle.treatments) == (after, ())


@pytest.mark.parametrize(
    ("drawing", "medic", "patient", "refusal"),
    [
        ("R! R2 . . r", "R2", "R", Why.NOT_A_MEDIC),
        ("R H . . r", "H", "R", Why.NOT_A_PATIENT),
        ("R!!! H . . r", "H", "R", Why.NOT_A_PATIENT),
        ("T! H . . r", "H", "T", Why.NOT_A_PATIENT),
        ("r!! H . . r2", "H", "r", Why.NOT_A_PATIENT),
        ("R! . H . r", "H", "R", Why.OUT_OF_RANGE),
        ("R H!! . . r", "H", "H", Why.UNCONSCIOUS),
        ("R! H r", "H", "R", Why.LOCKED_IN_MELEE),
    ],
)
def test_who_cannot_treat_whom(drawing, medic, patient, refusal):
    game = Drawn(drawing)
    game.give(EndPhase())
    assert game.why_not(Heal(medic, patient)) is refusal


def test_it_takes_his_attack_and_a_patient_has_one_medic():
    game = Drawn("H2 R!! H . . r")
    game.give(EndPhase())
    game.give(Heal("H", "R"))
    assert game.refusal("H stub r") is Why.ALREADY_FIRED
    assert game.why_not(Heal("H2", "R")) is Why.NOT_A_PATIENT


@pytest.mark.parametrize(("dice", "after"), [((4, 4), "healthy"), ((6, 6), "wounded")])
def test_it_fails_if_the_medic_is_knocked_out_and_not_if_he_is_wounded(dice, after):
    game = treating("R! H . . r")
    game.attack("r sand-wasp H", *dice)
    game.end_turn()
    assert game["R"].state == after


def test_it_fails_if_one_of_them_is_moved():
    game = treating("H R! . . a")
    game.attack("a launcher R", 6, 6)
    game.give(StepAside(at("C1")))
    game.end_turn()
    assert game["R"].state == "wounded"


def test_it_fails_if_the_medic_is_locked():
    game = treating("R! H . . r")
    game.move("r", "C1")
    game.end_turn()
    assert game["R"].state == "wounded"


def test_a_move_that_is_taken_back_breaks_nothing():
    game = treating("R! H . . r")
    game.move("r", "C1")
    game.give(Undo(), side=Side.EMPIRE)
    game.end_turn()
    assert game["R"].state == "healthy"

"""A6."""

import pytest

from firephase import Move, Why
from tests.support.drawn import Drawn, at, cells


@pytest.mark.parametrize("words", ["R stub r2", "R stub r", "R frag-grenade r2", "r sand-wasp R"])
def test_neighbours_are_locked_and_cannot_shoot(words):
    game = Drawn("""
        R . . r2
        . r . .
    """)
    assert game.refusal(words) is Why.LOCKED_IN_MELEE


@pytest.mark.parametrize("neighbour", ["r!!", "R2", "d"])
def test_only_a_conscious_enemy_soldier_locks(neighbour):
    assert Drawn(f"{neighbour} R . . r2").refusal("R stub r2") is None


def test_a_vehicle_is_never_locked():
    assert Drawn("T r").refusal("T universal r") is None


def test_a_blow_needs_no_line_and_no_accuracy():
    game = Drawn("""
        R %
        % r
    """)
    game.attack("R melee r", 2, 3, 6, 6)
    assert game["r"].state == "wounded"
    assert game.refusal("R melee r") is Why.ALREADY_FIRED


@pytest.mark.parametrize(
    ("drawing", "words", "refusal"),
    [
        ("R . r", "R melee r", Why.OUT_OF_RANGE),
        ("R d", "R melee d", Why.CANNOT_HARM),
        ("R r!!", "R melee r", None),
        ("R r . . R2", "R2 stub r", None),
    ],
)
def test_blows_and_shots_into_a_melee(drawing, words, refusal):
    assert Drawn(drawing).refusal(words) is refusal


def test_the_winner_is_free():
    game = Drawn("r R . . r2")
    game.attack("R melee r", 5, 5)
    assert game["r"].state == "unconscious"
    game.end_turn()
    assert game.refusal("R stub r2") is None


def test_who_runs_loses_only_that_turns_attack():
    game = Drawn("r R . . .")
    game.move("R", "D1")
    assert game.refusal("R stub r") is Why.RAN_FROM_MELEE
    game.end_turn()
    assert game.refusal("R stub r") is None


def test_a_soldier_stops_on_being_locked_and_may_strike():
    game = Drawn("""
        R . . . .
        # # r # .
    """)
    assert game.reach("R") == cells("B1")
    game.move("R", "B1")
    assert game.why_not(Move("R", at("A1"))) is Why.NO_MOVE_LEFT
    assert game.refusal("R melee r") is None

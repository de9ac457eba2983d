"""V1: which face an attack strikes."""

import pytest

from firephase import Face, Facing, Why
from tests.support.drawn import Drawn, at, edited_rules

CORNER = """
    C . . .
    {} . . .
    . . d< .
"""


@pytest.mark.parametrize("words", ["A at-rifle", "R at-grenade", "F flamethrower", "T khshal-gun"])
def test_another_visible_face_takes_reduced_accuracy_whatever_else_helps(words):
    game = Drawn(CORNER.format(words[0]))
    assert game.plan(f"{words} d").shots[0].face is Face.FRONT
    assert game.needs(f"{words} d") == game.needs(f"{words} d front") == [None]
    assert game.needs(f"{words} d right") == [5]
    assert game.refusal(f"{words} d left") is game.refusal(f"{words} d rear") is Why.FACE_HIDDEN


def test_from_dead_ahead_there_is_only_the_front():
    assert Drawn("A . . d<").refusal("A at-rifle d left") is Why.FACE_HIDDEN


def test_flame_picks_a_face_of_the_vehicle_aimed_at_alone():
    game = Drawn("""
        F . .  k<
        . . d< .
    """)
    shots = game.plan("F flamethrower d right").shots
    assert [(s.target.id, s.face, s.accuracy.needs) for s in shots] == [
        ("d", Face.RIGHT, 5),
        ("k", Face.FRONT, None),
    ]


LOPSIDED = edited_rules(
    (
        'front = "plate-good", left = "plate-medium", right = "plate-medium"',
        'front = "plate-good", left = "ensar-front", right = "unarmoured"',
    )
)


@pytest.mark.parametrize(
    ("facing", "port", "starboard"),
    [
        ("N", "A3", "E3"),
        ("NE", "A1", "E5"),
        ("E", "C1", "C5"),
        ("SE", "E1", "A5"),
        ("S", "E3", "A3"),
        ("SW", "E5", "A1"),
        ("W", "C5", "C1"),
        ("NW", "A5", "E1"),
    ],
)
def test_left_and_right_are_the_drivers(facing, port, starboard):
    for cell, face, state in ((port, Face.LEFT, "intact"), (starboard, Face.RIGHT, "damaged")):
        game = Drawn(
            """
            . A . . .
            . . . . .
            . . d . .
            . . . . .
            . . . . .
            """,
            LOPSIDED,
        )
        game.change("d", facing=Facing(facing))
        game.change("A", at=at(cell))
        assert game.plan("A at-rifle d").shots[0].face is face
        game.attack("A at-rifle d", 2, 3, 3, 4)
        assert game["d"].state == state

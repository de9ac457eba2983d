"""A3."""

import pytest

from firephase import Side
from tests.support.drawn import Drawn


@pytest.mark.parametrize(
    ("drawing", "words", "needs", "reason"),
    [
        (". . . . . . r . . . R", "r sand-wasp R", 4, "standard"),
        (". . . . . . . r . . R", "r sand-wasp R", None, "close-range"),
        (". c . . . . r . . . R", "r sand-wasp R", 3, "commander-near"),
        ("c . . . . . r . . . R", "r sand-wasp R", 4, "standard"),
        (". c # # # . r . . . R", "r sand-wasp R", 3, "commander-near"),
        (". c c2 . . . r . . . R", "r sand-wasp R", 3, "commander-near"),
        (". c! . . . . r . . . R", "r sand-wasp R", 3, "commander-near"),
        (". c!! . . . . r . . . R", "r sand-wasp R", 4, "standard"),
        (". C . . . . r . . . R", "r sand-wasp R", 4, "standard"),
        (". . . . . . n . . . R", "n sniper-rifle R", 3, "sniper"),
        (". c . . . . n . . . R", "n sniper-rifle R", 2, "sniper-and-commander"),
        (". . . . . . c . . . R", "c sand-wasp R", 3, "is-commander"),
        (". c2 . . . . c . . . R", "c sand-wasp R", 3, "is-commander"),
        (". . . . . . . c . . R", "c sand-wasp R", None, "close-range"),
        ("c a . . . . . . . . T<", "a launcher T", 3, "commander-near"),
        ("c d> . . . . . . . . R", "d doll R", 4, "standard"),
        ("c u . . . . . . . . R", "u doll R", 4, "standard"),
        ("c o> . . . . . . . . T<", "o osh-23 T", 3, "commander-near"),
        ("C G . . . . . . . . r", "G goblin r", 3, "commander-near"),
    ],
)
def test_the_accuracy_and_its_reason(drawing, words, needs, reason):
    accuracy = Drawn(drawing).plan(words).shots[0].accuracy
    assert (accuracy.needs, accuracy.reason) == (needs, reason)


def test_a_commander_in_a_vehicle_helps_nobody():
    game = Drawn("c b r . . . R", first=Side.EMPIRE)
    game.move("c", "B1")
    assert game.needs("r sand-wasp R") == [4]

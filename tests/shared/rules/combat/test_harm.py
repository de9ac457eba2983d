"""S1 and V2: wounds and damage."""

import pytest

from firephase import Facing, Move, Why
from tests.support.drawn import Drawn, at, cells

WOUND, DOUBLE = (4, 4), (6, 6)  # unconditional, on the Sand Wasp's row


@pytest.mark.parametrize(
    ("before", "dice", "after"),
    [
        ("R", WOUND, "wounded"),
        ("R!", WOUND, "unconscious"),
        ("R!!", WOUND, "dead"),
        ("R", DOUBLE, "unconscious"),
        ("R!", DOUBLE, "dead"),
        ("R!!", DOUBLE, "dead"),
        ("R!!", (2, 3, 1, 1), "unconscious"),
    ],
)
def test_wounds_add_up_and_the_unconscious_keep_their_armour(before, dice, after):
    game = Drawn(f"r . {before} . R2")
    game.attack("r sand-wasp R", *dice)
    assert game["R"].state == after
    assert (at("C1") in game.battle.occupants) is (after != "dead")


def test_a_wound_shortens_the_move():
    game = Drawn("R! * * * . . . r")
    assert game.reach("R") == game.marked


def test_the_unconscious_do_nothing():
    game = Drawn("R2 R!! . r")
    assert game.refusal("R stub r") is game.why_not(Move("R", at("C1"))) is Why.UNCONSCIOUS


@pytest.mark.parametrize(
    ("before", "dice", "after"),
    [
        ("T<", (3, 4), "damaged"),
        ("T<!", (3, 4), "immobilised"),
        ("T<!!", (3, 4), "destroyed"),
        ("T<", (4, 5), "immobilised"),
        ("T<!", (4, 5), "destroyed"),
        ("T<", (6, 6), "destroyed"),
        ("T<?", (4, 5), "immobilised+crewless"),
        ("G<", (3, 4), "damaged"),
        ("G<!", (3, 4), "destroyed"),
        ("G<", (4, 5), "destroyed"),
    ],
)
def test_damage_adds_up_and_a_wreck_keeps_its_cell(before, dice, after):
    game = Drawn(f"a . {before} . R")
    game.attack("a launcher @C1", *dice)
    assert game.battle.occupants[at("C1")].state == after


def test_one_damage_changes_nothing():
    drawing = "{} . . . . . . . . . r"
    assert Drawn(drawing.format("T>!")).reach("T") == cells("B1 C1 D1 E1 F1 G1 H1")


def test_an_immobilised_vehicle_fires_and_cannot_even_turn():
    game = Drawn("r . . T>!! .")
    assert game.why_not(Move("T", at("E1"))) is Why.IMMOBILISED
    assert game.why_not(Move("T", at("D1"), Facing.W)) is Why.IMMOBILISED
    assert game.refusal("T universal r") is None

"""S2: heavy weapons against soldiers."""

from fractions import Fraction

import pytest

from firephase import EndPhase, Side, Stay, StepAside, Why, odds
from firephase.rules.movement.choices import choice_cells
from tests.support.drawn import Drawn, at


@pytest.mark.parametrize("words", ["a launcher R", "d dakhsa-gun R", "r at-grenade R"])
def test_the_accuracy_is_reduced_at_close_range_and_with_a_commander(words):
    (shot,) = Drawn(f"c {words[0]} . R").plan(words).shots
    assert shot.accuracy.needs == 5
    assert odds(shot) == {"healthy": Fraction(5, 6), "dead": Fraction(1, 6)}


def test_the_range_still_holds():
    assert Drawn("r . . . R").refusal("r at-grenade R") is Why.OUT_OF_RANGE


@pytest.mark.parametrize(
    ("target", "dice", "state"),
    [("R", [4], "healthy"), ("R", [5, 3], "dead"), ("R!", [5, 4], "wounded"), ("R!!", [5], "dead")],
)
def test_he_dodges_or_dies_with_no_armour(target, dice, state):
    game = Drawn(f"a . {target} . R2")
    game.attack("a launcher R", *dice)
    assert game["R"].state == state


def test_his_owner_picks_a_free_cell_and_the_battle_waits():
    game = Drawn("""
        . . . # *  ~
        a . . * R  *
        . . . * R2 T
    """)
    game.attack("a launcher R", 5, 4)
    assert game.battle.to_act is Side.STEEL
    assert set(choice_cells(game.battle, game.battle.choice)) == game.marked
    assert game.why_not(EndPhase(), Side.EMPIRE) is Why.CHOICE_PENDING
    assert game.why_not(StepAside(at("F2")), Side.EMPIRE) is Why.CHOICE_PENDING
    assert game.why_not(Stay()) is Why.NO_SUCH_CHOICE
    assert game.why_not(StepAside(at("F1"))) is Why.NOT_A_FREE_NEIGHBOUR
    game.give(StepAside(at("F2")))
    assert (game["R"].at, game.battle.to_act) == (at("F2"), Side.EMPIRE)


def test_with_no_free_cell_he_stays_alive():
    game = Drawn("a ~ R #")
    game.attack("a launcher R", 5, 4)
    assert (game["R"].state, game["R"].at, game.battle.choice) == ("healthy", at("C1"), None)

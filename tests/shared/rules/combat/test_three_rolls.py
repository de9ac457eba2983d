"""A1 and A2: range, and the three steps with the dice that each takes."""

import pytest

from firephase import OutOfDice, Why
from firephase.rules.model.events import Shot, Step
from tests.support.drawn import Drawn

FAR = "r . . . . R"


@pytest.mark.parametrize(("gap", "refusal"), [(11, None), (12, Why.OUT_OF_RANGE)])
def test_the_last_cell_of_the_range_counts(gap, refusal):
    assert Drawn(f"r {'. ' * gap} R").refusal("r sand-wasp R") is refusal


@pytest.mark.parametrize(
    ("dice", "steps", "state"),
    [
        pytest.param([3], "accuracy", "healthy", id="a miss"),
        pytest.param([4, 2, 2], "accuracy damage", "healthy", id="a blank cell"),
        pytest.param([4, 2, 3, 3, 3], "accuracy damage armour", "healthy", id="the armour holds"),
        pytest.param([4, 2, 3, 3, 4], "accuracy damage armour", "wounded", id="the armour fails"),
        pytest.param([4, 4, 4], "accuracy damage", "wounded", id="an unconditional wound"),
        pytest.param([4, 6, 6], "accuracy damage", "unconscious", id="a double wound"),
        pytest.param([4, 5, 6, 6, 6], "accuracy damage armour", "dead", id="a kill"),
    ],
)
def test_a_step_that_is_skipped_takes_no_dice(dice, steps, state):
    game = Drawn(FAR)
    game.attack("r sand-wasp R", *dice)
    (shot,) = (event for event in game.events if isinstance(event, Shot))
    assert [roll.step for roll in shot.rolls] == list(map(Step, steps.split()))
    assert [die for roll in shot.rolls for die in roll.dice] == dice
    assert game["R"].state == state


def test_too_few_dice_change_nothing():
    game = Drawn(FAR)
    with pytest.raises(OutOfDice) as short:
        game.attack("r sand-wasp R", 4, 6)
    assert short.value.count == 2
    assert game.refusal("r sand-wasp R") is None


def test_a_die_has_six_faces():
    with pytest.raises(ValueError, match="1 to 6"):
        Drawn(FAR).attack("r sand-wasp R", 7)


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ("x sand-wasp R", Why.NO_SUCH_UNIT),
        ("r sand-wasp x", Why.NO_SUCH_UNIT),
        ("r stub R", Why.NO_SUCH_WEAPON),
        ("r sand-wasp", Why.NO_TARGET),
        ("r sand-wasp @C1", Why.NO_TARGET),
        ("r sand-wasp R2", Why.NO_TARGET),
        ("r at-grenade L", Why.NO_TARGET),
        ("r sand-wasp c", Why.FRIENDLY_TARGET),
        ("r sand-wasp r", Why.FRIENDLY_TARGET),
        ("r sand-wasp R front", Why.FACE_HIDDEN),
        ("r sand-wasp @D1", None),
    ],
)
def test_whom_an_order_may_name(words, refusal):
    game = Drawn("""
        r . .    R
        c . L!!! R2!!!
    """)
    assert game.refusal(words) is refusal

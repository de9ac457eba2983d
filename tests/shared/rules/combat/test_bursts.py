"""A4: a machine gun's second target."""

import pytest

from firephase import Why
from firephase.rules.combat.targeting import second_targets
from tests.support.drawn import Drawn

FIELD = """
    . . . .  .  . .
    . . . R3 .  . .
    m . . R  .  . R5
    r . . .  R2 . .
    . . . .  T  . .
    . . . R4 .  . .
"""


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ("m doll R R2", None),
        ("m doll R R4", Why.OUTSIDE_SPREAD),
        ("m doll R2 R5", Why.NO_LINE_OF_FIRE),
        ("m doll R2 T", Why.CANNOT_HARM),
        ("m doll R r", Why.FRIENDLY_TARGET),
        ("m doll R R", Why.ONE_TARGET_ONLY),
        ("m doll R R2 R3", Why.ONE_TARGET_ONLY),
        ("r sand-wasp R R2", Why.ONE_TARGET_ONLY),
        ("r frag-grenade R R2", Why.ONE_TARGET_ONLY),
    ],
)
def test_who_may_be_second(words, refusal):
    assert Drawn(FIELD).refusal(words) is refusal


def test_the_second_targets_on_offer():
    game = Drawn(FIELD)
    bursts = second_targets(game.battle, game.plan("m doll R"))
    assert {burst.order.targets for burst in bursts} == {("R", "R2"), ("R", "R3")}


def test_each_has_his_own_close_range_and_steps():
    game = Drawn(FIELD)
    assert game.needs("m doll R2 R") == [4, None]
    game.attack("m doll R2 R", 1, 6, 6)
    assert game.states("R2 R") == ["healthy", "dead"]


def test_the_second_must_be_in_range():
    game = Drawn(f"""
        m {". " * 13} R .
        . {". " * 13} . R2
    """)
    assert game.refusal("m doll R") is None
    assert game.refusal("m doll R R2") is Why.OUT_OF_RANGE


def test_both_must_be_in_the_arc_of_a_hull_gun():
    game = Drawn("""
        d> . . .  .
        .  . . R  .
        .  . . R2 .
    """)
    assert game.refusal("d doll R") is None
    assert game.refusal("d doll R R2") is Why.OUTSIDE_ARC

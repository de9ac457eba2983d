"""H1: cover."""

import pytest

from firephase import odds
from firephase.rules.model.scenario import HouseRule
from tests.support.drawn import Drawn

COVER = (HouseRule.COVER,)


def on_ground(drawing, terrain, unit="R", house_rules=COVER):
    """The drawing, with this terrain under the unit."""
    drawn = Drawn(drawing.replace(unit, terrain), house_rules=house_rules)
    drawn.battle = drawn.battle.with_units(Drawn(drawing)[unit])
    return drawn


@pytest.mark.parametrize(("terrain", "needs"), [("%", 5), (",", 5), (".", 4), ("=", 4)])
def test_forest_and_rough_ground_cost_a_level(terrain, needs):
    assert on_ground("r . . . . R", terrain).needs("r sand-wasp R") == [needs]


def test_it_is_off_unless_chosen():
    assert on_ground("r . . . . R", "%", house_rules=()).needs("r sand-wasp R") == [4]


@pytest.mark.parametrize(
    ("row", "needs"),
    [
        (". . . . # . .", 5),
        (". . . . T!!! . .", 5),
        (". . . . T . .", 4),  # a whole vehicle gives none
        (". . . . % . .", 4),  # nor does forest beside him
        (". . . . . # .", 4),  # no nearer than he is
        (". . . . . . #", 4),
        (". . . # . . .", 4),  # it does not touch him
    ],
)
def test_a_wall_or_wreck_covers_a_man_whom_it_touches_on_the_shooters_side(row, needs):
    drawn = Drawn(f"{row}\nr . . . . R .", house_rules=COVER)
    assert drawn.needs("r sand-wasp R") == [needs]


@pytest.mark.parametrize(
    ("drawing", "attack", "needs"),
    [
        ("r . R", "r sand-wasp R", 4),
        ("c r . R", "r sand-wasp R", 3),
        ("c n . R", "n sniper-rifle R", 2),
        ("m . R", "m doll R", 4),
    ],
)
def test_at_close_range_the_shooter_rolls_at_his_usual_level(drawing, attack, needs):
    assert on_ground(drawing, ",").needs(attack) == [needs]
    assert on_ground(drawing, ".").needs(attack) == [None]


def test_a_heavy_weapon_falls_to_low():
    assert on_ground("a . R", ",").needs("a launcher R") == [6]


@pytest.mark.parametrize(
    ("drawing", "attack"), [("r . . . R", "r frag-grenade R"), ("r R", "r melee R")]
)
def test_grenades_and_melee_ignore_it(drawing, attack):
    assert on_ground(drawing, ",").needs(attack) == [None]


def test_flame_ignores_it():
    assert on_ground("F . r", ",", "r").needs("F flamethrower r") == [None]


def test_a_man_who_lies_unconscious_has_it_anywhere():
    assert Drawn("r . . . . R!!", house_rules=COVER).needs("r sand-wasp R") == [5]
    assert Drawn("r . R!!", house_rules=COVER).needs("r sand-wasp R") == [4]


def test_a_vehicle_takes_none():
    assert on_ground("a . . . . T", ",", "T").needs("a launcher T") == [4]


def test_the_odds_and_the_event_know_it():
    drawn, bare = on_ground("r . . . . R", ","), on_ground("r . . . . R", ".")
    covered, exposed = (odds(d.plan("r sand-wasp R").shots[0])["dead"] for d in (drawn, bare))
    assert covered * 3 == exposed * 2
    drawn.attack("r sand-wasp R", 4)
    assert drawn.events[1].accuracy.cover
    assert drawn.states("R") == ["healthy"]

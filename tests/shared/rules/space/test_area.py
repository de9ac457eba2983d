"""A5: grenades and flame."""

import pytest
from msgspec.structs import replace

from firephase import Why
from firephase.rules.model.geometry import Shape
from firephase.rules.model.scenario import HouseRule
from firephase.rules.space.area import covered_cells, covers
from tests.support.drawn import RULES, Drawn, at, edited_rules
from tests.support.seeded import random_battle


def test_a_blast_takes_friends_too_nearest_first_and_then_in_reading_order():
    game = Drawn("""
        . . . R4 R3 .  .
        r . . r2 R  .  R5
        . . . T  R2 R6 .
    """)
    assert game.victims("r frag-grenade @E2") == "R R3 r2 R2 R4 R6"
    assert set(game.needs("r frag-grenade @E2")) == {None}


def test_the_thrower_can_be_caught():
    game = Drawn("r . R")
    game.attack("r frag-grenade @B1", 6, 6, 1, 1)
    assert game.states("r R") == ["dead", "healthy"]


@pytest.mark.parametrize(
    ("drawing", "aim", "refusal"),
    [
        ("r . R . . .", "@F1", None),
        ("r . . . . . .", "@G1", Why.OUT_OF_RANGE),
        ("r . # . .", "@E1", Why.NO_LINE_OF_FIRE),
        ("r . T . .", "@E1", Why.NO_LINE_OF_FIRE),
        ("r . #", "@C1", Why.NO_LINE_OF_FIRE),
        ("r . %", "@C1", None),
        ("r . ~", "@C1", None),
        ("r . T", "@C1", None),
        ("r . T", "T", Why.CANNOT_HARM),
        ("r . .", "@D1", Why.OFF_MAP),
    ],
)
def test_where_a_grenade_may_land(drawing, aim, refusal):
    assert Drawn(drawing).refusal(f"r frag-grenade {aim}") is refusal


def test_walls_shelter_from_a_blast():
    game = Drawn("""
        . . . . # R
        r . . . . #
        . . . . . R2
    """)
    assert game.victims("r frag-grenade @E2") == "R2"


def test_a_wider_blast_is_not_screened_by_soldiers():
    game = Drawn("r . . . . R R2 R3", edited_rules(("blast = 1", "blast = 2")))
    assert game.victims("r frag-grenade @E1") == "R R2"


def test_grenades_run_out():
    game = Drawn("r . . . . R")
    game.attack("r frag-grenade @C1")
    game.end_turn()
    assert game.refusal("r frag-grenade @C1") is Why.NO_AMMO
    assert game["r"].ammo["at-grenade"] == 1


@pytest.mark.parametrize("role", ["machine-gunner", "at-gunner", "flamer", "medic"])
def test_specialists_carry_no_grenades(role):
    kinds = [kind for kind in RULES.types.values() if kind.id.endswith(role)]
    assert kinds
    assert not any("grenade" in weapon for kind in kinds for weapon in kind.weapons)


def test_flame_fills_the_wedge_to_its_range():
    game = Drawn("""
        . . . . . .
        . . . . * .
        . . * * * .
        F * * * * .
        . . * * * .
        . . . . * .
    """)
    flame = RULES.weapons["flamethrower"]
    assert set(covered_cells(game.battle, game["F"], flame, at("C4"))) == game.marked


def test_flame_passes_soldiers_and_stops_at_a_vehicle():
    assert Drawn("F R r d r2").victims("F flamethrower r") == "R r d"


def test_flame_spares_a_wreck_and_needs_a_direction():
    game = Drawn("F . r d!!!")
    assert game.victims("F flamethrower r") == "r"
    assert game.refusal("F flamethrower @A1") is Why.NO_TARGET


def test_victims_are_fixed_before_the_first_die():
    game = Drawn("F . r r2 r3")
    game.attack("F flamethrower r", 6, 6, 1, 1, 6, 6)
    assert game.states("r r2 r3") == ["dead", "healthy", "dead"]


@pytest.mark.parametrize("seed", range(12))
def test_the_cells_that_are_drawn_are_those_that_it_covers(seed):
    battle = random_battle(seed, size=10)
    battle = battle.but(scenario=replace(battle.scenario, house_rules=tuple(HouseRule)[: seed % 4]))
    attacker, aim = battle.units["u0"], battle.units["u1"].at
    for weapon in (weapon for weapon in battle.rules.weapons.values() if weapon.covers_area):
        cells = [
            c for c in battle.map.terrain if covers(battle, attacker, weapon, aim, c, Shape.DIAMOND)
        ]
        assert covered_cells(battle, attacker, weapon, aim) == cells

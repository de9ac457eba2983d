"""A7: two weapons, hull arcs and the coaxial lock."""

import pytest

from firephase import Why
from tests.support.drawn import RULES, Drawn

CROSSROADS = """
    .  . . .  . . . r3
    r2 . . T^ . . . d
    .  . . .  . . . .
    .  . . .  . . . r
"""


def test_a_tank_fires_each_weapon_once():
    game = Drawn(CROSSROADS)
    game.attack("T khshal-gun d", 1, 1)
    assert game.refusal("T khshal-gun d") is Why.ALREADY_FIRED
    game.attack("T universal r", 1)
    assert game.refusal("T universal r3") is Why.ALREADY_FIRED


def test_the_main_gun_binds_the_coaxial_for_one_turn():
    game = Drawn(CROSSROADS)
    game.attack("T khshal-gun d", 1, 1)
    assert game.refusal("T universal r2") is Why.OUTSIDE_ARC
    game.end_turn()
    assert game.refusal("T universal r2") is None


def test_the_coaxial_binds_the_main_gun():
    game = Drawn(CROSSROADS)
    game.attack("T universal r2", 1, 1)
    assert game.refusal("T khshal-gun d") is Why.OUTSIDE_ARC


def test_a_bursts_first_target_sets_the_turret_and_in_revision_1_does_not_bind_its_second():
    game = Drawn(
        """
        T . r  . d
        . . .  . .
        . . r2 . .
    """,
        revision=1,
    )
    game.attack("T universal r2 r", 1, 1, 1, 1)
    assert game["T"].turret == (2, 2)


def test_a_hull_gun_and_a_turret_do_not_bind_each_other():
    game = Drawn("T . . . . d> . . . R")
    game.attack("d dakhsa-gun T", 1)
    assert game.refusal("d doll R") is None


@pytest.mark.parametrize("words", ["k khara-gun", "k doll", "d doll", "o osh-23"])
def test_hull_weapons_fire_along_the_course(words):
    game = Drawn(f"""
        R3 . {words[0]}> . . . .
        .  . .           . R . .
        .  . .           . . R2 .
    """)
    assert game.refusal(f"{words} R") is None
    assert game.refusal(f"{words} R2") is game.refusal(f"{words} R3") is Why.OUTSIDE_ARC


@pytest.mark.parametrize("words", ["b doll R", "u doll R", "G goblin r"])
def test_an_open_mount_fires_astern(words):
    assert Drawn(f"{words[-1]} . . {words[0]}>").refusal(words) is None


def test_a_soldier_attacks_once():
    game = Drawn("r . . . R")
    game.attack("r sand-wasp R", 1)
    assert game.refusal("r frag-grenade R") is Why.ALREADY_FIRED


@pytest.mark.parametrize("target", ["T", "G"])
def test_a_rifle_cannot_attack_a_vehicle_or_a_gun(target):
    assert Drawn(f"r . . {target}").refusal(f"r sand-wasp {target}") is Why.CANNOT_HARM


def test_every_weapon_of_every_type_can_be_used():
    assert [kind.is_vehicle for kind in RULES.types.values()].count(True) == 10
    assert len(RULES.types) == 25
    for kind in RULES.types.values():
        for weapon in kind.weapons:
            game = Drawn("r> R" if weapon == "melee" else "r> . R")
            game.change("r", type=kind)
            assert game.victims(f"r {weapon} R") == "R"

"""No shot comes from a place that looked safe."""

from random import Random

import pytest
from msgspec.structs import replace

from firephase import Attack, Battle, EndPhase, Heal, Unit, plan_attack
from firephase.analysis.threat import attackers_in_place, threat_to
from firephase.rules.legal import unit_orders
from firephase.rules.referee import fire_phase
from tests.support.drawn import Drawn, edited_rules
from tests.support.seeded import varied_battle


def can_attack(battle: Battle, enemy: Unit, victim: str) -> bool:
    """By the orders that he would really be offered."""
    orders = unit_orders(fire_phase(battle, enemy.side), enemy)
    plans = (plan_attack(battle, order) for order in orders if isinstance(order, Attack))
    return any(shot.target.id == victim for plan in plans for shot in plan.shots)


def free_cells(battle: Battle, victim: Unit) -> list:
    ground = battle.rules.movement.costs(victim.type)
    open_ = (cell for cell, terrain in battle.map.terrain.items() if terrain in ground)
    return [cell for cell in open_ if battle.occupants.get(cell, victim) is victim]


@pytest.mark.parametrize("seed", range(40))
def test_threats_equal_the_enemys_legal_attacks(seed):
    battle = varied_battle(seed, size=8, units=8)
    victim = battle.units["u0"]
    for cell in Random(seed).sample(free_cells(battle, victim), 16):
        there = battle.with_units(victim.but(at=cell))
        real = {e.id for e in there.force(victim.side.enemy) if can_attack(there, e, victim.id)}
        assert {enemy.id for enemy in attackers_in_place(there, there.units[victim.id])} == real, (
            cell
        )


def test_a_one_way_line_is_shown_by_the_enemys_own_sight():
    game = Drawn("""
        n # . . .
        . . . . N
    """)
    assert attackers_in_place(game.battle, game["n"]) == [game["N"]]
    assert attackers_in_place(game.battle, game["N"]) == []


def test_a_grenade_reaches_round_a_corner():
    game = Drawn("""
        R . . . .
        # # # . .
        . . # r .
    """)
    assert game.refusal("R stub r") == "no-line-of-fire"
    assert attackers_in_place(game.battle, game["r"]) == [game["R"]]
    game.change("R", ammo={"frag-grenade": 0})
    assert attackers_in_place(game.battle, game["r"]) == []


def test_a_blast_at_the_end_of_a_diagonal_throw():
    game = Drawn("""
        R . . . . . .
        . . . . . . .
        . . . . # . .
        . . . . . . r
    """)
    assert game.refusal("R stub r") == "no-line-of-fire"
    assert game.victims("R frag-grenade @F3") == "r"
    assert attackers_in_place(game.battle, game["r"]) == [game["R"]]


def test_flame_from_a_hull_spills_past_its_arc():
    rules = edited_rules(('mounts = { osh-23 = "hull" }', 'mounts = { flamethrower = "hull" }'))
    game = Drawn(
        """
        o> . .
        .  . .
        .  . R
        """,
        rules,
    )
    assert game.victims("o flamethrower @C2") == "R"
    assert attackers_in_place(game.battle, game["R"]) == [game["o"]]
    game.change("o", type=replace(game["o"].type, move=0))
    assert threat_to(game.battle, game["R"]).attackers["o"].weapons[0].id == "flamethrower"


def test_an_enemy_who_has_fired_will_fire_again():
    game = Drawn("N . . . r")
    game.attack("N sniper-rifle r", 1)
    assert attackers_in_place(game.battle, game["r"])


def test_a_patient_who_is_about_to_get_up_is_a_danger():
    game = Drawn("H N!! . . . . . . . . . . r")
    game.give(EndPhase())
    game.give(Heal("H", "N"))
    game.end_turn()
    assert [enemy.id for enemy in attackers_in_place(game.battle, game["r"])] == ["N"]


def test_with_no_melee_weapon_in_the_ruleset_a_neighbour_is_safe():
    game = Drawn("N r", edited_rules(('kind = "melee"', 'kind = "aimed"')))
    assert attackers_in_place(game.battle, game["r"]) == []
    assert not threat_to(game.battle, game["r"]).attackers

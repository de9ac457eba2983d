"""No shot comes from a place that looked safe."""

from collections.abc import Iterator
from random import Random

import pytest

from firephase import Attack, Battle, EndPhase, Heal, Move, Unit, plan_attack, resolve
from firephase.rules.danger import danger_after_move, danger_now, threats, threats_at
from firephase.rules.legal import unit_orders
from firephase.rules.referee import fire_phase
from tests.support.drawn import Drawn, at, cells, edited_rules
from tests.support.seeded import varied_battle


def can_attack(battle: Battle, enemy: Unit, victim: str) -> bool:
    """By the orders that he would really be offered."""
    orders = unit_orders(fire_phase(battle, enemy.side), enemy)
    plans = (plan_attack(battle, order) for order in orders if isinstance(order, Attack))
    return any(shot.target.id == victim for plan in plans for shot in plan.shots)


def after_each_move(battle: Battle, enemy: Unit) -> Iterator[tuple[Battle, Unit]]:
    """With whoever then shoots for him. Everyone in the way fails to dodge."""
    battle = battle.but(side=enemy.side)
    yield battle, enemy
    for order in unit_orders(battle, enemy):
        assert isinstance(order, Move)
        moved = resolve(battle, enemy.side, order, [1] * 9).battle
        shooter = moved.occupants.get(order.to)
        if shooter and enemy.id in (shooter.id, shooter.driver):
            yield moved, shooter


def free_cells(battle: Battle, victim: Unit) -> list:
    ground = battle.rules.movement.costs(victim.type)
    open_ = (cell for cell, terrain in battle.map.terrain.items() if terrain in ground)
    return [cell for cell in open_ if battle.occupants.get(cell, victim) is victim]


@pytest.mark.parametrize("seed", range(40))
def test_danger_now_equals_the_enemys_legal_attacks(seed):
    battle = varied_battle(seed, size=8, units=8)
    victim = battle.units["u0"]
    danger = danger_now(battle, victim)
    for cell in Random(seed).sample(free_cells(battle, victim), 16):
        there = battle.with_units(victim.but(at=cell))
        real = {e.id for e in there.force(victim.side.enemy) if can_attack(there, e, victim.id)}
        assert (cell in danger) == bool(real), cell
        assert {enemy.id for enemy in threats_at(battle, victim, cell)} == real, cell
        assert {enemy.id for enemy in threats(there, there.units[victim.id])} == real, cell


@pytest.mark.parametrize("seed", range(40))
def test_each_enemy_alone_endangers_the_cells_that_name_him(seed):
    """In a crowd, one enemy's zone could hide a hole in another's."""
    battle = varied_battle(seed, size=8, units=8)
    victim = battle.units["u0"]
    for enemy in battle.force(victim.side.enemy):
        others = (u.but(side=victim.side) for u in battle.units.values() if u is not enemy)
        alone = battle.with_units(*others)
        ground = set(free_cells(alone, victim))
        named = {cell for cell in ground if threats_at(alone, victim, cell)}
        assert danger_now(alone, victim) & ground == named, enemy.id


@pytest.mark.parametrize("seed", range(10))
def test_danger_after_a_move_equals_his_legal_attacks_after_his_legal_moves(seed):
    battle = varied_battle(seed, size=9, units=6)
    victim = battle.units["u0"]
    danger = dict(danger_after_move(battle, victim))
    for enemy in battle.force(victim.side.enemy):
        ground, random = free_cells(battle, victim), Random(seed)
        safe = [cell for cell in ground if cell not in danger[enemy.id]]
        for cell in random.sample(ground, 2) + random.sample(safe, min(1, len(safe))):
            there = battle.with_units(victim.but(at=cell))
            real = any(can_attack(*moved, victim.id) for moved in after_each_move(there, enemy))
            assert (cell in danger[enemy.id]) == real, (enemy.id, cell)


def test_a_one_way_line_is_shown_by_the_enemys_own_sight():
    game = Drawn("""
        n # . . .
        . . . . N
    """)
    assert threats(game.battle, game["n"]) == [game["N"]]
    assert threats(game.battle, game["N"]) == []


def test_a_grenade_reaches_round_a_corner():
    game = Drawn("""
        R . . . .
        # # # . .
        . . # r .
    """)
    assert game.refusal("R stub r") == "no-line-of-fire"
    assert threats(game.battle, game["r"]) == [game["R"]]
    game.change("R", ammo={"frag-grenade": 0})
    assert threats(game.battle, game["r"]) == []


def test_a_blast_at_the_end_of_a_diagonal_throw():
    game = Drawn("""
        R . . . . . .
        . . . . . . .
        . . . . # . .
        . . . . . . r
    """)
    assert game.refusal("R stub r") == "no-line-of-fire"
    assert game.victims("R frag-grenade @F3") == "r"
    assert at("G4") in danger_now(game.battle, game["r"])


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
    assert threats(game.battle, game["R"]) == [game["o"]]
    assert at("C3") in danger_now(game.battle, game["R"])


def test_a_step_round_a_wall_widens_the_danger():
    game = Drawn("""
        N # * * * r
        . . . . . .
    """)
    assert not game.marked & danger_now(game.battle, game["r"])
    assert game.marked <= dict(danger_after_move(game.battle, game["r"]))["N"]


def test_a_crew_is_as_dangerous_as_the_tank_that_it_can_take():
    game = Drawn("W T? . . . . . . . . . . . . r")
    assert at("O1") in dict(danger_after_move(game.battle, game["r"]))["W"]


def test_an_enemy_who_has_fired_will_fire_again():
    game = Drawn("N . . . r")
    game.attack("N sniper-rifle r", 1)
    assert threats(game.battle, game["r"])


def test_a_patient_who_is_about_to_get_up_is_a_danger():
    game = Drawn("H N!! . . . . . . . . . . r")
    game.give(EndPhase())
    game.give(Heal("H", "N"))
    game.end_turn()
    assert [enemy.id for enemy in threats(game.battle, game["r"])] == ["N"]
    assert at("M1") in danger_now(game.battle, game["r"])


def test_with_no_melee_weapon_in_the_ruleset_a_neighbour_is_safe():
    game = Drawn("N . . r", edited_rules(('kind = "melee"', 'kind = "aimed"')))
    assert danger_now(game.battle, game["r"]) == cells("C1 D1")

"""The threat is what real play would give, and no cell is called safe that is not."""

from collections import deque
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from firephase import (
    Attack,
    Battle,
    EndPhase,
    Facing,
    Heal,
    Resign,
    Side,
    default_order,
    fire_phase,
    load_mission,
    odds,
    plan_attack,
    resolve,
    rolled_by,
    threat,
)
from firephase.analysis.threat import threat_to
from firephase.analysis.threat.threat_map import ThreatMap
from firephase.rules.legal import unit_orders
from firephase.rules.model.events import RanOver
from firephase.rules.model.scenario import HouseRule
from tests.support.drawn import Drawn, at, edited_rules
from tests.support.seeded import varied_battle

OUT = ("unconscious", "dead", "destroyed")
HOUSE_RULES = [(), (HouseRule.COVER,), (), (HouseRule.MUTUAL_LINES,)]


def mapped(battle, unit):
    threats = ThreatMap(battle, unit)
    deque(threats.steps(), maxlen=0)
    return threats


def with_house_rules(battle, seed):
    return battle.but(scenario=replace(battle.scenario, house_rules=HOUSE_RULES[seed % 4]))


def out_of_action(shot):
    return sum(p for state, p in odds(shot).items() if state in OUT or "crewless" in state)


def best_of_real_turns(battle, enemy, victim):
    """By every move and then every attack that he would really be offered."""
    battle, best = battle.but(side=enemy.side), Fraction(0)
    moved = (resolve(battle, enemy.side, move).battle for move in unit_orders(battle, enemy))
    for after in (battle, *moved):
        firing = fire_phase(after, enemy.side)
        for order in unit_orders(firing, firing.units[enemy.id]):
            shots = plan_attack(firing, order).shots if isinstance(order, Attack) else ()
            best = max(best, *(out_of_action(s) for s in shots if s.target.id == victim.id), 0)
    return best


def one_enemy_soldier(seed):
    """Everybody else is on the victim's side, and no vehicle is left for a crew to take."""
    battle = with_house_rules(varied_battle(seed, size=8, units=7), seed)
    victim, enemy, *others = battle.units.values()
    soldiers = [kind for kind in battle.rules.types.values() if not kind.is_vehicle]
    kind = Random(seed).choice(soldiers)
    enemy = enemy.but(type=kind, ammo={}, damage=seed % 5 // 3)
    others = [unit.but(side=victim.side, crewed=not unit.lost) for unit in others]
    return battle.with_units(enemy, *others), enemy, victim


@pytest.mark.parametrize("seed", range(40))
def test_it_is_exact_for_one_enemy_soldier(seed):
    battle, enemy, victim = one_enemy_soldier(seed)
    assert threat(battle, victim) == best_of_real_turns(battle, enemy, victim)


@pytest.mark.parametrize("seed", range(12))
def test_the_map_misses_no_attacker_on_a_cell_and_seldom_adds_one(seed):
    battle = with_house_rules(varied_battle(seed, size=12, units=5), seed)
    victim = battle.units["u0"]
    threats, random = mapped(battle, victim), Random(seed)
    ground = battle.rules.movement.costs(victim.type)
    free = [c for c, t in battle.map.terrain.items() if t in ground and c not in battle.occupants]
    equal = 0
    for cell in random.sample(free, 10):
        there = victim.but(at=cell, facing=random.choice(list(Facing)))
        shown, real = (
            threats.weapons_on(cell, there.facing),
            threat_to(battle.with_units(there), there),
        )
        in_place = ThreatMap(battle, there, in_place=True)
        deque(in_place.steps(), maxlen=0)
        exact = in_place.weapons_on(cell, there.facing)
        assert set(shown) >= set(exact)
        assert bool(exact) == bool(real.attackers)
        equal += set(shown) == set(exact)
    assert equal >= 7


@pytest.mark.parametrize("seed", range(30))
def test_nobody_who_was_called_safe_is_attacked_in_real_turns(seed):
    """The enemy plays at random, but takes any attack that he has."""
    battle = with_house_rules(varied_battle(seed, size=13, units=12), seed)
    battle = battle.but(revision=1 + bool(seed % 5))
    enemy, random = battle.side, Random(seed)
    ours = [unit for unit in battle.force(enemy.enemy) if unit.on_map]
    attackers = {u.id: set(threat_to(battle, u).attackers) for u in ours}
    dice = rolled_by(random)
    for unit in battle.force(enemy):
        if not battle.result and (moves := list(unit_orders(battle, battle.units[unit.id]))):
            battle = played(battle, random.choice(moves), dice, attackers, unit.id)
    battle = fire_phase(battle, enemy)
    for unit in list(battle.force(enemy)):
        for order in unit_orders(battle, unit):
            for shot in plan_attack(battle, order).shots if isinstance(order, Attack) else ():
                if shot.target.id in attackers and set(odds(shot)) != {shot.target.state}:
                    assert attackers[shot.target.id] & {unit.id, unit.driver}, order


def played(battle, order, dice, attackers, mover):
    """Whoever was in the way had the mover among his attackers, and is no longer where he was."""
    while order:
        resolution = resolve(battle, battle.to_act, order, dice)
        battle = resolution.battle
        for event in resolution.events:
            if isinstance(event, RanOver) and event.target in attackers:
                assert mover in attackers.pop(event.target)
        order = battle.choice and default_order(battle)
    return battle


def weapons(game, unit):
    attackers = threat_to(game.battle, game[unit]).attackers
    return {
        name: [w.id if w else "overrun" for w in his.weapons] for name, his in attackers.items()
    }


def test_the_cell_that_looked_safe_in_the_first_mission_is_not():
    battle = Battle.start(load_mission("skirmish"))
    man = next(battle.force(battle.side)).but(at=at("G9"))
    assert threat(battle.with_units(man), man) > 0


def test_wounds_add_up_between_attackers():
    game = Drawn("N1 . . . . . . . . . . . . . . . r . . . . . . . . . . . . . . . N2")
    shot = odds(game.plan("N1 sniper-rifle r").shots[0])
    wounds = dict(zip((0, 1, 2, 3), shot.values(), strict=True))
    both = sum(wounds[a] * wounds[b] for a, b in product(wounds, wounds) if a + b >= 2)
    assert threat(game.battle, game["r"]) == both


def test_each_attacker_has_his_own_weapon_and_chance():
    game = Drawn("H . . . . . . . . . . . . r . . . . . F")
    assert weapons(game, "r") == {"F": ["flamethrower"], "H": ["stub"]}
    attackers = threat_to(game.battle, game["r"]).attackers
    assert attackers["F"].chance > attackers["H"].chance


def test_a_tank_overruns_and_fires_both_weapons():
    game = Drawn("T> . . . r")
    assert sorted(weapons(game, "r")["T"]) == ["khshal-gun", "overrun", "universal"]


def test_the_heavy_tank_crushes_a_car_for_certain():
    game = Drawn("E> . . . j")
    assert threat(game.battle, game["j"]) == 1


def test_a_passenger_is_driven_up():
    game = Drawn("j> " + ". " * 20 + "T< a")
    game.change("a", inside="j", at=at("A1"))
    assert weapons(game, "T") == {"a": ["launcher"]}
    game.change("j", damage=2)
    assert weapons(game, "T") == {}


def test_a_passenger_dies_with_his_vehicle_or_its_crew():
    game = Drawn("A . . . . . . b< r")
    game.change("r", inside="b", at=at("H1"))
    assert threat(game.battle, game["r"]) == threat(game.battle, game["b"]) > 0


def test_a_crew_may_get_out_and_use_its_pistol():
    game = Drawn("j> % % . . . . R")
    assert weapons(game, "R") == {"j": ["pistol"]}


def test_a_crew_is_as_dangerous_as_the_tank_that_it_can_take():
    game = Drawn("W T? . . . . . . . . . . . . r")
    found = threat(game.battle, game["r"])
    game.move("W", "B1")
    gun, burst = (
        out_of_action(game.plan(f"T {w} r").shots[0]) for w in ("khshal-gun", "universal")
    )
    assert found == 1 - (1 - gun) * (1 - burst)


@pytest.mark.parametrize("vehicle", ["T", "T!!", "b", "j", "o"])
@pytest.mark.parametrize("house_rules", [(), tuple(HouseRule)])
def test_a_vehicle_that_a_crew_has_taken_threatens_as_any_other(vehicle, house_rules):
    game, name = Drawn(f"W {vehicle}? . . . . . . r", house_rules=house_rules), vehicle[0]
    game.move("W", "B1")
    game.end_turn()
    fresh = game.battle.with_units(game[name].but(driver=None), game["W"].but(damage=3))
    assert threat(game.battle, game["r"]) == threat(fresh, game["r"]) > 0
    for unit in game.battle.units.values():
        assert 0 <= threat(game.battle, unit) <= 1
        attackers = mapped(game.battle, unit).weapons_on(at("D1"), Facing.N)
        assert set(attackers) <= set(game.battle.units)


def test_a_man_in_a_doorway_shields_from_one_enemy_but_not_from_two():
    door = """
        {} # # # # # # # # # # # #
        N1 ~ ~ ~ ~ ~ ~ ~ r1 . . . r2
    """
    alone, two = Drawn(door.format("#")), Drawn(door.format("N2"))
    assert weapons(alone, "r2") == {}
    assert "N1" in weapons(two, "r2")


def test_one_enemy_steps_out_of_the_way_of_another():
    game = Drawn("""
        # # . # # # # # # # # # # # # # # #
        N ~ F ~ . . . . . . . . . . . . . r
    """)
    assert weapons(game, "r") == {"N": ["sniper-rifle"]}


def test_a_commander_who_can_walk_up_improves_the_aim():
    far, near = (Drawn(f"C {'. ' * gap} ~ N ~ . . . . . . . . . . . . r") for gap in (9, 8))
    assert threat(near.battle, near["r"]) / threat(far.battle, far["r"]) == Fraction(5, 4)


def test_a_hull_gun_that_cannot_turn_covers_only_its_arc():
    game = Drawn("T1 . . . . . . k>!! . . . . . . T2")
    assert (weapons(game, "T1"), weapons(game, "T2")) == ({}, {"k": ["khara-gun"]})


def test_a_vehicle_is_safer_with_its_front_to_the_gun():
    game = Drawn("o>  ~ . . . . . . . . T")
    front, rear = (threat(game.battle, game["T"].but(facing=f)) for f in (Facing.W, Facing.E))
    assert 0 < front < rear


def test_a_unit_that_can_only_be_wounded_is_not_safe():
    rules = edited_rules(("- - w w w W d D k k K", "- - w w w w w w w w w"))
    game = Drawn("N ~ . . . r", rules)
    found = threat_to(game.battle, game["r"])
    assert (found.chance, len(found.attackers)) == (0, 1)


def test_for_a_man_who_is_down_it_is_the_chance_that_he_dies():
    game = Drawn("N ~ . . . r!! r2!!!")
    assert threat(game.battle, game["r"]) == odds(game.plan("N sniper-rifle r").shots[0])["dead"]
    assert threat(game.battle, game["r2"]) == 0


def test_a_patient_who_is_about_to_get_up_counts():
    game = Drawn("H N!! ~ . . . . . . . . . . . r")
    game.give(EndPhase())
    game.give(Heal("H", "N"))
    game.end_turn()
    assert weapons(game, "r") == {"N": ["sniper-rifle"]}


@pytest.mark.parametrize(("arrives", "counts"), [(2, True), (3, False)])
def test_reinforcements_count_on_the_turn_that_they_come(arrives, counts):
    drawn = Drawn("N . . . . . . r", first=Side.STEEL)
    units = (drawn["N"].but(arrives=arrives), drawn["r"])
    battle = Battle.start(replace(drawn.battle.scenario, units=units)).but(side=Side.EMPIRE)
    assert bool(threat(battle, battle.units["r"])) is counts


def test_there_is_none_once_the_enemy_has_no_turn_left():
    game = Drawn("N . . . r", turns=1)
    assert threat(game.battle, game["r"]) > 0
    game.end_turn()
    assert threat(game.battle, game["r"]) == 0
    game = Drawn("N . . . r")
    game.give(Resign(), side=Side.STEEL)
    assert threat(game.battle, game["r"]) == 0


def test_his_moves_and_his_zone():
    game = Drawn("""
        F . ~ . . . . . r
    """)
    threats = mapped(game.battle, game["r"])
    assert threats.moves_of(game["F"]) == {at("A1"), at("B1")}
    assert max(threats.zone_of(game["F"])) == at("F1")


@pytest.mark.parametrize(("breaks_below", "safe"), [(None, False), (33, True)])
def test_an_enemy_who_is_about_to_break_has_no_turn_left(breaks_below, safe):
    game = Drawn("R1 . . r1 r2 r3 r4\nR2 R3 . . . . .", breaks_below=breaks_below)
    for fallen in ("r2", "r3", "r4"):
        game.change(fallen, damage=3)
    assert (threat(game.battle, game["R1"]) == 0) is safe

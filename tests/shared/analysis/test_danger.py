"""Danger is the threat with the enemy's fire shared out. A bunch is what one attack catches."""

from random import Random

import pytest
from msgspec.structs import replace

from firephase import Facing, Resign, Side, danger, resolve, threat
from firephase.analysis.bunching import caught_together
from firephase.analysis.danger import DangerMap, SharedFire, danger_to
from firephase.analysis.threat import threat_to
from firephase.rules.model.geometry import cells_within
from firephase.rules.model.scenario import HouseRule
from firephase.rules.space.sweep import finish
from tests.support.drawn import Drawn, at
from tests.support.seeded import varied_battle


def of(game, unit):
    return danger(game.battle, game[unit])


def test_one_estimate_serves_a_threat_that_it_has_not_seen():
    game = Drawn("R . . . . r1 r2")
    seen, other = (DangerMap(b, game["R"]) for b in (game.battle.without(game["r2"]), game.battle))
    for dangers in (seen, other):
        finish(dangers.steps())
    found = SharedFire(seen.threats).danger(other.threats, game["R"], game["R"].at, Facing.N)
    assert {source.enemy.id for source in found.sources} == {"r1", "r2"}


@pytest.mark.parametrize("seed", range(18))
def test_it_is_never_above_the_threat_and_is_0_only_with_it(seed):
    battle = varied_battle(seed, size=14, units=7)
    for unit in battle.units.values():
        found, worst = finish(danger_to(battle, unit)), threat_to(battle, unit)
        assert 0 <= found.chance <= worst.chance
        assert (found.chance == 0) == (worst.chance == 0)
        assert bool(found.sources) == bool(worst.attackers)
        assert sum(source.part for source in found.sources) == pytest.approx(found.chance)


def test_friends_draw_off_an_enemys_fire():
    alone = Drawn("""
        R . . . . . . . . . . r
        . . . . . . . . . . . .
        . . . . . . . . . . . .
    """)
    two = Drawn("""
        R . . . . . . . . . . r
        . . . . . . . . . . . .
        . . . . . . . . . . . n
    """)
    assert threat(alone.battle, alone["r"]) == threat(two.battle, two["r"])
    assert 0 < of(two, "r") < 0.7 * of(alone, "r")


def test_a_wounded_man_is_in_more_danger():
    assert of(Drawn("N . . . . . . . r!"), "r") > of(Drawn("N . . . . . . . r"), "r")


def test_a_passenger_is_in_the_danger_of_his_seat():
    game = Drawn("A . . . . . c< r")
    rider = game["r"].but(at=game["c"].at, inside="c")
    battle = game.battle.with_units(rider)
    assert 0 < danger(battle, rider) <= threat(battle, rider)


def test_with_no_enemy_turn_left_there_is_none():
    game = Drawn("R . . r")
    assert danger(resolve(game.battle, Side.STEEL, Resign()).battle, game["r"]) == 0


def test_the_map_gives_each_cell_the_danger_of_a_unit_who_stands_there():
    game = Drawn("""
        N . . . . . . . . . . . . .
        # # # # # # # # # # # # . .
        . . . . . . . . . . r . . n
    """)
    dangers = DangerMap(game.battle, game["r"])
    finish(dangers.steps())
    assert not dangers.at(at("C3"), Facing.N).sources
    there = game["r"].but(at=at("M1"))
    assert 0 < dangers.at(there.at).chance == pytest.approx(danger(game.battle, there))


def caught(picture, unit="r"):
    game = Drawn(picture)
    bunch = caught_together(game.battle, game[unit])
    return bunch and ("".join(sorted(man.id for man in bunch.men)), bunch.weapon.id)


def test_a_grenade_between_two_men_catches_both():
    assert caught("R . . . r . n") == ("nr", "frag-grenade")
    assert caught("R . . . r . . n") is None
    assert caught("R . . r n m") == ("mnr", "frag-grenade")


def test_men_beyond_any_throw_are_no_bunch():
    assert caught("R" + " ." * 14 + " r n") is None


def test_a_burst_catches_two_men_whom_the_gunner_can_see():
    assert caught("M" + " ." * 13 + " r . n")[0] == "nr"
    assert caught("M" + " ." * 13 + " r # n") is None


@pytest.mark.parametrize("seed", range(12))
def test_a_map_of_some_cells_agrees_on_them_with_the_whole_one(seed):
    battle = varied_battle(seed, size=20, units=10)
    battle = battle.but(
        scenario=replace(battle.scenario, house_rules=tuple(HouseRule) * (seed % 2))
    )
    unit, random = battle.units["u0"], Random(seed)
    cells = list(cells_within(battle.map, random.choice(list(battle.map.terrain)), 3))
    whole, some = DangerMap(battle, unit), DangerMap(battle, unit)
    finish(whole.steps())
    finish(some.steps(cells))
    for cell in cells:
        assert len(some.at(cell).sources) == len(whole.at(cell).sources)
        assert some.at(cell).chance == pytest.approx(whole.at(cell).chance)

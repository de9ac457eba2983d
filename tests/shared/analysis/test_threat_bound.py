"""The threat is never under what a search of every enemy plan achieves."""

from fractions import Fraction

import pytest

from firephase import Cell, Side, threat
from firephase.rules.model.scenario import HouseRule
from tests.support.best_plan import TooLarge, best_plan, tiny_battle
from tests.support.drawn import RULES, Drawn

COVER = {"house_rules": (HouseRule.COVER,)}


@pytest.mark.parametrize("first", range(0, 60, 10))
def test_on_small_random_positions(first):
    searched = 0
    for seed in range(first, first + 10):
        battle = tiny_battle(seed)
        for unit in battle.force(Side.EMPIRE):
            try:
                best = best_plan(battle, unit.id, most=250)
            except TooLarge:
                continue
            searched += 1
            assert threat(battle, unit) >= best, (seed, unit.id)
    assert searched >= 4


def on_rough(drawing, cell):
    """A drawing cannot put a man on rough ground, so he is moved there afterwards."""
    game = Drawn(drawing, **COVER)
    game.change("r", at=cell)
    return game.battle


def test_a_blow_and_then_a_grenade_do_more_than_each_mans_best_alone():
    battle = on_rough("r . . . . . . .\nC . . . , . . N", cell=Cell(4, 1))
    assert Fraction(746, 1000) <= threat(battle, battle.units["r"]) < Fraction(80, 100)


def test_a_man_who_must_dodge_may_step_into_another_enemys_range():
    far = RULES.weapons["sniper-rifle"].range
    alone = Drawn("A ~ ~ ~ ~ ~ ~ ~ r .")
    game = Drawn("A ~ ~ ~ ~ ~ ~ ~ r . " + "~ " * (far - 1) + "N")
    best = best_plan(game.battle, "r")
    assert threat(game.battle, game["r"]) == best > threat(alone.battle, alone["r"])


def test_a_crew_may_run_a_man_over_and_then_get_out_and_fire():
    game = Drawn("j> R .\n. . .")
    assert threat(game.battle, game["R"]) >= best_plan(game.battle.but(side=Side.EMPIRE), "R") > 0.5


def test_a_commander_who_runs_from_melee_still_commands():
    game = Drawn("r1 C . . . . . . . ~ N ~ . . . . . . . . . . . . r")
    assert threat(game.battle, game["r"]) == best_plan(game.battle, "r")


def test_a_crew_who_rides_in_an_empty_carrier_may_get_off_and_take_it():
    game = Drawn("W . ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ r\nb? ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~")
    game.change("b", side=Side.STEEL)
    game.change("W", inside="b", at=game["b"].at)
    assert threat(game.battle, game["r"]) >= best_plan(game.battle, "r") > 0


def test_a_crew_who_takes_over_a_tank_frees_its_own_crew_to_fire():
    game = Drawn("""
        ~ ~ ~ ~ ~ .    . . . . ~ ~ ~
        W . . . . T>!! ~ ~ ~ ~ ~ ~ r
    """)
    alone = game.battle.with_units(game["W"].but(damage=3))
    best = best_plan(game.battle, "r")
    assert threat(game.battle, game["r"]) == best > best_plan(alone, "r")

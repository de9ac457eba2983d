"""H3: mutual lines."""

from itertools import combinations

import pytest

from firephase import Battle, Why, load_mission
from firephase.analysis.threat import attackers_in_place
from firephase.files.house_rules import with_house_rules
from firephase.rules.combat.weapons import out_of_reach, reach
from firephase.rules.model.geometry import Shape
from firephase.rules.model.scenario import HouseRule
from firephase.rules.space.cell_sets import cell_sets
from firephase.rules.space.lines_of_fire import has_line_to, with_answering_lines
from firephase.rules.space.sweep import finish, sweep
from tests.support.drawn import Drawn
from tests.support.seeded import random_battle

MUTUAL = (HouseRule.MUTUAL_LINES,)
CORNER = """
    r # . . .
    . . . . .
    . . . R .
"""


def test_a_man_who_can_be_shot_can_shoot_back():
    book, house = Drawn(CORNER), Drawn(CORNER, house_rules=MUTUAL)
    assert (book.refusal("R stub r"), book.refusal("r sand-wasp R")) == (None, Why.NO_LINE_OF_FIRE)
    assert (house.refusal("R stub r"), house.refusal("r sand-wasp R")) == (None, None)
    for drawn in (book, house):
        drawn.change("r", ammo={"frag-grenade": 0})
    assert not attackers_in_place(book.battle, book["R"])
    assert attackers_in_place(house.battle, house["R"]) == [house["r"]]


def test_a_grenade_follows_the_line_to_a_unit_and_not_to_an_empty_cell():
    drawn = Drawn(CORNER, house_rules=MUTUAL)
    assert drawn.victims("r frag-grenade R") == "R"
    drawn.change("R", at=drawn["R"].at.shifted(1, 0))
    assert drawn.refusal("r frag-grenade @D3") is Why.NO_LINE_OF_FIRE


def test_flame_covers_whom_it_is_aimed_at():
    drawn = Drawn(CORNER.replace("r", "F").replace("R", "r"), house_rules=MUTUAL)
    assert drawn.victims("F flamethrower r") == "r"


@pytest.mark.parametrize("mission", ["skirmish", "monastery"])
def test_every_line_runs_both_ways(mission):
    battle = Battle.start(with_house_rules(load_mission(mission), MUTUAL))
    for a, b in combinations(battle.occupants.values(), 2):
        there = has_line_to(battle, a, b.at, b.shape, battle.blockers)
        assert there == has_line_to(battle, b, a.at, a.shape, battle.blockers)


def test_a_weapons_reach_is_the_cells_that_are_not_out_of_it():
    battle = Battle.start(with_house_rules(load_mission("skirmish"), MUTUAL))
    unit, weapon = battle.units["s-mg"], battle.rules.weapons["universal"]
    cells = set(battle.map.terrain) - {unit.at}
    for shape in Shape:
        allowed = {c for c in cells if not out_of_reach(battle, unit, weapon, c, shape)}
        assert reach(battle, unit, weapon, shape) == allowed


@pytest.mark.parametrize("seed", range(6))
def test_whole_sweeps_are_answered_as_each_pair_is(seed):
    battle = random_battle(seed, size=9, units=8)
    battle = battle.but(scenario=with_house_rules(battle.scenario, ["mutual-lines"]))
    sets, shape, blockers = cell_sets(battle.map), Shape(seed % 2), battle.blockers
    swept = finish(sweep(sets, sets.all, 99, blockers))
    for unit in battle.occupants.values():
        lines = with_answering_lines(sets, swept[shape], swept[unit.shape])
        for cell in battle.map.terrain.keys() - {unit.at}:
            found = lines.get(unit.at.to(cell), 0) & sets.bit(unit.at)
            assert bool(found) == has_line_to(battle, unit, cell, shape, blockers)

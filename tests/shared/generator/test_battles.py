"""What holds for every generated battle, judged by the rules and not by the generator's checks."""

from functools import cache
from hashlib import sha256
from itertools import product
from random import Random
from statistics import mean

import pytest

from firephase import (
    Battle,
    FileError,
    Side,
    load_mission,
    load_ruleset,
    make_bot,
    mission_ids,
    parse_scenario,
)
from firephase.analysis.threat.threat_map import ThreatMap
from firephase.bots.base import next_order
from firephase.bots.simulation import play
from firephase.files.missions import is_file, with_seed
from firephase.generator.parts import parts
from firephase.generator.sizes import SIZES
from firephase.locales import LANGUAGES
from firephase.rules.model.geometry import Shape
from firephase.rules.model.grid import Terrain
from firephase.rules.model.scenario import objective_cells
from firephase.rules.movement.marches import March
from firephase.rules.referee import resolve
from firephase.rules.resolution import rolled_by
from firephase.rules.space.sight import has_line
from firephase.rules.space.sweep import finish
from tests.support.drawn import RULES, edited_rules
from tests.support.formats import UNPRICED

SMALL = [f"generated-small:{seed}" for seed in range(24)]
SOME = SMALL + [f"generated-{size}:{n}" for size in ("medium", "large") for n in range(6)]

mission = cache(load_mission)
each_map = pytest.mark.parametrize("name", SOME)


@each_map
def test_neither_zone_has_a_line_to_the_other(name):
    battle = Battle.start(mission(name))
    zones = battle.scenario.deployment.zones
    for side in Side:
        for line in product(zones[side], zones[side.enemy]):
            assert not has_line(*line, Shape.SQUARE, battle.blockers)


@each_map
def test_the_zones_are_as_near_in_every_size_as_one_turn_of_walking_allows(name):
    west, east = sorted(mission(name).deployment.zones.values(), key=min)
    assert 22 <= min(east).x - max(west).x <= 24


def share_out_of_reach(name):
    """Returns the share of the second mover's zone that no move and attack of turn 1 can reach."""
    battle = Battle.start(mission(name))
    bot, second = make_bot("regular", 1), battle.scenario.first.enemy
    while battle.preparing:
        order = next_order(bot, battle, battle.to_act)
        battle = resolve(battle, battle.to_act, order, rolled_by(Random(1))).battle
    soldier = next(unit for unit in battle.force(second) if not unit.is_vehicle)
    # Alone, he has no friend to hide behind.
    alone = {unit.id: unit for unit in (*battle.force(second.enemy), soldier)}
    threats = ThreatMap(battle.but(units=alone), soldier)
    finish(threats.steps())
    zone = battle.scenario.deployment.zones[second]
    return mean(not threats.weapons_on(at, soldier.facing) for at in zone)


@pytest.mark.parametrize("size", SIZES)
def test_the_first_mover_has_no_free_volley(size):
    shares = [share_out_of_reach(name) for name in SOME if name.startswith(size)]
    assert min(shares) > 0 and mean(shares) > 0.75


@each_map
def test_soldiers_and_vehicles_reach_every_cell_of_every_zone_and_objective(name):
    scenario = mission(name)
    wanted = objective_cells(scenario).union(*scenario.deployment.zones.values())
    for kind in ("steel-medic", "khshal"):
        goal = frozenset([min(wanted)])
        reached = March(scenario.map, RULES.movement, RULES.types[kind], goal).costs()
        assert wanted <= set(reached)


@each_map
def test_it_is_the_same_for_both_sides(name):
    scenario = mission(name)
    rows, zones = scenario.map.rows, scenario.deployment.zones

    def turned(cells):
        return frozenset((len(rows[0]) - 1 - x, len(rows) - 1 - y) for x, y in cells)

    def scoring(side, view):
        return {(view(o.cells), o.points) for o in scenario.objectives if side in o.sides}

    assert rows == tuple(row[::-1] for row in reversed(rows))
    assert turned(zones[Side.STEEL]) == zones[Side.EMPIRE]
    assert scoring(Side.STEEL, turned) == scoring(Side.EMPIRE, frozenset)


@each_map
def test_a_road_runs_from_zone_to_zone(name):
    map_, zones = mission(name).map, mission(name).deployment.zones
    walked = [cell for cell in zones[Side.STEEL] if map_.terrain[cell] is Terrain.ROAD]
    for cell in walked:
        ahead = (near for near in map_.neighbours(cell) if near not in walked)
        walked += [near for near in ahead if map_.terrain[near] in (Terrain.ROAD, Terrain.ROUGH)]
    assert zones[Side.EMPIRE].intersection(walked)


def test_they_vary():
    scenarios = list(map(mission, SMALL))
    assert len({scenario.map for scenario in scenarios}) == len(SMALL)
    assert len({scenario.briefing["en"][:20] for scenario in scenarios}) >= 6
    assert len({tuple((o.kind, o.points) for o in s.objectives) for s in scenarios}) >= 4
    assert len({(s.first, min(s.deployment.zones[Side.STEEL]).x) for s in scenarios}) == 4


def test_every_built_in_battle_counts_losses_by_cost():
    assert all(mission(name).losses_by_cost for name in (*mission_ids(), *SOME))


def test_a_seed_keeps_its_map_on_every_system():
    rows = "".join(row for name in SOME for row in mission(name).map.rows)
    assert sha256(rows.encode()).hexdigest()[:12] == "c0c6731f0f97"


def test_its_text_is_a_scenario_that_names_its_seed():
    scenario = mission("generated-small:7")
    assert parse_scenario(scenario.source) == scenario == load_mission("Generated-Small:007")
    assert "generated-small:7" in scenario.briefing["ru"]


def test_with_no_seed_one_is_drawn():
    assert len({load_mission("generated-small").map for _ in range(3)}) > 1
    assert with_seed("generated-large", Random(1)) == with_seed("generated-large", Random(1))
    assert with_seed("generated-large:5") == "generated-large:5"


def test_the_ruleset_does_not_change_the_map():
    rules = edited_rules(("range = 12", "range = 60"))
    assert load_mission("generated-small:3", rules).map == mission("generated-small:3").map


@pytest.mark.parametrize("seed", ["", "x", "-1", "1.5", "٣", "9" * 5000, "../a"])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(FileError, match="a seed is a whole number"):
        load_mission(f"generated-small:{seed}")


def test_a_slip_in_the_name_is_pointed_out_and_a_file_is_a_file():
    with pytest.raises(FileError, match="did you mean 'generated-small'"):
        load_mission("generated-smal")
    assert is_file("generated-small.toml")


def test_a_ruleset_with_no_costs_says_so():
    with pytest.raises(FileError, match=r"^generated-small: .*cannot build armies"):
        load_mission("generated-small:1", load_ruleset(UNPRICED))


@pytest.mark.parametrize("size", SIZES)
def test_bots_fight_it_out(size):
    battle = play(mission(f"{size}:1"), {side: make_bot("regular", 1) for side in Side}, 1)
    assert battle.result and battle.turn > 1


def test_every_text_has_every_language():
    every = parts()
    texts = [*every.beginnings, *every.endings, every.footnote, every.kills]
    texts += [name for place in every.places.values() for name in place.names]
    texts += [part.story for part in (*every.landscapes, *every.plans)]
    texts += [landscape.title for landscape in every.landscapes]
    assert all(set(text) == set(LANGUAGES) for text in texts)

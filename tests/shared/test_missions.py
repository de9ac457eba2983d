"""The missions that ship."""

import re

import pytest

from firephase import Battle, Bot, default_order, load_mission, load_ruleset, make_bot, mission_ids
from firephase.analysis.threat import attackers_in_place
from firephase.bots.simulation import play
from firephase.files.missions import CAMPAIGN_IDS
from firephase.files.rulesets import DATA
from firephase.rules.model.objectives import KINDS
from firephase.rules.movement.marches import March

MISSIONS = {mission: load_mission(mission) for mission in mission_ids()}
each_mission = pytest.mark.parametrize("scenario", MISSIONS.values(), ids=list(MISSIONS))


def test_every_file_is_listed_from_small_to_large():
    files = (DATA / "missions").iterdir()
    assert sorted([*MISSIONS, *CAMPAIGN_IDS]) == sorted(file.stem for file in files)
    sizes = [(scenario.map.width, scenario.map.height) for scenario in MISSIONS.values()]
    assert sizes == sorted(sizes, key=lambda size: size[0] * size[1])
    assert (mission_ids()[0], sizes[0], sizes[-1]) == ("skirmish", (24, 16), (44, 30))


def test_between_them_they_use_every_type_and_objective():
    assert {u.type.id for s in MISSIONS.values() for u in s.units} == set(load_ruleset().types)
    assert {o.kind for s in MISSIONS.values() for o in s.objectives} == set(KINDS)


@each_mission
def test_its_texts_are_short_and_in_both_languages(scenario):
    names = [objective.name for objective in scenario.objectives]
    for text in (scenario.name, scenario.briefing, *names):
        assert text["en"].isascii()
        assert re.search("[а-я]", text["ru"])
    assert all(2 <= text.count(".") <= 4 for text in scenario.briefing.values())
    assert all(len(text) <= 14 for name in names for text in name.values())


@each_mission
def test_every_unit_has_a_way_to_every_objective(scenario):
    for objective in scenario.objectives:
        goal = objective.cells or [u.at for u in scenario.units if u.id in objective.units]
        for vehicles in (False, True) if goal else ():
            units = [unit for unit in scenario.units if unit.is_vehicle == vehicles]
            if units:
                way = (scenario.map, scenario.ruleset.movement, units[0].type)
                assert {unit.at for unit in units} <= March(*way, goal).costs().keys()


@each_mission
def test_nobody_begins_under_fire(scenario):
    battle = Battle.start(scenario)
    assert not [
        unit.id for unit in scenario.units if unit.active and attackers_in_place(battle, unit)
    ]


@each_mission
def test_the_side_that_begins_loses_by_sitting_still(scenario):
    class Sitter(Bot):
        def choose(self, battle, side):
            moving = battle.phase == "move" and not battle.choice
            return default_order(battle) if moving else regular.choose(battle, side)

    regular, sitter = make_bot("regular", 1), scenario.first
    battle = play(scenario, {sitter: Sitter(), sitter.enemy: regular}, 1)
    assert battle.result.winner is sitter.enemy

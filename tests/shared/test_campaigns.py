"""The campaigns that ship."""

import re
from itertools import product
from textwrap import wrap

import pytest

from firephase import Facing, Side, load_mission
from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.files.missions import CAMPAIGN_IDS
from firephase.rules.model.geometry import Shape
from firephase.rules.model.objectives import KINDS, Destroy
from firephase.rules.model.units import muster
from firephase.rules.setup.armies import on_sale, zone_cells
from firephase_client.editor.warnings import turns_to_reach

CAMPAIGNS = {name: load_mission(name) for name in CAMPAIGN_IDS}
SECTORS = {
    f"{name} {sector.id}": (campaign, sector)
    for name, campaign in CAMPAIGNS.items()
    for sector in (*campaign.sectors.values(), campaign.last)
}
each_sector = pytest.mark.parametrize(("campaign", "sector"), SECTORS.values(), ids=list(SECTORS))


def in_both_languages(text):
    return text["en"].isascii() and re.search("[а-я]", text["ru"])


@pytest.mark.parametrize("campaign", CAMPAIGNS.values(), ids=list(CAMPAIGNS))
def test_its_own_texts_are_in_both_languages(campaign):
    named = (campaign, *campaign.fronts.values(), *campaign.ranks, *campaign.skills.values())
    assert all(in_both_languages(each.name) for each in named)
    assert in_both_languages(campaign.briefing)
    for names in campaign.names.values():
        assert all(map(in_both_languages, names.soldiers + names.vehicles))


@each_sector
def test_a_sector_and_its_texts_are_whole_on_the_smallest_screen(campaign, sector):
    scenario = sector.scenario
    assert scenario.map.width <= 27
    assert scenario.map.height <= 17
    names = [objective.name for objective in scenario.objectives]
    assert all(map(in_both_languages, (scenario.name, scenario.briefing, *names)))
    assert all(len(text) <= 22 for text in scenario.name.values())
    assert all(len(text) <= 14 for name in names for text in name.values())
    assert all(len(wrap(text, 50)) <= 6 for text in scenario.briefing.values())


@each_sector
def test_each_side_can_reach_its_objectives_in_time(campaign, sector):
    scenario = sector.scenario
    for objective in scenario.objectives:
        for side in () if isinstance(objective, Destroy) else objective.sides:
            assert turns_to_reach(scenario, objective, side) <= scenario.turns - 2


def first_moves(campaign, scenario, side):
    """Returns, by type, every cell that one of the side's could be on after its first move."""
    rules, cache = scenario.ruleset, cache_of(scenario)
    units = [u for u in scenario.units if u.side is side and u.active and u.arrives == 1]
    for kind in on_sale(rules, side):
        zone = zone_cells(scenario, side, vehicle=kind.is_vehicle)
        facings = Facing if kind.is_vehicle else [Facing.N]
        for at, facing in product(zone, facings) if kind.weapons else ():
            unit = muster(rules, "unit", kind.id, side, at).but(facing=facing)
            units.append(unit.taught(*(s for s in campaign.skills.values() if s.move)))
    reach = dict.fromkeys(rules.types, 0)
    for unit in units:
        reach[unit.type.id] |= cache.reach(unit)
    return {kind: cache.board.cells(area) for kind, area in reach.items()}


@each_sector
def test_whatever_the_armies_the_first_mover_has_no_shot_in_his_first_turn(campaign, sector):
    scenario, cache = sector.scenario, cache_of(sector.scenario)
    for side in Side if sector is campaign.last else [scenario.first]:
        fixed = [u for u in scenario.units if u.side is not side and u.active and u.arrives == 1]
        targets = {
            shape: cache.board.area(
                zone_cells(scenario, side.enemy, vehicle=shape is Shape.SQUARE)
                | {unit.at for unit in fixed if unit.shape is shape}
            )
            for shape in Shape
        }
        assert not [
            (kind, cell)
            for kind, cells in first_moves(campaign, scenario, side).items()
            for cell, shape in product(cells, Shape)
            if cache.sights(kind, cell)[shape] & targets[shape]
        ]


def test_three_fronts_has_two_sectors_a_front_and_every_kind_of_task_and_prize():
    campaign = CAMPAIGNS["three-fronts"]
    assert [len(campaign.sectors_on(front)) for front in campaign.fronts.values()] == [2, 2, 2]
    sectors = campaign.sectors.values()
    assert {o.kind for sector in sectors for o in sector.scenario.objectives} == set(KINDS)
    prizes = [sector.prize for sector in sectors]
    assert any(prize.supply for prize in prizes)
    assert any(prize.first_move for prize in prizes)
    assert {prize.arrives > 1 for prize in prizes if prize.units} == {False, True}

"""A server's generated battles."""

import pytest

from firephase import load_mission, load_ruleset, mission_ids
from firephase.protocol import messages as m
from firephase.protocol.problems import Problem
from firephase_server.lobby.missions import Missions
from tests.support.drawn import RULES
from tests.support.formats import UNPRICED


async def offered(net):
    return (await (await net.raw()).ask(m.Browse(), m.Lobby)).missions


@pytest.mark.parametrize("mission", ["generated-small", "generated-war"])
async def test_a_seed_gives_its_map(net, mission):
    await net.start()
    assert mission in await offered(net)
    await (await net.raw()).ask(m.Create("yard", f"{mission}:5"), m.Found)
    assert (await net.watch()).log.battle.scenario == load_mission(f"{mission}:5", RULES)


async def test_a_bad_seed_is_named_and_no_map_is_drawn_for_a_look(net):
    await net.start()
    refused = await (await net.raw()).ask(m.Create("yard", "generated-small:x"))
    assert refused.code == Problem.BAD_MISSION and "whole number" in str(refused)
    assert (await (await net.raw()).ask(m.Describe("generated-large"))).code == Problem.BAD_MISSION


def test_a_ruleset_with_no_costs_offers_none():
    missions = Missions(load_ruleset(UNPRICED), None)
    assert list(missions.titles()) == mission_ids()

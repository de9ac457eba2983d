"""A server's generated battles."""

from firephase import load_mission, mission_ids, parse_ruleset
from firephase.files.first_format import in_first_format
from firephase.protocol import messages as m
from firephase.protocol.problems import Problem
from firephase_server.missions import Missions
from tests.support.drawn import RULES


async def offered(net, **options):
    return (await (await net.raw(**options)).ask(m.Browse(), m.Lobby)).missions


async def test_a_seed_gives_its_map(net):
    await net.start()
    assert "generated-small" in await offered(net)
    await (await net.raw()).ask(m.Create("yard", "generated-small:5"), m.Found)
    assert (await net.watch()).log.battle.scenario == load_mission("generated-small:5")


async def test_a_bad_seed_is_named_and_no_map_is_drawn_for_a_look(net):
    await net.start()
    refused = await (await net.raw()).ask(m.Create("yard", "generated-small:x"))
    assert refused.code == Problem.BAD_MISSION and "whole number" in str(refused)
    assert (await (await net.raw()).ask(m.Describe("generated-large"))).code == Problem.BAD_MISSION


async def test_the_first_release_is_not_offered_one(net):
    await net.start()
    assert "generated-small" not in await offered(net, version=1)
    refused = await (await net.raw(version=1)).ask(m.Create("yard", "generated-small"))
    assert refused.code == Problem.VERSION


def test_a_ruleset_with_no_costs_offers_none():
    missions = Missions(parse_ruleset(in_first_format(RULES.source)), None)
    assert list(missions.titles(2)) == mission_ids()

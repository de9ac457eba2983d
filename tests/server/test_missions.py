"""A host's folder of missions, and a guest's own ruleset."""

import pytest

from firephase.protocol import messages as m
from firephase.protocol.problems import Problem
from tests.support.own_files import PATROL, PICKET, SCOUTS, fill_shelf


@pytest.fixture
def folder(tmp_path):
    return fill_shelf(tmp_path / "offered")


async def offered(net):
    return list((await (await net.raw()).ask(m.Browse(), m.Lobby)).missions)


async def created(net, **keys):
    await (await net.raw()).ask(m.Create("yard", **keys), m.Found)
    return (await net.watch()).log.battle


async def test_each_scenario_is_offered_and_a_broken_one_is_named(net, folder, caplog):
    (folder / "Skirmish.toml").write_text(PICKET)
    await net.start(missions=folder)
    assert (await offered(net))[:3] == ["patrol", "picket", "skirmish"]
    assert not {"scouts", "torn", "Skirmish"} & set(await offered(net))
    said = [record.getMessage() for record in caplog.records if "left out" in record.getMessage()]
    assert len(said) == 2
    assert "Skirmish.toml: a built-in mission has this name" in said[0]
    assert "torn.toml" in said[1]
    assert (await created(net, mission="Patrol")).units["eye"].type.letter == "Z"


async def test_it_follows_the_folder_with_no_restart(net, folder):
    await net.start(missions=folder)
    assert "torn" not in await offered(net)
    (folder / "torn.toml").write_text(PICKET)
    (folder / "picket.toml").unlink()
    (folder / "scouts.toml").write_text(SCOUTS.replace("move = 7", "move = 11"))
    assert (await offered(net))[:2] == ["patrol", "torn"]
    assert (await created(net, mission="patrol")).units["eye"].type.move == 11


async def test_a_missions_texts_can_be_seen_before_it_is_played(net, folder):
    await net.start(missions=folder)
    texts = await (await net.raw()).ask(m.Describe("patrol"), m.Described)
    assert texts.scenario == PATROL
    assert "[soldiers.scout]" in texts.ruleset


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"mission": "patrl"}, "did you mean 'patrol'"),
        ({"mission": "scouts"}, "unknown mission"),
        ({"mission": "../offered/patrol.toml"}, "unknown mission"),
        ({"scenario": 'rules = "scouts.toml"\n' + PICKET}, "did not come with the scenario"),
        ({"scenario": PATROL}, "goes in a ruleset"),
        ({"scenario": PATROL, "rules": SCOUTS.replace("= 7", "= 201")}, "from 0 to 200"),
        ({"mission": "skirmish", "rules": ""}, "empty"),
    ],
)
async def test_what_a_guest_sends_opens_no_file_and_keeps_to_the_limits(
    net, folder, monkeypatch, keys, cause
):
    monkeypatch.chdir(folder)
    await net.start(missions=folder)
    refused = await (await net.raw()).ask(m.Create("yard", **keys))
    assert refused.code == Problem.BAD_MISSION
    assert cause in refused.message
    assert str(folder) not in refused.message


@pytest.mark.parametrize("keys", [{"scenario": PATROL}, {"mission": "duel"}, {"mission": "picket"}])
async def test_a_guests_ruleset_travels_and_the_lobby_says_so(net, folder, keys):
    await net.start(missions=folder)
    assert "scout" in (await created(net, rules=SCOUTS, **keys)).rules.types
    found = await (await net.raw()).ask(m.Find("yard"), m.Found)
    assert found.listing.edited == ("types.scout",)

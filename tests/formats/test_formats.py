"""What an older version saved must open for ever. Add a folder for each new format."""

import shutil
from pathlib import Path

import pytest

from firephase import load_ruleset, load_scenario
from firephase.protocol.records import verify_record
from firephase.rules.model.orders import EndPhase
from firephase.rules.model.units import Side
from firephase_client.connection import joining
from firephase_client.my_battles.results import results
from firephase_client.seats.seat import last_listing, saved_seats
from firephase_client.user import settings
from firephase_client.user.home import home


@pytest.mark.parametrize("version", [1, 2])
async def test_a_stored_battle_its_seats_and_its_record(net, version):
    saved = Path(__file__).with_name(f"format-{version}")
    shutil.copytree(saved, net.folder)
    shutil.copytree(saved / "seats", home() / "seats")
    await net.start()
    net.server.own = True  # its port is not the one that the seats were taken at
    assert net.battles.listing("yard").awaited == (Side.STEEL,)
    sessions = [net.follow(await joining.resume(net.server, seat)) for seat in saved_seats()]
    (steel,) = (session for session in sessions if session.side is Side.STEEL)
    assert steel.log.entries == verify_record(saved / "yard.jsonl").entries
    assert steel.log.battle.revision == version
    assert await steel.order(EndPhase()) is None


@pytest.mark.parametrize("version", [1, 2])
def test_a_scenario_under_its_ruleset(version):
    saved = Path(__file__).with_name(f"format-{version}")
    ruleset = load_ruleset(saved / "ruleset.toml")
    assert (len(ruleset.types), len(ruleset.weapons)) == (25, 19)
    assert ruleset.weapons["stub"].infantry == "---wwwWdDkK"
    convoy = load_scenario(saved / "scenario.toml", ruleset)
    assert (convoy.map.width, convoy.map.height, convoy.turns, convoy.points_to_win) == (
        38,
        18,
        9,
        8,
    )
    assert [objective.kind for objective in convoy.objectives] == [
        "break-through",
        "destroy",
        "hold",
    ]
    assert (len(convoy.units), sum(unit.inside is not None for unit in convoy.units)) == (21, 7)


@pytest.mark.parametrize("version", [1, 2])
def test_settings(version):
    home().mkdir()
    shutil.copy(Path(__file__).with_name(f"format-{version}") / "settings.json", home())
    kept = settings.Settings.load()
    assert (kept.name, kept.language, kept.bell) == ("Игрок", "ru", False)
    assert kept.lessons_done == ["first-steps"]


async def test_a_battle_by_correspondence_with_its_chat_and_a_record_of_results(net):
    saved = Path(__file__).with_name("format-2") / "correspondence"
    shutil.copytree(saved, net.folder)
    shutil.copytree(saved, home())
    await net.start()
    net.server.own = True
    (seat,) = saved_seats()
    assert last_listing(seat.key).players[Side.EMPIRE].name == "bob"
    assert 0 < net.battles.listing("yard").left <= 3 * 24 * 3600
    steel = net.follow(await joining.resume(net.server, seat))
    assert steel.log.battle.bailing_out == {Side.STEEL}
    assert await steel.order(EndPhase()) is None
    assert [said.text for said in steel.chat] == ["Your move."]
    assert [(result.opponent, result.outcome) for result in results([])] == [("bob", "won")]

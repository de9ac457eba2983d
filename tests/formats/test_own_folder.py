"""`format-2/own` is a user's whole folder, with one of each thing that format 2 adds to it."""

import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from firephase import ChooseArmy, EndPhase, Side, load_ruleset, load_scenario
from firephase.protocol.records import verify_record
from firephase.rules.model import events
from firephase_client.connection import joining
from firephase_client.connection.known_servers import pinned_keys, visited
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.editor.document import Document
from firephase_client.hosting.embedded import Embedded
from firephase_client.paper.lengths import kept_scale
from firephase_client.play.notes import hints_taken
from firephase_client.seats.seat import own_seats, saved_seats
from firephase_client.user.home import home, server_folder
from firephase_client.user.saved_armies import saved_armies
from firephase_client.user.settings import Settings
from firephase_client.user.shelf import shelf_folder
from tests.support.own_files import spare_files
from tests.support.servers import eventually

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE
ARMIES = {
    STEEL: {"scout": 2, "steel-commander": 1, "khshal": 1},
    EMPIRE: {"empire-rifleman": 4, "empire-sniper": 1},
}


@pytest.fixture(autouse=True)
def own(clean_user):
    shutil.copytree(Path(__file__).with_name("format-2") / "own", home())


async def returned(net, battle):
    """Steel and the Empire, back in their seats."""
    shutil.copytree(server_folder(), net.folder)
    await net.start()
    net.server.own = True  # its port is not the one that the seats were taken at
    seats = own_seats(await joining.find(net.server, battle))
    return [net.follow(await joining.resume(net.server, seats[side])) for side in (STEEL, EMPIRE)]


async def test_a_battle_with_armies_house_rules_own_turn_scoring_and_an_arrival(net):
    steel, _empire = await returned(net, "field")
    assert steel.log.entries == verify_record(home() / "field.jsonl").entries
    battle = steel.log.battle
    assert (battle.armies, battle.turn, battle.points(STEEL)) == (ARMIES, 3, 1)
    assert battle.units["late"].on_map
    told = [event for entry in steel.log.entries for event in entry.events]
    assert any(isinstance(event, events.Attacked) and event.overwatch for event in told)
    assert await steel.order(EndPhase()) is None


async def test_an_army_that_was_left_sealed_is_revealed(net):
    steel, _empire = await returned(net, "sealed")
    assert await steel.order(ChooseArmy(ARMIES[STEEL])) is None
    await eventually(lambda: steel.log.battle.armies == ARMIES)


async def test_a_solo_battle_that_was_played_on_and_its_hints():
    (seat,) = (seat for seat in saved_seats() if not seat.address)
    async with Embedded(load_ruleset()) as hosting:
        log = (await LocalSeats.resumed(hosting.solo(), seat)).view.log
    assert log.entries == verify_record(home() / "played-on.jsonl").entries
    assert (log.start.turn, str(log.start.units["steel-4"].at)) == (2, "F4")
    assert any(played.dice for played in log.opened.prelude)
    assert hints_taken(log) == 1


def test_a_mission_under_a_ruleset_that_extends():
    field = load_scenario(shelf_folder() / "field.toml")
    assert (field.scoring, len(field.house_rules), field.deployment.points) == ("own-turn", 3, 150)
    scout = field.ruleset.types["scout"]
    assert (scout.letter, scout.cost, scout.side, scout.limit) == ("Z", 12, STEEL, 2)
    assert field.ruleset.weapons["pistol"].range == 6
    assert field.ruleset.types["khshal"] == load_ruleset().types["khshal"]


def test_a_saved_army():
    assert list(saved_armies(STEEL).values()) == [(STEEL, "Iron fist", ARMIES[STEEL])]


def test_the_new_settings():
    kept = Settings.load()
    assert (kept.ask_unmoved, kept.discovery, kept.keys) == (False, False, {"danger": ["x", "f2"]})


def test_unsaved_work_in_the_editor():
    (spare,) = spare_files()
    work = Document.recovered(spare)
    assert (work.scenario.turns, len(work.scenario.units), work.changed) == (7, 4, True)


def test_visited_servers_their_keys_and_the_scale_of_a_table():
    assert visited() == ["ssh://game.example.org:7322"]
    assert pinned_keys("game.example.org:7322") == ["SHA256:" + "A" * 43]
    assert (kept_scale().amount, kept_scale().unit) == (Fraction(3, 2), "in")

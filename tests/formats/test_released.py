"""`format-2/released` is a user's folder and his server's, as commit 314c9f6 wrote them."""

import shutil

import pytest

from firephase import EndPhase, Resign, Side, load_ruleset, load_scenario
from firephase.files.armies import load_army
from firephase.files.differences import differences
from firephase.protocol import messages as m
from firephase.protocol.records import verify_record
from firephase.rules.model.battle import REVISION
from firephase.words.units import type_letter
from firephase_client.connection import joining
from firephase_client.play.notes import hints_taken
from firephase_client.seats.seat import own_seats
from firephase_client.user.home import home, server_folder
from firephase_client.user.settings import Settings
from tests.support.formats import FORMATS
from tests.support.servers import RULES, eventually


@pytest.fixture(autouse=True)
def released(clean_user):
    shutil.copytree(FORMATS / "format-2" / "released", home())


@pytest.fixture
async def served(net):
    shutil.copytree(server_folder(), net.folder)
    await net.start()
    net.server.own = True  # its port is not the one that the seats were taken at
    return net


async def back_in(net, battle):
    seats = own_seats(await joining.find(net.server, battle))
    return {side: net.follow(await joining.resume(net.server, seats[side])) for side in seats}


async def test_a_locked_battle_with_a_clock_goes_on(served):
    steel = (await back_in(served, "going"))[Side.STEEL]
    assert (steel.log.rolls, steel.log.battle.revision, hints_taken(steel.log)) == (1, 2, 1)
    assert 3500 < served.battles.find("going").clock[Side.STEEL] <= 3600
    assert await steel.order(EndPhase()) is None
    assert (await joining.watch(served.server, "going", password="sesame")).log.rolls == 1


async def test_a_battle_by_correspondence_keeps_its_chat_and_its_time(served):
    assert served.battles.listing("by-post").left == pytest.approx(3 * 24 * 3600, abs=60)
    steel = (await back_in(served, "by-post"))[Side.STEEL]
    assert await steel.order(EndPhase()) is None
    assert [said.text for said in steel.chat] == ["Your move."]


async def test_a_finished_battle_is_its_record_and_its_rematch_is_under_todays_rules(served):
    steel = (await back_in(served, "over"))[Side.STEEL]
    assert steel.log.entries == verify_record(home() / "over.jsonl").entries
    assert steel.log.battle.result
    await steel.send(m.Rematch())
    await eventually(lambda: any(isinstance(news, m.Rematched) for news in steel.news))
    assert (await served.watch("over-2")).log.opened.revision == REVISION


async def test_a_battle_that_waited_for_its_second_seat_begins_under_revision_2(served):
    steel = (await back_in(served, "Friday"))[Side.STEEL]
    empire = await served.sit(Side.EMPIRE, "Friday")
    await eventually(lambda: steel.log.begun)
    assert steel.log.battle.revision == empire.log.battle.revision == 2
    assert await steel.order(Resign()) is None


async def test_two_names_that_differ_in_case_are_both_found(served):
    found = [await joining.find(served.server, name) for name in ("friday", "Friday", "FRIDAY")]
    assert [listing.battle for listing in found] == ["friday", "Friday", "Friday"]


def test_the_vehicles_of_an_old_log_keep_their_letters_and_count_as_no_edit():
    rules = verify_record(home() / "over.jsonl").battle.rules
    assert not rules.types["khshal"].letter
    letters = [[type_letter(kind, of) for kind in of.types.values()] for of in (rules, RULES)]
    assert letters[0] == letters[1]
    assert differences(rules) == ()


def test_its_files():
    book = load_ruleset(home() / "missions" / "book.toml")
    assert len(load_scenario(home() / "missions" / "my-convoy.toml", book).units) == 21
    army = load_army(home() / "armies" / "steel-iron-fist.toml")
    assert (army.name, army.units) == ("Iron fist", {"steel-smg-gunner": 4, "khshal": 1})
    assert (Settings.load().name, Settings.load().language) == ("Игрок", "ru")

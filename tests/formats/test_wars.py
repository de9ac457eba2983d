"""`format-3` is a server's store, its players' seats and their records, as 5ae2491 wrote them."""

import shutil

import pytest

from firephase import ChooseArmy, Side, load_ruleset, load_scenario, make_bot
from firephase.files.armies import load_army
from firephase.files.differences import differences
from firephase.protocol.chapters import chapters
from firephase.protocol.records import record_text, verify_record
from firephase_client.connection import joining
from firephase_client.connection.autoplay import autoplay
from firephase_client.seats.seat import own_seats
from firephase_client.user.home import home
from tests.support.formats import FORMATS
from tests.support.servers import eventually

SAVED = FORMATS / "format-3"


async def back_in(net, battle):
    """Steel and the Empire, back in their seats, with the log that the record has."""
    shutil.copytree(SAVED / "server", net.folder)
    shutil.copytree(SAVED / "seats", home() / "seats")
    await net.start()
    net.server.own = True  # its port and key are not those that the seats were taken at
    seats = own_seats(await joining.find(net.server, battle))
    steel, empire = [
        net.follow(await joining.resume(net.server, seats[side]))
        for side in (Side.STEEL, Side.EMPIRE)
    ]
    assert steel.log.entries == verify_record(SAVED / f"{battle}.jsonl").entries
    return steel, empire


async def test_a_finished_war_replays_battle_by_battle(net):
    steel, _empire = await back_in(net, "over")
    war = steel.log.battle.war
    assert steel.log.battle.result.winner is Side.STEEL
    winners = [chapter.battle.result.winner for chapter in chapters(steel.log)]
    assert winners == [fought.winner for fought in war.fought]
    assert len(winners) == 3


@pytest.mark.parametrize(("battle", "turn"), [("fighting", 2), ("between", 0)])
async def test_an_unfinished_war_goes_on_to_its_end(net, tmp_path, battle, turn):
    players = await back_in(net, battle)
    log = players[0].log
    assert (log.battle.war.number, log.battle.turn, log.battle.revision) == (2, turn, 2)
    for game in [net.run(autoplay(player, make_bot("regular", 1))) for player in players]:
        await game
    (record := tmp_path / "war.jsonl").write_text(record_text(players[0].log.entries), "utf-8")
    assert len(list(chapters(verify_record(record)))) == 3


async def test_an_army_that_was_left_sealed_is_revealed(net):
    steel, _empire = await back_in(net, "sealed")
    assert await steel.order(ChooseArmy({"steel-smg-gunner": 2})) is None
    armies = await eventually(lambda: Side.EMPIRE in (a := steel.log.battle.armies) and a)
    assert armies[Side.EMPIRE] == {"empire-rifleman": 4, "empire-sniper": 1}


def test_its_files():
    rules = load_ruleset(SAVED / "ruleset.toml")
    assert differences(rules) == ()
    assert len(load_scenario(SAVED / "scenario.toml", rules).units) == 21
    assert load_scenario(SAVED / "campaign.toml", rules).battles == 3
    army = load_army(SAVED / "army.toml")
    assert (army.name, army.units) == ("Iron fist", {"steel-smg-gunner": 4, "khshal": 1})

"""A campaign is one name, one seat and one log, and the server treats it as it does a battle."""

import re
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from firephase import ClaimWin, Resign, Side, make_bot, parse_scenario
from firephase.files.missions import CAMPAIGN_IDS
from firephase.protocol import messages as m
from firephase.protocol.codec import BadFrame, decode_request, encode
from firephase.protocol.entries import DAY, Ordered
from firephase.protocol.listings import listing_of
from firephase.rules.legal import default_order
from firephase.rules.model.events import Phase
from firephase.rules.model.orders import Muster, PickSector, Recruit, Withdraw
from firephase.rules.model.scenario import HouseRule
from firephase.rules.setup.armies import MAX_ARMY
from firephase.words.terms import listing_state, listing_title
from firephase_client.connection import joining
from firephase_client.connection.autoplay import autoplay
from firephase_server.storage.store import FILE_NAME
from firephase_server.workers import Workers
from tests.support import logs
from tests.support.clocks import WallClock
from tests.support.servers import RULES, end, eventually, in_step, refusal
from tests.support.wars import RAID, war_log, whole_war

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE


async def seated(net, password=None, **terms):
    await net.server.ask(m.Create("yard", scenario=RAID, password=password, **terms), m.Found)
    seats = {side: await net.sit(side, password=password) for side in (STEEL, EMPIRE)}
    await eventually(lambda: seats[STEEL].log.begun)
    return seats


async def give(seats, order=None):
    """The side that the war waits for gives this order, or the one that is proposed."""
    battle = seats[STEEL].log.battle
    assert await seats[battle.to_act].order(order or default_order(battle)) is None
    await in_step(*seats.values())


async def between_battles(seats):
    """Steel withdraws from the first battle, and so is to pick the second."""
    while seats[STEEL].log.battle.preparing:
        await give(seats)
    await give(seats, Withdraw())


async def test_the_lobby_offers_the_built_in_campaigns_and_the_hosts(net, tmp_path):
    (folder := tmp_path / "missions").mkdir()
    (folder / "raid.toml").write_text(RAID, "utf-8")
    (folder / "three-fronts.toml").write_text(RAID, "utf-8")
    await net.start(missions=folder)
    offered = (await net.server.ask(m.Browse(), m.Lobby)).missions
    assert {"raid", *CAMPAIGN_IDS} <= offered.keys()
    assert offered["three-fronts"] != offered["raid"]  # no file takes a built-in name
    for mission, battles in (("raid", 3), ("three-fronts", 5)):
        described = await net.server.ask(m.Describe(mission), m.Described)
        assert parse_scenario(described.scenario).battles == battles
        found = await net.server.ask(m.Create(mission, mission), m.Found)
        assert found.listing.campaign == m.WarProgress(1, battles, {STEEL: 0, EMPIRE: 0})


async def test_its_one_line_says_which_battle_it_is_and_whose_turn(net):
    await net.start()
    await between_battles(await seated(net))
    (listing,) = (await net.server.ask(m.Browse(), m.Lobby)).battles
    assert listing.campaign == m.WarProgress(2, 3, {STEEL: 0, EMPIRE: 1})
    assert (listing.status, listing.winner, listing.awaited) == ("running", None, (STEEL,))
    assert listing_title(listing) == "Raid 2/3"
    assert [listing_state(listing, own) for own in ([STEEL], [])] == ["your turn", "preparing"]


def test_a_war_that_is_over_names_the_battle_in_which_it_ended():
    whole = listing_of(whole_war(), locked=False).campaign
    assert whole.number == 3
    assert sum(whole.held.values()) <= 2
    for preparing in (True, False):
        log = war_log(until=lambda b, p=preparing: b.war.number == 2 and b.preparing == p)
        assert listing_of(logs.give(log, STEEL, Resign()), locked=False).campaign.number == 2


async def test_house_rules_tables_and_a_password_hold_through_the_war_and_its_rematch(net):
    await net.start()
    rules = RULES.source.replace("range = 12", "range = 13", 1)
    seats = await seated(net, "word", house_rules=(HouseRule.COVER,), rules=rules, clock=600)
    assert await refusal(net.watch()) == "battle-password"
    await between_battles(seats)
    await give(seats)
    battle = seats[STEEL].log.battle
    assert (battle.scenario.house_rules, battle.rules.source) == (("cover",), rules)

    await give(seats, Resign())
    before = net.battles.listing("yard")
    await net.battles.rematch(net.battles.rooms["yard"], "127.0.0.1")
    again = net.battles.listing("yard-2")
    assert again.campaign == m.WarProgress(1, 3, {STEEL: 0, EMPIRE: 0})
    assert (again.locked, again.clock, again.house_rules) == (True, 600, ("cover",))
    assert again.edited == before.edited != ()
    assert again.held[EMPIRE].key == seats[STEEL].seat.key


async def test_the_clock_makes_each_choice_between_battles_and_no_seat_objects(net):
    await net.start()
    seats = await seated(net, clock=1)
    await between_battles(seats)
    log, since = seats[STEEL].log, seats[STEEL].log.last.n
    await eventually(lambda: log.battle.phase is Phase.DEPLOY)
    timed_out = [entry.body for entry in log.entries[since : since + 2]]
    assert [type(body.order) for body in timed_out] == [PickSector, Muster]
    assert all(isinstance(body, Ordered) and body.by_clock for body in timed_out)
    await in_step(*seats.values())
    assert not any(seat.task.done() for seat in seats.values())


async def test_leaving_between_battles_loses_the_war_unless_it_is_adjourned(net):
    await net.start(grace=0)
    seats = await seated(net, clock=600)
    await between_battles(seats)
    room = net.battles.rooms["yard"]
    for side in Side:
        room.adjourn(side)
    await end(seats[STEEL].task)
    await eventually(lambda: STEEL not in seats[EMPIRE].presence.present)
    assert room.attendance.clock.ticking is None
    assert (await seats[EMPIRE].order(ClaimWin())).code == "not-gone"

    back = net.follow(await joining.resume(net.server, seats[STEEL].seat))
    assert back.log.battle.war.fought == seats[EMPIRE].log.battle.war.fought != ()
    await end(back.task)
    await back.close()
    await eventually(lambda: STEEL in seats[EMPIRE].presence.gone)
    assert await seats[EMPIRE].order(ClaimWin()) is None
    assert (room.listing.status, room.listing.winner) == ("finished", EMPIRE)


async def test_by_correspondence_each_choice_between_battles_has_its_own_days(
    net, tmp_path, monkeypatch
):
    clock = WallClock(tmp_path, monkeypatch)
    await net.start()
    seats = await seated(net, days=3)
    await between_battles(seats)
    for _sector_and_muster in range(2):  # both are Steel's, and so is the deployment
        clock.pass_days(2)
        assert (await seats[EMPIRE].order(ClaimWin())).code == "not-gone"
        await give(seats)
        assert round(net.battles.listing("yard").left / DAY) == 3
    clock.pass_days(3.1)
    assert await seats[EMPIRE].order(ClaimWin()) is None
    await in_step(*seats.values())
    assert seats[STEEL].log.battle.result.winner is EMPIRE


async def test_a_whole_war_by_correspondence_needs_no_meeting(net):
    await net.start()
    seats = await seated(net, days=1)
    for session in seats.values():
        await end(session.task)
        await session.close()
    while awaited := net.battles.listing("yard").awaited:
        session = net.follow(await joining.resume(net.server, seats[awaited[0]].seat))
        await autoplay(session, make_bot("regular", 1), one_turn=True)
        await end(session.task)
        await session.close()
    assert len(session.log.battle.war.fought) == 3
    assert session.log.battle.by_correspondence


async def test_a_lobby_bot_makes_its_choices_between_battles(net):
    await net.start()
    await net.server.ask(m.Create("yard", scenario=RAID, days=1), m.Found)
    await net.server.ask(m.InviteBot("yard", "regular", EMPIRE), m.Found)
    steel = await net.sit(STEEL)
    while True:
        await eventually(lambda: steel.must_act or steel.log.battle.result)
        if (battle := steel.log.battle).result:  # The bot may win before Steel has a turn.
            break
        giving_up = Resign() if battle.war.at_last_battle else Withdraw()
        assert await steel.order(default_order(battle) if battle.preparing else giving_up) is None
    assert [past.winner for past in steel.log.battle.war.fought] == [EMPIRE] * 3


async def test_a_full_log_still_takes_a_players_own_choices_between_battles(net):
    await net.start(entries=1)
    seats = await seated(net)
    await between_battles(seats)
    proposed = default_order(seats[STEEL].log.battle).sector
    other = next(s.id for s in seats[STEEL].log.battle.war.open_sectors if s.id != proposed)
    await give(seats, PickSector(other))
    await give(seats, Muster(recruits=(Recruit("steel-smg-gunner", {"en": "Ann"}),)))


async def test_a_log_that_has_lost_its_later_battle_is_set_aside(net):
    await net.start()
    seats = await seated(net)
    await between_battles(seats)
    for session in seats.values():
        await end(session.task)
    await net.stop()
    with closing(sqlite3.connect(net.folder / FILE_NAME)) as db, db:
        db.execute("DELETE FROM entries WHERE n = (SELECT max(n) FROM entries)")
    await net.start()
    assert await refusal(net.watch()) == "damaged"


def test_one_large_sector_is_outsize_though_the_last_battle_is_small():
    rows = "\n".join(["." * 70] * 70)
    large = parse_scenario(re.sub(r"(?m)(^[.#]+\n)+", rows + "\n", RAID, count=1))
    workers = Workers()
    assert workers.for_battle(parse_scenario(RAID)) is workers.ordinary
    assert workers.for_battle(large) is workers.outsize
    assert workers.for_battle(large.last.scenario) is workers.ordinary


def test_the_largest_muster_fits_in_a_request():
    name = dict.fromkeys(("en", "ru", "de", "fr"), "x" * 16)
    roster = [f"steel-{n}" for n in range(2 * MAX_ARMY)]
    recruits = (Recruit("steel-smg-gunner", name),) * MAX_ARMY
    muster = Muster((), recruits, dict.fromkeys(roster, ("a", "b")), dict.fromkeys(roster, name))
    assert decode_request(encode(m.Submit(muster, 3))).order == muster
    with pytest.raises(BadFrame, match="more than 2048 values"):
        decode_request(encode(m.Submit(replace(muster, recruits=recruits * 4), 3)))

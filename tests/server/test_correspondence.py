"""Battles whose players need never meet: their dice, deadlines, chat and bots."""

import sqlite3
from contextlib import closing

import pytest

from firephase import ChooseArmy, ClaimWin, EndPhase, Resign, Side, StandingOrder, make_bot
from firephase.protocol import messages as m
from firephase.protocol.entries import DAY, Ordered
from firephase.protocol.log import BadEntry
from firephase.protocol.shares import Party
from firephase_client.connection import joining
from firephase_client.connection.autoplay import autoplay
from firephase_server.storage.store import FILE_NAME
from tests.support import logs
from tests.support.armies import FIELD, STEEL_ARMY
from tests.support.clocks import WallClock
from tests.support.servers import SHOT, end, eventually, refusal, shoot


@pytest.fixture
def clock(tmp_path, monkeypatch):
    return WallClock(tmp_path, monkeypatch)


def days_left(net):
    return round(net.battles.listing("yard").left / DAY, 2)


async def leave(net, *sessions):
    for session in sessions:
        await end(session.task)
        await session.close()
    await eventually(lambda: not net.battles.rooms)


async def back(net, session):
    return net.follow(await joining.resume(net.server, session.seat))


async def test_a_turn_is_played_with_the_opponent_away_and_he_finds_it_missed(net):
    await net.start(grace=0)
    steel, empire = await net.battle(days=3)
    await end(empire.task)
    await empire.close()
    await shoot(steel)
    await eventually(lambda: steel.log.rolls)
    assert set(steel.log.last.body.shares) == {Party.SERVER, Party.STEEL}
    assert await steel.order(EndPhase()) is None
    assert (await steel.order(ClaimWin())).code == "not-gone"  # absence gives no claim
    await leave(net, steel)

    empire = await back(net, empire)
    assert [told.entry for told in empire.missed] == steel.log.entries[3:]
    await leave(net, empire)
    assert (await back(net, empire)).missed == []


async def test_the_dice_wait_for_the_share_of_the_seat_that_gave_the_order(net):
    await net.start()
    await net.create(days=3)
    steel, empire = await net.raw(), await net.raw()
    await steel.join(side=Side.STEEL)
    await empire.join(side=Side.EMPIRE)
    await steel.ask(m.Submit(EndPhase(), 3), m.Presence)
    await steel.send(m.Submit(SHOT, 4))
    room = net.battles.rooms["yard"]
    await eventually(lambda: room.log.waiting)
    assert (await steel.ask(m.Submit(EndPhase(), 5))).code == "dice-pending"
    assert (await steel.ask(m.Reveal(0, "0" * 64, "0" * 64))).code == "bad-share"
    assert (room.log.rolls, room.listing.awaited) == (0, (Side.STEEL,))


def test_no_log_mixes_the_two_kinds_of_roll():
    live = logs.aimed()
    two = {party: logs.shares(live)[party] for party in (Party.SERVER, Party.STEEL)}
    by_post = logs.begun(days=3, revision=2)
    logs.give(logs.give(by_post, Side.STEEL, EndPhase()), Side.STEEL, SHOT)
    rolled = by_post.roll(two)
    by_post.check(by_post.next_entry(rolled))
    with pytest.raises(BadEntry, match="share of empire"):
        live.check(live.next_entry(rolled))
    with pytest.raises(BadEntry, match="terms leave out"):
        by_post.check(by_post.next_entry(live.roll(logs.shares(live))))


def test_no_log_holds_a_claim_by_the_side_whose_turn_it_is():
    log = logs.begun(days=3, revision=2)
    log.check(log.next_entry(log.ordered(Side.EMPIRE, ClaimWin())))
    with pytest.raises(BadEntry, match="whose turn it is"):
        log.check(log.next_entry(log.ordered(Side.STEEL, ClaimWin())))


async def test_only_a_new_turn_brings_a_new_deadline(net, clock):
    await net.start()
    steel, _empire = await net.battle(days=3)
    clock.pass_days(1)
    assert await steel.order(StandingOrder(bail_out=True)) is None
    await shoot(steel)
    await eventually(lambda: steel.log.rolls)
    assert days_left(net) == 2
    await steel.order(EndPhase())
    assert days_left(net) == 3


async def test_a_late_player_may_still_play_until_the_win_is_claimed(net, clock):
    await net.start()
    steel, empire = await net.battle(days=1)
    clock.pass_days(1.01)
    assert (await steel.order(ClaimWin())).code == "not-gone"
    for _phase in range(2):
        assert await steel.order(EndPhase()) is None
    await eventually(lambda: empire.must_act)
    assert (await empire.order(ClaimWin())).code == "not-gone"


async def test_downtime_does_not_revive_a_deadline_that_had_passed(net, clock):
    await net.start()
    await leave(net, *await net.battle(days=1))
    clock.pass_days(1.5)
    await net.stop()
    clock.pass_days(5)
    await net.start()
    assert days_left(net) == 0


async def test_a_spoiled_deadline_or_line_of_chat_costs_no_battle(net):
    await net.start()
    steel, empire = await net.battle(days=2)
    await steel.send(m.Say("hello"))
    await eventually(lambda: empire.chat)
    await leave(net, steel, empire)
    await net.stop()
    with closing(sqlite3.connect(net.folder / FILE_NAME)) as db:
        db.executescript(
            "UPDATE deadlines SET due = 'x'; UPDATE uptime SET until = 'x';"
            "UPDATE chat SET said = x'c1'"
        )
    await net.start()
    assert days_left(net) == 2
    assert await (await back(net, steel)).order(EndPhase()) is None


async def test_chat_outlasts_a_restart_and_is_heard_once(net):
    await net.start()
    steel, empire = await net.battle(days=3)
    await end(empire.task)
    await empire.close()
    await steel.send(m.Say("your move"))
    await (await net.watch()).send(m.Say("advice"))
    await eventually(lambda: steel.chat)
    await net.stop()
    await eventually(lambda: not steel.online)
    await net.start()
    empire = await back(net, empire)
    await eventually(lambda: steel.online)
    await empire.send(m.Say("soon"))
    for session in (steel, empire):
        await eventually(lambda: len(session.chat) >= 2)  # noqa: B023
        assert [said.text for said in session.chat] == ["your move", "soon"]


async def test_a_lobby_bot_takes_its_turn_with_nobody_there_even_after_a_restart(net):
    await net.start()
    await net.create(days=3)
    await leave(net, await net.sit(Side.EMPIRE))
    await net.server.ask(m.InviteBot("yard", "random"), m.Found)
    await net.stop()
    await net.start()
    assert net.battles.listing("yard").awaited == (Side.STEEL,)
    await eventually(lambda: net.battles.listing("yard").awaited != (Side.STEEL,))
    await eventually(lambda: not net.battles.rooms)


async def test_armies_are_chosen_and_placed_by_players_who_never_meet(net, clock):
    await net.start()
    await net.server.ask(m.Create("yard", scenario=FIELD, days=2), m.Found)
    players = []
    for side in (Side.EMPIRE, Side.STEEL):
        players.append(await net.sit(side))
        await leave(net, players[-1])
    clock.pass_days(3)
    steel = await back(net, players[1])
    assert (await steel.order(ClaimWin())).code == "not-gone"  # he is as late himself
    assert await steel.order(ChooseArmy(STEEL_ARMY)) is None
    assert days_left(net) == 2
    await leave(net, steel)

    for player in players * 2:
        session = await back(net, player)
        await autoplay(session, make_bot("random", 1), one_turn=True)
        await leave(net, session)
    orders = [e.body.order for e in session.log.entries if isinstance(e.body, Ordered)]
    kinds = [type(order).__name__ for order in orders[:5]]
    assert kinds == ["SealArmy", "ChooseArmy", "ChooseArmy", "Deploy", "Deploy"]
    assert session.log.battle.armies[Side.STEEL] == STEEL_ARMY
    assert (session.log.battle.turn, session.log.awaited) == (1, (Side.EMPIRE,))


async def test_an_offer_of_a_rematch_waits_for_the_opponent(net):
    await net.start()
    steel, empire = await net.battle(days=3)
    await end(empire.task)
    await steel.order(Resign())
    assert (await net.rematch(steel)).log.opened.days == 3
    empire = await back(net, empire)
    await eventually(lambda: m.Rematched("yard-2", Side.STEEL) in empire.news)


async def test_a_battle_has_a_clock_or_days(net):
    await net.start()
    assert await refusal(net.create(days=2, clock=60)) == "unexpected"
    assert await refusal(net.create(days=15)) == "bad-frame"


async def test_an_inquiry_needs_no_password_and_tells_only_of_the_seats_named(net):
    await net.start(password="sesame")
    steel, _empire = await net.battle(days=2)
    asker = await net.raw(hello=False)
    seats = {steel.seat.key: "yard", "0" * 64: "yard", "1" * 64: "barn"}
    answer = await asker.ask(m.Inquire(seats), m.Standings)
    assert list(answer.listings) == [steel.seat.key]
    await asker.closed()

"""Battles that are withdrawn, deleted by their host, or dropped with age."""

import sqlite3
from contextlib import closing

import pytest

from firephase import EndPhase, Resign, Side
from firephase.protocol import messages as m
from firephase.protocol.problems import Denied
from firephase_client.hosting.stored import delete_stored
from firephase_server.storage.database import PARTS
from firephase_server.storage.store import FILE_NAME
from tests.support.clocks import WallClock
from tests.support.servers import end, eventually, refusal


def rows(net):
    with closing(sqlite3.connect(net.folder / FILE_NAME)) as db:
        return sum(len(db.execute(f"SELECT * FROM {t}").fetchall()) for t in ("battles", *PARTS))


def withdraw(net, token):
    return net.server.ask(m.WithdrawBattle("yard", token), m.Withdrawn)


async def test_only_its_one_player_can_withdraw_a_battle(net):
    await net.start()
    await net.create()
    steel, watcher = await net.sit(Side.STEEL), await net.watch()
    assert await refusal(withdraw(net, steel.seat.key)) == "spectator"
    await withdraw(net, steel.seat.token)
    with pytest.raises(Denied, match="no battle 'yard'"):
        await watcher.task
    assert (rows(net), net.battles.rooms) == (0, {})

    steel, _empire = await net.battle()
    assert await refusal(withdraw(net, steel.seat.token)) == "begun"


async def test_a_host_deletes_a_battle_beside_its_running_server(net):
    await net.start()
    steel, empire = await net.battle(days=3)
    await steel.send(m.Say("hello"))
    await eventually(lambda: empire.chat)
    assert delete_stored(net.folder, "YARD") == "Deleted yard, which was not finished."
    assert await steel.order(EndPhase())
    assert rows(net) == 0
    with pytest.raises(Denied, match="no battle 'yard'"):
        await empire.task
    await end(steel.task)
    steel, _empire = await net.battle()
    assert (await steel.order(EndPhase()), steel.log.last.n) == (None, 4)


async def test_a_damaged_battle_can_be_deleted_and_its_name_used_again(net):
    await net.start()
    await net.create()
    with closing(sqlite3.connect(net.folder / FILE_NAME)) as db, db:
        db.execute("UPDATE entries SET entry = x'c1'")
    assert await refusal(net.watch()) == "damaged"
    delete_stored(net.folder, "yard")
    await net.battle()


@pytest.mark.parametrize(("days", "kept"), [(None, {"old", "new"}), (7, {"new"})])
async def test_only_finished_battles_are_dropped_and_only_when_asked(
    net, tmp_path, monkeypatch, days, kept
):
    clock = WallClock(tmp_path, monkeypatch)
    await net.start()
    await net.create("empty")
    for name in ("running", "old", "new"):
        await net.create(name)
        sessions = [await net.sit(side, name) for side in Side]
        if name != "running":
            await sessions[1].order(Resign())
        for session in sessions:
            await end(session.task)
        clock.pass_days(5)
    await net.stop()
    await net.start(keep_finished=days)
    listed = (await net.server.ask(m.Browse(), m.Lobby)).battles
    assert {listing.battle for listing in listed} == {"empty", "running", *kept}

"""Programs that share a data folder take turns to write, and never play one battle at once."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from firephase import EndPhase, Side
from firephase.protocol import messages as m
from firephase.protocol.problems import Denied
from firephase_client.connection import joining
from firephase_client.connection.websocket import remote
from firephase_client.hosting.embedded import local
from firephase_server.lobby.battles import Battles
from firephase_server.settings import ServerSettings
from firephase_server.storage.database import StoreBusy
from firephase_server.storage.from_outside import delete_battle, read_log, requested
from firephase_server.storage.store import FILE_NAME, Store
from tests.support.processes import firephase
from tests.support.servers import RULES, end, eventually, refusal


async def test_a_running_server_is_the_only_writer_and_deletes_for_its_host(net, processes):
    server = processes.serve()
    net.address, net.server = server.address, remote(server.address)
    _steel, empire = await net.battle()
    with closing(Store(processes.data, patience=0)) as store, pytest.raises(StoreBusy):
        store.delete("yard")

    command = "delete", "yard", "--yes", "--data", processes.data
    done = await asyncio.to_thread(firephase, *command)
    assert done.stdout == "Deleted yard, which was not finished.\n"
    server.says("'yard' is deleted by the host")
    with pytest.raises(Denied, match="no battle 'yard'"):
        await empire.task
    assert not list(processes.data.glob("delete-*"))


async def test_a_request_that_was_left_behind_spares_a_later_battle(net):
    await net.start()
    await net.create()
    store = net.battles.store
    request = net.folder / f"delete-1-{store.mark_of(1)}"
    request.touch()
    assert list(requested(store)) == ["yard"]
    net.battles.delete("yard")
    await net.create()
    request.touch()
    assert (store.id_of("yard"), list(requested(store)), request.exists()) == (1, [], False)


async def test_a_foreign_writer_is_named_and_the_disk_is_not_blamed(net):
    await net.start()
    steel, _empire = await net.battle()
    with closing(sqlite3.connect(net.folder / FILE_NAME)) as foreign:
        foreign.execute("BEGIN IMMEDIATE")
        assert (await steel.order(EndPhase())).code == "store-busy"
    assert await steel.order(EndPhase()) is None


async def test_two_windows_play_their_own_solo_battles_and_not_each_others(net):
    with (
        closing(Battles(Store(net.folder), ServerSettings(RULES))) as first,
        closing(Battles(Store(net.folder), ServerSettings(RULES))) as second,
    ):
        net.address, net.server = "", local(first)
        steel, empire = await net.battle()
        net.server = local(second)
        await net.create("barn")
        await net.sit(Side.STEEL, "barn")
        assert await refusal(joining.resume(net.server, steel.seat)) == "open-elsewhere"
        with pytest.raises(Denied, match="open in another window"):
            delete_battle(net.folder, "yard")
        assert await steel.order(EndPhase()) is None
        assert (await joining.read_log(net.server, "YARD")).last.n == 4

        for session in (steel, empire):
            await end(session.task)
            await session.close()
        await eventually(lambda: not first.rooms)
        steel = net.follow(await joining.resume(net.server, steel.seat))
        assert await steel.order(EndPhase()) is None
        assert read_log(net.folder, "yard").last.n == 5
        assert await refusal(local(first).ask(m.Create("BARN"), m.Found)) == "battle-exists"

import gc
import sqlite3
import weakref
from contextlib import closing

import pytest

from firephase.rules.model.orders import EndPhase
from firephase.rules.model.units import Side
from firephase_client.connection import joining
from firephase_server.storage.from_outside import read_log
from firephase_server.storage.store import FILE_NAME, Store, StoreError
from tests.support.servers import end, eventually, in_step, refusal, shoot
from tests.support.worst_cases import store_waiting


def writable(net, yes):
    net.battles.store._db.execute(f"PRAGMA query_only = {not yes}")


async def test_a_failing_disk_refuses_the_order_and_changes_nothing(net):
    await net.start()
    steel, empire = await net.battle()
    writable(net, False)
    refused = await steel.order(EndPhase())
    assert refused.code == "storage"
    assert str(net.folder) not in repr(refused)
    writable(net, True)
    assert await steel.order(EndPhase()) is None
    await in_step(steel, empire)
    assert read_log(net.folder, "yard").entries == steel.log.entries


async def test_a_full_disk_refuses_a_new_battle(net):
    await net.start()
    net.battles.store._db.execute("PRAGMA max_page_count = 1")
    assert await refusal(net.create()) == "storage"
    net.battles.store._db.execute("PRAGMA max_page_count = 10000")
    await net.create()


async def test_a_roll_that_cannot_be_stored_is_shown_to_nobody_until_it_can(net):
    await net.start()
    steel, empire = await net.battle()
    await end(empire.task)
    await shoot(steel)
    writable(net, False)
    empire = net.follow(await joining.resume(net.server, empire.seat))
    await eventually(lambda: any(getattr(news, "code", "") == "storage" for news in steel.news))
    assert steel.log.waiting
    writable(net, True)
    await eventually(lambda: steel.log.rolls == empire.log.rolls == 1)


async def test_an_order_that_waits_for_dice_outlasts_a_restart(net):
    await net.start()
    steel, empire = await net.battle()
    await end(empire.task)
    await shoot(steel)
    await net.stop()
    await net.start()
    empire = net.follow(await joining.resume(net.server, empire.seat))
    await eventually(lambda: steel.log.rolls == empire.log.rolls == 1)
    assert empire.side is Side.EMPIRE


async def test_a_battle_that_everyone_has_left_holds_no_memory(net):
    await net.start()
    sessions = await net.battle(clock=600)
    room = weakref.ref(net.battles.rooms["yard"])
    gc.disable()  # a server seldom makes a full collection, and a long log is megabytes
    try:
        for session in sessions:
            await end(session.task)
        await eventually(lambda: room() is None)
    finally:
        gc.enable()


async def test_a_log_is_read_where_sqlite_can_make_no_file(net, tmp_path):
    await net.start()
    steel, _ = await net.battle()
    (copy := tmp_path / "copy").mkdir()
    for name in (FILE_NAME, f"{FILE_NAME}-wal"):
        (copy / name).write_bytes((net.folder / name).read_bytes())
    (copy / f"{FILE_NAME}-shm").symlink_to(copy / "nowhere" / "at all")  # this stops root too
    assert read_log(copy, "yard").entries == steel.log.entries


def test_a_newer_store_names_both_formats_and_another_file_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as newer:
        newer.execute("PRAGMA user_version = 9")
    with pytest.raises(StoreError, match="format 9 is newer than 3"):
        Store(tmp_path)
    (tmp_path / FILE_NAME).write_text("a letter " * 100)
    with pytest.raises(StoreError, match="not a database"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "a letter " * 100


def test_a_commit_gets_past_the_cache_of_a_mac_s_drive(tmp_path):
    with closing(Store(tmp_path)) as store:
        for pragma, value in (("fullfsync", 1), ("synchronous", 2)):
            assert store._db.execute(f"PRAGMA {pragma}").fetchone()[0] == value


def test_the_battles_that_changed_last_are_listed_first(tmp_path):
    with closing(Store(tmp_path)) as store:
        store_waiting(store, 5)
        store._db.execute("UPDATE battles SET changed = 1000 + id * 3 % 5")
        listed = [listing.battle for listing in store.listings(finished=False, most=4)]
    assert listed == ["waiting-2", "waiting-0", "waiting-3", "waiting-1"]

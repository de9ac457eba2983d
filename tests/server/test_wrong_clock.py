"""Whatever the wall clock says, players keep their time and finished battles their age."""

import sqlite3
import time
from contextlib import closing

import pytest

from firephase import Resign
from firephase.protocol.entries import DAY
from firephase_server.storage.store import FILE_NAME
from tests.server.test_correspondence import days_left, leave
from tests.support.clocks import WallClock
from tests.support.servers import eventually, refusal

pytestmark = pytest.mark.parametrize("leap", [365, -365])


@pytest.fixture
def clock(tmp_path, monkeypatch):
    return WallClock(tmp_path, monkeypatch)


def run_sql(net, script):
    with closing(sqlite3.connect(net.folder / FILE_NAME)) as db:
        db.executescript(script)


async def test_a_step_of_the_clock_or_a_sleep_moves_no_deadline(net, clock, leap):
    await net.start()
    await net.battle(days=3)
    clock.pass_days(1)
    clock.leap_days(leap)
    assert days_left(net) == 2
    net.battles.store.note_uptime()
    clock.pass_days(0.5)
    assert days_left(net) == 1.5


async def test_one_start_with_a_wrong_clock_moves_no_deadline(net, clock, leap):
    await net.start()
    await leave(net, *await net.battle(days=3))
    for wrong, left in ((leap, 2), (-leap, 1), (0, 0)):
        clock.pass_days(1)
        await net.stop()
        clock.leap_days(wrong)
        await net.start()
        assert days_left(net) == left


@pytest.mark.parametrize("stored_by", ["this release", "the last"])
async def test_a_wrong_clock_neither_ages_a_battle_nor_keeps_it_young(net, clock, leap, stored_by):
    await net.start()
    steel, empire = await net.battle()
    await steel.order(Resign())
    await leave(net, steel, empire)
    await net.create("waiting")
    await net.stop()
    if stored_by == "the last":
        run_sql(net, f"UPDATE uptime SET until = until - {90 * DAY}; PRAGMA user_version = 2")
    clock.leap_days(leap)
    await net.start(keep_finished=7, battles=1, upkeep=0.01)
    assert await refusal(net.create("more")) == "server-full"
    clock.pass_days(6)
    await net.create("more")
    assert (net.battles.store.finished_before(7 * DAY), net.battles.store.has("yard")) == ([], True)
    clock.pass_days(1.1)
    await eventually(lambda: not net.battles.store.has("yard"))


async def test_a_deadline_that_an_earlier_release_froze_runs_again(net, clock, leap):
    await net.start()
    await leave(net, *await net.battle(days=3))
    await net.stop()
    run_sql(net, f"UPDATE deadlines SET due = {time.time() + 365 * DAY}")
    clock.leap_days(leap)
    await net.start()
    clock.pass_days(1)
    assert days_left(net) == 2

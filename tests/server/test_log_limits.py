"""A log stays small enough to load, to send and to export, and its battle can always be ended."""

import sys
from contextlib import closing

import pytest

from firephase import Cell, EndPhase, Move, Resign, Side
from firephase.protocol import messages as m
from firephase.protocol import records
from firephase.protocol.codec import decode_reply, encode
from firephase.protocol.listings import listing_of
from firephase.protocol.problems import Denied
from firephase_server.lobby.room_log import RoomLog, prepare
from firephase_server.settings import ServerSettings
from firephase_server.storage.from_outside import read_log
from firephase_server.storage.store import Store
from tests.support import logs
from tests.support.processes import FIREPHASE
from tests.support.servers import RULES, SHOT, end, eventually
from tests.support.worst_cases import TOKENS, store_grenades

_CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from firephase_client.cli import main
main()
"""


async def test_a_full_log_takes_only_the_orders_that_wind_it_up(net, tmp_path):
    await net.start()
    steel, empire = await net.battle()
    size = len(records.record_text(steel.log.entries).partition("\n")[2])
    await net.stop()
    await net.start(log_bytes=size + 1)
    await eventually(lambda: len(net.battles.rooms) and steel.online and empire.online)
    await eventually(lambda: len(net.battles.rooms["yard"].audience.players) == 2)
    assert await steel.order(Move("s1", Cell.named("B1"))) is None
    assert (await steel.order(Move("s2", Cell.named("B3")))).code == "too-many-orders"
    assert await steel.order(EndPhase()) is None
    assert (await steel.order(SHOT)).code == "too-many-orders"
    assert await steel.order(Resign()) is None
    for session in (steel, empire):
        await end(session.task)
    (record := tmp_path / "yard.jsonl").write_text(
        records.record_text(read_log(net.folder, "yard").entries)
    )
    assert records.verify_record(record).battle.result.winner is Side.EMPIRE


def test_only_the_result_is_logged_when_an_export_could_hold_no_more():
    log = logs.begun()
    full = RoomLog(log, listing_of(log, locked=False), [], records.MAX_BYTES - 100_000)
    with pytest.raises(Denied, match="too long"):
        full.require_space(prepare(log, log.ordered(Side.STEEL, EndPhase()), locked=False))
    full.require_space(prepare(log, log.ordered(Side.STEEL, Resign()), locked=False))
    assert ServerSettings(RULES).log_bytes <= records.MAX_BYTES // 2  # phases can still be ended


def test_a_catch_up_keeps_its_frames_small_and_ends_where_the_log_then_did():
    log = logs.begun()
    encoded = [encode(entry) for entry in log.entries] * 500
    frames = RoomLog(log, listing_of(log, locked=False), encoded, 0).frames(since=1)
    encoded.append(encoded[0])
    frames = list(frames)
    assert max(map(len, frames)) < m.MAX_REPLY_BYTES // 32
    told = [entry for frame in frames for entry in decode_reply(frame).entries]
    assert told == (log.entries * 500)[1:]


async def test_the_moves_of_one_phase_are_limited(net):
    await net.start(moves=1)
    steel, _empire = await net.battle()
    assert await steel.order(Move("s1", Cell.named("B1"))) is None
    assert (await steel.order(Move("s2", Cell.named("B3")))).code == "too-many-orders"
    assert await steel.order(EndPhase()) is None


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
async def test_the_largest_log_is_served_and_refuses_more_under_a_cap(net, processes):
    with closing(Store(processes.data)) as store:
        log = store_grenades(store, "long", ServerSettings(RULES).log_bytes)
    server = processes.serve(program=(FIREPHASE[0], "-c", _CAPPED))
    net.address = server.address
    steel = await net.raw(hello=False)
    await steel.ask(m.Hello(m.VERSION), m.Welcome)
    steel.token = TOKENS[Side.STEEL]
    await steel.join("long")
    await steel.expect(m.Presence)
    assert max(map(len, steel.frames)) < m.MAX_REPLY_BYTES
    assert (await steel.ask(m.Submit(SHOT, log.last.n))).code == "too-many-orders"
    ended = await steel.ask(m.Submit(Resign(), log.last.n), m.Entries)
    assert ended.entries[0].events[0].winner is Side.EMPIRE

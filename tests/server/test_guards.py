"""Past a limit the sender gets a reason, the log gets a line, and the battle next door goes on."""

import asyncio
import logging
import socket
import threading

import msgpack
import pytest
from websockets.exceptions import InvalidStatus

from firephase import Side
from firephase.protocol import log
from firephase.protocol import messages as m
from firephase.protocol.codec import MAX_REQUEST_ITEMS
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import EndPhase, Move
from firephase.rules.movement.routes import cheapest
from firephase.rules.referee import judge
from tests.support import logs
from tests.support.logs import log_of
from tests.support.servers import SHOT, YARD, eventually, in_step, refusal


@pytest.fixture(autouse=True)
def no_tracebacks(caplog):
    caplog.set_level(logging.INFO, "firephase_server")
    yield
    assert not [record for record in caplog.get_records("call") if record.exc_info]


VAST = '[[objectives]]\nkind = "hold"\ncells = ["A1:CU99"]\n'


def nested(depth):
    return b"\x82\xa4type\xa6browse\xa1x" + b"\x91" * depth + b"\x01"


BAD_FRAMES = (
    "text",
    b"",
    b"\xc1",
    b"\xdd\xff\xff\xff\xff",
    b"\x81\xa4type\xa2\xff\xfe",
    b"\x81\x90\x01",
    nested(20),
    nested(50_000),
    msgpack.packb({"type": "browse", "x": [[0] * (MAX_REQUEST_ITEMS // 2)] * 2}),
    msgpack.packb({"type": "nonsense"}),
    msgpack.packb({"type": "submit", "order": {"type": "move"}, "after": 3}),
)


async def test_a_bad_frame_closes_its_own_connection_only(net, caplog):
    await net.start()
    steel, empire = await net.battle()
    for frame in BAD_FRAMES:
        sender = await net.raw()
        assert (await sender.ask(frame)).code == "bad-frame"
        await sender.closed()
    assert caplog.text.count("is turned away: bad frame") == len(BAD_FRAMES)

    sender = await net.raw()
    await sender.send(bytes(m.MAX_REQUEST_BYTES + 1))
    await sender.closed()
    assert sender.socket.close_code == 1009
    await eventually(lambda: "message too big" in caplog.text)
    assert await steel.order(EndPhase()) is None
    await in_step(steel, empire)


async def test_what_is_no_websocket_or_comes_from_a_strange_page_is_turned_away(net, caplog):
    await net.start(origins=["https://club.example"])
    for request in (b"SSH-2.0-OpenSSH\r\n\r\n", b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"):
        reader, writer = await asyncio.open_connection("127.0.0.1", net.port)
        writer.write(request)
        await reader.read()
        writer.close()
    with pytest.raises(InvalidStatus, match="403"):
        await net.raw(origin="https://other.example")
    await net.raw(origin="https://club.example")
    await eventually(lambda: caplog.text.count("is turned away") == 3)


async def test_a_hello_of_another_version_is_told_both_whatever_else_it_holds(net):
    await net.start(password="door")
    future = {"type": "hello", "version": 7, "password": {"kind": [[[[[[[[[[1]]]]]]]]]]}}
    refused = await (await net.raw(hello=False)).ask(msgpack.packb(future))
    assert (refused.code, refused.details) == ("version", {"client": 7, "server": m.VERSION})


async def test_nothing_is_served_before_hello_and_silence_is_not_waited_for(net):
    await net.start(hello_timeout=1)
    assert (await (await net.raw(hello=False)).ask(m.Browse())).code == "unexpected"
    silent = await net.raw(hello=False)
    assert (await silent.expect(m.Refused)).code == "unexpected"
    await silent.closed()


@pytest.mark.parametrize(
    "flood",
    [
        b"\x82\x8d\0\0\0\0\x81\xa4type\xa6browse" * 300,
        b"\x89\x80\0\0\0\0" * 5000,
        b"\x02\x80\0\0\0\0" + b"\x00\x80\0\0\0\0" * 5000,
    ],
    ids=["messages", "pings", "empty fragments"],
)
async def test_a_flood_is_cut_off(net, flood):
    await net.start(messages_a_second=0.01)
    sender = await net.raw()
    sender.socket.transport.write(flood)
    assert (await sender.expect(m.Refused)).code == "too-fast"
    await sender.closed()


async def stalled_spectator(net):
    """With the system's own buffers made small, as they would swallow megabytes."""
    reader = await net.raw()
    reader.socket.transport.get_extra_info("socket").setsockopt(
        socket.SOL_SOCKET, socket.SO_RCVBUF, 4096
    )
    await reader.ask(m.Watch("yard"), m.Presence)
    (peer,) = net.battles.rooms["yard"].audience.spectators
    ours = peer.transport.get_extra_info("socket")
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    reader.socket.transport.pause_reading()
    return peer


@pytest.mark.parametrize("limit", [{}, {"backlog": 10**9, "stall_timeout": 0.05}])
async def test_a_spectator_who_stops_reading_is_dropped(net, caplog, limit):
    await net.start(chat_burst=10**6, message_burst=10**6, **limit)
    steel, empire = await net.battle()
    peer = await stalled_spectator(net)
    for _ in range(5000):
        if "stopped reading" in caplog.text:
            break
        assert limit or peer.transport.get_write_buffer_size() < 140_000
        await steel.send(m.Say("戦" * m.MAX_CHAT))
        await asyncio.sleep(0)
    await eventually(lambda: not net.battles.non_players)
    assert await steel.order(EndPhase()) is None
    await in_step(steel, empire)


async def test_a_catch_up_may_be_larger_than_the_backlog(net):
    await net.start(backlog=1000)
    steel, _ = await net.battle()
    peer = await stalled_spectator(net)
    peer.catch_up([bytes(100_000)] * 5)
    await eventually(peer.transport.get_write_buffer_size)
    assert await steel.order(EndPhase()) is None
    assert not peer.transport.is_closing()


async def test_one_address_cannot_fill_the_server_with_battles(net):
    await net.start(creation_burst=2, battles=3)
    await net.create("a")
    await net.create("b")
    assert await refusal(net.create("c")) == "too-many-battles"
    assert await refusal(net.create("a")) == "battle-exists"
    with net.battles.gate.ticket("elsewhere") as net.server.password:
        net.server.own = True  # only then does a ticket go out unasked
        await net.create("c")
        assert await refusal(net.create("d")) == "server-full"


async def test_a_scenario_from_the_network_is_checked_and_opens_no_file(net, tmp_path):
    await net.start()
    (file := tmp_path / "yard.toml").write_text(YARD)
    client = await net.raw()
    for create, code in (
        (m.Create("a", mission=str(file)), "bad-mission"),
        (m.Create("a", scenario="a = " + "[" * 30_000), "bad-mission"),
        (m.Create("a", scenario=""), "bad-mission"),
        (
            m.Create("a", scenario=YARD.replace("......\n", ("." * 99 + "\n") * 33) + 2 * VAST),
            "bad-mission",
        ),
        (m.Create("a", script=(6, 6)), "unexpected"),
    ):
        assert (await client.ask(create)).code == code


async def test_two_who_create_one_battle_at_once_make_one(net):
    await net.start()
    answers = await asyncio.gather(net.create(), net.create(), return_exceptions=True)
    assert sorted(getattr(answer, "code", "") for answer in answers) == ["", "battle-exists"]


async def test_chat_is_short_and_slow(net):
    await net.start(chat_burst=1, chat_a_second=0.001)
    await net.create()
    client = await net.raw()
    await client.join()
    assert (await client.ask(m.Say("a" * 301))).code == "bad-chat"
    await client.ask(m.Say("hello"), m.Said)
    assert (await client.ask(m.Say("again"))).code == "bad-chat"


async def test_a_crowd_shares_one_allowance_of_chat_which_players_are_outside(net):
    await net.start(crowd_chat_burst=1, crowd_chat_a_second=0.001)
    await net.create()
    player, first, second = [await net.raw() for _ in range(3)]
    await player.join()
    for spectator in (first, second):
        await spectator.ask(m.Watch("yard"), m.Admitted)
    await first.ask(m.Say("hello"), m.Said)
    assert (await second.ask(m.Say("hello"))).code == "bad-chat"
    await player.ask(m.Say("hello"), m.Said)


def test_an_order_is_judged_once_for_its_entry_and_its_roll(monkeypatch):
    writer, judged = logs.give(logs.begun(), Side.STEEL, EndPhase()), []
    reader = log_of(writer.entries)
    monkeypatch.setattr(log, "judge", lambda *order: judged.append(order) or judge(*order))
    logs.give(writer, Side.STEEL, SHOT)
    logs.write(writer, writer.roll(logs.shares(writer)))
    for entry in writer.entries[-2:]:
        reader.append(entry, reader.check(entry))
    assert (len(judged), reader.battle.units) == (2, writer.battle.units)


async def test_a_newcomer_to_a_full_server_displaces_one_who_has_not_said_hello(net):
    await net.start(connections=2)
    greeted, silent = await net.raw(), await net.raw(hello=False)
    await net.raw()
    assert (await silent.expect(m.Refused)).code == "server-full"
    await greeted.ask(m.Ping(), m.Pong)


async def test_a_long_route_is_searched_once_and_holds_up_nobody(net, monkeypatch):
    threads = []

    def spied(*arguments):
        threads.append(threading.current_thread())
        return cheapest(*arguments)

    rules = 'extends = "built-in"\n[vehicles.khshal]\nmove = 200\n'
    tank = YARD.replace("steel-smg-gunner", "khshal", 1)
    await net.start()
    await net.server.ask(m.Create("yard", scenario=tank, rules=rules), m.Found)
    steel, empire = await net.raw(), await net.raw()
    await steel.join()
    await empire.join()
    monkeypatch.setattr("firephase.rules.movement.routes.cheapest", spied)
    await steel.send(m.Submit(Move("s1", Cell.named("C2")), 3))
    moved = await empire.expect(m.Entries, lambda reply: reply.entries[-1].n == 4)
    assert moved.entries[-1].events[0].path[-1] == Cell.named("C2")
    assert [thread is threading.main_thread() for thread in threads] == [False]

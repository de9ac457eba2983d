import asyncio
from itertools import repeat

import pytest

from firephase.files.text import FileError
from firephase.rules.orders import EndPhase, Resign
from firephase.rules.units import Side
from firephase_client.connection import joining, websocket
from firephase_client.connection import session as sessions
from firephase_client.connection.address import BadAddress, server_url
from firephase_client.connection.seats import own_seats, saved_seats
from firephase_client.connection.session import LinkChanged
from firephase_client.home import home
from tests.support.servers import eventually, in_step
from tests.support.systems import UNIX


async def test_a_dead_link_is_noticed_and_what_was_missed_is_caught_up(net, monkeypatch):
    await net.start()
    await net.create()
    steel = await net.sit(Side.STEEL)
    monkeypatch.setattr(sessions, "_retry_delays", lambda: repeat(0.05))
    with monkeypatch.context() as impatient:
        impatient.setattr(websocket, "PING_INTERVAL", 0.05)
        impatient.setattr(websocket, "SILENCE", 0.5)
        empire = await net.sit(Side.EMPIRE)
    await eventually(lambda: steel.log.begun)
    net.battles.rooms["yard"].audience.players[Side.EMPIRE].transport.pause_reading()
    await eventually(lambda: LinkChanged(online=False) in empire.news)
    await steel.order(EndPhase())
    await eventually(lambda: empire.online)
    await in_step(steel, empire)


async def test_a_slow_link_is_not_a_dead_one(net, monkeypatch):
    await net.start()
    await net.create()
    monkeypatch.setattr(websocket, "PING_INTERVAL", 0.05)
    monkeypatch.setattr(websocket, "SILENCE", 0.25)

    async def carry(reader, writer):
        while data := await reader.read(400):
            writer.write(data)
            await asyncio.sleep(0.02)
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", net.port)
        net.run(carry(reader, far_writer))
        net.run(carry(far_reader, writer))

    slow = await asyncio.start_server(relay, "127.0.0.1", 0)
    net.callback(slow.close)
    server = websocket.remote(f"127.0.0.1:{slow.sockets[0].getsockname()[1]}")
    assert (await joining.read_log(server, "yard")).last.n == 1


async def test_seats_are_saved_until_the_result_and_a_spoilt_one_is_named(net):
    await net.start()
    steel, empire = await net.battle()
    assert {seat.token for seat in saved_seats()} == {steel.seat.token, empire.seat.token}
    files = list((home() / "seats").glob("*.json"))
    if UNIX:
        assert [file.stat().st_mode & 0o077 for file in files] == [0, 0]
    await steel.order(Resign())
    await in_step(steel, empire)
    assert saved_seats() == []

    files[0].write_bytes(files[0].read_bytes()[:40])
    assert saved_seats() == []
    with pytest.raises(FileError, match="the seat cannot be read"):
        own_seats(await joining.find(net.server, "yard"))


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("den", "ws://den:7340"),
        (" den:80 ", "ws://den:80"),
        ("firephase join 10.0.0.5:7340", "ws://10.0.0.5:7340"),
        ("To play:   firephase join den:9 To watch:  firephase watch den:9", "ws://den:9"),
        ("Другие вводят:\xa0`firephase\xa0watch [::1]:9`.", "ws://[::1]:9"),
        ("$ .venv/bin/firephase join wss://den friday --side steel", "wss://den"),
        ("firephase", "ws://firephase:7340"),
        ("::1", "ws://[::1]:7340"),
        ("[::1]:9", "ws://[::1]:9"),
        ("wss://den.example/game", "wss://den.example/game"),
    ],
)
def test_addresses(typed, url):
    assert server_url(typed) == url


@pytest.mark.parametrize("typed", ["", "den:0", "den:99999", "http://den", "a b", "me@den", "[::1"])
def test_what_is_no_address(typed):
    with pytest.raises(BadAddress):
        server_url(typed)

"""TLS on the game's port, and the limits that guard it."""

import asyncio
import ssl

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from firephase import FileError
from firephase.protocol import messages as m
from firephase.rules.model.orders import EndPhase
from firephase_client.connection.websocket import remote
from firephase_server.net import tls
from tests.support.processes import PATIENCE
from tests.support.relay import Relay
from tests.support.servers import eventually, in_step, shoot


def client_hello():
    context, outgoing = ssl.create_default_context(), ssl.MemoryBIO()
    with pytest.raises(ssl.SSLWantReadError):
        context.wrap_bio(ssl.MemoryBIO(), outgoing, server_hostname="localhost").do_handshake()
    return outgoing.read()


async def sending(net, data):
    reader, writer = await asyncio.open_connection("127.0.0.1", net.port)
    net.callback(writer.close)
    writer.write(data)
    return reader


async def hung_up(reader):
    async with asyncio.timeout(PATIENCE):
        try:
            await reader.read()
        except ConnectionError:
            return True
    return reader.at_eof()


@pytest.mark.parametrize(("scheme", "readable"), [("", False), ("ws://", True)])
async def test_a_relay_reads_a_plain_link_and_nothing_of_a_bare_address(net, scheme, readable):
    await net.start(password="sesame")
    relay = net.enter_context(Relay(net.port))
    net.address = scheme + relay.address
    net.server = remote(net.address, "sesame")
    steel, empire = await net.battle()
    await steel.send(m.Say("at dawn"))
    await shoot(steel)
    await eventually(lambda: empire.chat and empire.log.rolls)
    await in_step(steel, empire)
    for told in (b"at dawn", b"yard", b"GET /", steel.seat.key.encode()):
        assert (told in relay.heard) == readable


@pytest.mark.parametrize(
    "data", [b"", b"\x16", b"\x16\x03\x01\x00\x04junk", client_hello()], ids=range(4)
)
async def test_a_handshake_that_stalls_or_fails_is_ended(net, data):
    await net.start(hello_timeout=0.2)
    assert await hung_up(await sending(net, data))


async def test_the_oldest_unfinished_handshake_makes_way_and_play_goes_on(net, monkeypatch):
    monkeypatch.setattr(tls, "MOST_HANDSHAKES", 3)
    await net.start(hello_timeout=10 * PATIENCE)
    steel, _empire = await net.battle()
    stalled = []
    for _ in range(4):
        stalled.append(await sending(net, client_hello()))
        await stalled[-1].read(1)
    assert await hung_up(stalled[0])
    await net.server.knock()
    assert await steel.order(EndPhase()) is None
    assert not stalled[-1].at_eof()


async def test_a_handshake_of_endless_size_is_ended(net):
    await net.start(hello_timeout=10 * PATIENCE)
    start = b"\x16\x03\x01\x00\x04" + b"\x01\x01\xff\xff"  # a hello of 128 KB
    assert await hung_up(await sending(net, start + (b"\x16\x03\x01\x00\x01x") * 10_000))


async def test_the_oldest_of_too_many_half_sent_large_frames_makes_way(net, monkeypatch):
    monkeypatch.setattr("firephase_server.net.connection.MOST_BULKY", 2)
    await net.start()
    done = await net.raw()
    assert (await done.ask(m.Find("x" * 30_000))).code == "no-such-battle"
    clients = [await net.raw() for _ in range(3)]
    for client in clients:
        client.socket.transport.write(b"\x82\xfe\xea\x60" + bytes(30_000))
    await asyncio.wait(
        [net.run(client.closed()) for client in clients], return_when=asyncio.FIRST_COMPLETED
    )
    await done.ask(m.Browse(), m.Lobby)
    assert sum(client.socket.transport.is_closing() for client in clients) == 1


async def test_a_hosts_own_key_serves_and_a_spoiled_one_is_never_replaced(net):
    net.folder.mkdir()
    form = serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH
    text = ec.generate_private_key(ec.SECP256R1()).private_bytes(
        *form, serialization.NoEncryption()
    )
    (file := net.folder / "ssh_host_key").write_bytes(text)
    await net.start()
    await net.server.knock()
    assert net.server.identity == net.doors.fingerprint
    await net.stop()
    file.write_bytes(text[:100])
    net.port = 0
    with pytest.raises(FileError, match="from a backup"):
        await net.start()
    assert file.read_bytes() == text[:100]

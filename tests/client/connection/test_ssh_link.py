"""The ordinary protocol through a server's SSH port."""

import asyncio
import socket
import sys
from contextlib import AsyncExitStack

import pytest

from firephase.files.text import FileError
from firephase.protocol import messages as m
from firephase.protocol.problems import Problem
from firephase.rules.model.orders import EndPhase
from firephase.rules.model.units import Side
from firephase_client.address import BadAddress, same_address, server_url
from firephase_client.connection import websocket
from firephase_client.connection.known_servers import PINS, ChangedHostKey, pinned_keys
from firephase_client.connection.session import LinkChanged
from firephase_client.connection.websocket import remote
from firephase_client.hosting.opening import Reach, open_server
from firephase_client.problems import describe
from firephase_server.settings import ServerSettings
from tests.support.servers import RULES, Net, eventually, in_step, refusal, shoot

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the SSH server needs Unix")


class SshNet(Net):
    """Its `server` and `address` are those of the SSH port."""

    async def start(self, **settings):
        opened = open_server(
            self.folder, ServerSettings(RULES, **settings), Reach([0], [self.port])
        )
        self.battles, self.doors = await self._serving.enter_async_context(opened)
        self.port, self.other_port = self.doors.ssh_port, self.doors.port
        self.address = f"ssh://127.0.0.1:{self.port}"
        self.server = remote(self.address, settings.get("password"))


@pytest.fixture
async def net(tmp_path):
    async with SshNet(tmp_path / "data") as made:
        yield made


async def test_a_new_key_is_pinned_and_a_changed_one_is_refused_by_name(net):
    await net.start(password="sesame")
    await net.server.knock()
    first = net.doors.fingerprint
    assert pinned_keys(f"127.0.0.1:{net.port}") == [first]

    await net.stop()
    (net.folder / "ssh_host_key").unlink()
    await net.start()
    with pytest.raises(ChangedHostKey) as changed:
        await net.server.knock()
    for named in (f"127.0.0.1:{net.port}", first, net.doors.fingerprint, str(PINS.path)):
        assert named in describe(changed.value)


async def test_a_spoiled_pin_is_named_and_does_not_pass_for_none(net):
    await net.start()
    await net.server.knock()
    pin = PINS.path.read_text()
    PINS.path.write_text(f"\ufeff# mine\r\n\r\n  {pin.strip()}  \r\n", "utf-8")
    await remote(net.address).knock()
    PINS.path.write_text(f"# mine\n{pin[:-9]}")
    with pytest.raises(FileError, match="host_keys, line 2"):
        await remote(net.address).knock()


async def test_play_goes_on_after_a_dead_link_and_after_a_restart(net, monkeypatch):
    await net.start()
    with monkeypatch.context() as impatient:
        impatient.setattr(websocket, "PING_INTERVAL", 0.05)
        impatient.setattr(websocket, "SILENCE", 1)
        steel, empire = await net.battle()
    net.battles.rooms["yard"].audience.players[Side.EMPIRE].transport.pause_reading()
    await eventually(lambda: LinkChanged(online=False) in empire.news)
    await eventually(lambda: empire.online and steel.online)
    await net.stop()
    await eventually(lambda: not (steel.online or empire.online))
    await net.start()
    await eventually(lambda: steel.online and empire.online)
    await shoot(steel)
    await eventually(lambda: steel.log.rolls == empire.log.rolls == 1)
    await in_step(steel, empire)


async def test_wrong_passwords_count_together_with_those_at_the_other_port(net):
    await net.start(password="sesame", password_attempts=2)
    assert await refusal(remote(net.address).knock()) == Problem.PASSWORD
    await net.server.knock()
    for address in (net.address, f"127.0.0.1:{net.other_port}"):
        assert await refusal(remote(address, "guess").knock()) == Problem.PASSWORD
    assert await refusal(net.server.knock()) == Problem.TOO_MANY_ATTEMPTS


async def test_the_limits_on_frames_messages_and_connections_hold(net):
    await net.start(message_burst=5, connections=2)
    link = await net.server.dial()
    await link.send(b"x" * (m.MAX_REQUEST_BYTES + 1))
    with pytest.raises(ConnectionError):
        await link.receive()

    async with AsyncExitStack() as stack:
        channels = [await net.server.connect() for _ in range(3)]
        for channel in channels:
            stack.push_async_callback(channel.close)
        with pytest.raises(ConnectionError):
            while True:
                await channels[0].receive()

        async def hurry():
            while True:
                await channels[2].ask(m.Browse(), m.Lobby)

        assert await refusal(hurry()) == Problem.TOO_FAST


async def test_a_reader_who_stalls_is_dropped_and_holds_nobody_up(net):
    await net.start()
    steel, _empire = await net.battle()
    channel = await net.server.connect()
    net.push_async_callback(channel.close)
    await channel.ask(m.Watch("yard"), m.Admitted)
    spectators = net.battles.rooms["yard"].audience.spectators
    (stalled,) = spectators
    while spectators:
        stalled.send(b"x" * 10_000)
        await asyncio.sleep(0)
    assert await steel.order(EndPhase()) is None


async def test_a_name_whose_first_address_is_silent_is_reached_by_its_second(net, monkeypatch):
    await net.start()
    silent = net.enter_context(socket.create_server(("127.0.0.1", 0), backlog=0))
    net.enter_context(socket.create_connection(silent.getsockname()))  # its queue is now full
    places = (silent.getsockname(), ("127.0.0.1", net.port))
    found = [(socket.AF_INET, socket.SOCK_STREAM, 6, "", place) for place in places]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
    await remote("ssh://localhost").knock()
    assert pinned_keys("localhost:7322") == [net.doors.fingerprint]


async def test_a_user_with_no_login_name_connects(net, monkeypatch):
    await net.start()
    for variable in ("LOGNAME", "USER", "LNAME", "USERNAME"):
        monkeypatch.setenv(variable, "")
    monkeypatch.setattr("os.getuid", lambda: 1_234_567)
    await net.server.knock()
    assert net.server.identity == net.doors.fingerprint


async def test_the_wrong_kind_of_port_is_named(net):
    await net.start()
    with pytest.raises(ConnectionError, match="may not be the server's SSH port"):
        await remote(f"ssh://127.0.0.1:{net.other_port}").knock()
    with pytest.raises(ConnectionError, match="put ssh:// before"):
        await remote(f"127.0.0.1:{net.port}").knock()
    await net.stop()
    with pytest.raises(ConnectionError, match="refused"):
        await net.server.knock()


@pytest.mark.parametrize(
    "typed",
    [
        "ssh://Example.org",
        "SSH://ann@example.org:7322/",
        "Encrypted: firephase join ssh://example.org:7322",
        "Over SSH:  ssh -p 7322 name@example.org",
        "ssh example.org -p 7322",
        "$ ssh -t -l ann -i key -p7322 example.org",
        "ssh ann+k7mq-2xwp-9dfe@example.org -p 7322.",
    ],
)
def test_ways_to_type_one_address(typed):
    assert server_url(typed) == "ssh://example.org:7322"
    assert not same_address(typed, "example.org:7322")


def test_addresses_with_ipv6_or_with_too_much():
    assert server_url("ssh://[::1]:22") == "ssh://[::1]:22"
    assert server_url("ssh ann@::1 -p 22") == "ssh://[::1]:22"
    for typed in ("ssh://", "ssh://host:0", "ssh://host/path", "ssh://host?x", "ssh://ho st"):
        with pytest.raises(BadAddress):
            server_url(typed)


@pytest.mark.parametrize("slow", ["diffie-hellman-group18-sha512", "rsa2048-sha256"])
async def test_no_slow_key_exchange_is_offered(net, slow):
    await net.start()
    reader, writer = await asyncio.open_connection("127.0.0.1", net.port)
    writer.write(b"SSH-2.0-test\r\n")
    offer = await reader.readuntil(b"ssh-ed25519")
    writer.close()
    assert b"curve25519-sha256" in offer
    assert slow.encode() not in offer

"""A server with all the connections that it takes, over TLS, and the worst that they can do."""

import asyncio
import os
import resource
import signal
import socket
import ssl
from contextlib import ExitStack, suppress
from pathlib import Path
from time import perf_counter

from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from benchmarks.rows import Row
from benchmarks.servers import Running, Shuffler, game_server
from firephase import load_ruleset
from firephase.protocol import messages as m
from firephase.protocol.codec import encode
from firephase_client.connection.websocket import any_certificate
from firephase_server.settings import ServerSettings

_CONNECTIONS = ServerSettings(load_ruleset()).connections - 2  # beside two players
_PATIENCE = 60
_MEMORY = 2048 - (32 + 8) * 37  # MB: the documented unit's, less its SSH guests and bots


async def full_server() -> list[Row]:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 2 * _CONNECTIONS), hard))
    with game_server() as game, ExitStack() as held:
        player, pause = await Shuffler.seated(game, "beside"), 0.0
        flood = asyncio.create_task(asyncio.to_thread(_begin_handshakes, game, held))
        while not flood.done():
            pause = max(pause, await player.order())
            await asyncio.sleep(0.02)
        await flood
    with game_server() as game, ExitStack() as held:
        _fill(game, held)
        idle, began = game.memory() / 1000, perf_counter()
        os.kill(game.pid, signal.SIGTERM)
        while "zombie" not in _status(game):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        stop = 1000 * (perf_counter() - began)
    with game_server() as game, ExitStack() as held:
        _send_most_of_a_frame(_fill(game, held))
        peak = int(_status(game).partition("VmHWM:")[2].split()[0]) / 1000
    return [
        Row("Longest wait for an order while 6,000 handshakes arrive", pause, "ms", goal=100),
        Row("Memory with 6,000 connections", idle, "MB", goal=_MEMORY),
        Row("The same, each sending most of a frame", peak, "MB", goal=_MEMORY),
        Row("Stopping with 6,000 connections", stop, "ms", goal=2000),
    ]


def _status(game: Running) -> str:
    return Path(f"/proc/{game.pid}/status").read_text()


def _connect(game: Running) -> socket.socket:
    host, _colon, port = game.address.partition(":")
    link = socket.create_connection((host, int(port)), timeout=_PATIENCE)
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return link


def _begin_handshakes(game: Running, held: ExitStack) -> None:
    outgoing = ssl.MemoryBIO()
    with suppress(ssl.SSLWantReadError):
        any_certificate().wrap_bio(ssl.MemoryBIO(), outgoing).do_handshake()
    hello = outgoing.read()
    links = [held.enter_context(_connect(game)) for _ in range(_CONNECTIONS)]
    for link in links:
        link.sendall(hello)
    links[-1].recv(1)


def _fill(game: Running, held: ExitStack) -> list[ssl.SSLSocket]:
    """They are bare sockets, as this process could not afford as many of asyncio's."""
    links: dict[ssl.SSLSocket, ClientProtocol] = {}
    answered = perf_counter()
    for n in range(1, _CONNECTIONS + 1):
        link = held.enter_context(any_certificate().wrap_socket(_connect(game)))
        protocol = links[link] = ClientProtocol(parse_uri(f"ws://{game.address}"))
        protocol.send_request(protocol.connect())
        link.sendall(b"".join(protocol.data_to_send()))
        protocol.receive_data(link.recv(4096))
        protocol.send_binary(encode(m.Hello(m.VERSION)))
        link.sendall(b"".join(protocol.data_to_send()))
        if perf_counter() - answered > 2 or n == _CONNECTIONS:
            _answer_pings(links)
            answered = perf_counter()
    open_files = len(list(Path(f"/proc/{game.pid}/fd").iterdir()))
    assert open_files > _CONNECTIONS, f"only {open_files} are left"
    return list(links)


def _answer_pings(links: dict[ssl.SSLSocket, ClientProtocol]) -> None:
    for link, protocol in links.items():
        link.setblocking(False)
        with suppress(ssl.SSLWantReadError):
            while data := link.recv(4096):
                protocol.receive_data(data)
        link.settimeout(_PATIENCE)
        link.sendall(b"".join(protocol.data_to_send()))


def _send_most_of_a_frame(links: list[ssl.SSLSocket]) -> None:
    size = m.MAX_REQUEST_BYTES
    most = b"\x82\xff" + size.to_bytes(8) + bytes(size)  # its mask's four bytes come out of those
    for link in links:
        with suppress(OSError):
            link.sendall(most)

"""Servers in processes of their own, on loopback, and the lightest possible clients for them."""

import os
import re
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import cycle
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import msgpack
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.terminal import FIREPHASE
from firephase import Battle, Move, Order, Undo, destinations, load_mission
from firephase.protocol import messages as m
from firephase.protocol.codec import encode
from firephase_client.connection.websocket import any_certificate
from firephase_server.net.host_key import host_key


class Running(NamedTuple):
    address: str
    pid: int
    start: float  # ms until it listened

    def memory(self) -> int:
        """Resident, in KB."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0])


@contextmanager
def _running(*command: str) -> Iterator[Running]:
    began = perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            found = re.search(
                r"127\.0\.0\.1:\d+", process.stdout.readline() if process.stdout else ""
            )
            assert found, f"{command} did not start"
            yield Running(found[0], process.pid, 1000 * (perf_counter() - began))
        finally:
            process.kill()


def bare_server(*, tls: bool = True) -> AbstractContextManager[Running]:
    host_key(folder := Path(os.environ["FIREPHASE_HOME"], "floor"))
    program = Path(__file__).with_name("programs") / "bare_server.py"
    return _running(sys.executable, str(program), *[str(folder / "certificate.pem")] * tls)


def game_server(folder: str = "server") -> AbstractContextManager[Running]:
    data = Path(os.environ["FIREPHASE_HOME"], folder)
    return _running(FIREPHASE, "serve", "--port", "0", "--data", str(data))


async def dial(server: Running, path: str = "", *, tls: bool = True) -> ClientConnection:
    """It reads ahead without limit, so that it answers pings while nobody attends to it."""
    url = f"{'wss' if tls else 'ws'}://{server.address}{path}"
    options = {"compression": None, "max_size": None, "max_queue": None}
    return await connect(url, proxy=None, ssl=any_certificate() if tls else None, **options)


async def until(connection: ClientConnection, kind: str) -> dict[str, Any]:
    while (reply := msgpack.unpackb(await connection.recv()))["type"] != kind:
        assert reply["type"] != "refused", reply
    return dict(reply)


async def enter(server: Running, *requests: m.Request) -> ClientConnection:
    connection = await dial(server)
    for request in (m.Hello(m.VERSION), *requests):
        await connection.send(encode(request))
    await until(connection, "presence")
    return connection


class Shuffler:
    """A player of `skirmish` who moves a soldier as far as he can go, and takes it back."""

    def __init__(self, connection: ClientConnection, rival: ClientConnection) -> None:
        self.connection, self._rival = connection, rival
        self._last = 3
        battle = Battle.start(load_mission("skirmish"))
        soldier = next(battle.force(battle.side))
        self._orders: Iterator[Order] = cycle(
            (Move(soldier.id, list(destinations(battle, soldier))[-1]), Undo())
        )

    @classmethod
    async def seated(cls, server: Running, battle: str) -> "Shuffler":
        def join() -> m.Join:
            return m.Join(battle, secrets.token_hex(32), secrets.token_hex(32), "bench")

        connection = await enter(server, m.Create(battle), join())
        rival = await enter(server, join())
        await until(connection, "entries")
        return cls(connection, rival)

    async def order(self) -> float:
        """The ms until the opponent has it."""
        frame = encode(m.Submit(next(self._orders), self._last))
        began = perf_counter()
        await self.connection.send(frame)
        await until(self._rival, "entries")
        took = 1000 * (perf_counter() - began)
        await until(self.connection, "entries")
        self._last += 1
        return took

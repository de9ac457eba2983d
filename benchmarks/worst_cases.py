"""The most that one guest can legally ask of a server, and how long it holds up the others."""

import asyncio
import os
import secrets
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing
from itertools import count
from pathlib import Path
from subprocess import PIPE
from time import perf_counter
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.rows import Row
from benchmarks.servers import Running, dial, enter, game_server, until
from firephase import Order, Side, load_ruleset
from firephase.protocol import messages as m
from firephase.protocol.codec import encode
from firephase.protocol.shares import commitment, reveal
from firephase_server.settings import ServerSettings
from firephase_server.storage.store import Store
from tests.support.heavy_orders import CASES, Case
from tests.support.worst_cases import slow_texts, store_grenades, store_waiting

_SLOWEST = "a drive at 126 men who dodge"
_names = (f"worst-{n}" for n in count())


async def holds() -> list[Row]:
    """Each kind of work runs while a bystander pings the server, whose longest wait is the hold."""
    with closing(Store(Path(os.environ["FIREPHASE_HOME"], "server"))) as store:
        store_grenades(store, "long", ServerSettings(load_ruleset()).log_bytes)
        store_waiting(store, 980)  # with those that the work creates, nearly the most allowed
    kinds: dict[str, Callable[[Running], Awaitable[None]]] = {
        "the slowest orders and rolls": _heavy_orders,
        "20 spectators join a log of 16 MB": _long_log,
        "a page opens that log": _long_page,
        "texts of 256 KB are sent": _large_texts,
        "50 open a lobby of 1,000 while an order is judged": _busy_lobby,
    }
    rows = []
    with game_server() as server:
        for label, work in kinds.items():
            pause = await _longest_pause(server, work(server))
            rows.append(Row(f"Longest pause for others: {label}", pause, "ms", goal=100))
    return rows


async def stopping() -> list[Row]:
    """The server gets SIGTERM while it has eight of the slowest orders in hand."""
    with game_server() as server:
        tables = [await _Table.set_up(server, CASES[_SLOWEST]()) for _ in range(8)]
        orders = [asyncio.create_task(table.play()) for table in tables]
        await asyncio.sleep(0.5)
        began = perf_counter()
        os.kill(server.pid, signal.SIGTERM)
        await asyncio.to_thread(os.waitid, os.P_PID, server.pid, os.WEXITED | os.WNOWAIT)
        took = perf_counter() - began
        await asyncio.gather(*orders, return_exceptions=True)
    return [Row("From SIGTERM to the exit, in the middle of such orders", took, "s", goal=2)]


class _Table:
    """Both seats of one battle."""

    def __init__(self, case: Case) -> None:
        self._case, self._last = case, 3
        self._secrets = {side: secrets.token_hex(32) for side in Side}
        self._seats: dict[Side, ClientConnection] = {}

    @classmethod
    async def set_up(cls, server: Running, case: Case) -> "_Table":
        table, name = cls(case), next(_names)
        days = 1 if case.by_correspondence else None
        first = [m.Create(name, scenario=case.scenario, rules=case.ruleset, days=days)]
        for side, secret in table._secrets.items():
            join = m.Join(name, secret, commitment(secret, 0), "bench", side)
            table._seats[side], first = await enter(server, *first, join), []
        for n, order in enumerate(case.lead_in):
            await table._give(Side.EMPIRE if n < 2 else Side.STEEL, order)
        return table

    async def play(self) -> None:
        """Gives the order that counts, and waits for its dice."""
        if not (await self._give(Side.STEEL, self._case.order)).get("events"):
            for side, secret in self._secrets.items():
                share = reveal(secret, 0)
                await self._seats[side].send(encode(m.Reveal(0, share.share, share.next)))
            await self._next_entry(Side.STEEL)

    async def _give(self, side: Side, order: Order) -> dict[str, Any]:
        await self._seats[side].send(encode(m.Submit(order, self._last)))
        return await self._next_entry(side)

    async def _next_entry(self, side: Side) -> dict[str, Any]:
        self._last += 1
        while True:
            entry = (await until(self._seats[side], "entries"))["entries"][-1]
            if entry["n"] == self._last:
                return dict(entry["body"])


async def _longest_pause(server: Running, work: Awaitable[None]) -> float:
    """The bystander has a process of its own, so that the load's work here does not count."""
    command = sys.executable, "-m", "benchmarks.programs.bystander", server.address
    bystander = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
    assert bystander.stdin and bystander.stdout
    try:
        await bystander.stdout.readline()
        await work
    finally:
        bystander.stdin.close()
    return float((await bystander.communicate())[0])


async def _heavy_orders(server: Running) -> None:
    for case in CASES.values():
        await (await _Table.set_up(server, case())).play()


async def _long_log(server: Running) -> None:
    async def watch() -> None:
        async with await dial(server) as spectator:
            for request in (m.Hello(m.VERSION), m.Watch("long")):
                await spectator.send(encode(request))
            while b"presence" not in (await spectator.recv(decode=False))[:20]:
                pass

    await asyncio.gather(*(watch() for _ in range(20)))


async def _long_page(server: Running) -> None:
    async with await dial(server, "/feed", tls=False) as page:
        await page.send(b'{"battle": "long"}')
        for _frame in range(16):
            await page.recv()


async def _large_texts(server: Running) -> None:
    long = "\ufdfa" * 80_000
    requests = [m.Create(next(_names), scenario=text) for text in slow_texts()]
    for request in (*requests, m.Create("a", mission=long), m.Describe(long), m.Find(long)):
        async with await dial(server) as guest:
            for each in (m.Hello(m.VERSION), request):
                await guest.send(encode(each))
            await until(guest, "refused")


async def _busy_lobby(server: Running) -> None:
    table = await _Table.set_up(server, CASES[_SLOWEST]())

    async def browse() -> None:
        async with await dial(server) as browser:
            for request in (m.Hello(m.VERSION), m.Browse()):
                await browser.send(encode(request))
            await until(browser, "lobby")

    await asyncio.gather(table.play(), *(browse() for _ in range(50)))

"""The server: one attack, a crowd, many battles, and a long history. All of it on loopback.

Every link but the page's has TLS, and so has its floor.
"""

import asyncio
import gc
import json
import os
import resource
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from websockets.asyncio.client import ClientConnection

from benchmarks.rows import Row, p99
from benchmarks.servers import Running, Shuffler, bare_server, dial, enter, game_server, until
from firephase import Attack, Resign, Side, load_mission
from firephase.bots import make_bot
from firephase.locales import LANGUAGES
from firephase.protocol import messages as m
from firephase_client.connection import joining
from firephase_client.connection.session import Session
from firephase_client.connection.websocket import remote
from firephase_client.hosting.embedded import Embedded
from firephase_client.seats.seat import Seat
from tests.support.servers import find_or_create

_FRAME = bytes(300)  # about the size of an entry
_CROWD = 1000


async def _timed(job: Awaitable[object]) -> float:
    began = perf_counter()
    await job
    return 1000 * (perf_counter() - began)


async def attack() -> list[Row]:
    """The attacks of real battles, between two clients that check every entry."""
    floors, attacks = [], []
    path = Path(os.environ["FIREPHASE_HOME"], "floor.sqlite")
    with bare_server() as bare, game_server() as game, closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t (x)")
        echo = await dial(bare)

        async def floor() -> None:
            for _ in range(2):
                await echo.send(_FRAME)
                await echo.recv()
                with db:
                    db.execute("INSERT INTO t VALUES (?)", (_FRAME,))

        for number in range(5):
            async for took in _attacks_of_a_battle(game, f"battle-{number}"):
                attacks.append(took)
                floors.append(await _timed(floor()))
    return [
        Row(
            "An attack, from order to the opponent, median",
            median(attacks),
            "ms",
            median(floors),
            2.5,
        )
    ]


async def _attacks_of_a_battle(game: Running, name: str) -> AsyncIterator[float]:
    server, bot = remote(game.address), make_bot("regular", 1)
    listing = await find_or_create(server, m.Create(name))
    seats = {s: await joining.sit_down(server, Seat.new(game.address, listing, s), s) for s in Side}
    following = [asyncio.create_task(session.follow()) for session in seats.values()]
    log = seats[Side.STEEL].log
    await seats[Side.EMPIRE].until(lambda: seats[Side.EMPIRE].log.begun)
    while side := log.battle.to_act:
        order, opponent, last = bot.choose(log.battle, side), seats[side.enemy], log.last.n
        began = perf_counter()
        await seats[side].order(order)
        await _has_result(opponent, last)
        took = 1000 * (perf_counter() - began)
        await _has_result(seats[side], last)
        if isinstance(order, Attack):
            yield took
    for task in following:
        task.cancel()


async def _has_result(session: Session, after: int) -> None:
    await session.until(lambda: session.log.last.n > after and not session.log.waiting)


async def crowd() -> list[Row]:
    _allow_a_crowd()
    with bare_server() as bare, game_server() as game:
        player = await Shuffler.seated(game, "show")
        before = game.memory()
        spectators = [await enter(game, m.Watch("show")) for _ in range(_CROWD)]
        listeners = [await dial(bare) for _ in range(_CROWD)]
        await asyncio.sleep(1.5)  # the last head count goes out
        await player.order()
        for spectator in spectators:
            await until(spectator, "entries")
        floors, events = [], []
        for _ in range(30):
            floors.append(await _timed(_to_all(listeners[0].send(b"*" + _FRAME), listeners)))
            events.append(await _timed(_to_all(player.order(), spectators)))
        each = (game.memory() - before) / _CROWD
    return [
        Row("One event to 1,000 spectators, median", median(events), "ms", median(floors), 1.5),
        Row("Memory for each spectator", each, "KB", goal=40),
    ]


async def page_crowd() -> list[Row]:
    """Half of the pages read English, and half Russian. Their feed is plain, as is its floor."""
    _allow_a_crowd()
    with bare_server(tls=False) as bare, game_server() as game:
        player = await Shuffler.seated(game, "show")
        pages = []
        for language in islice(cycle(LANGUAGES), _CROWD):
            pages.append(page := await dial(game, "/feed", tls=False))
            await page.send(json.dumps({"battle": "show", "language": language}))
        listeners = [await dial(bare, tls=False) for _ in range(_CROWD)]
        await asyncio.sleep(1.5)  # the last head count goes out
        await _to_pages(asyncio.sleep(0), pages)
        floors, events = [], []
        for _ in range(30):
            floors.append(await _timed(_to_all(listeners[0].send(b"*" + _FRAME), listeners)))
            events.append(await _timed(_to_pages(player.order(), pages)))
    return [Row("One event to 1,000 page viewers, median", median(events), "ms", median(floors), 2)]


async def _to_pages(send: Awaitable[object], pages: Sequence[ClientConnection]) -> None:
    await send
    for page in pages:
        while not (await page.recv(decode=False)).startswith(b'{"type":"steps","more":false'):
            pass


def _allow_a_crowd() -> None:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 8 * _CROWD), hard))


async def _to_all(send: Awaitable[object], readers: Sequence[ClientConnection]) -> None:
    await send
    for reader in readers:
        await reader.recv()


async def many_battles() -> list[Row]:
    async def play(player: Shuffler, orders: int, every: float, first: float = 0) -> list[float]:
        start, latencies = perf_counter() + first, []
        for n in range(orders):
            await asyncio.sleep(start + n * every - perf_counter())
            latencies.append(await player.order())
        return latencies

    with game_server() as game:
        players = [await Shuffler.seated(game, f"battle-{n}") for n in range(200)]
        gc.freeze()  # a pause of this process is not the server's
        alone = await play(players[0], 300, every=0.05)
        random = Random(1)
        busy = await asyncio.gather(*(play(player, 15, 1, random.random()) for player in players))
    together = p99([latency for latencies in busy for latency in latencies])
    return [Row("Order latency with 200 battles, p99", together, "ms", p99(alone), 3)]


async def history() -> list[Row]:
    """Linear growth would be ten times."""
    with game_server() as game:
        joins = [await _late_join(game, entries) for entries in (100, 1000)]
    (few, small), (many, large) = [await _restart(battles) for battles in (100, 900)]
    return [
        Row("Joining late, ten times the entries", joins[1], "ms", joins[0], 10),
        Row("Restarting, ten times the finished battles", many, "ms", few, 10),
        Row("Memory after that restart", large / 1000, "MB", small / 1000, 1.05),
    ]


async def idle_correspondence() -> list[Row]:
    """A server that has restarted on 1,000 begun battles, and has shown its lobby once."""
    async with Embedded(load_mission("skirmish").ruleset) as hosting:
        server = hosting.solo()
        for n in range(1000):
            listing = await find_or_create(server, m.Create(f"post-{n}", days=3))
            for side in Side:
                seat = Seat.new("", listing, side, kept=False)
                session = await joining.sit_down(server, seat, side)
                await session.send(m.Say("Your move."))
                await session.close()
    memory = {}
    for folder, battles in (("empty", 0), ("solo", 1000)):
        with game_server(folder) as game:
            assert len((await remote(game.address).ask(m.Browse(), m.Lobby)).battles) == battles
            memory[folder] = game.memory() / 1000
    work = "Memory with 1,000 idle battles by correspondence"
    return [Row(work, memory["solo"], "MB", memory["empty"], 1.1)]


async def _late_join(game: Running, entries: int) -> float:
    name = f"long-{entries}"
    player = await Shuffler.seated(game, name)
    for _ in range(entries):
        await player.order()
    return median([await _timed(joining.read_log(remote(game.address), name)) for _ in range(7)])


async def _restart(more_battles: int) -> tuple[float, float]:
    """The ms to a lobby and the KB in use, once so many more battles are finished."""
    scenario = load_mission("skirmish")
    async with Embedded(scenario.ruleset) as hosting:
        for n in range(more_battles):
            name = f"{more_battles}-{n}"
            listing = await find_or_create(hosting.solo(), m.Create(name))
            seats = [Seat.new("", listing, side, kept=False) for side in Side]
            sessions = [await joining.sit_down(hosting.solo(), seat, None) for seat in seats]
            await sessions[1].send(m.Submit(Resign(), 3))
            for session in sessions:
                await session.close()
    samples = []
    for _ in range(5):
        with game_server("solo") as game:
            lobby = await _timed(remote(game.address).ask(m.Browse(), m.Lobby))
            samples.append((game.start + lobby, game.memory()))
    return median(ms for ms, _ in samples), median(kb for _, kb in samples)

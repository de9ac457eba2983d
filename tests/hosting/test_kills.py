"""Nothing is lost, whenever the server dies."""

import asyncio
import random
from contextlib import AsyncExitStack
from itertools import count

from firephase.bots import make_bot
from firephase.protocol.messages import Create
from firephase.protocol.records import record_text, verify_record
from firephase.rules.model.units import Side
from firephase_client.connection import joining
from firephase_client.connection.autoplay import autoplay
from firephase_client.connection.websocket import remote
from firephase_client.seats.seat import Seat
from firephase_server.storage.from_outside import read_log
from tests.support.forked_server import ForkedServer
from tests.support.servers import EAGER, YARD, end, eventually, find_or_create

KILLS = 50


async def test_fifty_kills_lose_no_event_and_roll_no_die_again(tmp_path):
    process, moments = ForkedServer(tmp_path / "data"), random.Random(1)
    server, names, tables, tasks = remote(process.start()), map(str, count()), [], []
    server.timing = EAGER

    async def start_battle():
        listing = await find_or_create(server, Create(next(names), scenario=YARD))
        seats = [Seat.new(server.address, listing, side) for side in Side]
        players = [await joining.sit_down(server, seat, None) for seat in seats]
        tables.append([*players, await joining.watch(server, listing.battle)])
        jobs = [session.follow() for session in tables[-1]]
        jobs += [autoplay(player, make_bot("regular")) for player in players]
        for task in map(asyncio.create_task, jobs):
            tasks.append(task)
            stack.push_async_callback(end, task)

    def moved_on(log, n):
        assert not [task.result() for task in tasks if task.done() and task.exception()]
        return log.last.n > n or log.battle.result

    async with AsyncExitStack() as stack:
        stack.enter_context(process)
        for _ in range(KILLS):
            if not tables or tables[-1][0].log.battle.result:
                while tasks:
                    await end(tasks.pop())
                await start_battle()
            log = tables[-1][0].log
            await eventually(lambda log=log, n=log.last.n: moved_on(log, n))
            await asyncio.sleep(moments.uniform(0, 0.02))
            process.kill()
            await asyncio.to_thread(process.start)
        await eventually(lambda: all(each.log.battle.result for each in tables[-1]))

    for table in tables:
        stored = read_log(tmp_path / "data", table[0].battle_name)
        assert stored.battle.result
        assert stored.rolls
        for session in table:
            assert session.log.entries == stored.entries[: session.log.last.n]
        (record := tmp_path / "record.jsonl").write_text(record_text(stored.entries))
        assert verify_record(record).last == stored.last

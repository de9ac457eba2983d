"""Whole wars between real processes."""

import asyncio
import json
import random
from contextlib import AsyncExitStack

from firephase import Side, make_bot
from firephase.protocol.messages import Create
from firephase.protocol.records import record_text, verify_record
from firephase.words.chronicle import chronicle
from firephase_client.connection import joining
from firephase_client.connection.autoplay import autoplay
from firephase_client.connection.websocket import remote
from firephase_client.seats.seat import Seat
from firephase_server.storage.from_outside import read_log
from tests.support.forked_server import ForkedServer
from tests.support.processes import firephase
from tests.support.servers import EAGER, end, eventually, find_or_create
from tests.support.wars import RAID

SHORT = RAID.replace("turns = 4", "turns = 2")


def moved_on(log, n):
    return log.last.n > n or log.battle.result


async def test_a_kill_at_each_step_between_battles_loses_nothing_that_was_shown(tmp_path):
    process, moments = ForkedServer(tmp_path / "data"), random.Random(1)
    killed_in = set()
    async with AsyncExitStack() as stack:
        stack.enter_context(process)
        server = remote(process.start())
        server.timing = EAGER
        listing = await find_or_create(server, Create("war", scenario=SHORT))
        seats = [Seat.new(server.address, listing, side) for side in Side]
        table = [await joining.sit_down(server, seat, None) for seat in seats]
        jobs = [autoplay(player, make_bot("regular", 1)) for player in table]
        table.append(watcher := await joining.watch(server, "war"))

        def kill_between_battles(_news):
            """The spectator hears of an entry, and the server dies before the next is made."""
            battle = watcher.log.battle
            if battle.preparing and (step := (battle.war.number, battle.phase)) not in killed_in:
                killed_in.add(step)
                process.kill()
                dead.set()

        dead = asyncio.Event()
        watcher.listeners.append(kill_between_battles)
        tasks = list(map(asyncio.create_task, [*jobs, *(each.follow() for each in table)]))
        for task in tasks:
            stack.push_async_callback(end, task)
        while not all(each.log.battle.result for each in table):
            assert not [task.result() for task in tasks if task.done() and task.exception()]
            try:
                await asyncio.wait_for(dead.wait(), moments.uniform(0.1, 0.4))
            except TimeoutError:  # and now and then it dies wherever it is
                process.kill()
            dead.clear()
            stored = read_log(tmp_path / "data", "war")
            for each in table:
                assert each.log.entries == stored.entries[: each.log.last.n]
            process.start()
            await eventually(lambda n=stored.last.n: dead.is_set() or moved_on(watcher.log, n))

    assert {number for number, _phase in killed_in} == {1, 2, 3}
    (record := tmp_path / "war.jsonl").write_text(record_text(watcher.log.entries))
    assert len(verify_record(record).battle.war.fought) == 3


def test_two_bots_fight_a_guests_war_over_tls_and_every_command_follows_it(processes, tmp_path):
    (mission := tmp_path / "raid.toml").write_text(SHORT, "utf-8")
    server = processes.serve()
    war = (server.address, "war")
    terms = ("--mission", mission, "--house-rules", "cover", "--side", "steel")
    steel = processes.start("bot", *war, *terms, "--pace", 0)
    steel.says("plays")
    early = processes.start("watch", *war, "--plain")
    early.says("takes the seat")
    empire = processes.start("bot", *war, "--side", "empire", "--pace", 0)
    assert [each.wait() for each in (steel, empire, early)] == [0, 0, 0]

    late = processes.start("watch", *war, "--json")
    record, page = tmp_path / "war.jsonl", tmp_path / "war.html"
    exports = [
        processes.start("export", "war", record, "--from", server.address),
        processes.start("export", "war", page, "--data", processes.data),
    ]
    listed = json.loads(firephase("battles", "--json").stdout)
    assert [each.wait() for each in (late, *exports)] == [0, 0, 0]
    log = verify_record(record)
    assert log.battle.scenario.house_rules == ("cover",)
    assert late.out.splitlines() == record.read_text().splitlines()[1:]
    assert all(f"Battle {n} of 3: " in early.out for n in (1, 2, 3))
    assert steel.out.splitlines()[-1] == early.out.splitlines()[-2]
    assert "war" in steel.out.splitlines()[-1]
    assert all(story in page.read_text("utf-8") for story in chronicle(log.battle.war))
    assert [(line["battle"], line["campaign"]["number"]) for line in listed] == [("war", 3)]
    deleted = firephase("delete", "war", "--yes", "--data", processes.data)
    assert deleted.stdout == "Deleted war.\n"

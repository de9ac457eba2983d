"""A finished war, beside the same battles as separate records."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing
from math import inf
from pathlib import Path
from time import process_time

from benchmarks.reviewing import SeededLog
from benchmarks.rows import Row
from firephase import load_mission, make_bot
from firephase.bots.base import next_order
from firephase.protocol.chapters import chapters
from firephase.protocol.codec import encode
from firephase.protocol.listings import listing_of
from firephase.protocol.log import Log, scenario_of
from firephase.protocol.records import record_text, verify_record
from firephase_client.connection import joining
from firephase_client.hosting.embedded import Embedded
from firephase_client.user.home import home, solo_folder
from firephase_server.storage.store import Store

_RUNS = 7
_GOAL = 1.2  # times as long for each entry


async def finished_war() -> list[Row]:
    war, bot = SeededLog(load_mission("three-fronts"), 0), make_bot("regular", 1)
    while side := war.battle.to_act:
        war.give(side, next_order(bot, war.battle, side))
    battles = list(chapters(war))
    for log in (war, *battles):
        _keep(log)
    rows = []
    for work, job in (("Opening", _open), ("`verify` of", _verify)):
        whole = apart = inf
        for _ in range(_RUNS):  # turn about, so that a busy moment favours neither
            whole = min(whole, await _for_each_entry(job, [war]))
            apart = min(apart, await _for_each_entry(job, battles))
        title = f"{work} a finished `three-fronts`, for each entry"
        rows.append(Row(title, whole, "µs", apart, _GOAL))
    return rows


def _record(log: Log) -> Path:
    return home() / f"{log.opened.battle}.jsonl"


def _keep(log: Log) -> None:
    """Stores it as a solo battle, and exports it."""
    first, *rest = log.entries
    listing, finished = (listing_of(state, locked=False) for state in (Log(first), log))
    with closing(Store(solo_folder())) as store:
        store.create(listing, encode(first), "0" * 64, None, None)
        stored = store.find(listing.battle)
        assert stored
        for entry in rest:
            store.append(
                stored.id, entry.n, encode(entry), finished if entry is log.last else None, {}
            )
    _record(log).write_text(record_text(log.entries))


async def _for_each_entry(job: Callable[[Log], Awaitable[Log]], logs: list[Log]) -> float:
    scenario_of.cache_clear()
    began = process_time()
    for log in logs:
        assert (await job(log)).last == log.last
    return 1e6 * (process_time() - began) / sum(log.last.n for log in logs)


async def _open(log: Log) -> Log:
    """The server reads it from the disk, and the client checks every entry."""
    async with Embedded(log.battle.rules) as hosting:
        return await joining.read_log(hosting.solo(), log.opened.battle)


async def _verify(log: Log) -> Log:
    return await asyncio.to_thread(verify_record, _record(log))

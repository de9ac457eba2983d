"""Threads for the work that a guest can make slow, so that the loop goes on serving the others."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import nullcontext
from contextvars import copy_context
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from firephase.rules.model.campaign import Campaign
from firephase.rules.model.scenario import Scenario

T = TypeVar("T")

_THREADS = 2  # in a lane: the loop competes with each busy one for the interpreter
_ORDINARY_TEXT = 48 * 1024
_ORDINARY_CELLS = 64 * 64
_ORDINARY_UNITS = 100
_ORDINARY_MOVE = 40
_ORDINARY_WEAPONS = 8


class WorkerLane:
    """A queue of jobs, with its threads. A job must change nothing that the loop reads."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._threads = 0
        self._awaited: set[asyncio.Future[Any]] = set()
        self._guests: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._stopped = False

    async def run(self, job: Callable[[], T], guest: str | None = None) -> T:
        """Returns what the job does. The jobs of one `guest` take one thread between them."""
        async with self._guests.setdefault(guest, asyncio.Lock()) if guest else nullcontext():
            if self._stopped:
                raise asyncio.CancelledError
            result: Future[T] = Future()
            outcome = asyncio.wrap_future(result)
            self._awaited.add(outcome)
            if self._threads < min(_THREADS, len(self._awaited)):
                # Python would wait at its exit for a pool's thread, but not for a daemon.
                Thread(target=self._work, daemon=True).start()
                self._threads += 1
            self._jobs.put(partial(copy_context().run, _carry_out, job, result))
            try:
                return await outcome
            finally:
                self._awaited.discard(outcome)

    def stop(self) -> None:
        """Cancels all who wait. A job that is under way is left to end by itself."""
        self._stopped = True
        for outcome in self._awaited:
            outcome.cancel()
        for _thread in range(self._threads):
            self._jobs.put(None)

    def _work(self) -> None:
        while job := self._jobs.get():
            job()
            del job  # or an idle thread would keep its last battle in memory


class Workers:
    """Two lanes, so that an ordinary battle never waits behind an outsize one."""

    def __init__(self) -> None:
        self.ordinary, self.outsize = WorkerLane(), WorkerLane()

    def for_text(self, length: int) -> WorkerLane:
        """Returns the lane in which to read files of this length."""
        return self.ordinary if length <= _ORDINARY_TEXT else self.outsize

    def for_battle(self, scenario: Scenario) -> WorkerLane:
        """Returns the lane in which to apply the rules to a battle of this scenario."""
        return self.ordinary if _is_ordinary(scenario) else self.outsize

    def stop(self) -> None:
        self.ordinary.stop()
        self.outsize.stop()


def _is_ordinary(scenario: Scenario) -> bool:
    if isinstance(scenario, Campaign):  # its own map is only that of its last battle
        return all(_is_ordinary(sector.scenario) for sector in scenario.all_sectors)
    return (
        scenario.map.width * scenario.map.height <= _ORDINARY_CELLS
        and len(scenario.units) <= _ORDINARY_UNITS
        and all(
            kind.move <= _ORDINARY_MOVE and len(kind.weapons) <= _ORDINARY_WEAPONS
            for kind in scenario.ruleset.types.values()
        )
    )


def _carry_out(job: Callable[[], T], result: Future[T]) -> None:
    if result.set_running_or_notify_cancel():  # else nobody waits for it any more
        try:
            result.set_result(job())
        except Exception as error:
            result.set_exception(error)

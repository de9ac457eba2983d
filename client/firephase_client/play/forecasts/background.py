"""Slow work that is done between keys, so that no key waits for it."""

import asyncio
from collections.abc import Callable, Generator
from time import monotonic
from typing import Any, TypeVar

from msgspec import Struct

T = TypeVar("T")

# In seconds: how long the work runs at a time, and how long it keeps away from a key's answer.
_SLICE, _AFTER_INPUT = 0.005, 0.008
_HOPS = 12  # turns of the event loop between two slices: enough for a key to reach its screen


class _Job(Struct):
    key: object
    steps: Generator[None, None, Any] | None  # none once it is done
    not_before: float
    result: Any = None


class Background:
    """Runs slow jobs between keys, one under each name. A new key for a name drops its job."""

    def __init__(self, on_done: Callable[[], None]) -> None:
        self._on_done = on_done
        self._jobs: dict[str, _Job] = {}
        self._wanted = asyncio.Event()
        self._held_until = 0.0

    @property
    def busy(self) -> bool:
        """Whether some result is still to come."""
        return any(job.steps for job in self._jobs.values())

    def result(
        self, name: str, key: object, work: Callable[[], Generator[None, None, T]], delay: float = 0
    ) -> T | None:
        """What the work came to, or None until then. It starts `delay` seconds from now."""
        if not ((job := self._jobs.get(name)) and job.key == key):
            job = self._jobs[name] = _Job(key, work(), monotonic() + max(delay, _AFTER_INPUT))
            self._wanted.set()
        job.key = key  # the same objects compare faster than equal ones
        result: T | None = job.result
        return result

    def drop(self, name: str) -> None:
        """Forgets the job, and stops any work on it."""
        self._jobs.pop(name, None)

    def clear(self) -> None:
        self._jobs.clear()

    def make_way(self) -> None:
        """Pauses the work, so that a key is answered first."""
        self._held_until = monotonic() + _AFTER_INPUT

    def finish(self) -> None:
        """Does all the work at once, for a caller who has no keys to wait for."""
        while job := next((job for job in self._jobs.values() if job.steps), None):
            self._advance(job)

    async def run(self) -> None:
        """Works until it is cancelled."""
        while await self._wanted.wait():
            if not (waiting := [job for job in self._jobs.values() if job.steps]):
                self._wanted.clear()
                continue
            job = min(waiting, key=lambda job: job.not_before)
            wait = max(job.not_before, self._held_until) - monotonic()
            if wait > 0:
                await asyncio.sleep(min(wait, _AFTER_INPUT))
                continue
            self._advance(job)
            for _ in range(_HOPS):
                await asyncio.sleep(0)

    def _advance(self, job: _Job) -> None:
        end = monotonic() + _SLICE
        try:
            while job.steps and monotonic() < end:
                next(job.steps)
        except StopIteration as done:
            job.steps, job.result = None, done.value
            self._on_done()

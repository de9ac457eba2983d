"""Sharing a simulation's battles among the cores."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from threading import Thread

from firephase import Scenario, Side
from firephase.bots.simulation import BotError, Tally, run_game

_MOST_PROCESSES = 61  # Windows allows no more

_run_game: Callable[[int], Tally]


def run_games(
    scenario: Scenario, levels: Mapping[Side, str], seed: int, games: int, jobs: int | None
) -> Iterator[Tally]:
    """A tally for each battle, as it ends. Raises `BotError`."""
    processes = min(jobs or _cores(), games, _MOST_PROCESSES)
    task = partial(run_game, scenario, levels, seed)
    pool = ProcessPoolExecutor(processes, initializer=_begin, initargs=(task,))
    try:
        yield from pool.map(_run, range(games), chunksize=1 + games // 5000)
    except BrokenExecutor:
        raise BotError("a process of the simulation was killed") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _begin(task: Callable[[int], Tally]) -> None:
    """A process keeps one scenario, so that what the bots learn of its map serves every battle."""
    global _run_game
    _run_game = task
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it with no traceback
    sys.stdout = sys.stderr  # what a custom bot prints stays out of the report
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(game: int) -> Tally:
    return _run_game(game)

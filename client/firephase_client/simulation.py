"""Sharing a simulation's battles among the cores."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from random import Random
from threading import Thread
from typing import NamedTuple

from firephase import Scenario, Side
from firephase.bots.simulation import BotError, run_game
from firephase.bots.tally import Tally
from firephase.files.house_rules import with_house_rules
from firephase.files.missions import GENERATED_IDS, built_in_mission, with_seed
from firephase.locales import _, language, set_language
from firephase.rules.setup.armies import Army

_MOST_PROCESSES = 61  # Windows allows no more

_run_game: Callable[[int], Tally]


class Series(NamedTuple):
    """What all the battles of a simulation share. `scenario` is `mission`, as it was loaded."""

    mission: str
    scenario: Scenario
    levels: Mapping[Side, str]
    seed: int
    armies: Mapping[Side, Army] = {}

    @property
    def draws_maps(self) -> bool:
        """Tells whether each battle or war is drawn afresh."""
        return self.mission.lower() in GENERATED_IDS

    def run(self, game: int) -> Tally:
        """Plays the battle or war that has this number."""
        scenario = self.scenario
        if self.draws_maps:
            drawn = with_seed(self.mission, Random(f"map {self.seed}/{game}"))
            scenario = with_house_rules(
                built_in_mission(drawn, scenario.ruleset), scenario.house_rules
            )
        return run_game(scenario, self.levels, self.seed, game, self.armies)


def run_games(series: Series, games: int, jobs: int | None) -> Iterator[Tally]:
    """Yields a tally for each battle or war, in order. A bot's fault raises `BotError`."""
    processes = min(jobs or _cores(), games, _MOST_PROCESSES)
    pool = ProcessPoolExecutor(processes, initializer=_begin, initargs=(series.run, language()))
    try:
        yield from pool.map(_run, range(games), chunksize=1 + games // 5000)
    except BrokenExecutor:
        raise BotError(_("a process of the simulation was killed")) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _begin(task: Callable[[int], Tally], code: str) -> None:
    """A process keeps one scenario, so that what the bots learn of its map serves every battle."""
    global _run_game
    _run_game = task
    gc.set_threshold(50_000)  # a battle makes many small objects, and few cycles
    set_language(code)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it with no traceback
    sys.stdout = sys.stderr  # what a custom bot prints stays out of the report
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(game: int) -> Tally:
    return _run_game(game)

"""Bots playing a scenario over and over, beside the screen."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from threading import Event, Thread

from firephase.bots.simulation import run_game
from firephase.bots.tally import Tally
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side

GAMES = 100
LEVEL = "regular"


async def tallies(scenario: Scenario, seed: int) -> AsyncGenerator[Tally, None]:
    """Yields each battle's tally as it ends. They are the battles of `simulate` with this seed."""
    loop, unwanted = asyncio.get_running_loop(), Event()
    ended = asyncio.Queue[Tally | Exception]()

    def play() -> None:
        for game in range(GAMES):
            result: Tally | Exception
            try:
                result = run_game(scenario, dict.fromkeys(Side, LEVEL), seed, game)
            except Exception as error:  # raised again where it is awaited
                result = error
            with suppress(RuntimeError):  # the game has ended meanwhile
                loop.call_soon_threadsafe(ended.put_nowait, result)
            if unwanted.is_set():
                return

    Thread(target=play, daemon=True).start()  # so that quitting waits for no battle
    try:
        for _game in range(GAMES):
            if isinstance(result := await ended.get(), Exception):
                raise result
            yield result
    finally:
        unwanted.set()

"""Slow work beside the screen, such as a bot's."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


async def in_daemon_thread(work: Callable[[], T]) -> T:
    """Returns what the work does. Unlike with `asyncio.to_thread`, quitting never waits for it."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def carry_out() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=carry_out, daemon=True).start()
    return await asyncio.wrap_future(outcome)

"""A server's time: calls that are put off, and a clock that stops while it cannot answer."""

import asyncio
from collections.abc import Callable
from math import inf
from time import monotonic

BETWEEN_BEATS = 0.25  # seconds
_LONGEST_SILENCE = 2 * BETWEEN_BEATS


class WakingClock:
    """Counts the seconds in which the server could answer.

    The system's steady clock runs on while the process is stopped, and on Windows while the machine
    sleeps. So from its first `beat` on, this one stands still whenever the next beat is overdue.
    """

    def __init__(self) -> None:
        self._lost, self._runs_until = 0.0, inf

    def now(self) -> float:
        """Returns its time, which means something only beside another of its times."""
        return min(monotonic(), self._runs_until) - self._lost

    def beat(self) -> None:
        """Notes that the server is awake."""
        steady = monotonic()
        self._lost += max(0.0, steady - self._runs_until)
        self._runs_until = steady + _LONGEST_SILENCE


class Timer:
    """Calls back once, after a delay, on the running loop."""

    def __init__(self, callback: Callable[[], None]) -> None:
        self._callback = callback
        self._handle: asyncio.TimerHandle | None = None

    def start(self, delay: float) -> None:
        """Has the call made after the delay, unless one is due: many starts make one call."""
        if self._handle is None:
            self._handle = asyncio.get_running_loop().call_later(delay, self._ring)

    def cancel(self) -> None:
        """Drops the call, if one is due."""
        if self._handle:
            self._handle.cancel()
            self._handle = None

    def close(self) -> None:
        """Cancels it for good. Its owner is then freed at once, without the garbage collector."""
        self.cancel()
        self._callback = lambda: None

    def _ring(self) -> None:
        self._handle = None
        self._callback()

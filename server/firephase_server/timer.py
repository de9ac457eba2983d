"""A call that is put off."""

import asyncio
from collections.abc import Callable


class Timer:
    """Calls back once, after a delay, on the running loop."""

    def __init__(self, callback: Callable[[], None]) -> None:
        self._callback = callback
        self._handle: asyncio.TimerHandle | None = None

    def start(self, delay: float) -> None:
        """Does nothing if it is running already, so many starts make one call."""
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

"""A battle's clock: so many seconds for each side in each turn."""

from collections.abc import Callable
from time import monotonic

from firephase.rules.model.units import Side
from firephase_server.timer import Timer


class Clock:
    """Counts down one side's time, and calls back at zero."""

    def __init__(
        self, seconds: int | None, left: dict[Side, float], on_zero: Callable[[], None]
    ) -> None:
        """With no `seconds` it never runs."""
        self.full = dict.fromkeys(Side, float(seconds)) if seconds else {}
        self.ticking: Side | None = None
        self._left = left or self.full
        self._since = monotonic()
        self._alarm = Timer(on_zero)

    @property
    def left(self) -> dict[Side, float]:
        """The seconds that each side has now."""
        if not self.ticking:
            return self._left
        spent = monotonic() - self._since
        return self._left | {self.ticking: max(0.0, self._left[self.ticking] - spent)}

    def run(self, side: Side | None, left: dict[Side, float] | None = None) -> None:
        """For this side from now on, or for nobody."""
        self._left, self._since = left or self.left, monotonic()
        self.ticking = side if self.full else None
        self._alarm.cancel()
        if self.ticking:
            self._alarm.start(self._left[self.ticking])

    def close(self) -> None:
        """Stops it for good."""
        self.run(None)
        self._alarm.close()

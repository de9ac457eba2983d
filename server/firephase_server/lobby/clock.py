"""A battle's clock: so many seconds for each side in each turn."""

import logging
from collections.abc import Callable

from firephase.rules.model.units import Side
from firephase_server.storage.store import StoreError
from firephase_server.timer import Timer

logger = logging.getLogger(__name__)


class Clock:
    """Counts down one side's time, saves it now and then, and calls back at zero."""

    def __init__(
        self,
        seconds: int | None,
        left: dict[Side, float],
        on_zero: Callable[[], None],
        save: Callable[[dict[Side, float]], None],
        between_saves: float,
        now: Callable[[], float],
    ) -> None:
        """With no `seconds` it never runs. `left` is what the store holds."""
        self._now = now
        self.full = dict.fromkeys(Side, float(seconds)) if seconds else {}
        self.ticking: Side | None = None
        self._left = self._saved = left or self.full
        self._since = self._now()
        self._save, self._between_saves = save, between_saves
        self._alarm, self._saving = Timer(on_zero), Timer(self._keep_saved)

    @property
    def left(self) -> dict[Side, float]:
        """The seconds that each side has now."""
        if not self.ticking:
            return self._left
        spent = self._now() - self._since
        return self._left | {self.ticking: max(0.0, self._left[self.ticking] - spent)}

    def set(self, left: dict[Side, float]) -> None:
        """Sets it to times that the store already holds."""
        self._left = self._saved = left
        self._since = self._now()
        self.run(self.ticking)

    def run(self, side: Side | None) -> None:
        """Runs it for this side from now on. With no side, it stands still."""
        self._left, self._since = self.left, self._now()
        self.ticking = side if self.full else None
        self._alarm.cancel()
        if self.ticking:
            self._alarm.start(self._left[self.ticking])
            self._saving.start(self._between_saves)

    def close(self, *, saving: bool) -> None:
        """Stops it for good."""
        self.run(None)
        if saving:
            self._keep_saved()
        self._alarm.close()
        self._saving.close()

    def _keep_saved(self) -> None:
        if (left := self.left) != self._saved:
            try:
                self._save(left)
                self._saved = left
            except StoreError as error:
                logger.error("%s", error)
        if self.ticking:
            self._saving.start(self._between_saves)

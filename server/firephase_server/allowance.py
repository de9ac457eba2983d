"""A token bucket."""

from time import monotonic


class Allowance:
    def __init__(self, burst: float, a_second: float) -> None:
        self._burst, self._a_second = burst, a_second
        self._left, self._at = burst, monotonic()

    @property
    def left(self) -> float:
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._a_second)
        self._at = now
        return self._left

    @property
    def untouched(self) -> bool:
        return self.left >= self._burst

    def spend(self) -> bool:
        """False if there is nothing left to spend."""
        if self.left < 1:
            return False
        self._left -= 1
        return True

    def refund(self) -> None:
        self._left += 1

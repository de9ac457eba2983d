"""Token buckets."""

from collections.abc import Hashable
from time import monotonic


class TokenBucket:
    """Allows a burst at once, and then so much a second."""

    def __init__(self, burst: float, a_second: float) -> None:
        self._burst, self._a_second = burst, a_second
        self._left, self._at = burst, monotonic()

    @property
    def left(self) -> float:
        """How much may be spent now."""
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._a_second)
        self._at = now
        return self._left

    @property
    def untouched(self) -> bool:
        """Whether it is full."""
        return self.left >= self._burst

    def spend(self, amount: float = 1) -> bool:
        """Spends the amount if that much is left, and returns whether it was."""
        if self.left < amount:
            return False
        self._left -= amount
        return True

    def borrow(self, amount: float) -> float:
        """Spends it whatever is left. Returns the seconds until any debt is paid off."""
        self._left = self.left - amount
        return max(0, -self._left / self._a_second)

    def refund(self) -> None:
        self._left += 1


class TokenBuckets:
    """One for each key, such as an address. Those that are full again are forgotten."""

    def __init__(self, burst: float, a_second: float) -> None:
        self._burst, self._a_second = burst, a_second
        self._used: dict[Hashable, TokenBucket] = {}
        self._sweep_at = 0

    def exhausted(self, key: Hashable) -> bool:
        """Returns whether this key has less than one token left."""
        return key in self._used and self._used[key].left < 1

    def spend(self, key: Hashable) -> None:
        """Takes one token from this key's bucket."""
        if len(self._used) >= self._sweep_at:
            self._used = {who: used for who, used in self._used.items() if not used.untouched}
            self._sweep_at = 2 * len(self._used) + 100
        self._used.setdefault(key, TokenBucket(self._burst, self._a_second)).spend()

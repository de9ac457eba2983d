"""Keeping any one client or crowd from holding up the rest: slices of time, queues and rates."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from time import monotonic

from firephase_server.timer import Timer

_SLICE = 0.005  # seconds of work, after which the others get a turn
_REQUESTS_A_TURN = 4


class Slices:
    """Cuts one long job into slices of time."""

    def __init__(self) -> None:
        self._began = monotonic()

    async def give_way(self) -> None:
        """Lets the loop turn, if this slice is used up."""
        if monotonic() - self._began > _SLICE:
            await asyncio.sleep(0)
            self._began = monotonic()


class Turnstile:
    """Lets only a few requests through in each turn of the loop, in the order that they came."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_REQUESTS_A_TURN)

    async def enter(self) -> None:
        """Returns at once unless there is a crowd."""
        await self._places.acquire()
        asyncio.get_running_loop().call_soon(self._places.release)


class Pacer:
    """Shares the time for writing among all of a server's send queues."""

    def __init__(self) -> None:
        self._spent = 0.0  # on frames that were written at once, since the last round
        self._behind: dict[SendQueue, None] = {}
        self._round = Timer(self._write_round)

    def write_now(self, write: Callable[[bytes], None], frame: bytes) -> bool:
        """Writes the frame, unless this turn's time is used up."""
        if self._spent > _SLICE:
            return False
        began = monotonic()
        write(frame)
        self._spent += monotonic() - began
        if self._spent > _SLICE:
            self._round.start(0)
        return True

    def write_later(self, outbox: "SendQueue") -> None:
        """Gives it a place in the rounds, until it has nothing more to write."""
        self._behind[outbox] = None
        self._round.start(0)

    def _write_round(self) -> None:
        self._spent, until = 0, monotonic() + _SLICE
        try:
            while self._behind and monotonic() < until:
                del self._behind[outbox := next(iter(self._behind))]
                if outbox.write_next():
                    self._behind[outbox] = None
        finally:
            if self._behind:
                self._round.start(0)


class SendQueue:
    """The frames for one reader, in order. Those that wait are shared with the other readers."""

    def __init__(self, pacer: Pacer, write: Callable[[bytes], None]) -> None:
        self._pacer, self._write = pacer, write
        self._waiting: deque[bytes | Iterator[bytes]] | None = None  # an empty one takes 600 bytes
        self._when_empty: Callable[[], None] | None = None
        self.paused = False
        self.backlog = 0  # the bytes that wait, apart from a catch-up

    def send(self, frame: bytes) -> None:
        """Writes it at once if it can."""
        if self._waiting or self.paused or not self._pacer.write_now(self._write, frame):
            self.backlog += len(frame)
            self._queue(frame)

    def catch_up(self, frames: Iterable[bytes]) -> None:
        """Takes each of the frames only when the reader is ready for it."""
        self._queue(iter(frames))

    def resume(self) -> None:
        """Goes on after `paused` was set."""
        self.paused = False
        self._pacer.write_later(self)

    def when_empty(self, callback: Callable[[], None]) -> None:
        """Calls back once all that waits has been written."""
        if self._waiting:
            self._when_empty = callback
        else:
            callback()

    def clear(self) -> None:
        """Forgets what waits, for a reader who is gone."""
        self._waiting, self._when_empty, self.backlog = None, None, 0

    def write_next(self) -> bool:
        """Writes one frame. Returns whether it should be asked again."""
        if self.paused or not (waiting := self._waiting):
            return False
        if isinstance(first := waiting[0], bytes):
            self.backlog -= len(first)
            waiting.popleft()
            self._write(first)
        elif (frame := next(first, None)) is not None:
            self._write(frame)
        else:
            waiting.popleft()
        if not waiting:
            callback = self._when_empty
            self.clear()
            if callback:
                callback()
        return bool(self._waiting)

    def _queue(self, item: bytes | Iterator[bytes]) -> None:
        if self._waiting is None:
            self._waiting = deque()
        self._waiting.append(item)
        self._pacer.write_later(self)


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


def batches(parts: Sequence[bytes], wanted: range, most: int, most_bytes: int) -> Iterator[slice]:
    """Cuts the `wanted` parts into runs that each fit a frame. A larger part goes alone."""
    start, size = wanted.start, 0
    for n in wanted:
        if n > start and (n - start == most or size + len(parts[n]) > most_bytes):
            yield slice(start, n)
            start, size = n, 0
        size += len(parts[n])
    if wanted:
        yield slice(start, wanted.stop)

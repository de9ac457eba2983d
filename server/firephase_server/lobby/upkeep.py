"""What an open server does by the clock. These two timers serve all of its stored battles."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from firephase.protocol.entries import DAY
from firephase_server.lobby.battles import Battles
from firephase_server.storage.damage import DamagedBattle
from firephase_server.storage.from_outside import requested
from firephase_server.storage.store import StoreError
from firephase_server.timer import BETWEEN_BEATS, Timer

logger = logging.getLogger(__name__)


@contextmanager
def upkeep(battles: Battles) -> Iterator[None]:
    """Runs the server's clocks, and deletes old battles, while this lasts. Raises `StoreError`."""
    expired: list[int] = []

    def note() -> None:
        noting.start(battles.settings.upkeep)
        battles.store.note_uptime()
        if (days := battles.settings.keep_finished) is not None:
            expired[:] = battles.store.finished_before(days * DAY)

    def remove() -> None:
        """Deletes what is asked for, and one expired battle: each deletion waits for the disk."""
        removing.start(0 if len(expired) > 1 else BETWEEN_BEATS)
        battles.store.waking.beat()
        for name in requested(battles.store):
            battles.delete(name)
            logger.info("battle %r is deleted by the host", name)
        if expired:
            _drop_finished(battles, expired.pop())

    battles.store.start_uptime()
    noting, removing = Timer(lambda: _logging(note)), Timer(lambda: _logging(remove))
    _logging(note)
    _logging(remove)
    try:
        yield
    finally:
        noting.cancel()
        removing.cancel()
        _logging(battles.store.note_uptime)


def _drop_finished(battles: Battles, battle: int) -> None:
    days = battles.settings.keep_finished or 0
    name = battles.store.expired(battle, days * DAY)
    if not name or name in battles.rooms:  # somebody may be looking at it
        return
    rematch = battles.find(name).rematch
    if not (rematch and battles.listing(rematch).held):  # it says whose those seats are
        battles.delete(name)
        logger.info("battle %r is dropped: it ended over %g days ago", name, days)


def _logging(chore: Callable[[], None]) -> None:
    try:
        chore()
    except (StoreError, DamagedBattle) as error:
        logger.error("%s", error)

"""What an open server does by the clock. This one timer serves all of its stored battles."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from firephase.protocol.terms import DAY
from firephase_server.battles import Battles
from firephase_server.store import StoreError
from firephase_server.timer import Timer

logger = logging.getLogger(__name__)


@contextmanager
def upkeep(battles: Battles) -> Iterator[None]:
    """Deadlines run while this lasts. Entering it raises `StoreError`."""

    def round_() -> None:
        timer.start(battles.settings.upkeep)
        try:
            battles.store.note_uptime()
            battles.notice_deletions()
            _drop_finished(battles)
        except StoreError as error:
            logger.error("%s", error)

    battles.store.start_deadlines()
    timer = Timer(round_)
    round_()
    try:
        yield
    finally:
        timer.cancel()
        try:
            battles.store.note_uptime()
        except StoreError as error:
            logger.error("%s", error)


def _drop_finished(battles: Battles) -> None:
    if (days := battles.settings.keep_finished) is None:
        return
    for name in battles.store.finished_before(days * DAY):
        if name not in battles.rooms:  # somebody is looking at it
            battles.delete(name)
            logger.info("battle %r is dropped: it ended over %g days ago", name, days)

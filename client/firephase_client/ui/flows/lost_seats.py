"""Continue, where a seat or a solo battle is damaged: the cause, and then on with it or away."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from firephase.locales import _
from firephase.protocol.log import BadEntry
from firephase.protocol.messages import Listing
from firephase.protocol.problems import Denied, Problem
from firephase_client.connection.hosting import Hosting
from firephase_client.connection.joining import find
from firephase_client.connection.lost_seats import (
    LostSeat,
    Unreadable,
    forget_solo_seats,
    mend_seats,
)
from firephase_client.connection.seats import Seat, forget_seat
from firephase_client.problems import describe
from firephase_client.ui.app import Firephase
from firephase_client.ui.pages.dialogs import Confirm

_BATTLE_LOST = (Problem.DAMAGED, Problem.NO_SUCH_BATTLE)


@asynccontextmanager
async def offering_removal(app: Firephase, hosting: Hosting, seat: Seat) -> AsyncIterator[None]:
    """Around the return to a seat. If its solo battle cannot go on, that may be removed."""
    try:
        yield
    except (LostSeat, BadEntry, Denied) as trouble:
        lost = not isinstance(trouble, Denied) or trouble.code in _BATTLE_LOST
        if seat.address or not lost:
            raise
        if await _may_remove(app, trouble):
            _remove(
                hosting, seat.battle, trouble.listing if isinstance(trouble, LostSeat) else None
            )


async def mend_solo(app: Firephase, hosting: Hosting, seat: Seat) -> None:
    """Restores a solo battle's seats from their spares if need be, and says so."""
    if not seat.address and (mended := mend_seats(await find(hosting.solo(), seat.battle))):
        await app.push_screen_wait(Confirm(_("The battle can go on"), " ".join(mended), _("go on")))


async def settle_unreadable(app: Firephase, hosting: Hosting, lost: Unreadable) -> None:
    """Names the cause, and offers to remove the seat, with its battle if that is a solo one."""
    if await _may_remove(app, lost.error):
        if lost.solo:
            _remove(hosting, lost.solo.battle, lost.solo)
        forget_seat(lost.key)


async def _may_remove(app: Firephase, trouble: Exception) -> bool:
    dialog = Confirm(_("This battle cannot go on"), describe(trouble), _("remove it"))
    return bool(await app.push_screen_wait(dialog))


def _remove(hosting: Hosting, battle: str, listing: Listing | None) -> None:
    hosting.remove_solo(battle)
    forget_solo_seats(battle, listing)

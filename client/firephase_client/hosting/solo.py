"""A battle with both seats at this terminal, on an embedded server."""

from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from time import strftime

from firephase.locales import _
from firephase.protocol.entries import Opened, Played
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase_client.connection.joining import bot_name, find, sit_down
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.hosting.embedded import Embedded
from firephase_client.seats.seat import Seat


async def start_solo(
    hosting: Embedded,
    scenario: Scenario,
    side: Side,
    name: str,
    bot: str | None,
    script: Sequence[int] = (),
    *,
    prelude: tuple[Played, ...] = (),
    kept: bool = True,
    on_seated: Callable[[Seat], None] = lambda _seat: None,
) -> LocalSeats:
    """Begins a battle against the bot of this level, or hot-seat if there is none.

    It starts where the `prelude` leads, and its first dice are those of the `script`. If anything
    fails, `on_seated` included, no battle is left behind.
    """
    opened = Opened.of(strftime("solo-%Y%m%d-%H%M"), scenario, script=(*script,), prelude=prelude)
    server, battle = hosting.solo(kept=kept), hosting.open_battle(opened, kept=kept)
    async with AsyncExitStack() as undo:
        if kept:
            undo.callback(hosting.remove_solo, battle)
        listing, sessions = await find(server, battle), []
        # The rival sits down first, so that the player's session opens on a full table.
        rival = bot_name(bot) if bot else _("Player 2")
        for its_side, player, level in ((side.enemy, rival, bot), (side, name, None)):
            seat = Seat.new(server.address, listing, player, level, kept=kept)
            undo.callback(seat.forget)
            sessions.append(await sit_down(server, seat, its_side))
            undo.push_async_callback(sessions[-1].close)
        on_seated(seat)
        undo.pop_all()
    return LocalSeats(sessions[::-1])

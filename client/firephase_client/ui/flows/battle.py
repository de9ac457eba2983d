"""Into a battle and out again, by way of its result."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from firephase.locales import _
from firephase.protocol.log import Log
from firephase.rules.model.orders import Order
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Army
from firephase.words.narration import LogLine
from firephase_client.connection.admission import watch_link_words
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.play.controller import Controller
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.mode import Mode
from firephase_client.ui.battle.modes.correspondence import CorrespondenceMode
from firephase_client.ui.battle.modes.live import LiveMode
from firephase_client.ui.battle.modes.preparing import AskOrder, Preparing
from firephase_client.ui.flows.modes import run_mode

if TYPE_CHECKING:
    from firephase_client.ui.flows.afterwards import Afterwards


def preparations(
    app: Firephase, controller: Controller, given: Mapping[Side, Army] = {}
) -> AskOrder:
    """What asks for armies and placements. A side with a `given` army is not asked for one."""

    def ask(host: Mode[Any], side: Side) -> Awaitable[Order | None]:
        # The army builder would add 12 ms to the first frame, and most missions need none.
        from firephase_client.ui.flows.armies import prepare

        return prepare(app, controller, given, host, side)

    return ask


def _council(app: Firephase) -> Callable[[LiveMode, Controller, AskOrder], Preparing]:
    # A war's pages would delay the first frame of every other battle.
    from firephase_client.ui.war.council import Council

    return partial(Council, app, partial(show_replay, app))


def _afterwards(app: Firephase) -> "Afterwards":
    # The result, the review and their forms would add 10 ms to the first frame.
    from firephase_client.ui.flows.afterwards import Afterwards

    return Afterwards(app, partial(fight, app))


async def fight(app: Firephase, seats: LocalSeats, armies: Mapping[Side, Army] = {}) -> None:
    """Plays the battle and any rematches until the player leaves. Raises whatever stopped play."""
    followed = False
    while True:
        controller = Controller(seats, app.settings)
        if seats.players and seats.view.server.address:
            app.watch_battles().follow(seats.view)
        mode = (CorrespondenceMode if seats.view.log.opened.days else LiveMode)(
            controller,
            lambda *what: _afterwards(app).show_result(*what),
            preparations(app, controller, armies),
            _council(app) if controller.battle.war else Preparing,
        )
        if followed:
            controller.journal.warn(_("The players have gone on to a rematch, and you with them."))
        if link := seats.view.watch_link:
            controller.journal.add(LogLine(watch_link_words(link)))
        with app.asking_before_exit(mode.may_quit):
            rematch = await run_mode(app, mode)
        if controller.trouble:
            raise controller.trouble
        if rematch is None or not (again := await _afterwards(app).rematch(seats, rematch)):
            return
        followed, seats = not seats.players, again


async def show_replay(app: Firephase, log: Log, *, reviewing: bool = False) -> None:
    """Shows a replay until the player leaves."""
    await _afterwards(app).show_replay(log, reviewing=reviewing)

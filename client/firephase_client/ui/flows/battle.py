"""Into a battle and out again, by way of its result."""

import asyncio
from collections import ChainMap
from collections.abc import Callable, Mapping
from functools import cache, partial

from firephase.analysis.review.analysis import Analysis
from firephase.locales import _
from firephase.protocol.log import Log
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Army
from firephase.words.narration import Line
from firephase_client.connection import joining
from firephase_client.connection.admission import watch_link_words
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.play.controller import Controller
from firephase_client.play.leaving import at_risk
from firephase_client.play.replay import Replay
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.modes.correspondence import CorrespondenceMode
from firephase_client.ui.battle.modes.live import LiveMode
from firephase_client.ui.battle.modes.preparing import AskOrder, Preparing
from firephase_client.ui.battle.modes.replay import Errand, ReplayMode
from firephase_client.ui.battle.modes.review import ReviewMode
from firephase_client.ui.flows.admission import entering
from firephase_client.ui.flows.modes import run_mode
from firephase_client.ui.flows.playing_on import seats_from
from firephase_client.ui.flows.saving import save
from firephase_client.ui.flows.troubles import Cancelled, telling_troubles
from firephase_client.ui.kit.reader import Reader
from firephase_client.ui.pages.result import ResultPage


def preparations(
    app: Firephase, controller: Controller, given: Mapping[Side, Army] = {}
) -> AskOrder:
    """What asks for armies and placements. A side with a `given` army is not asked for one."""

    @cache
    def flow() -> AskOrder:
        # The army builder would add 12 ms to the first frame, and most missions need none.
        from firephase_client.ui.flows.preparations import Preparations

        return Preparations(app, controller, partial(run_mode, app), given).ask

    return lambda host, side: flow()(host, side)


def _council(app: Firephase) -> Callable[[LiveMode, Controller, AskOrder], Preparing]:
    # Here and below, a war's pages would delay the first frame of every other battle.
    from firephase_client.ui.war.council import Council

    return partial(Council, app, partial(show_replay, app))


async def _replay_war(app: Firephase, log: Log) -> None:
    from firephase_client.ui.war.room import WarRoom

    await WarRoom(app, log, lambda: log.battle, partial(show_replay, app)).pick_a_replay()


def _result_page(log: Log, reader: Side | None, exits: Mapping[str, str]) -> Reader:
    if not log.battle.war:
        return ResultPage(log, reader, exits)
    from firephase_client.ui.war.ending import ending_page

    return ending_page(log, reader, exits)


async def fight(app: Firephase, seats: LocalSeats, armies: Mapping[Side, Army] = {}) -> None:
    """Plays the battle and any rematches until the player leaves. Raises whatever stopped play."""
    followed = False
    while True:
        controller = Controller(seats, app.settings)
        if seats.players and seats.view.server.address:
            app.watch_battles().follow(seats.view)
        mode = (CorrespondenceMode if seats.view.log.opened.days else LiveMode)(
            controller,
            partial(_show_result, app),
            preparations(app, controller, armies),
            _council(app) if controller.battle.war else Preparing,
        )
        if followed:
            controller.journal.warn(_("The players have gone on to a rematch, and you with them."))
        if link := seats.view.watch_link:
            controller.journal.add(Line(watch_link_words(link)))
        with app.asking_before_exit(partial(_may_quit, mode)):
            rematch = await run_mode(app, mode)
        if controller.trouble:
            raise controller.trouble
        if rematch is None:
            return

        followed, view = not seats.players, seats.view
        enter = partial(_follow, seats, rematch) if followed else partial(seats.rematch, rematch)
        try:
            seats = await entering(app, view.server, enter, view.password)
        except Cancelled:
            return


async def show_replay(app: Firephase, log: Log, *, reviewing: bool = False) -> None:
    """Shows a replay until the player leaves. The review and playing on both come back to it."""
    if log.battle.war:
        await _replay_war(app, log)
        return

    replay = Replay(log)
    analysis = await asyncio.to_thread(Analysis, log) if reviewing else None
    mistake = None
    while True:
        replay.listeners.clear()  # of the mode that showed it last
        review = analysis and ReviewMode(replay, analysis, mistake)
        errand = await run_mode(app, review or ReplayMode(replay))
        mistake = review.mistake if review else None
        match errand:
            case Errand.REVIEW:
                analysis = await asyncio.to_thread(Analysis, log)
            case Errand.PLAY_ON:
                async with telling_troubles(app), seats_from(app, replay) as seats:
                    await fight(app, seats)
            case Errand.TRY_AGAIN | Errand.PUZZLE if analysis and mistake:
                # The puzzles and their solver would delay the first frame of every battle.
                from firephase_client.ui.flows.reviewing import own_puzzle, try_again

                async with telling_troubles(app):
                    practise = try_again if errand is Errand.TRY_AGAIN else own_puzzle
                    await practise(app, analysis, mistake)
            case None:
                return


async def _may_quit(mode: LiveMode) -> bool:
    return bool(mode.controller.trouble) or not at_risk(mode.session) or await mode.may_leave()


async def _follow(seats: LocalSeats, battle: str, password: str | None) -> LocalSeats:
    return LocalSeats([await joining.watch(seats.view.server, battle, seats.view.name, password)])


async def _show_result(
    app: Firephase, log: Log, reader: Side | None, keys: dict[str, str]
) -> str | None:
    """Returns one of the caller's `keys`, "q" to leave, or None to go back to the map."""
    saving = {} if app.guest else {"x": _("save"), "b": "HTML"}
    again = {"v": _("replay")} if log.battle.war else {"r": _("review"), "v": _("replay")}
    exits = ChainMap({**again, **saving, "q": _("leave")}, keys)
    while True:
        match key := await app.push_screen_wait(_result_page(log, reader, exits)):
            case "v" | "r":
                await show_replay(app, log, reviewing=key == "r")
            case "x" | "b":
                await save(app, log, as_page=key == "b")
            case _:
                return key

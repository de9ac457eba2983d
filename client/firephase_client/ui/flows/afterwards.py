"""What follows a battle: its result, saving it, the replay and review, playing on, a rematch."""

import asyncio
import re
import shlex
from collections import ChainMap
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from pathlib import Path

from firephase.analysis.review import bot_levels
from firephase.analysis.review.analysis import Analysis
from firephase.analysis.review.decisions import prelude_to
from firephase.analysis.review.exercise import Exercise
from firephase.analysis.review.mistakes import Mistake
from firephase.bots import LEVELS
from firephase.locales import _
from firephase.protocol.log import Log
from firephase.rules.model.units import Side
from firephase_client.connection import joining
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.hosting.solo import start_solo
from firephase_client.keys import Action
from firephase_client.play.controller import Controller
from firephase_client.play.replay import Replay
from firephase_client.puzzles.progress import keep_own_puzzle
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.modes.exercise import ExerciseMode
from firephase_client.ui.battle.modes.replay import ReplayMode
from firephase_client.ui.battle.modes.review import ReviewMode
from firephase_client.ui.flows.admission import entering
from firephase_client.ui.flows.modes import run_mode
from firephase_client.ui.flows.puzzles import solve_puzzles
from firephase_client.ui.flows.setup import level_field, side_field
from firephase_client.ui.flows.troubles import confirm, fill_in, telling_troubles
from firephase_client.ui.kit.dialogs import Ask, Confirm, in_thread
from firephase_client.ui.kit.page import Cancelled
from firephase_client.ui.kit.reader import Company, Reader
from firephase_client.ui.pages.result import ResultPage
from firephase_client.user.saving import AnotherBattle, is_page, save_battle
from firephase_client.user.typed_paths import typed_path


class Afterwards:
    """The pages after a battle. To play on from a replay, they call `fight`."""

    def __init__(self, app: Firephase, fight: Callable[[LocalSeats], Awaitable[None]]) -> None:
        self._app, self._fight = app, fight

    async def show_result(
        self, log: Log, reader: Side | None, keys: dict[str, str], company: Company | None
    ) -> str | None:
        """Returns one of the caller's `keys`, "q" to leave, or None to go back to the map."""
        saving = {} if self._app.guest else {"x": _("save"), "b": "HTML"}
        again = {"v": _("replay")} if log.battle.war else {"r": _("review"), "v": _("replay")}
        exits = ChainMap({**again, **saving, "q": _("leave")}, keys)
        while True:
            page = _result_page(log, reader, exits).keep_company(company)
            match key := await self._app.push_screen_wait(page):
                case "v" | "r":
                    await self.show_replay(log, reviewing=key == "r")
                case "x" | "b":
                    await save(self._app, log, as_page=key == "b")
                case _:
                    return key

    async def show_replay(self, log: Log, *, reviewing: bool = False) -> None:
        """Shows a replay until the player leaves. The review and playing on come back to it."""
        if log.battle.war:
            await self._replay_war(log)
            return

        replay = Replay(log)
        analysis = await asyncio.to_thread(Analysis, log) if reviewing else None
        mistake = None
        while True:
            replay.listeners.clear()  # of the mode that showed it last
            review = analysis and ReviewMode(replay, analysis, mistake)
            errand = await run_mode(self._app, review or ReplayMode(replay))
            mistake = review.mistake if review else None
            match errand:
                case Action.REVIEW:
                    analysis = await asyncio.to_thread(Analysis, log)
                case Action.PLAY_ON:
                    async with telling_troubles(self._app):
                        await self._fight(await _seats_from(self._app, replay))
                case Action.TRY_AGAIN | Action.OWN_PUZZLE if analysis and mistake:
                    async with telling_troubles(self._app):
                        practise = _try_again if errand is Action.TRY_AGAIN else _own_puzzle
                        await practise(self._app, analysis, mistake)
                case None:
                    return

    async def rematch(self, seats: LocalSeats, battle: str) -> LocalSeats | None:
        """Returns the same people's seats in that battle, or None if the user backs out."""
        enter = partial(_go_on, seats, battle)
        try:
            return await entering(self._app, seats.view.server, enter, seats.view.password)
        except Cancelled:
            return None

    async def _replay_war(self, log: Log) -> None:
        # Here and below, a battle of no war is spared a war's pages.
        from firephase_client.ui.war.room import WarRoom

        await WarRoom(self._app, log, lambda: log.battle, self.show_replay).pick_a_replay()


def _result_page(log: Log, reader: Side | None, exits: Mapping[str, str]) -> Reader:
    if not log.battle.war:
        return ResultPage(log, reader, exits)
    from firephase_client.ui.war.debrief import ending_page

    return ending_page(log, reader, exits)


async def _go_on(seats: LocalSeats, battle: str, password: str | None) -> LocalSeats:
    if seats.players:
        return await seats.rematch(battle)
    return LocalSeats([await joining.watch(seats.view.server, battle, seats.view.name, password)])


async def save(app: Firephase, log: Log, *, as_page: bool) -> None:
    """Asks for the file's name, and then says how to open it."""
    question = _("Save the page as") if as_page else _("Save the record as")
    name = re.sub(r"[^\w-]+", "-", log.opened.battle) + (".html" if as_page else ".jsonl")
    while typed := await app.push_screen_wait(Ask(question, name, longest=250)):
        name = typed
        async with telling_troubles(app):  # after a failure or a no, the name is asked for again
            file = typed_path(name).absolute()
            if as_page and not is_page(file):
                file = file.parent / f"{file.name}.html"
            try:
                await in_thread(app, _("Saving…"), partial(save_battle, log, file))
            except AnotherBattle as another:
                await confirm(app, *another.question(), _("replace"))
                await in_thread(app, _("Saving…"), partial(save_battle, log, file, force=True))
            await app.push_screen_wait(_how_to_open(file))
            return


def _how_to_open(file: Path) -> Confirm:
    if is_page(file):
        heading = _("The page is saved")
        words = _("It opens in any browser, with no game installed.")
    else:
        heading = _("The record is saved")
        words = _("To see the battle again: firephase replay {file}")
    return Confirm(heading, [str(file), "", words.format(file=shlex.quote(str(file)))])


async def _seats_from(app: Firephase, replay: Replay) -> LocalSeats:
    """Asks for the side and the bot, offering the old ones. An SSH guest's battle is not stored."""
    bots, to_act = bot_levels(replay.log), replay.battle.to_act or Side.STEEL
    own = to_act.enemy if list(bots) == [to_act] else to_act
    side, level = side_field(own), level_field(LEVELS, bots.get(own.enemy))
    note = _("A new battle from this position, with new dice. The old one stays as it is.")
    await fill_in(app, _("Play on from here"), [side, level], _("Start"), note)
    scenario, prelude = replay.battle.scenario, prelude_to(replay.log, replay.entries[-1].n)
    players = Side(side.value), app.settings.player_name, level.value
    return await start_solo(app.hosting, scenario, *players, prelude=prelude, kept=not app.guest)


async def _try_again(app: Firephase, analysis: Analysis, mistake: Mistake) -> None:
    """Sets the exercise as often as the player likes, and stores none of the tries."""
    exercise = await asyncio.to_thread(Exercise, analysis, mistake)
    scenario, side = mistake.decision.before.scenario, mistake.decision.side
    bot = "regular" if exercise.moving else None  # It is needed only to dodge a vehicle.
    players, prelude, again = (side, app.settings.player_name, bot), exercise.prelude, True
    while again:
        seats = await start_solo(app.hosting, scenario, *players, prelude=prelude, kept=False)
        controller = Controller(seats, app.settings, [side])
        again = await run_mode(app, ExerciseMode(controller, exercise))


async def _own_puzzle(app: Firephase, analysis: Analysis, mistake: Mistake) -> None:
    """Keeps the turn of a missed kill as one of the player's puzzles, and sets it."""
    battle, target = analysis.turn_of(mistake.decision), mistake.missed_kill
    assert target
    making = partial(keep_own_puzzle, battle, target)
    if puzzle := await in_thread(app, _("Making the puzzle…"), making):
        await solve_puzzles(app, puzzle)
    else:
        why = _("This turn is too large to solve exactly, or its best plan needs no move.")
        await app.push_screen_wait(Confirm(_("No puzzle"), why))

"""What a player can do about a mistake that the review has found."""

import asyncio
from functools import partial

from firephase.analysis.review.analysis import Analysis
from firephase.analysis.review.exercise import Exercise
from firephase.analysis.review.mistakes import Mistake
from firephase.locales import _
from firephase_client.hosting.solo import start_solo
from firephase_client.play.controller import Controller
from firephase_client.puzzles.progress import keep_own_puzzle
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.modes.exercise import ExerciseMode
from firephase_client.ui.flows.modes import run_mode
from firephase_client.ui.flows.puzzles import solve_puzzles
from firephase_client.ui.kit.dialogs import Confirm, in_thread


async def try_again(app: Firephase, analysis: Analysis, mistake: Mistake) -> None:
    """Sets the exercise as often as the player likes, and stores none of the tries."""
    exercise = await asyncio.to_thread(Exercise, analysis, mistake)
    scenario, side = mistake.decision.before.scenario, mistake.decision.side
    bot = "regular" if exercise.moving else None  # It is needed only to dodge a vehicle.
    players, prelude, again = (side, app.settings.player_name, bot), exercise.prelude, True
    while again:
        seats = await start_solo(app.hosting, scenario, *players, prelude=prelude, kept=False)
        controller = Controller(seats, app.settings, [side])
        again = await run_mode(app, ExerciseMode(controller, exercise))


async def own_puzzle(app: Firephase, analysis: Analysis, mistake: Mistake) -> None:
    """Keeps the turn of a missed kill as one of the player's puzzles, and sets it."""
    battle, target = analysis.turn_of(mistake.decision), mistake.missed_kill
    assert target
    making = partial(keep_own_puzzle, battle, target)
    if puzzle := await in_thread(app, _("Making the puzzle…"), making):
        await solve_puzzles(app, puzzle)
    else:
        why = _("This turn is too large to solve exactly, or its best plan needs no move.")
        await app.push_screen_wait(Confirm(_("No puzzle"), why))

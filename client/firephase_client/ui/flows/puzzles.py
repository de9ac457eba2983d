"""The list of the puzzles' themes, and the way from each puzzle to the next."""

from collections.abc import Sequence
from functools import partial

from firephase.files.text import FileError
from firephase.locales import _, ngettext
from firephase.puzzles import Puzzle
from firephase.puzzles.ideas import Theme
from firephase.words.puzzles import theme_hint, theme_name
from firephase_client.hosting.solo import start_solo
from firephase_client.keys import Action
from firephase_client.problems import describe
from firephase_client.puzzles.controller import PuzzleController
from firephase_client.puzzles.progress import Progress, record
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.modes.puzzle import PuzzleMode
from firephase_client.ui.flows.modes import run_mode
from firephase_client.ui.kit.picker import Item, Picker
from firephase_client.ui.text import Line, Span, pad, paragraph

_ROW_WIDTH = 26


async def puzzles(app: Firephase) -> None:
    """Offers the next puzzle, or the next of one theme, until the player goes back."""
    row = 0
    while True:
        progress = Progress()
        groups = [progress.puzzles, *progress.by_theme().values()]
        page = Picker(_("Puzzles"), _items(progress), row)
        if (picked := await app.push_screen_wait(page)) is None:
            return
        row = picked
        await solve_puzzles(app, progress.next(groups[row]), groups[row])


async def solve_puzzles(app: Firephase, puzzle: Puzzle, among: Sequence[Puzzle] = ()) -> None:
    """Sets this puzzle, and then others from `among` or from all, until the player leaves."""
    way = Action.RETRY_PUZZLE
    while (way := await _attempt(app, puzzle, way is Action.SHOW_ANSWER)) is not Action.LEAVE:
        if way is Action.NEXT_PUZZLE:
            puzzle = Progress().next(among, after=puzzle)


async def _attempt(app: Firephase, puzzle: Puzzle, answering: bool) -> Action:
    scenario, name = puzzle.scenario(), app.settings.player_name
    seats = await start_solo(app.hosting, scenario, scenario.first, name, None, kept=False)
    store = partial(_store, first=not Progress().is_tried(puzzle))
    controller = PuzzleController(seats, app.settings, puzzle, store, answering=answering)
    return await run_mode(app, PuzzleMode(controller))


def _store(controller: PuzzleController, *, first: bool) -> None:
    try:
        record(controller.puzzle, solved=controller.solved, aided=controller.hints > 0, first=first)
    except FileError as error:
        controller.journal.warn(describe(error))


def _items(progress: Progress) -> list[Item[int]]:
    """Each item's value is its row."""
    groups = progress.by_theme()
    earlier = progress.solved_earlier
    whole = _row(progress, _("Next puzzle"), progress.puzzles, earlier.total())
    items = [Item(0, whole, partial(_next, progress))]
    for row, (theme, group) in enumerate(groups.items(), 1):
        line = _row(progress, theme_name(theme), group, earlier[theme])
        items.append(Item(row, line, partial(_about, theme)))
    return items


def _row(progress: Progress, name: str, group: Sequence[Puzzle], earlier: int) -> Line:
    solved = earlier + sum(map(progress.is_solved, group))
    count = Span(f" {solved}/{earlier + len(group)}", "good" if solved else "dim")
    return [Span(pad(name, _ROW_WIDTH - len(count.text))), count]


def _next(progress: Progress, width: int) -> list[Line]:
    puzzle = progress.next()
    moves = ngettext("{n} move", "{n} moves", puzzle.moves).format(n=puzzle.moves)
    about = _(
        "Find the plan with the best chance against one enemy, in one turn. "
        "You are judged by that chance, whatever the dice do."
    )
    return [
        [Span(_("Puzzle {id}").format(id=puzzle.id), "title"), Span(f" · {moves}", "dim")],
        [],
        *paragraph(about, width),
        [],
        *paragraph(_("They get harder as you solve them without help."), width, "dim"),
        *(line for fault in progress.faults for line in paragraph(fault, width, "bad")),
    ]


def _about(theme: Theme | None, width: int) -> list[Line]:
    return [[Span(theme_name(theme), "title")], [], *paragraph(theme_hint(theme), width)]

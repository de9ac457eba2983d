"""The list of lessons, and the way from each one to the next."""

from contextlib import suppress
from functools import partial

from firephase.files.text import FileError
from firephase.locales import _
from firephase.words.names import named
from firephase_client.hosting.solo import start_solo
from firephase_client.keys import Action
from firephase_client.lessons import LESSONS, Lesson, load_lesson
from firephase_client.lessons.controller import LessonController
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.modes.lesson import LessonMode
from firephase_client.ui.flows.battle import preparations
from firephase_client.ui.flows.modes import run_mode
from firephase_client.ui.flows.troubles import save_settings
from firephase_client.ui.kit.picker import Item, Picker
from firephase_client.ui.text import Line, Span, paragraph


async def tutorial(app: Firephase) -> bool:
    """True if the player has come out at the far end, ready for a battle."""
    lessons = [load_lesson(lesson) for lesson in LESSONS]
    while (first := await _pick(app, lessons)) is not None:
        for lesson in lessons[first:]:
            if await teach(app, lesson) is Action.LEAVE:
                break
        else:
            return True
    return False


async def teach(app: Firephase, lesson: Lesson) -> Action:
    """Plays the lesson, as often as it is started again, and says how it was left."""
    scenario, settings = lesson.scenario, app.settings

    def tick_off() -> None:
        if lesson.id not in settings.lessons_done:
            settings.lessons_done.append(lesson.id)
            with suppress(FileError):
                settings.save()

    while True:
        players = scenario.first, settings.player_name, None
        seats = await start_solo(app.hosting, scenario, *players, lesson.dice, kept=False)
        controller = LessonController(seats, settings, lesson, tick_off)
        way_out = await run_mode(app, LessonMode(controller, preparations(app, controller)))
        if controller.finished:
            await save_settings(app)  # If that failed, this says why.
        if way_out is not Action.RESTART_LESSON:
            return way_out


async def _pick(app: Firephase, lessons: list[Lesson]) -> int | None:
    done, items = [lesson.id in app.settings.lessons_done for lesson in lessons], []
    for n, lesson in enumerate(lessons):
        tick = Span("[x] ", "good") if done[n] else Span("[ ] ", "dim")
        items.append(Item(n, [tick, Span(named(lesson.scenario.name))], partial(_about, lesson)))
    first_new = 0 if all(done) else done.index(False)
    return await app.push_screen_wait(Picker(_("Tutorial"), items, first_new))


def _about(lesson: Lesson, width: int) -> list[Line]:
    note = _("A lesson takes a minute or two. Its dice are scripted; in a battle they are not.")
    return [
        [Span(named(lesson.scenario.name), "title")],
        [],
        *paragraph(named(lesson.scenario.briefing), width),
        [],
        *paragraph(note, width, "dim"),
    ]

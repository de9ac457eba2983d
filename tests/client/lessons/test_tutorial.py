"""Every lesson, played by the keys that its coach names, on the real screen and server."""

import re
from contextlib import asynccontextmanager

import pytest

from firephase import Side, load_ruleset
from firephase.locales import LANGUAGES, set_language
from firephase.protocol.entries import Rolled
from firephase.protocol.log import dice_of
from firephase_client.hosting.embedded import Embedded
from firephase_client.keys import Action, Keymap
from firephase_client.lessons import LESSONS, Act, difference, load_lesson
from firephase_client.lessons.controller import LessonController
from firephase_client.play.intent import Strike
from firephase_client.seats.seat import saved_seats
from firephase_client.ui.battle.modes.lesson import COACH_ROWS, coach_lines
from firephase_client.ui.battle.screen import BattleScreen
from firephase_client.ui.flows.menu import main_menu
from firephase_client.ui.flows.tutorial import teach
from firephase_client.user.settings import Settings
from tests.support.screen import running

# The keys of each step, and the states that the texts claim at the end. A cell stands for the
# arrows that lead to it, and `w=doll` for pressing w until that is chosen.
WALKS = {
    "first-steps": (
        "tab | t enter | E2 enter | space | t | enter | space | d",
        {"flamer": "dead"},
    ),
    "groups": ("* | J5 enter | space | * enter", {"gunner": "dead", "flamer": "dead"}),
    "range": (
        "w | J5 | O4 | tab E4 enter | space | t | t t enter",
        {"gunner": "wounded"},
    ),
    "rolls": ("enter | enter | n | enter | enter", {"gunner": "unconscious"}),
    "commanders": (
        "o | D5 enter | space | enter | enter | enter | space",
        {"gunner": "wounded", "patient": "wounded"},
    ),
    "machine-guns": (
        "G5 | E5 | enter | n | w=doll t enter",
        {"commander": "wounded", "sniper": "unconscious"},
    ),
    "grenades": (
        "w D3 | F3 enter | n | D8 enter",
        {
            "north": "wounded",
            "north-gunner": "unconscious",
            "near": "wounded",
            "gunner": "dead",
            "far": "unconscious",
        },
    ),
    "melee": (
        "G4 enter | C8 enter | space | enter | space | enter",
        {"gunner": "dead"},
    ),
    "sectors": (
        "tab J9 enter | space | enter | enter | n | f=right enter",
        {"tank": "destroyed"},
    ),
    "crews": (
        "enter | space | tab J6 enter | space | space | t enter",
        {"khara": "immobilised+crewless"},
    ),
    "ground": (
        "H3 enter | space | space | n | enter | space",
        {"gunner": "unconscious"},
    ),
    "overruns": (
        "H6 enter | G3 enter | space | tab=ensar w=ensar-gun N2 enter | space | t enter",
        {"slow": "dead", "car": "destroyed", "sniper": "dead"},
    ),
    "armies": ("space enter | n | space space", {}),
}


@asynccontextmanager
async def started(flow):
    async with Embedded(load_ruleset()) as hosting, running(flow, hosting) as game:
        await press(game, "")
        yield game


def in_lesson(lesson):
    return started(lambda app: teach(app, load_lesson(lesson)))


async def press(game, keys):
    for word in keys.split() or [""]:
        key, _equals, goal = word.partition("=")
        if key[:1].isupper():
            await game.point(key)
        for _try in range(5 if goal else 0):
            if goal not in chosen(game.controller.cursor):
                await game.keys(key)
        if key and not key[0].isupper() and not goal:
            await game.keys(key)
        await game.until(lambda: not isinstance(game.screen, BattleScreen) or waits(game))
        await game.settle()
        if isinstance(game.screen, BattleScreen):
            require_true_prompts(game)


def require_true_prompts(game):
    """The hint and the key line offer Enter, Space and undo only if the step will take them."""
    taught, hint, keys = game.controller, game.hint, game.lines[-1]
    if not isinstance(taught, LessonController) or taught.battle.preparing or taught.notice:
        return
    wanted = taught.wanted
    if re.search(
        r"Enter (attacks|move|drives|fire|sends|treat|goes as|climbs|puts|go here)", hint + keys
    ):
        assert wanted, game.text
        assert difference(wanted, taught.meant) is None, game.text
    if "Space" in hint + keys and not taught.battle.choice:
        assert wanted, game.text
        assert wanted.act is Act.END_PHASE, game.text
    assert "undo" not in keys


def waits(game):
    return getattr(game.controller, "waiting", True)


def chosen(cursor):
    shot = cursor.intent.plan.aimed_shot if isinstance(cursor.intent, Strike) else None
    return cursor.unit.id, cursor.tool, shot and shot.face


async def play(game, lesson):
    screen = game.screen
    for index, keys in enumerate(WALKS[lesson][0].split("|")):
        await press(game, keys)
        if game.screen is not screen:  # it asks about the shots that are left
            await press(game, "enter")
        assert game.controller.index == index + 1, game.text
    assert game.controller.finished


@pytest.mark.parametrize("lesson", LESSONS)
async def test_a_lesson_plays_to_its_end_as_its_text_tells(lesson):
    async with in_lesson(lesson) as game:
        taught = game.controller
        assert "the dice are scripted" in game.text
        await play(game, lesson)
        before, after = taught.lesson.scenario.units, taught.battle.units
        states = {u.id: after[u.id].state for u in before if after[u.id].state != u.state}
        assert states == WALKS[lesson][1]
        bodies = [entry.body for entry in taught.session.log.entries]
        rolled = [die for b in bodies if isinstance(b, Rolled) for die in dice_of(b.events)]
        assert tuple(rolled) == taught.lesson.dice


async def test_the_lesson_of_ground_scores_as_its_text_tells():
    async with in_lesson("ground") as game:
        scores = []
        for keys in ("H3 enter space", "space enter n", "enter space"):
            await press(game, keys)
            scores.append(game.controller.battle.points(Side.EMPIRE))
        assert scores == [0, 1, 3]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_step_fits_the_coachs_rows(language):
    set_language(language)
    fill = Keymap().fill
    for lesson in map(load_lesson, LESSONS):
        for step in lesson.steps:
            lines = coach_lines("", fill(step.say[language]), fill(step.task.get(language, "")), 78)
            assert len(lines) <= COACH_ROWS, step.say[language]


async def test_a_wrong_order_is_turned_down_with_what_to_mend():
    async with in_lesson("sectors") as game:
        start = game.controller.battle
        for keys, advice in (
            ("E5 enter", "another unit: Grenade launcher G8"),
            ("space", "first do what the line"),
            ("tab H9 enter", "cursor on J9"),
        ):
            await press(game, keys)
            assert advice in game.text
            assert game.controller.battle is start
        await press(game, "J9 enter u")
        assert game.controller.index == 1
        assert game.controller.battle.savepoints


async def test_a_look_with_the_wrong_unit_gets_advice_too():
    async with in_lesson("machine-guns") as game:
        await press(game, "tab G5")
        await press(game, "left right")
        assert "another unit: Machine gunner B5" in game.hint


async def test_no_stray_key_leads_the_lesson_of_groups_into_a_dead_end():
    stay, group = (Keymap().name(action) for action in (Action.STAY, Action.GROUP))
    async with in_lesson("groups") as game:
        await press(game, f"{stay} * enter")
        assert "cursor on J5" in game.hint
        await press(game, f"{group} {stay} * tab u J5 enter space * {stay} {stay} enter")
        assert game.controller.finished
        assert Settings.load().lessons_done == ["groups"]  # before he leaves it


async def test_a_cell_that_is_reached_by_its_name_counts():
    async with in_lesson("range") as game:
        await press(game, "w g")
        await game.type("J5")
        await game.sees("3/")
        assert game.controller.index == 2


async def test_a_lesson_can_be_started_again():
    async with in_lesson("rolls") as game:
        await press(game, "enter escape")
        await game.click("start the lesson again")
        await press(game, "")
        await game.sees("The three rolls 1/")
        await press(game, "")
        await play(game, "rolls")


async def test_a_newcomer_is_led_from_the_menu_through_the_lessons():
    async with started(main_menu) as game:
        assert "▸ Tutorial" in game.text
        assert "New here?" in game.text
        await press(game, "enter enter")
        await play(game, LESSONS[0])
        await press(game, "n")
        assert game.controller.lesson.id == LESSONS[1]
        await press(game, "q")
        assert "[x] First steps" in game.text
        assert "▸ [ ] All together" in game.text
        assert Settings.load().lessons_done == [LESSONS[0]]
        assert not saved_seats()

        await press(game, "end enter")
        await play(game, LESSONS[-1])
        await press(game, "n")
        assert not isinstance(game.screen, BattleScreen)
        assert "Skirmish" in game.text

"""Each language is complete, current and fits the screen. `make locales` mends most failures."""

import ast
import gettext
import os
import re
import subprocess
import sys
from collections import defaultdict
from functools import cache
from unittest.mock import Mock

import pytest
from rich.cells import cell_len

from firephase import Side, load_mission, load_ruleset, mission_ids
from firephase.locales import LANGUAGES, _, ngettext, set_language, share_catalogue, system_language
from firephase.rules.model.grid import Facing
from firephase.words import names
from firephase_client.lessons import LESSONS, load_lesson
from scripts import catalogues

updated = cache(catalogues.updated)
each_translation = pytest.mark.parametrize("code", catalogues.TRANSLATED)

HINT_WIDTH = 78  # after its pointer
ALL_HINTS = ("ui/battle/hints.py", "ui/battle/coach.py", "words/refusals.py")
HINT_METHODS = ("hint", "_banner", "_invitation", "_task_line")


@each_translation
def test_every_text_is_translated_and_none_is_fuzzy(code):
    assert catalogues.untranslated(updated(code)) == []


@each_translation
def test_no_translation_is_obsolete(code):
    assert list(updated(code).obsolete) == []


@each_translation
def test_the_compiled_catalogue_is_current(code):
    on_disk = catalogues.po_file(code).with_suffix(".mo").read_bytes()
    assert on_disk == catalogues.compiled(updated(code)), "run `make locales`"


@each_translation
def test_a_translation_has_the_fields_of_its_original(code):
    def fields(text):
        return sorted(re.findall(r"\{[^}]*\}", text))

    for message in filter(lambda message: message.id, updated(code)):
        plural = message.pluralizable
        for text in filter(None, message.string if plural else [message.string]):
            assert fields(text) == fields(message.id[0] if plural else message.id), text


def test_no_text_hides_from_the_extractor_in_an_f_string():
    for path in catalogues.sources().values():
        for node in ast.walk(ast.parse(path.read_bytes())):
            assert not (isinstance(node, ast.JoinedStr) and marked_texts(node)), path


@pytest.mark.parametrize("code", LANGUAGES)
def test_missions_lessons_and_the_ruleset_have_each_language(code):
    rules, lessons = load_ruleset(), [load_lesson(lesson) for lesson in LESSONS]
    texts = [thing.name for thing in (rules, *rules.types.values(), *rules.weapons.values())]
    for scenario in (*map(load_mission, mission_ids()), *(lesson.scenario for lesson in lessons)):
        texts += [scenario.name, scenario.briefing]
        texts += [objective.name for objective in scenario.objectives if objective.name]
    for step in (step for lesson in lessons for step in lesson.steps):
        texts += [step.say, step.task] if step.wants else [step.say]
    assert [text for text in texts if not text.get(code)] == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_hints_and_banners_fit_one_line(code):
    set_language(code)
    rules = load_ruleset()
    soldiers = [names.named(kind.name) for kind in rules.types.values() if not kind.is_vehicle]
    longest = defaultdict(
        lambda: "AB30",
        unit=max(soldiers, key=len) + " AB30",
        weapon=max((names.named(weapon.name) for weapon in rules.weapons.values()), key=len),
        side=max(map(names.side_name, Side), key=len),
        facing=max(map(names.facing_name, Facing), key=len),
        address="192.168.100.200:7340",
        battle="friday-night",
    )
    lines = [_(text).format_map(longest) for text in hints()]
    assert len(lines) > 60
    assert [line for line in lines if cell_len(line) > HINT_WIDTH] == []


def hints():
    for name, path in catalogues.sources().items():
        tree = ast.parse(path.read_bytes())
        if name.endswith(ALL_HINTS):
            yield from marked_texts(tree)
        for node in ast.walk(tree):
            is_notice = isinstance(node, ast.Assign) and "notice" in ast.unparse(node.targets[0])
            if is_notice or (isinstance(node, ast.FunctionDef) and node.name in HINT_METHODS):
                yield from marked_texts(node)


def marked_texts(tree):
    return [
        node.args[0].value
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("_", "N_")
        and isinstance(node.args[0], ast.Constant)
    ]


@pytest.mark.parametrize(
    ("n", "words"),
    [(1, "1 очко"), (3, "3 очка"), (11, "11 очков"), (21, "21 очко")],
)
def test_russian_plurals(n, words):
    set_language("ru")
    assert ngettext("{n} point", "{n} points", n).format(n=n) == words


def test_a_bot_is_named_in_the_readers_language_and_a_person_is_not():
    set_language("ru")
    assert names.player_name("regular bot") == "обычный бот"
    assert names.player_name("Steel") == "Steel"


@pytest.mark.parametrize(
    ("listed", "locale", "code"),
    [
        ("", "ru_RU.UTF-8", "ru"),
        ("", "de_DE", "en"),
        ("", "rue_UA", "en"),
        ("", "C", "en"),
        ("uk:ru", "uk_UA.UTF-8", "ru"),
        ("uk:en_GB:ru", "ru_RU.UTF-8", "en"),
        ("uk", "ru_RU.UTF-8", "ru"),
    ],
)
def test_the_locale_picks_the_language(monkeypatch, listed, locale, code):
    monkeypatch.setenv("LANGUAGE", listed)
    monkeypatch.setenv("LC_ALL", locale)
    assert system_language() == code


def test_the_language_that_click_is_given_is_not_taken_for_the_systems():
    set_language("ru")
    share_catalogue()
    assert (gettext.gettext("Usage:"), system_language()) == ("Вызов:", "en")
    set_language("en")
    share_catalogue()
    assert gettext.gettext("Usage:") == "Usage:"


@pytest.mark.parametrize(("language_id", "code"), [(0x419, "ru"), (0x407, "en"), (0, "en")])
def test_windows_is_asked_for_its_language(monkeypatch, language_id, code):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    windll = Mock(**{"kernel32.GetUserDefaultUILanguage.return_value": language_id})
    monkeypatch.setattr("ctypes.windll", windll, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert system_language() == code


def test_a_commands_help_follows_lang():
    command = (sys.executable, "-m", "firephase_client.cli", "play", "--lang", "ru", "--help")
    environment = os.environ | {"PYTHONUTF8": "1"}
    done = subprocess.run(command, capture_output=True, env=environment, encoding="utf-8")
    assert "За какую сторону играть." in done.stdout

"""The settings' file: edited by hand, and saved from two windows."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from firephase.files.text import FileError
from firephase_client.user.home import home
from firephase_client.user.settings import Settings
from tests.support.commands import firephase  # noqa: F401

# ruff: noqa: F811


def typed_in(text, encoding="utf-8"):
    home().mkdir(exist_ok=True)
    (home() / "settings.json").write_bytes(text.encode(encoding))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "ru") for typed in ("RU", "ru_RU", "ru-RU", "ru_RU.UTF-8", "Russian", "русский")),
        *((typed, "en") for typed in (" en ", "en_GB", "English")),
        ("Klingon", ""),
    ],
)
def test_a_language_is_one_that_we_speak_or_else_the_systems(typed, meant):
    typed_in(json.dumps({"language": typed}))
    assert Settings.load().language == meant


def test_a_file_that_says_russian_gives_russian_with_no_remark(firephase):
    typed_in('{"language": "ru_RU"}')
    said = firephase("battles")
    assert (re.search("[а-я]", said.out) is not None, said.err) == (True, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_file_as_people_type_it_means_what_a_clean_one_does(encoding):
    text = '{"Name": " Игрок ",\r\n"palette": 256, "bell": "false", "ascii": 1, "address": null}'
    typed_in(text, encoding)
    settings = Settings.load()
    assert settings == Settings(name="Игрок", palette="256", bell=False, ascii=True)
    assert settings.ignored == []


def test_an_empty_file_holds_the_defaults():
    typed_in("\n")
    assert Settings.load() == Settings()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            '{\n"bell": false\n"ascii": true\n}',
            "line 3: it cannot be read (Expecting ',' delimiter",
        ),
        ('{\n"bell": false,\n\n}', "line 2: it cannot be read (no comma may follow the last item"),
        (
            '{\n"name": "Игрок",\n// mine\n"bell": false}',
            "line 3: it cannot be read (Expecting property name",
        ),
        ('{\n"name": “Ann”\n}', "line 2: it cannot be read (Expecting value"),
        ('{"bell": "sometimes"}', "$.bell"),
        ('["bell"]', "Expected `object`"),
        ("[" * 100_000, "mend the file"),
    ],
    ids=range(7),
)
def test_an_error_names_its_place(text, said):
    typed_in(text)
    with pytest.raises(FileError, match=re.escape(said)):
        Settings.load()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"langauge": "ru"}', "unknown key 'langauge'; did you mean 'language'?"),
        ('{"language": "de_DE"}', "language is 'de_DE', and the choices are en, ru"),
        ('{"keys": {"end_phase": ["e"]}}', "unknown action 'end_phase'; did you mean 'end-phase'?"),
        ('{"palette": "dark"}', "palette is 'dark', and the choices are truecolor"),
        ('{"language": "ru", "language": ""}', "it has the key 'language' twice"),
    ],
)
def test_what_has_no_effect_is_pointed_out(firephase, text, said):
    typed_in(text)
    done = firephase("missions")
    assert done.status == 0
    assert said in done.err


def test_two_windows_keep_each_others_changes():
    typed_in('{"keys": {"log": ["f3"], "zoom": ["f4"]}, "comment": "mine"}')
    one, two = Settings.load(), Settings.load()
    one.name, one.keys["danger"] = "Ann", ["f2"]
    one.lessons_done.append("first")
    two.bell, two.keys = False, {"log": ["f5"]}
    two.lessons_done.append("second")
    one.save()
    two.save()
    one.ascii = True
    one.save()
    both = Settings(
        name="Ann",
        bell=False,
        ascii=True,
        keys={"danger": ["f2"], "log": ["f5"]},
        lessons_done=["first", "second"],
    )
    assert Settings.load() == both
    assert json.loads((home() / "settings.json").read_bytes())["comment"] == "mine"
    two.catch_up()
    assert two == both


def test_windows_that_save_at_the_same_moment_lose_nothing():
    def finish(lesson):
        settings = Settings.load()
        settings.lessons_done.append(lesson)
        settings.save()

    lessons = [f"lesson-{n:02}" for n in range(12)]
    with ThreadPoolExecutor(6) as windows:
        list(windows.map(finish, lessons))
    assert sorted(Settings.load().lessons_done) == lessons


@pytest.mark.parametrize("text", ['{"name": "Ann" "bell": false}', '{"format": 99}'])
def test_a_file_that_cannot_be_read_any_more_is_not_saved_over(text):
    settings = Settings.load()
    typed_in(text)
    settings.ascii = True
    with pytest.raises(FileError):
        settings.save()
    assert (home() / "settings.json").read_text() == text

"""A Russian reader is told in Russian what went wrong, and a program is still told in English."""

import ast
import errno
import logging
import os
import re
import sqlite3
import subprocess
import sys

import pytest

from firephase import FileError, load_mission, load_ruleset
from firephase.files.names import UNKNOWN
from firephase.files.rulesets import parse_ruleset
from firephase.files.scenarios import parse_scenario
from firephase.locales import reading, set_language
from firephase.locales.foreign import system_cause, translated
from firephase.protocol import messages as m
from firephase.protocol.problems import Denied
from firephase.protocol.records import verify_record
from firephase_client.cli.group import MODULES, subcommand
from firephase_client.connection import joining
from firephase_client.failure import Failure
from firephase_client.hosting.embedded import local
from firephase_client.hosting.stored import stored_log
from firephase_client.problems import describe
from firephase_server.lobby.battles import Battles
from firephase_server.lobby.missions import Missions
from firephase_server.settings import ServerSettings
from firephase_server.storage.damage import Damage, DamagedBattle, LogReader
from firephase_server.storage.store import FILE_NAME, Store
from scripts import catalogues

SCENARIO = """map = "..."
units = [{ id = "a", type = "empire-medic", side = "empire", at = "A1" }]
"""


def english_in(text):
    """Two Latin words in a row, apart from what is quoted."""
    return re.findall(r"[A-Za-z]{2,} [a-z]{2,}", re.sub(r"'[^']*'|\"[^\"]*\"", "", text))


def cause_in(code, read, *arguments):
    with reading(code), pytest.raises(FileError) as caught:
        read(*arguments)
    return caught.value.cause


def firephase(*arguments, locale="ru_RU.UTF-8"):
    environment = os.environ | {"PYTHONUTF8": "1", "LANGUAGE": "", "LC_ALL": locale}
    command = (sys.executable, "-m", "firephase_client.cli", *map(str, arguments))
    done = subprocess.run(command, capture_output=True, env=environment, encoding="utf-8")
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    "text",
    [
        "",
        "map = 3",
        "format = 99",
        SCENARIO + "turns = 0",
        SCENARIO + "trns = 1",
        SCENARIO + 'scoring = "zzz"',
        SCENARIO + f'name = "{"x" * 300}"',
        SCENARIO.replace("A1", "А1"),
        SCENARIO.replace("A1", "Z9"),
        SCENARIO.replace("A1", "far"),
        SCENARIO.replace("...", "#.."),
        SCENARIO.replace("...", ".?."),
        SCENARIO.replace("empire-medic", "medik"),
    ],
    ids=lambda text: ascii(text[-30:]),
)
def test_a_scenarios_fault_is_in_the_readers_language(text):
    assert english_in(cause_in("en", parse_scenario, text))
    assert not english_in(cause_in("ru", parse_scenario, text))


def test_a_parsers_own_words_follow_ours_and_the_line():
    set_language("ru")
    with pytest.raises(FileError, match=r"строка 2: .*TOML \(Invalid value\): текст"):
        parse_scenario("turns = 1\nmap = Ферма")


def test_a_whole_error_reads_as_one_sentence():
    set_language("ru")
    with pytest.raises(FileError) as caught:
        parse_ruleset('extends = "built-in"\n[tests]\ndodge = "4"', "book.toml")
    assert str(caught.value) == (
        "book.toml, строка 3: tests.dodge: ожидается целое число от 1 до 7, а здесь текст '4'"
    )


@pytest.mark.parametrize(
    "text", ["", "x\nx", "{}\n{}", "[]\n[]", '{"a" 1}\n{}', '{"a": 1, "a": 1}\n{}', None]
)
def test_so_is_a_records(tmp_path, text):
    file = tmp_path / "battle.jsonl"
    if text is not None:
        file.write_text(text)
    assert english_in(cause_in("en", verify_record, file))
    assert not english_in(cause_in("ru", verify_record, file).partition(":")[0])


def test_and_the_stores(tmp_path):
    set_language("ru")
    (tmp_path / FILE_NAME).write_text("not SQLite" * 99)
    with pytest.raises(Failure, match=r"sqlite: это не база данных$"):
        stored_log(tmp_path, "yard")
    (tmp_path / FILE_NAME).unlink()
    (db := sqlite3.connect(tmp_path / FILE_NAME)).execute("PRAGMA user_version = 99")
    db.close()
    with pytest.raises(Failure, match="формат 99 новее"):
        stored_log(tmp_path, "yard")


def test_the_systems_cause_is_known_by_its_number_however_it_is_worded():
    set_language("ru")
    on_windows = OSError(errno.ENOENT, "The system cannot find the path specified", "a.toml")
    assert not english_in(system_cause(on_windows))


def test_sqlites_cause_is_known_by_its_code(tmp_path):
    set_language("ru")
    with pytest.raises(sqlite3.Error) as caught:
        sqlite3.connect(tmp_path / "no folder" / FILE_NAME)
    caught.value.args = ("worded anew in a later SQLite",)
    assert not english_in(system_cause(caught.value))


def test_a_servers_english_cause_is_translated_by_the_client():
    set_language("ru")
    with pytest.raises(Damage) as caught:
        LogReader().add(4, b"")
    denied = DamagedBattle("yard", caught.value)
    assert denied.refused.message.endswith("entries 1 to 3 are missing")
    assert describe(denied).endswith("пропали пункты журнала с 1 по 3.")


@pytest.mark.parametrize("cause", ["", "a {cause} of: our own", ": " * 240, "x" * 9999])
def test_a_cause_that_is_not_known_stays_as_it_is(cause):
    set_language("ru")
    assert translated(cause) == cause


def test_each_thing_that_can_be_unknown_has_its_phrase():
    place = {"unknown": 0, "one_of": 1, "look_up": 1}
    named = set()
    for path in catalogues.sources().values():
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call):
                name = getattr(call.func, "attr", getattr(call.func, "id", ""))
                if name in place and isinstance(what := call.args[place[name]], ast.Constant):
                    named.add(f"unknown {what.value}")
    assert named == set(UNKNOWN)


async def test_a_server_refuses_a_mission_in_the_language_that_is_asked_for(net):
    await net.start()
    set_language("ru")  # the host's own
    client = await net.raw()
    for asked, words in (
        (m.Create("yard", scenario=""), "the file is empty"),
        (m.Create("yard", scenario="", language="../xx"), "the file is empty"),
        (m.Create("yard", scenario="", language="ru"), "файл пуст"),
        (m.Describe("nowhere"), "unknown mission"),
    ):
        assert words in (await client.ask(asked)).message


async def test_the_client_asks_for_its_readers():
    set_language("ru")
    battles = Battles(Store(None), ServerSettings(load_ruleset()))
    with pytest.raises(Denied) as caught:
        await joining.sit_in_new(local(battles), m.Create("yard", "skirmsh"), None, "ann")
    assert describe(caught.value) == "неизвестная миссия 'skirmsh'; может быть, 'skirmish'?"
    battles.store.close()


def test_a_russian_hosts_log_is_in_english(tmp_path, caplog):
    set_language("ru")
    (tmp_path / "farm.toml").touch()
    with caplog.at_level(logging.WARNING):
        Missions(load_ruleset(), tmp_path)
    assert "the file is empty" in caplog.text


def test_the_library_speaks_english_whatever_the_locale():
    program = "import firephase; firephase.load_mission('nowhere')"
    environment = os.environ | {"LANGUAGE": "ru", "LC_ALL": "ru_RU.UTF-8"}
    done = subprocess.run((sys.executable, "-c", program), capture_output=True, env=environment)
    assert b"unknown mission 'nowhere'" in done.stderr
    assert cause_in("ru", load_mission, "nowhere").startswith("неизвестная миссия")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("serve --help", "--data ПАПКА"),
        ("odds", "Ошибка: Не указан аргумент 'СЦЕНАРИЙ'."),
        ("simulate duel --games x", "'x' — не целое число"),
        ("odds a b c d e", "Лишние аргументы (d e)"),
        ("play duel --side x", "'x' нет среди вариантов"),
        ("verfy", "Команды 'verfy' нет. Может быть, 'verify'?"),
    ],
)
def test_the_argument_parser_follows_the_locale(arguments, words):
    said = firephase(*arguments.split())
    assert said.startswith("Вызов: firephase") and words in said
    assert not english_in(said.replace("firephase", ""))


def test_lang_holds_for_an_error_before_it_and_in_the_settings(tmp_path):
    assert "Параметра '--no' нет" in firephase("play", "--no", "--lang=RU", locale="C")
    assert "No such option" in firephase("play", "--no", "--lang", "en")
    (tmp_path / "home").mkdir(exist_ok=True)
    (tmp_path / "home" / "settings.json").write_text('{"bell": 3}')
    said = firephase("missions", "--lang", "ru", locale="C")
    assert "файл не читается (Expected `bool`, got `int` - at `$.bell`); исправьте" in said


def test_every_command_takes_lang():
    for name in MODULES:
        assert "lang" in [parameter.name for parameter in subcommand(name).params], name

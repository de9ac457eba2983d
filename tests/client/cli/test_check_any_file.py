"""`check` takes any of our files, and what it passes can be sent."""

from pathlib import Path

import pytest

from firephase.files.text import FileError
from firephase.protocol.codec import encode
from firephase.protocol.messages import MAX_REQUEST_BYTES, Create
from firephase.protocol.records import verify_record
from firephase.rules.model.grid import Cell
from firephase_client.connection.sending import MAX_SENT_BYTES, with_file
from firephase_client.user.saving import save_battle
from tests.support.screen import position

STORED = Path(__file__).parents[2] / "formats"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("file", "verdict"),
    [
        ("format-2/own/armies/steel-iron-fist.toml", "is a valid army"),
        ("format-2/own/settings.json", "holds valid settings"),
        ("format-1/settings.json", "holds valid settings"),
        ("format-1/yard.jsonl", "The record is sound"),
        ("format-2/ruleset.toml", "is a valid ruleset"),
        ("format-2/scenario.toml", "is a valid scenario"),
    ],
)
def test_a_file_is_known_by_what_it_holds(firephase, file, verdict, encoding):
    Path("copy.txt").write_text((STORED / file).read_text("utf-8"), encoding)
    scouts = STORED / "format-2/own/missions/scouts.toml"
    assert verdict in firephase(f"check copy.txt --rules '{scouts}'").out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('side = "steel"\nunits = { kshal = 1 }', "Did you mean khshal?"),
        ('side = "steel"\nunits = { steel-smg-gunner = 61 }', "Too many units"),
        ('side = "steel"\nunits = { scout = 1 }', "with --rules"),
        ("[units]\nkhshal = 1", "'side' is missing"),
        ('{\n"name": Ben}', "line 2"),
        ('{"record": "firephase"}\n{}', "not a Firephase record"),
        ("", "the file is empty"),
    ],
)
def test_a_fault_is_told_in_the_terms_of_that_kind(firephase, text, cause):
    Path("mine.txt").write_text(text)
    run = firephase("check mine.txt")
    assert (run.status, len(run.err.splitlines())) == (1, 1)
    assert cause in run.err


def test_a_setting_that_the_game_would_skip_is_pointed_out(firephase):
    Path("settings.json").write_text('{"langauge": "ru"}')
    assert "did you mean 'language'?" in firephase("check settings.json").out


@pytest.mark.parametrize("command", ["odds army.toml", "odds farm.toml --rules army.toml"])
def test_an_army_in_place_of_another_file_is_called_one(firephase, command):
    Path("army.toml").write_text('side = "steel"\nunits = { khshal = 1 }')
    assert "this is an army" in firephase(command).err


def write_the_largest_battle(weapons):
    """The most units on the largest map, under a ruleset with so many long-named weapons."""
    weapon = 'kind = "aimed"\nrange = 9\ninfantry = { row = "---wwwWdDkK" }\n'
    entries = (f'[weapons.w{n}]\nname = "{"я" * 200}"\n{weapon}' for n in range(weapons))
    Path("arms.toml").write_text('extends = "built-in"\n' + "".join(entries), "utf-8")
    units = [
        f"{'aA'[n % 2]}{n} empire-machine-gunner {Cell(n % 128, n // 128)}" for n in range(400)
    ]
    extra = 'rules = "arms.toml"\n' + "# A remark.\n" * 20_000
    Path("big.toml").write_text(position(*units, map_=("." * 128 + "\n") * 128, extra=extra))


def test_the_largest_battle_passes_and_fits_a_request(firephase):
    write_the_largest_battle(weapons=200)
    assert firephase("check big.toml").status == 0
    assert len(encode(with_file(Create("friday"), Path("big.toml")))) <= MAX_REQUEST_BYTES
    longest = "x" * MAX_SENT_BYTES
    assert len(encode(Create("я" * 40, scenario=longest, rules=longest))) <= MAX_REQUEST_BYTES


def test_a_ruleset_that_cannot_be_sent_is_named_and_does_not_pass(firephase):
    write_the_largest_battle(weapons=224)
    with pytest.raises(FileError, match=r"^arms.toml: the ruleset takes 12\d KB") as error:
        with_file(Create("friday"), Path("big.toml"))
    for file in ("big.toml", "arms.toml"):
        assert str(error.value) in firephase(f"check {file}").err
    assert firephase("odds big.toml a0 A1").status == 0  # It still opens on this machine.


def test_the_games_other_json_files_do_not_pass_for_settings(firephase):
    stored = STORED / "format-2/correspondence"
    for file in (stored / "results.json", *stored.glob("seats/*.json")):
        run = firephase(f"check '{file}'")
        assert (run.status, run.out) == (1, "")
        assert "this is no scenario" in run.err


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("verify page.html", "only a browser opens"),
        ("analyse page.html", "only a browser opens"),
        ("check page.html", "only a browser opens"),
        ("odds yard.jsonl", "this is a battle's record"),
        ("odds farm.toml --rules yard.jsonl", "this is a battle's record"),
        ("verify farm.toml", "does not begin with a record's header"),
    ],
)
def test_an_export_in_place_of_another_file_is_called_one(firephase, command, cause):
    log = verify_record(STORED / "format-2/yard.jsonl")
    for file in ("page.html", "yard.jsonl"):
        save_battle(log, Path(file))
    assert cause in firephase(command).err

"""Army files on the command line."""

import json

import pytest

from firephase import FileError, Side, load_army
from firephase.files.armies import SavedArmy, dump_army, parse_army
from tests.support.armies import FIELD
from tests.support.processes import firephase, one_line

TANK = 'side = "steel"\nname = "Fist"\nunits = { Khshal = 1, steel-smg-gunner = 2, goblin = 0 }'
FAULTY = 'side = "steel"\nunits = { ensar-shail = 9, dakhsa = 1, khsal = 1 }'


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"field": FIELD, "tank": TANK, "faulty": FAULTY}.items():
        (tmp_path / f"{name}.toml").write_text(text)


def test_an_army_reads_back_the_same():
    army = SavedArmy(Side.STEEL, 'Кулак "1"', {"khshal": 2})
    assert parse_army(dump_army(army)) == army
    assert load_army("tank.toml").units == {"Khshal": 1, "steel-smg-gunner": 2}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('side = "steel"', "'units' is missing"),
        ('side = "steal"\nunits = {}', "did you mean 'steel'"),
        ('side = "steel"\nunits = { khshal = 1.5 }', "a whole number"),
        (FIELD, "an army is needed"),
        ('format = 3\nmap = "."', "an army is needed"),
        ("format = 3\n[sectors.mill]", "this is a campaign"),
        ('format = 2\nside = "steel"', "update Firephase"),
    ],
)
def test_a_file_that_is_no_army_says_why(text, cause):
    with pytest.raises(FileError, match=cause):
        parse_army(text)


def test_an_error_names_every_fault():
    said = one_line(firephase("simulate", "field.toml", "--empire-army", "faulty.toml"))
    for fault in (
        "to play Empire",
        "limit is 1",
        "(dakhsa) belongs",
        "no type khsal",
        "Over budget",
    ):
        assert fault in said
    assert "fixed forces" in one_line(firephase("play", "skirmish", "--army", "tank.toml"))


def test_simulate_fields_the_army():
    arguments = "--steel-army", "tank.toml", "--games", 2, "--jobs", 1, "--json"
    report = json.loads(firephase("simulate", "field.toml", *arguments).stdout)
    assert set(report["losses"]["steel"]) == {"khshal", "steel-smg-gunner"}


def test_a_bot_takes_no_seat_with_a_faulty_army_and_plays_a_sound_one(processes):
    server = processes.serve()
    bot = "bot", server.address, "friday", "--pace", 0, "--mission", "field.toml"
    assert "Over budget" in one_line(firephase(*bot, "--army", "faulty.toml"))
    assert "There is no battle" in one_line(firephase("watch", server.address, "friday", "--plain"))
    steel = processes.start(*bot, "--army", "tank.toml")
    steel.says("plays Steel")
    assert [processes.start(*bot).wait(), steel.wait()] == [0, 0]
    told = firephase("watch", server.address, "friday", "--plain").stdout
    assert "Steel brings: Submachine gunner ×2, Khshal tank\n" in told
    assert firephase("export", "friday", "r.jsonl", "--from", server.address).returncode == 0
    assert firephase("verify", "r.jsonl").returncode == 0


def test_an_army_that_was_once_allowed_is_told_what_must_change(tmp_path):
    (tmp_path / "old.toml").write_text('side = "steel"\nunits = { steel-medic = 6 }')
    said = one_line(firephase("play", "field.toml", "--army", "old.toml"))
    assert "Medic (steel-medic): 6 taken, and the limit is 1. One, and one more for every" in said


def test_a_players_bot_that_picks_beyond_the_limits_is_told_why(processes, tmp_path):
    (tmp_path / "medics.py").write_text(
        "from firephase.bots.base import RandomBot\n"
        "class Medics(RandomBot):\n"
        "    def pick_army(self, scenario, side): return {'steel-medic': 6}\n"
    )
    level = f"{tmp_path / 'medics.py'}:Medics"
    simulated = firephase("simulate", "field.toml", "--steel", level, "--games", 1, "--jobs", 1)
    assert "over-limit, excess: steel-medic 6 > 1" in one_line(simulated)
    bot = "bot", processes.serve().address, "friday", "--pace", 0, "--mission", "field.toml"
    steel = processes.start(*bot, "--side", "steel", "--level", level)
    steel.says("plays Steel")
    assert [processes.start(*bot).wait(), steel.wait()] == [0, 0]
    assert "takes a random one. Medic (steel-medic): 6 taken, and the limit is 1." in steel.err

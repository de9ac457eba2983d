"""A scenario that names its ruleset, and a folder of such files."""

import os

import pytest

from firephase import FileError, dump_scenario, load_ruleset, load_scenario, parse_scenario
from firephase.files.dumping import scenario_text
from firephase.files.shelves import read_shelf
from firephase.protocol.entries import Opened
from firephase.protocol.log import scenario_of
from tests.support.own_files import PATROL, PICKET, fill_shelf


@pytest.fixture
def shelf(tmp_path):
    return fill_shelf(tmp_path / "missions")


def test_a_scenario_is_read_under_the_ruleset_beside_it(shelf):
    scenario = load_scenario(shelf / "patrol.toml")
    assert scenario.units[0].type.move == 7
    assert dump_scenario(scenario) == PATROL
    assert 'rules = "scouts.toml"' in scenario_text(scenario)


def test_a_ruleset_that_is_given_goes_first(shelf):
    with pytest.raises(FileError, match=r"unknown type 'scout'.*goes in a ruleset"):
        load_scenario(shelf / "patrol.toml", load_ruleset())


def test_a_text_never_makes_anyone_read_a_file(shelf, monkeypatch):
    monkeypatch.chdir(shelf)
    with pytest.raises(FileError, match="did not come with the scenario"):
        parse_scenario(PATROL, file="patrol.toml")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ('"scout.toml"', "patrol.toml, line 3: rules: there is no file 'scout.toml' beside"),
        ('"../scouts.toml"', "a file beside the scenario"),
        (r"'C:\rules\scouts.toml'", "a file beside the scenario"),
        ('""', "a file beside the scenario"),
        ('".."', "there is no file"),
        ('"picket.toml"', "picket.toml: this is a scenario"),
        ("true", "expected text"),
    ],
)
def test_a_wrong_name_for_the_ruleset(shelf, name, cause):
    (shelf / "patrol.toml").write_text(PATROL.replace('"scouts.toml"', name))
    with pytest.raises(FileError, match=cause):
        load_scenario(shelf / "patrol.toml")


def test_a_battle_carries_the_whole_ruleset(shelf):
    opened = Opened.of("x", load_scenario(shelf / "patrol.toml"))
    assert "extends" not in opened.ruleset
    assert scenario_of(opened.scenario, opened.ruleset).units[0].type.move == 7


def test_a_shelf_sorts_its_files_by_their_keys(shelf):
    (shelf / "host.toml").write_text('side = "steel"\nunits = { khshal = 1 }')
    found = read_shelf(shelf)
    assert list(found.missions) == ["patrol", "picket"]
    assert (list(found.rulesets), list(found.armies)) == (["scouts"], ["host"])
    assert [error.file for error in found.faults.values()] == [str(shelf / "torn.toml")]


def test_the_usual_ruleset_is_for_scenarios_that_name_none(shelf):
    found = read_shelf(shelf, load_ruleset())
    assert "scout" in found.missions["patrol"].ruleset.types
    found = read_shelf(shelf, found.rulesets["scouts"])
    assert "scout" in found.missions["picket"].ruleset.types


def test_files_as_people_leave_them(tmp_path):
    for name in ("A.TOML", "b.toml.txt", "и\u0306.toml", "._A.toml", "notes.txt", "c.toml~"):
        (tmp_path / name).write_text(PICKET, encoding="utf-16")
    (tmp_path / "folder.toml").mkdir()
    found = read_shelf(tmp_path)
    assert (list(found.missions), found.faults) == (["A", "b", "й"], {})


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs pipes and links")
def test_each_odd_file_is_named_and_the_rest_are_read(tmp_path):
    os.mkfifo(tmp_path / "pipe.toml")
    (tmp_path / "link.toml").symlink_to("gone")
    for name in ("a.toml", "a.toml.txt", "\x1b[2J.toml"):
        (tmp_path / name).write_text(PICKET)
    found = read_shelf(tmp_path)
    assert list(found.missions) == ["a"]
    assert set(found.faults) == {"pipe", "link", "a.toml.txt", "\x1b[2J"}


def test_a_missing_folder_is_empty_and_a_file_is_no_folder(shelf):
    assert not read_shelf(shelf / "none").paths
    with pytest.raises(FileError, match="patrol"):
        read_shelf(shelf / "patrol.toml")

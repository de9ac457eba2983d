"""`firephase missions` and `firephase scenario`."""

import json

import pytest

from firephase import load_mission, load_scenario, mission_ids
from tests.support.processes import firephase, one_line


def test_json_lists_them_in_order():
    listed = json.loads(firephase("missions", "--json").stdout)
    assert [each["id"] for each in listed if not each["only_soldiers_hold"]] == ["duel"]
    assert [mission["id"] for mission in listed if "campaign" not in mission] == mission_ids()
    wars = [(war["id"], war["campaign"], war["battles"]) for war in listed[-3:]]
    assert wars == [("three-fronts", True, 5), ("border-raid", True, 3), ("generated-war", True, 5)]
    first = listed[0]
    assert (first["width"], first["height"], first["units"]) == (24, 16, {"empire": 8, "steel": 8})


def test_the_list_fits_the_terminal_in_the_readers_language():
    lines = firephase("missions", COLUMNS="80", LANGUAGE="ru").stdout.splitlines()
    assert lines[0].startswith("skirmish")
    assert "Стычка на перекрёстке" in lines[0]
    assert max(map(len, lines)) < 80


def test_the_list_tells_of_generated_battles():
    assert "generated-large   37×29" in firephase("missions").stdout


@pytest.mark.parametrize("mission", ["skirmish", "generated-medium:12"])
def test_scenario_writes_a_missions_text(mission, tmp_path):
    file = tmp_path / "mine.toml"
    assert firephase("scenario", mission, str(file)).returncode == 0
    assert load_scenario(file) == load_mission(mission)


def test_scenario_replaces_a_file_only_when_told_to(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("my work")
    assert "--force" in one_line(firephase("scenario", "duel", str(file)))
    assert "unknown mission" in one_line(firephase("scenario", "dual", str(file), "--force"))
    assert file.read_text() == "my work"
    firephase("scenario", "duel", str(file), "--force")
    assert load_scenario(file) == load_mission("duel")

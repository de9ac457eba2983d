"""What `check` draws and says of objectives and zones."""

import pytest

from firephase import load_mission, mission_ids, parse_scenario
from firephase.files.scenarios import load_scenario
from firephase_client.editor.warnings import likely_mistakes
from firephase_client.reports.check import mission_lines
from tests.support.screen import position

POND = """
......~~~
..%...~.~
......~~~
"""
HOLD = 'objectives = [{{ kind = "hold", name = "Isle", cells = ["{}"] }}]'


def test_check_marks_objectives_and_zones_without_colour(tmp_path):
    zones = '\n[deployment]\npoints = 50\nempire = ["A1:B1"]\nsteel = ["E3"]'
    (file := tmp_path / "pond.toml").write_text(
        position(map_=POND, extra=HOLD.format("C2:D2") + zones)
    )
    text = "\n".join(map(str, mission_lines(str(file), load_scenario(file))))
    assert "  1 .}.}. . . . ~~~~~~\n  2 . . %1.1. . ~~. ~~\n  3 . . . . .{. ~~~~~~" in text
    assert "{  an army of up to 50 points, placed in E3" in text
    assert "1  hold" in text


@pytest.mark.parametrize(
    ("steel", "extra", "notes"),
    [
        ("S steel-crew A3", HOLD.format("H2"), ["nobody can reach an objective: Isle, H2."]),
        ("S steel-crew A3", HOLD.format("F2:H2"), []),
        ("S khshal A3", HOLD.format("C2"), ["Steel has no way to an objective: Isle, C2."]),
        ("S steel-crew A3 arrives = 3", "turns = 3\n" + HOLD.format("F1"), []),
    ],
)
def test_an_objective_out_of_reach_is_pointed_out(steel, extra, notes):
    scenario = parse_scenario(position(steel, "e empire-crew A1", map_=POND, extra=extra))
    assert [mistake.text.removeprefix("Note: ") for mistake in likely_mistakes(scenario)] == notes


def test_an_objective_may_be_too_far_for_the_turn_limit():
    extra = "turns = 2\n" + HOLD.format("Z1")
    text = position("S steel-crew A1", "e empire-crew Y1", map_="." * 26, extra=extra)
    (mistake,) = likely_mistakes(parse_scenario(text))
    assert ("Steel cannot reach" in mistake.text, str(mistake.cell)) == (True, "Z1")


@pytest.mark.parametrize("mission", [*mission_ids(), "generated-small:1"])
def test_the_games_own_missions_have_no_slip(mission):
    assert not list(likely_mistakes(load_mission(mission)))

"""A scenario that is written out reads back the same."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from firephase import Cell, dump_scenario, load_mission, mission_ids, parse_scenario
from firephase.files.dumping import rectangles

EVERY_KEY = r'''
name = "\"Quoted\" \\ 戦車"
briefing = { en = "One\ntwo \"\"\"", ru = "Раз" }
turns = 5
only_soldiers_hold = true
stakes_rise = [2, 4]
breaks_below = 30
first = "empire"
points_to_win = 3
scoring = "own-turn"
map = """
..%..
.=#~,
"""
units = [
  { id = "bus", type = "kish-amolo", side = "empire", at = "A1", facing = "SE", arrives = 2 },
  { id = "боец", type = "empire-rifleman", side = "empire", inside = "bus", ammo.at-grenade = 0 },
  { id = "hulk", type = "khshal", side = "steel", at = "D1", damage = 1, crewed = false },
]
deployment = { points = 50, empire = ["A2", "B1:B2"], steel = ["E1:E2"] }
objectives = [
  { kind = "hold", cells = ["A1:B1", "B2"], points = 2, name.ru = "мост" },
  { kind = "capture", units = ["hulk"], side = "empire" },
]
'''


@pytest.mark.parametrize("text", [EVERY_KEY, *(load_mission(m).source for m in mission_ids())])
def test_a_scenario_with_no_text_of_its_own_reads_back_the_same(text):
    scenario = replace(parse_scenario(text), source="")
    written = dump_scenario(scenario)
    assert replace(parse_scenario(written), source="") == scenario
    assert tomllib.loads(written)["format"] == 4


def test_its_own_text_is_kept_until_it_changes():
    scenario = parse_scenario("# Mine\n" + EVERY_KEY)
    assert dump_scenario(scenario) == scenario.source
    assert parse_scenario(dump_scenario(replace(scenario, turns=9))).turns == 9


@given(st.frozensets(st.builds(Cell, st.integers(0, 4), st.integers(0, 1)), min_size=1))
def test_rectangles_cover_exactly_their_cells(cells):
    text = EVERY_KEY.replace('["A1:B1", "B2"]', str(rectangles(cells)))
    assert parse_scenario(text).objectives[0].cells == cells

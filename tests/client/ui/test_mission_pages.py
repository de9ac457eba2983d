"""The pages that tell of a mission."""

import pytest

from firephase import Battle, load_mission
from firephase_client.ui.pages.mission import overview


@pytest.mark.parametrize("width", [80, 40])
def test_the_whole_map_marks_an_objective_by_more_than_colour(width):
    scenario = load_mission("skirmish")
    rows = overview(Battle.start(scenario), width)
    starred = {cell for cell in scenario.map.terrain if "*" in rows[cell.y][cell.x].text}
    assert starred == set(scenario.objectives[0].cells)

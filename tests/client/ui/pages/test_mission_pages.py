"""The pages that tell of a mission."""

import pytest

from firephase import Battle, load_mission
from firephase_client.ui.pages.mission import overview


@pytest.mark.parametrize(("width", "columns"), [(80, 2), (40, 1)])
def test_the_whole_map_marks_an_objective_by_more_than_colour(width, columns):
    scenario = load_mission("skirmish")
    _ruler, *lines = overview(Battle.start(scenario), width)
    rows = ["".join(span.text for span in line)[len("10 ") :] for line in lines]
    marked = {
        cell for cell in scenario.map.terrain if "◆" in rows[cell.y][columns * cell.x :][:columns]
    }
    assert marked == set(scenario.objectives[0].cells)

"""`firephase missions`."""

import json

from firephase import mission_ids
from tests.support.processes import firephase


def test_json_lists_them_in_order():
    listed = json.loads(firephase("missions", "--json").stdout)
    assert [mission["id"] for mission in listed] == mission_ids()
    first = listed[0]
    assert (first["width"], first["height"], first["units"]) == (24, 16, {"empire": 8, "steel": 8})


def test_the_list_fits_the_terminal_in_the_readers_language():
    lines = firephase("missions", COLUMNS="80", LANGUAGE="ru").stdout.splitlines()
    assert lines[0].startswith("skirmish")
    assert "Стычка на перекрёстке" in lines[0]
    assert max(map(len, lines)) < 80

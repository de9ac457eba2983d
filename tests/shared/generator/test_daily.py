"""The daily battle as a mission."""

from datetime import UTC, datetime

import pytest

from firephase import Battle, FileError, Phase, Side, load_mission, load_ruleset
from tests.support.formats import UNPRICED


def test_a_date_gives_one_battle_with_both_armies_placed():
    days = [load_mission(f"daily:2027-01-{n:02}") for n in range(1, 9)]
    assert days[0].source == load_mission("Daily:2027-01-01").source
    assert len({tuple(day.map.terrain.values()) for day in days}) == len(days)
    assert {day.first for day in days} == set(Side)
    for day in days:
        battle = Battle.start(day)
        assert battle.phase is Phase.MOVE
        assert all(len(list(battle.force(side))) >= 3 for side in Side)
    assert days[0].name["en"] == "Daily battle 2027-01-01"
    assert "daily:2027-01-01" in days[0].briefing["ru"]


def test_with_no_date_it_is_todays_in_utc():
    before, name, after = datetime.now(UTC), load_mission("daily").name["en"], datetime.now(UTC)
    assert name.split()[-1] in (str(before.date()), str(after.date()))


@pytest.mark.parametrize("day", ["", "31.01.2027", "2027-02-30", "tomorrow"])
def test_a_wrong_date_is_named(day):
    with pytest.raises(FileError, match="as in daily:2027-01-31"):
        load_mission(f"daily:{day}")


def test_a_ruleset_with_no_costs_says_so():
    with pytest.raises(FileError, match="no costs"):
        load_mission("daily", load_ruleset(UNPRICED))

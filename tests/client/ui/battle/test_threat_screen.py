"""The threat and the overview on the battle screen."""

import re
from fractions import Fraction

import pytest

from firephase import Battle, Cell, load_mission, parse_scenario, threat
from firephase.analysis.threat import Threat, threat_to
from firephase.words.names import percent
from firephase_client.play.forecasts.threats import Grades
from firephase_client.ui.battle.panel.threat_lines import threat_lines
from firephase_client.ui.map.marks import BANDS, ENEMY_FIRE, ENEMY_MOVE, REACH
from firephase_client.ui.map.scale import Scale
from tests.support.screen import playing, position

at = Cell.named
AMBUSH = position("R steel-smg-gunner C2", "r empire-rifleman R2", "m empire-machine-gunner R8")


def backdrop(game):
    return game.screen.mode.backdrop()


def real_threat(game, name, cell):
    there = game.unit(name).but(at=at(cell))
    return threat(game.controller.battle.with_units(there), there)


async def test_the_panel_gives_the_cores_figure_with_who_and_what_worst_first():
    async with playing(AMBUSH, size=(120, 40)) as game:
        await game.point("F5")
        text = await game.still()
        assert f"Risk at worst: {percent(real_threat(game, 'R', 'F5'))}" in text
        rows = re.findall(r"│ ([rm]) \w+ +(\d+)% (Sand Wasp|Doll)", text)
        assert len(rows) == 2
        assert int(rows[0][1]) >= int(rows[1][1])


async def test_only_a_cell_that_nobody_can_attack_is_marked_safe_and_a_key_finds_one():
    async with playing(AMBUSH) as game:
        await game.point("F5")
        await game.still()
        zone = backdrop(game).zone
        safe = {cell for cell, mark in zone.items() if mark is BANDS[0]}
        assert safe == {cell for cell in zone if not real_threat(game, "R", str(cell))} != set()
        assert len(set(zone.values())) > 1
        visited = set()
        for _ in range(3):
            await game.keys("y")
            visited.add(game.controller.cursor.cell)
            assert "Safe next turn." in await game.still()
        assert len(visited) == 3


@pytest.mark.parametrize(
    ("percents", "bands"),
    [
        ([62, 70, 81, 88, 97, 99], "○○--××"),
        ([None, 5, 10, 40], "+○-×"),
        ([84, 99, 99, 99, 99, 99], "○×××××"),
        ([97, 98, 99], "×××"),
        ([3, 4], "○○"),
    ],
)
def test_the_bands_tell_the_better_cells_from_the_worse_unless_all_are_alike(percents, bands):
    threats = [Threat(Fraction(n, 100), ("somebody",)) if n else Threat() for n in percents]
    grades = Grades.among(threats)
    assert "".join(BANDS[grades.band(threat)].sign for threat in threats) == bands


async def test_no_key_waits_and_nothing_looks_safe_meanwhile():
    async with playing(AMBUSH) as game:
        await game.still()
        game.screen.mode.threats.background._advance = lambda _job: None
        await game.keys("right enter u tab down")
        game.screen.mode.threats.background.clear()
        await game.keys("down")
        assert "Risk at worst: …" in game.text
        assert set(backdrop(game).zone.values()) == {REACH}


async def test_an_enemy_shows_his_zone_and_odds_and_a_key_pins_it():
    async with playing(AMBUSH) as game:
        await game.keys("x")
        assert "Moves 5, fires up to 12" in await game.still()
        assert re.search("(No|His) threat to R C2", game.text)
        signs = backdrop(game).signs
        assert (signs[at("P4")], signs[at("F5")]) == (ENEMY_MOVE, ENEMY_FIRE)
        await game.keys("tab")
        assert not backdrop(game).signs
        await game.keys("x j tab")
        await game.still()
        assert backdrop(game).signs == signs
        await game.keys("j")
        assert not backdrop(game).signs


async def test_a_passenger_is_told_the_threat_to_his_seat():
    riding = position(
        'B kish-amolo C5 facing = "E"', "R steel-smg-gunner B", "a empire-at-gunner K5"
    )
    async with playing(riding) as game:
        await game.keys("tab")
        chance = percent(threat(game.controller.battle, game.unit("R")))
        assert f"Risk at worst: {chance}" in await game.still()


async def test_the_panel_corrects_a_way_through_the_unit_itself():
    street = "\n" + "#" * 12 + "\n" + "." * 12 + "\n" + "#" * 12 + "\n"
    duel = position('T khshal E2 facing = "E"', 'd dakhsa I2 facing = "W"', map_=street)
    async with playing(duel) as game:
        text, real = await game.still(), real_threat(game, "T", "E2")
        assert game.screen.mode.threats.survey.map.at(at("E2")).chance > real
        assert f"Risk at worst: {percent(real)}" in text


async def test_a_large_map_marks_what_is_out_of_view_and_has_an_overview():
    async with playing(load_mission("offensive").source) as game:
        assert "d►" in await game.still()
        await game.keys("m")
        assert "►" not in await game.still()
        assert game.screen.map_view.scale is Scale.SMALL
        game.controller.select(mover := game.unit("s-heavy"))
        await game.keys("right enter m")
        assert game.unit(mover.id).at == mover.at.shifted(1, 0)
        assert game.screen.map_view.scale is Scale.NORMAL


async def test_the_map_takes_the_room_that_there_is():
    async with playing(load_mission("skirmish").source, size=(120, 40)) as game:
        assert game.screen.map_view.scale is Scale.MEDIUM


async def test_an_attack_by_a_crew_on_foot_says_so():
    wood = position("R steel-smg-gunner F1", 'j amolo A1 facing = "E"', map_="\n.%%...\n")
    async with playing(wood, size=(120, 40)) as game:
        assert "crew: Hand to hand" in await game.still()


@pytest.mark.parametrize(
    ("mission", "cell", "goal"), [("skirmish", "H10", "crossroads"), ("prize", "I12", "")]
)
async def test_a_long_list_of_attackers_leaves_room_for_what_wins(mission, cell, goal):
    async with playing(load_mission(mission).source) as game:
        await game.point(cell)
        await game.still()
        panel = "\n".join(line.rpartition("│")[2] for line in game.lines if "│" in line)
        assert f"◆ {goal}" in panel
        assert "to win" in panel
        assert "Still to act" in panel


@pytest.mark.parametrize("width", [18, 30])
def test_with_room_for_one_attacker_the_others_are_counted(width):
    enemies = (f"r{n} empire-rifleman H{n}" for n in (1, 4, 7))
    battle = Battle.start(parse_scenario(position("R steel-smg-gunner B4", *enemies)))
    _heading, row = threat_lines(battle, threat_to(battle, battle.units["R"]), width, rows=2)
    assert row[-1].text == " +2"
    assert sum(len(span.text) for span in row) <= width

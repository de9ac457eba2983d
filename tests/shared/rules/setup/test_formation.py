"""The proposed placement, on drawn maps. A `*` is the objective, and Steel's zone is the west."""

import pytest

from firephase import Battle, ChooseArmy, Facing, Side, parse_scenario
from firephase.rules.setup.formation import formation
from tests.support.armies import after
from tests.support.drawn import RULES, at


def proposed(drawing, army, side=Side.STEEL, terms=""):
    """Each unit's cell and facing, in the order of the ruleset's types."""
    rows = ["".join(row.split()) for row in drawing.strip().splitlines()]
    marked = [f"{chr(65 + row.index('*'))}{y}" for y, row in enumerate(rows, 1) if "*" in row]
    holds = ", ".join(f'{{ kind = "hold", cells = ["{cell}"] }}' for cell in marked)
    east, ground = chr(64 + len(rows[0])), "\n".join(rows).replace("*", ".")
    text = f"""
        {terms}
        first = "{side}"
        map = '''\n{ground}'''
        objectives = [{holds}]
        deployment.points = 300
        deployment.{side} = ["A1:B{len(rows)}"]
        deployment.{side.enemy} = ["{east}1:{east}{len(rows)}"]
    """
    battle = after(Battle.start(parse_scenario(text, RULES)), side, ChooseArmy(army))
    line = "empire-rifleman" if side is Side.STEEL else "steel-smg-gunner"
    battle = after(battle, side.enemy, ChooseArmy({line: 1}))
    return [(place.at, place.facing) for place in formation(battle, side)]


ROAD = """
    . . , , , , , , , .
    . . , , , , , , , .
    = = = = = = = * . .
    . . , , , , , , , .
    . . , , , , , , , .
"""


def test_a_tank_gets_the_road_and_a_gun_does_not_bar_it():
    tank, gun = proposed(ROAD, {"khshal": 1, "goblin": 1})
    assert tank == (at("B3"), Facing.E)
    assert gun[0].x <= tank[0].x


def test_a_tank_faces_its_way_and_not_the_wall_before_the_objective():
    drawing = """
        . . # . * . .
        . . # . . . .
        # . # . . . .
        # . # . . . .
        # . . . . . .
    """
    assert proposed(drawing, {"khshal": 1}) == [(at("B5"), Facing.E)]


def test_a_tank_that_cannot_reach_the_objective_makes_for_the_enemy():
    drawing = """
        . . % % % % .
        . . % * % % .
        . . % % % % .
        . . . . . . .
    """
    assert proposed(drawing, {"khshal": 1}) == [(at("B4"), Facing.E)]


@pytest.mark.parametrize(("side", "gun"), [(Side.STEEL, "goblin"), (Side.EMPIRE, "osh-23")])
def test_a_gun_that_cannot_see_the_objective_covers_the_enemys_way_to_it(side, gun):
    drawing = """
        . . . # . . . . . .
        . . . # * # # # # #
        . # # # . # # # # #
        . # # # . # # # # #
        . . ~ ~ . . . . . .
    """
    ((cell, facing),) = proposed(drawing, {gun: 1}, side)
    assert (cell.y, facing) == (4, Facing.E)


def test_a_gun_with_no_field_of_fire_faces_its_way_out():
    drawing = """
        # # # # * . .
        . . # # . # .
        # . # # . # .
        # . . . . # .
        # # # # # # .
    """
    assert proposed(drawing, {"goblin": 1}) == [(at("B4"), Facing.E)]


def test_each_place_gets_a_soldier_however_many_vehicles_go_there():
    drawing = "\n".join([". . . * . . .", *[". . . . . . ."] * 7, ". . . * . . ."])
    places = proposed(drawing, {"steel-smg-gunner": 2, "khshal": 1})
    assert sorted(cell.y > 4 for cell, _facing in places[:2]) == [False, True]


def test_a_soldier_takes_cover_that_costs_him_little():
    drawing = """
        . . . . * . .
        . . . . . . .
        . . # . . . .
    """
    man = {"steel-smg-gunner": 1}
    assert proposed(drawing, man)[0][0] == at("B1")
    assert proposed(drawing, man, terms='house_rules = ["cover"]')[0][0] == at("B2")

"""A small battle with deployment, and ways to take it through turn 0."""

from firephase import Battle, ChooseArmy, Side, default_order, parse_scenario, resolve
from tests.support.drawn import RULES

FIELD = """
name = "Field"
turns = 6
map = '''
..%.......#...
..............
.~.....,,.....
.......,,.....
..............
...#.......%..
'''
objectives = [{ kind = "hold", cells = ["G3:H4"] }]

[deployment]
points = 120
steel = ["A1:C6"]
empire = ["L1:N6"]
"""
STEEL_ARMY = {"steel-smg-gunner": 2, "steel-commander": 1, "goblin": 1}
EMPIRE_ARMY = {"empire-rifleman": 3, "amolo": 1}


def after(battle, side, order):
    return resolve(battle, side, order).battle


def field(text=FIELD):
    return Battle.start(parse_scenario(text, RULES))


def with_armies(text=FIELD):
    """Steel is to deploy."""
    battle = after(field(text), Side.STEEL, ChooseArmy(STEEL_ARMY))
    return after(battle, Side.EMPIRE, ChooseArmy(EMPIRE_ARMY))


def deployed(battle):
    while battle.preparing:
        battle = after(battle, battle.to_act, default_order(battle))
    return battle

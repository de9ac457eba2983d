"""A small campaign, and ways to get to any point of it."""

from functools import cache
from random import Random

from firephase.bots import make_bot
from firephase.bots.base import next_order
from firephase.files.scenarios import parse_scenario
from firephase.rules.aftermath import carried_on
from firephase.rules.legal import default_order
from firephase.rules.model.battle import REVISION, Battle
from firephase.rules.model.units import Side
from firephase.rules.referee import resolve
from firephase.rules.resolution import rolled_by
from tests.support.drawn import RULES
from tests.support.logs import begun, give, shares, write

_GROUND = '''turns = 4
map = """
............
............
.....##.....
............
............
"""
deployment = { points = 70, steel = ["A1:B5"], empire = ["K1:L5"] }
objectives = [{ kind = "hold", cells = ["F4:G5"] }]
'''

RAID = f"""
name = {{ en = "Raid", ru = "Рейд" }}
briefing = "Two fights, and a last one."
battles = 3
kept_vehicle_cost = 50
ranks = [
  {{ name = "veteran", merit = 2, cost = 10, skills = ["marksman", "grenadier"] }},
  {{ name = "hero", merit = 5, cost = 20, skills = ["runner", "lucky"] }},
]
fronts = {{ north = {{ name = "North", supply = 7 }}, east = {{ name = "East" }} }}

[skills]
marksman = {{ name = {{ en = "marksman", ru = "меткий" }}, aim = 1 }}
grenadier = {{ ammo = {{ frag-grenade = 2 }} }}
runner = {{ move = 1 }}
lucky = {{ dodge = 1 }}

[sectors.mill]
name = "The mill"
front = "north"
prize = {{ supply = 20, first_move = true }}
{_GROUND}
[sectors.ford]
name = "The ford"
front = "north"
prize = {{ steel = ["deshem-nal"], empire = ["amolo-doll"] }}
{_GROUND}
[sectors.wood]
name = "The wood"
front = "east"
prize = {{ steel = ["steel-sniper"], empire = ["empire-sniper"], arrives = 2 }}
units = [{{ id = "tank", type = "khshal", side = "steel", at = "F1", crewed = false }}]
{_GROUND}
[last]
name = "The town"
{_GROUND}"""


def war_start(text=RAID):
    return Battle.start(parse_scenario(text, RULES))


def after(battle, *orders, dice=()):
    """Each order is given by the side that the war waits for."""
    for order in orders:
        battle = carried_on(resolve(battle, battle.to_act, order, dice)).battle
    return battle


def to_turn_1(battle):
    while battle.preparing:
        battle = after(battle, default_order(battle))
    return battle


def positions(campaign, seed, level="regular"):
    """Yields every state of a whole war between bots."""
    battle, dice = Battle.start(campaign), rolled_by(Random(seed))
    bots = {side: make_bot(level, seed + n) for n, side in enumerate(Side)}
    while side := battle.to_act:
        yield battle
        battle = after(battle, next_order(bots[side], battle, side), dice=dice)
    yield battle


def war_log(text=RAID, seed=1, until=lambda _battle: False, **opening):
    """A war between `regular` bots, to its end or `until` the state is reached."""
    log, bot = begun(scenario=text, revision=REVISION, **opening), make_bot("regular", seed)
    while log.waiting or ((side := log.battle.to_act) and not until(log.battle)):
        if log.waiting:
            write(log, log.roll(shares(log)))
        else:
            give(log, side, next_order(bot, log.battle, side))
    return log


@cache
def whole_war():
    """Shared by the tests that only read it."""
    return war_log()

"""The shots that the game proposes, and the unit that it selects next."""

import pytest

from firephase import Cell, EndPhase, Move, Side
from firephase.rules.space.sweep import finish
from firephase_client.play.intent import Strike
from firephase_client.play.plans.volley import volley
from tests.support.playing import controlling
from tests.support.screen import position

OPEN = "\n" + ("." * 20 + "\n") * 10
PRIZE = '[[objectives]]\nkind = "capture"\nunits = ["{}"]'


def proposed(game):
    """Returns the targets of the default shot, and those of the first shot of "fire all"."""
    game.give(Side.STEEL, EndPhase())
    intent, fire = game.cursor.intent, finish(volley(game.battle, game.cursor.to_act))
    shots = [intent.plan] if isinstance(intent, Strike) else [], fire.plans[:1]
    return [[shot.target.id for plan in plans for shot in plan.shots] for plans in shots]


@pytest.mark.parametrize(("tank", "aimed"), [("t", "t"), ("T", "A")])
@pytest.mark.parametrize("crew", ["w empire-crew T1", "W steel-crew A1"])
async def test_the_empty_prize_is_never_proposed(tank, aimed, crew):
    units = "A steel-at-gunner A10", f"{tank} ensar-shail D10 crewed = false", crew
    map_ = OPEN.replace("." * 20, "......#" + "." * 13)
    scenario = position(*units, "r empire-rifleman T5", map_=map_, extra=PRIZE.format(tank))
    async with controlling(scenario) as game:
        assert proposed(game) == [[], []]
        game.select(game.battle.units["A"])
        assert game.cursor.pointed.id == "A"
        game.next_target()
        assert game.cursor.pointed.id == aimed


@pytest.mark.parametrize(("mission", "target"), [(PRIZE.format("T"), "w"), ("", "r")])
async def test_a_crew_a_step_from_the_prize_is_shot_first(mission, target):
    units = "N steel-sniper A5", "T ensar-shail K2 crewed = false", "w empire-crew J1"
    scenario = position(*units, "r empire-rifleman I8", map_=OPEN, extra=mission)
    async with controlling(scenario) as game:
        assert proposed(game) == [[target], [target]]


async def test_a_flame_that_would_burn_a_friend_is_not_proposed():
    units = "F steel-flamer A5", "M steel-medic C5", "r empire-rifleman E5", "s empire-sniper E4"
    async with controlling(position(*units, map_=OPEN)) as game:
        game.give(Side.STEEL, EndPhase())
        game.select(game.battle.units["F"])
        assert game.cursor.selection.attacks
        assert not isinstance(game.cursor.intent, Strike)


@pytest.mark.parametrize(("cell", "selected"), [("D5", "T"), ("I5", "R")])
async def test_a_vehicle_that_has_only_lined_up_stays_selected(cell, selected):
    units = 'T ensar-shail C5 facing = "E"', "R steel-smg-gunner A1", "r empire-rifleman T10"
    async with controlling(position(*units, map_=OPEN)) as game:
        game.give(Side.STEEL, Move("T", Cell.named(cell)))
        assert game.cursor.unit.id == selected
        game.cursor.pass_on()
        assert [unit.id for unit in game.cursor.to_act] == [game.cursor.unit.id] == ["R"]

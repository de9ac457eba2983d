"""By correspondence, the waiting side's choices are made for it."""

from random import Random

import pytest

from firephase import (
    Battle,
    Side,
    StandingOrder,
    Why,
    fire_phase,
    load_mission,
    make_bot,
    needs_dice,
    resolve,
    rolled_by,
)
from firephase.files.house_rules import with_house_rules
from firephase.rules.model.objectives import Hold
from firephase.rules.model.scenario import HouseRule
from tests.support.drawn import Drawn, at, cells

ROOM = """
    . . . . . .
    a . . . R .
    . . . . . #
"""


def by_post(drawing, **more):
    game = Drawn(drawing, **more)
    game.battle = game.battle.but(by_correspondence=True)
    return game


def test_a_dodger_goes_to_the_cell_furthest_from_the_enemy():
    game = by_post(ROOM)
    game.attack("a launcher R", 5, 4)
    assert (game["R"].at, game.battle.choice, game.battle.to_act) == (at("F1"), None, Side.EMPIRE)


def test_a_dodger_keeps_to_his_objective():
    goal = Hold(name={}, cells=frozenset(cells("D2 E2")))
    game = by_post(ROOM, objectives=(goal,))
    game.attack("a launcher R", 5, 4)
    assert game["R"].at == at("D2")


def test_a_vehicle_drives_on_past_each_dodger_within_the_one_order():
    game = by_post("""
        .  . .  .  .
        T> r r2 .  .
        .  . .  .  .
    """)
    game.move("T", "D2", 6, 6)
    assert (game["T"].at, game.battle.choice) == (at("D2"), None)
    assert [game[man].state for man in ("r", "r2")] == ["healthy", "healthy"]


@pytest.mark.parametrize(
    ("vehicle", "bail_out", "crewed"),
    [("T<!", True, False), ("T<!", False, True), ("T<", True, True)],
)
def test_a_crew_bails_out_only_by_order_and_once_immobilised(vehicle, bail_out, crewed):
    def damaged(seed):
        game = by_post(f"a . . {vehicle} . R")
        game.give(StandingOrder(not bail_out))
        game.give(StandingOrder(bail_out))
        before = fire_phase(game.battle, Side.EMPIRE)
        order = game.plan("a launcher T").order
        after = resolve(before, Side.EMPIRE, order, rolled_by(Random(seed)))
        tank = after.battle.units["T"]
        killed = any(getattr(event, "crew_killed", False) for event in after.events)
        return after.battle if tank.damage == game["T"].damage + 1 and not killed else None

    battle = next(filter(None, map(damaged, range(500))))
    assert (battle.units["T"].crewed, battle.choice) == (crewed, None)
    assert (at("E1") in battle.occupants) is not crewed


def test_a_standing_order_is_given_in_ones_own_turn_and_only_by_correspondence():
    assert by_post(ROOM).why_not(StandingOrder(True), Side.EMPIRE) is Why.NOT_YOUR_TURN
    assert Drawn(ROOM).why_not(StandingOrder(True), Side.STEEL) is Why.NOT_BY_CORRESPONDENCE


@pytest.mark.parametrize("seed", range(3))
def test_no_turn_ever_waits_for_the_other_side(seed):
    scenario = with_house_rules(load_mission("offensive"), tuple(HouseRule))
    battle = Battle.start(scenario).but(by_correspondence=True, bailing_out=frozenset(Side))
    bot, dice = make_bot("random", seed), rolled_by(Random(seed))
    while not battle.result and battle.turn < 5:
        assert battle.to_act is battle.side
        order = bot.choose(battle, battle.side)
        given = dice if needs_dice(battle, battle.side, order) else ()
        battle = resolve(battle, battle.side, order, given).battle

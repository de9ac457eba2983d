"""Placing an army, and the placement that the game proposes."""

from random import Random

import pytest
from msgspec.structs import replace

from firephase import (
    Bot,
    Cell,
    ChooseArmy,
    Deploy,
    Facing,
    Phase,
    Placement,
    Side,
    Why,
    default_order,
    make_bot,
    resolve,
    rolled_by,
    why_not,
)
from firephase.bots.simulation import play
from firephase.rules.model.geometry import Shape, terrain_blockers
from firephase.rules.setup.formation import formation
from firephase.rules.space.sight import has_line
from firephase.rules.victory import losses
from tests.support.armies import FIELD, after, deployed, field, with_armies

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE
at = Cell.named


def empire_to_deploy():
    return after(battle := with_armies(), STEEL, default_order(battle))


def empire_at(*places):
    """Three riflemen and a car. "4" puts a man inside the car."""
    car = at(places[-1])
    return Deploy(
        tuple(
            Placement(f"empire-{n}", car, inside=f"empire-{place}")
            if place.isdigit()
            else Placement(f"empire-{n}", at(place), Facing.W)
            for n, place in enumerate(places, 1)
        )
    )


def test_the_side_that_moves_first_deploys_first_and_then_turn_1_begins():
    assert (
        why_not(with_armies(), EMPIRE, empire_at("L1", "L2", "L3", "L4")).why is Why.NOT_YOUR_TURN
    )
    battle = after(empire_to_deploy(), EMPIRE, empire_at("L1", "4", "4", "M4"))
    assert (battle.turn, battle.side, battle.phase) == (1, STEEL, Phase.MOVE)
    car = battle.units["empire-4"]
    assert (car.at, car.facing, len(battle.aboard(car))) == (at("M4"), Facing.W, 2)


@pytest.mark.parametrize(
    ("places", "why"),
    [
        ("L1 L2 L3", Why.NOT_THE_ARMY),
        ("L1 L2 L3 L4 L5", Why.NOT_THE_ARMY),
        ("K2 L2 L3 L4", Why.OUTSIDE_ZONE),
        ("Z9 L2 L3 L4", Why.OUTSIDE_ZONE),
        ("L1 L1 L3 L4", Why.OCCUPIED),
        ("L1 L2 L3 L6", Why.IMPASSABLE),
        ("4 4 4 L4", Why.NO_SEAT),
        ("L1 1 L3 L4", Why.NO_SEAT),
    ],
)
def test_a_wrong_placement_is_refused(places, why):
    assert why_not(empire_to_deploy(), EMPIRE, empire_at(*places.split())).why is why


def test_a_passenger_is_where_his_vehicle_is():
    rider, *rest = empire_at("4", "L2", "L3", "L4").placements
    order = Deploy((replace(rider, at=at("N1")), *rest))
    assert why_not(empire_to_deploy(), EMPIRE, order).why is Why.NO_SEAT


def test_an_army_joins_the_units_that_the_scenario_gives():
    given = 'units = [{ id = "steel-1", type = "khshal", side = "steel", at = "C3" }]\n'
    battle = deployed(with_armies(given + FIELD))
    assert [unit.id for unit in battle.force(STEEL)] == [f"steel-{n}" for n in range(1, 6)]
    assert battle.occupants[at("C3")].type.id == "khshal"


def test_a_bought_unit_counts_as_a_loss():
    battle = deployed(with_armies())
    battle = battle.with_units(battle.units["steel-1"].but(damage=3))
    assert [unit.id for unit in losses(battle, STEEL)] == ["steel-1"]


def test_the_proposal_stands_forward_faces_the_objective_and_fills_the_seats():
    places = formation(empire_to_deploy(), EMPIRE)
    car = places[-1]
    assert (car.at.x, car.facing) == (at("L1").x, Facing.W)
    assert [place.inside for place in places].count(car.unit) == 2


def test_the_proposal_gives_a_gun_a_line_to_the_objective():
    walled = FIELD.replace(".~.....,,", ".~.#...,,").replace(
        ".......,,.....\n....", "...#...,,.....\n...#"
    )
    battle = deployed(with_armies(walled))
    gun = battle.units["steel-4"]
    assert has_line(gun.at, at("H3"), Shape.DIAMOND, terrain_blockers(battle.map))


def test_the_proposal_fills_a_zone_to_its_last_cell():
    battle = field(FIELD.replace('"A1:C6"', '"A1:C1"').replace("120", "260"))
    battle = after(battle, STEEL, ChooseArmy({"steel-sniper": 1, "goblin": 2}))
    assert deployed(battle).occupants[at("C1")].type.id == "steel-sniper"


@pytest.mark.parametrize("level", ["random", "regular"])
def test_a_loop_over_choose_plays_a_battle_with_deployment(level):
    battle, bot, dice = field(), make_bot(level, 1), rolled_by(Random(1))
    while side := battle.to_act:
        battle = resolve(battle, side, bot.choose(battle, side), dice).battle
    assert battle.turn > 1


def test_a_bot_without_the_hooks_is_asked_nothing_before_turn_1():
    class Old(Bot):
        def __init__(self):
            self.seen = []

        def choose(self, battle, side):
            self.seen.append(any(battle.force(side.enemy)))
            return default_order(battle)

    bots = {side: Old() for side in Side}
    assert play(field().scenario, bots, 1).result
    assert {seen for bot in bots.values() for seen in bot.seen} == {True}

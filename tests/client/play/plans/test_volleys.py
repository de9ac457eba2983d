"""Firing with everyone, and what a move does to lines of fire."""

import pytest

from firephase import Battle, Cell, EndPhase, Side, parse_scenario
from firephase.protocol.entries import Ordered
from firephase.rules.combat.odds import odds
from firephase.rules.model.orders import Attack, Heal, Stay
from firephase.rules.space.sweep import finish
from firephase_client.connection import joining
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.play.advice import Advice, friends_caught
from firephase_client.play.controller import Controller
from firephase_client.play.picking import select_all
from firephase_client.play.plans.lines import FriendsShots, one_way
from firephase_client.play.plans.volley import volley
from firephase_client.seats.seat import Seat
from firephase_client.user.settings import Settings
from tests.support.playing import HELD, answered, controlling
from tests.support.screen import position
from tests.support.servers import eventually, in_step

at = Cell.named
OPEN = "\n" + ("." * 20 + "\n") * 10
KILL, MISS = [6, 5, 6, 4, 4], [1]
RIFLES = [f"r{n} empire-rifleman B{2 * n}" for n in (1, 2, 3)]
FIRING_LINE = position(
    *RIFLES, "A steel-smg-gunner J3", "B steel-smg-gunner J5", map_=OPEN, extra='first = "empire"'
)


def start(*units, map_=OPEN):
    return Battle.start(parse_scenario(position(*units, map_=map_)))


def all_fire(battle):
    return finish(volley(battle, list(battle.force(battle.side))))


def attacks(game):
    orders = [entry.body.order for entry in game.entries if isinstance(entry.body, Ordered)]
    return [order for order in orders if isinstance(order, Attack)]


async def fire_all(game):
    game.give(game.battle.side, EndPhase())
    select_all(game.cursor)
    game.fire_all()
    await answered(game)


def test_one_shot_is_expected_to_do_what_its_odds_say():
    fire = all_fire(start("S steel-sniper A1", "r empire-rifleman K1"))
    chances = odds(fire.plans[0].shots[0])
    assert fire.hits == pytest.approx(1 - chances["healthy"])
    assert fire.losses == pytest.approx(chances.get("unconscious", 0) + chances["dead"])


def test_the_plan_hits_no_friend_and_no_empty_vehicle():
    flamer = ["F steel-flamer A5", "M steel-medic C4", "r empire-rifleman D5", "s empire-sniper D4"]
    fire = all_fire(start(*flamer, "A steel-at-gunner A10", "k khara H10 crewed = false"))
    assert fire.plans
    assert not any(map(friends_caught, fire.plans))
    assert "k" not in {shot.target.id for plan in fire.plans for shot in plan.shots}


async def test_a_medic_treats_in_the_plan_so_that_the_turn_ends_with_no_question():
    medics = ["M steel-medic A1", "N steel-medic A3", "W steel-sniper A2 damage = 2"]
    field = position(*medics, "S steel-sniper A5", "r empire-rifleman P5", map_=OPEN)
    async with controlling(field, MISS) as game:
        assert all_fire(game.battle).treatments == [Heal("M", "W")]
        await fire_all(game)
        assert [(t.medic.id, t.patient.id) for t in game.battle.treatments] == [("M", "W")]
        assert len(attacks(game)) == 1
        assert game.propose(Side.STEEL, EndPhase()) is None


async def test_it_keeps_to_the_plan_while_nobody_falls():
    async with controlling(FIRING_LINE, MISS * 3) as game:
        shown = all_fire(game.battle)
        await fire_all(game)
        assert attacks(game) == [plan.order for plan in shown.plans]
        assert (len(shown.plans), game.firing) == (3, None)


async def test_it_aims_again_when_a_target_falls():
    async with controlling(FIRING_LINE, KILL + MISS * 2) as game:
        await fire_all(game)
        first, *rest = attacks(game)
        assert game.battle.units[first.targets[0]].lost
        assert [order.targets == first.targets for order in rest] == [False, False]


async def test_a_click_on_the_map_selects_a_shooter_and_never_fires_the_plan():
    async with controlling(FIRING_LINE) as game:
        game.give(Side.EMPIRE, EndPhase())
        select_all(game.cursor)
        assert [game.click(at(cell)) for cell in ("F1", "F1", "B4")] == [False] * 3
        assert game.cursor.unit.id == "r2"


async def test_a_unit_that_holds_its_fire_is_left_out():
    async with controlling(FIRING_LINE, MISS * 3) as game:
        game.give(Side.EMPIRE, EndPhase())
        game.stay()
        game.fire_all()
        await answered(game)
        assert {order.unit for order in attacks(game)} == {"r2", "r3"}


@pytest.mark.parametrize(("sides", "goes_on"), [(None, False), ([Side.STEEL], True)])
async def test_it_ends_at_a_choice_made_here_and_waits_for_the_opponents(sides, goes_on):
    hunters = "A steel-at-gunner H3", "B steel-at-gunner H5"
    hunt = position(*hunters, 'd dakhsa K4 facing = "W"', map_=OPEN)
    async with controlling(hunt, [4, 5, 1], sides=sides) as game:
        await fire_all(game)
        assert game.battle.choice
        assert len(attacks(game)) == 1
        await game.seats.order(Side.EMPIRE, Stay())
        await answered(game)
        assert len(attacks(game)) == 1 + goes_on


async def test_it_can_be_stopped_between_two_shots():
    async with controlling(FIRING_LINE, MISS * 3, animations=True) as game:
        game.playback.slowness = HELD
        await fire_all(game)
        game.cease_fire()
        game.skip()
        await answered(game)
        assert len(attacks(game)) == 1


@pytest.mark.parametrize("terms", [{}, {"days": 3}])
async def test_a_group_moves_and_fires_over_the_network_and_by_correspondence(net, terms):
    await net.start()
    listing = await net.create(**terms)
    empire = await net.sit(Side.EMPIRE)
    steel = await joining.sit_down(net.server, Seat.new(net.address, listing, "ann"), Side.STEEL)
    game = Controller(LocalSeats([steel]), Settings(animations=False))
    net.run(game.run())
    await eventually(lambda: game.ready)
    select_all(game.cursor)
    game.cursor.point(at("B2"))
    game.send_group()
    await fire_all(game)
    await eventually(lambda: not game.firing or game.battle.choice)
    await in_step(steel, empire)
    assert all(empire.log.battle.units[unit].spent for unit in ("s1", "s2"))
    assert game.battle.choice or {order.unit for order in attacks(game)} == {"s1", "s2"}


def test_a_move_blocks_a_friends_shot_or_opens_one():
    clear = start("S steel-sniper E10", "R steel-smg-gunner I8", "r empire-rifleman Q10")
    blocked = clear.with_units(clear.units["R"].but(at=at("I10")))
    shots = FriendsShots(clear, clear.units["R"], Advice(clear, Side.STEEL))
    assert [plan.attacker.id for plan in shots.blocked(blocked)] == ["S"]
    shots = FriendsShots(blocked, blocked.units["R"], Advice(blocked, Side.STEEL))
    assert [plan.attacker.id for plan in shots.opened(clear)] == ["S"]
    assert not shots.opened(blocked) + shots.blocked(clear)


def test_a_one_way_line_names_what_hides_the_seer():
    battle = start("R steel-smg-gunner A1", "r empire-rifleman E2", map_="\n.#...\n.....\n")
    line = one_way(battle, battle.units["R"], battle.units["r"])
    assert (line.seer.id, line.screens) == ("r", [at("B1")])

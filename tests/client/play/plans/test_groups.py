"""Sending a group towards a cell, taking that back, and marches that last for turns."""

from random import Random
from unittest.mock import patch

import pytest

from firephase import (
    Battle,
    Cell,
    EndPhase,
    Side,
    danger,
    load_mission,
    parse_scenario,
    resolve,
    threat,
)
from firephase.files.house_rules import with_house_rules
from firephase.rules.combat.targeting import legal_attacks
from firephase.rules.model.ruleset import Skill
from firephase.rules.referee import judge
from firephase.rules.space.sweep import finish
from firephase_client.play.controller import Controller
from firephase_client.play.forecasts.previews import exact_risks
from firephase_client.play.picking import select_all, select_box, toggle_member
from firephase_client.play.plans import group as groups
from firephase_client.play.plans.caution import Caution
from firephase_client.play.plans.group import group_move
from firephase_client.user.home import home
from tests.support.drawn import Drawn
from tests.support.playing import answered, controlling
from tests.support.screen import position

at = Cell.named
LONG = "\n" + ("." * 60 + "\n") * 5
SQUAD = ["A steel-smg-gunner A2", "B steel-smg-gunner B3", "C steel-smg-gunner A4"]
MARCH = position(*SQUAD, "r empire-rifleman BH3", map_=LONG)


def planned(battle, goal):
    return finish(group_move(battle, list(battle.force(battle.side)), goal))


def send_all(game, cell):
    select_all(game.cursor)
    game.cursor.point(at(cell))
    game.send_group()


async def next_turn(game):
    for _phase in range(4):
        game.give(game.battle.side, EndPhase())
        await answered(game)


@pytest.mark.parametrize("mission", ["offensive", "skirmish", "prize"])
def test_the_preview_is_what_the_rules_make_of_its_orders_with_no_dice(mission):
    battle = Battle.start(with_house_rules(load_mission(mission), ["overwatch"]))
    random, moved = Random(1), 0
    for _turn in range(8):
        before, side = battle, battle.side
        enemy = random.choice(list(battle.force(side.enemy))).at
        move = planned(battle, random.choice([enemy, random.choice(list(battle.map.terrain))]))
        for order in move.orders:
            assert not judge(battle, side, order).needs_dice
            battle = resolve(battle, side, order).battle
        assert battle.units == move.after.units
        assert len(battle.savepoints) == len(move.orders)
        assert all(battle.units[u.id] == u for u in before.force(side.enemy))
        moved += len(move.orders)
        for _phase in range(2):
            battle = battle if battle.result else resolve(battle, side, EndPhase()).battle
        if battle.result:
            break
    assert moved > 10


def test_a_friends_shot_is_sought_again_only_if_a_stop_may_block_it():
    def plan(short_cut):
        with (
            patch.object(groups, "is_between", short_cut),
            patch.object(groups, "first_aim", wraps=groups.first_aim) as sought,
        ):
            return planned(battle, at("P5")).orders, sought.call_count

    men = [f"M{y} steel-smg-gunner {'BC'[y % 2]}{y}" for y in range(1, 10)]
    field = position(*men, "r empire-rifleman M5", map_="\n" + ("." * 20 + "\n") * 9)
    battle = Battle.start(parse_scenario(field))
    (orders, few), (thorough, many) = plan(groups.is_between), plan(lambda *_cells: True)
    assert orders == thorough
    assert few < many / 2


def test_the_quick_risks_miss_no_attacker_and_the_exact_ones_name_the_bunching():
    battle = Battle.start(load_mission("skirmish"))
    group = list(battle.force(battle.side))
    goal = next(battle.force(battle.side.enemy)).at
    move, dangers = finish(Caution(battle, group).move(goal, insist=True))
    exact = finish(exact_risks(move))
    assert any(risk.chance for risk in exact.dangers.values())
    assert len(exact.bunch.men) > 1
    for name, quick in dangers.items():
        attackers = {source.enemy.id for source in exact.dangers[name].sources}
        assert {source.enemy.id for source in quick.sources} >= attackers


def test_a_group_is_not_safe_for_the_friends_whom_its_estimate_leaves_out():
    battle = Drawn("R1 R2 R3 R4 . . r1 r2 r3 r4", breaks_below=33).battle
    caution = Caution(battle, group := list(battle.force(Side.STEEL)))
    _staying, quick = finish(caution.move(group[0].at, insist=True))
    assert [bool(risk.sources) for risk in quick.values()] == [True] * 4
    assert caution.threatened() == group


def test_a_lucky_man_does_not_lend_his_bound_to_others_of_his_type():
    game = Drawn("r1 ~ ~ ~ ~ ~ ~ ~ ~ A ~ ~ ~ ~ ~ ~ ~ ~ r2")
    battle = game.battle.with_units(game["r2"].taught(Skill("lucky", {}, dodge=2)))
    plain, lucky = group = list(battle.force(Side.EMPIRE))
    assert threat(battle, plain) > threat(battle, lucky)
    _staying, quick = finish(Caution(battle, group).move(plain.at, insist=True))
    assert quick[plain.id].chance > quick[lucky.id].chance > 0


def ambush(man):
    """He alone has a way to the enemy, and his friends go along behind a wall."""
    friends = (f"S{row} steel-smg-gunner A{row}" for row in (5, 6))
    enemies = (f"r{row} empire-rifleman S{row}" for row in (1, 2, 3))
    rows = ["." * 30] * 3 + ["#" * 30] + ["." * 30] * 2
    return position(man, *friends, *enemies, map_="\n" + "\n".join(rows) + "\n")


@pytest.mark.parametrize(
    ("man", "limit"), [("V steel-sniper E2 damage = 1", 0.5), ("V steel-flamer D2", 0.3)]
)
@pytest.mark.parametrize("insists", [False, True])
async def test_a_man_stops_short_of_high_danger_unless_the_player_insists(man, limit, insists):
    async with controlling(ambush(man)) as game:
        select_all(game.cursor)
        game.cursor.point(at("AD4"))
        if insists:
            game.cursor.insist()
        game.send_group()
        man, *friends = game.battle.force(Side.STEEL)
        assert (danger(game.battle, man) > limit) is insists
        assert [friend.at.x for friend in friends] == [5, 5]


def test_a_man_who_is_no_safer_where_he_stands_goes_on():
    battle = Battle.start(parse_scenario(ambush("V steel-flamer H2")))
    move, dangers = finish(Caution(battle, [battle.units["V"]]).move(at("J2"), insist=False))
    assert (move.stops[0].unit.at, move.stops[0].wary) == (at("J2"), False)
    assert dangers["V"].chance > 0.3


def test_a_group_halts_short_of_overwatch():
    scenario = position(*SQUAD, "r empire-rifleman S3", map_=LONG, extra='first = "empire"')
    battle = Battle.start(with_house_rules(parse_scenario(scenario), ["overwatch"]))
    unwatched = planned(battle.but(side=Side.STEEL), at("R3"))
    for _phase in range(2):
        battle = resolve(battle, Side.EMPIRE, EndPhase()).battle
    move = planned(battle, at("R3"))
    assert move.stops[0].watched
    assert move.stops[0].unit.at.x < unwatched.stops[0].unit.at.x


def test_a_group_leaves_each_man_his_shot():
    battle = Battle.start(parse_scenario(position(*SQUAD, "r empire-rifleman M3", map_=LONG)))
    move = planned(battle, at("E3"))
    for stop in move.stops:
        assert any(not plan.weapon.blast for plan in legal_attacks(move.after, stop.unit))


async def test_one_undo_takes_back_the_whole_move_with_its_stays_and_goals():
    locked = ["L steel-smg-gunner K1", "l empire-rifleman L1"]
    async with controlling(position(*SQUAD, *locked, map_=LONG)) as game:
        before = game.battle
        send_all(game, "Z5")
        assert (len(game.battle.savepoints), game.cursor.to_act) == (3, [])
        game.undo()
        await answered(game)
        assert game.session.log.battle == before
        assert (len(game.cursor.group), game.cursor.cell) == (4, at("Z5"))
        assert not game.notes.marches


async def test_a_group_is_picked_one_by_one_or_in_a_box():
    async with controlling(MARCH) as game:
        cursor = game.cursor
        assert cursor.unit.id == "B"  # He is in front.
        toggle_member(cursor)
        cursor.next_unit(1)
        toggle_member(cursor)
        assert {unit.id for unit in cursor.group} == {"B", "C"}
        select_box(cursor, at("A5"), at("A1"))
        assert {unit.id for unit in cursor.group} == {"A", "C"}
        cursor.point(at("A2"))
        toggle_member(cursor)
        assert [unit.id for unit in cursor.group] == ["C"]


async def test_one_click_on_a_friend_who_has_moved_sends_no_group():
    async with controlling(MARCH) as game:
        game.stay()
        select_all(game.cursor)
        assert [game.click(at("B3")) for _click in range(2)] == [False, True]


async def test_a_group_is_offered_each_leg_until_it_comes_under_threat():
    async with controlling(MARCH) as game:
        send_all(game, "BF3")
        for _leg in range(12):
            await next_turn(game)
            if not game.cursor.group:
                break
            assert game.cursor.cell == at("BF3")
            game.send_group()
        assert "Too dangerous to march on" in game.notice
        assert 25 < game.battle.units["B"].at.x < 50


async def test_one_unit_remembers_its_goal_until_it_arrives():
    async with controlling(MARCH) as game:
        game.cursor.point(at("J3"))
        game.walk(game.cursor.intent.order)
        await next_turn(game)
        assert (game.cursor.unit.id, game.cursor.cell) == ("B", at("J3"))
        game.walk(game.cursor.intent.order)
        assert not game.notes.marches


async def test_a_hot_seat_march_goes_on_whichever_seat_the_battle_is_resumed_from():
    async with controlling(MARCH, kept=True) as game:
        send_all(game, "BF3")
        await next_turn(game)
        for sides in ([Side.STEEL, Side.EMPIRE], [Side.EMPIRE, Side.STEEL]):
            assert len(Controller(game.seats, game.settings, sides).cursor.group) == 3


async def test_to_stay_ends_a_march_and_undo_takes_it_up_again():
    async with controlling(MARCH) as game:
        game.cursor.point(at("Z3"))
        game.walk(game.cursor.intent.order)
        await next_turn(game)
        assert game.cursor.goal == at("Z3")
        game.stay()
        assert not game.notes.marches
        game.undo()
        assert game.cursor.goal == at("Z3")


@pytest.mark.parametrize(
    "stored", [b"", b"\xff", b"[1]", b'{"marches": {"B": [999, 0], "x": [1, 1]}}']
)
async def test_a_spoilt_file_of_notes_gives_no_march(stored):
    async with controlling(MARCH, kept=True) as game:
        send_all(game, "BF3")
        await next_turn(game)
        (file,) = (home() / "goals").iterdir()
        file.write_bytes(stored)
        assert not Controller(game.seats, game.settings).notes.marches


async def test_the_notes_go_with_a_seat_that_is_forgotten():
    async with controlling(MARCH, kept=True) as game:
        send_all(game, "BF3")
        await next_turn(game)
        assert list((home() / "goals").iterdir())
        for session in game.seats.sessions:
            session.seat.forget()
        assert not list((home() / "goals").iterdir())


FORD = "\n" + "".join(f"....{ford * 12}{'.' * 30}\n" for ford in "~.~")


def in_file(men, map_=FORD):
    """Each man stands in the ford, in the column that he is named after."""
    units = (f"{man} steel-smg-gunner {man}2" for man in men)
    return Battle.start(parse_scenario(position(*units, "r empire-rifleman AT1", map_=map_)))


def test_a_man_whom_his_friends_hold_up_in_a_ford_keeps_his_march():
    battle = in_file("EFGHIJK")
    front, last = finish(group_move(battle, [battle.units[man] for man in "EK"], at("AR2"))).stops
    assert (bool(front.route), last.route, front.arrived, last.arrived) == (
        True,
        None,
        False,
        False,
    )


@pytest.mark.parametrize("goal", ["H2", "AR2"])
def test_a_march_ends_where_no_later_turn_would_take_it_further(goal):
    dead_end = FORD.replace("." * 46, "." * 8 + "~" * 8 + "." * 30)
    assert all(stop.arrived for stop in planned(in_file("EFGH", dead_end), at(goal)).stops)

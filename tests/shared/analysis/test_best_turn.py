"""`best_turn` against a search of every plan, and on positions whose idea is known."""

from contextlib import suppress
from fractions import Fraction
from math import inf

import pytest

from firephase import (
    Attack,
    BailOut,
    Battle,
    Move,
    OutOfDice,
    Refusal,
    SearchTooLarge,
    Side,
    best_turn,
    fire_phase,
    load_mission,
    needs_dice,
    odds,
    plan_attack,
)
from firephase.analysis.solver import Solver, after_moves
from firephase.analysis.solver.size import A_MOMENT, SURE_SIZE, positions_allowed, search_size
from firephase.rules.model.scenario import HouseRule
from tests.support.best_plan import TooLarge, best_plan, tiny_battle
from tests.support.drawn import Drawn, at


def in_contract(battle, order):
    rolls = isinstance(order, Move) and needs_dice(battle, battle.side, order)
    return not (rolls or isinstance(order, BailOut))


def searched(battle, target, most=3000):
    return best_plan(battle.but(by_correspondence=True), target, most, in_contract)


def out_by(battle, order):
    (shot,) = plan_attack(battle, order).shots
    return sum(p for state, p in odds(shot).items() if state in ("unconscious", "dead"))


@pytest.mark.parametrize("first", range(0, 60, 20))
def test_it_equals_a_search_of_everything(first):
    chances = []
    for seed in range(first, first + 20):
        battle = tiny_battle(seed).but(bailing_out=frozenset([Side.EMPIRE] * (seed % 2)))
        with suppress(TooLarge):
            expected, found = searched(battle, "v", most=250), best_turn(battle, battle.units["v"])
            assert found.chance == expected, seed
            assert Solver(battle, "v").chance(found.moves, found.shot) == expected, seed
            chances.append(expected)
    assert len(set(chances)) >= 6


@pytest.mark.parametrize(
    "drawing",
    [
        "N ~ ~ ~ ~ m1 m \n ~ ~ ~ M ~ ~ ~",  # The gunner's burst can clear the sniper's way.
        "R ~ m1 m ~ \n ~ ~ ~ N ~",  # A grenade goes over the screen, and may catch the sniper.
        "R ~ ~ ~ % m",  # A grenade lands in the forest that hides him.
        "F ~ m1 m ~ ~ N",
        "A ~ ~ m ~ \n ~ ~ ~ ~ . \n N ~ ~ ~ .",  # He dodges.
        "T> ~ ~ m1 ~ \n ~ ~ ~ m . \n ~ ~ ~ ~ .",
        "N m1 ~ ~ m \n ~ ~ ~ ~ ~ \n M ~ ~ ~ ~",  # The sniper is locked until the gunner frees him.
        "C . . ~ ~ ~ ~ N ~ ~ ~ m",
    ],
)
@pytest.mark.parametrize("house_rules", [(), (HouseRule.COVER, HouseRule.MUTUAL_LINES)])
def test_it_equals_that_search_where_shots_bear_on_each_other(drawing, house_rules):
    battle = Drawn(drawing, house_rules=house_rules).battle
    assert best_turn(battle, "m").chance == searched(battle, "m") > 0


def test_it_shoots_the_screen_first_when_that_is_all_that_it_can_see():
    battle = Drawn("N ~ ~ ~ m1 m \n ~ ~ ~ M # #").battle
    assert best_turn(battle, "m").shot.targets == ("m1",)


def test_two_men_change_places_when_each_needs_the_others_cell():
    """The pistol reaches only from C5, and A5 has no line."""
    battle = Drawn(
        """
        ~ ~ ~ ~ ~ m
        ~ ~ ~ ~ ~ ~
        ~ ~ ~ ~ ~ ~
        # # ~ ~ ~ ~
        . W N ~ ~ ~
        """
    ).battle
    found = best_turn(battle, "m")
    assert len(found.moves) == 3
    assert found.chance > searched(battle, "m")


def test_a_vehicle_goes_round_a_man_whom_its_cheapest_route_would_run_over():
    battle = Drawn("L> . m1 . . ~ ~ m \n . . . . ~ ~ ~ ~").battle
    assert needs_dice(battle, Side.STEEL, Move("L", at("E1")))
    found = best_turn(battle, "m")
    assert after_moves(battle, found.moves).units["L"].at == at("E1")
    assert len(found.moves) > 1


def test_a_crew_takes_an_empty_tank_and_fires_it():
    found = best_turn(Drawn("W T>? ~ ~ ~ ~ ~ ~ ~ d<").battle, "d")
    assert (found.moves, found.shot.weapon) == ((Move("W", at("B1")),), "khshal-gun")


def test_a_car_is_run_over_for_certain():
    found = best_turn(Drawn("E> . u< . \n m ~ ~ ~").battle, "u")
    assert (found.chance, found.shot) == (1, None)


def test_no_move_is_made_that_adds_nothing():
    battle = Drawn("N . m . . . . . . \n . . . # # # # # # \n . . . # . . . . M").battle
    assert [move.unit for move in best_turn(battle, "m").moves] in ([], ["N"])


def test_in_the_fire_phase_nobody_moves():
    battle = fire_phase(Drawn("N . . . . . m").battle, Side.STEEL)
    shot = Attack("N", "sniper-rifle", ("m",))
    assert best_turn(battle, "m") == (out_by(battle, shot), (), shot)


def test_a_plan_is_worth_its_moves_and_first_shot_with_the_best_fire_after():
    battle = Drawn("N ~ ~ ~ ~ m \n M ~ ~ ~ ~ ~ \n ~ ~ ~ ~ ~ m1").battle
    wasted, aimed = Attack("M", "universal", ("m1",)), Attack("N", "sniper-rifle", ("m",))
    solver = Solver(battle, "m")
    assert solver.chance([], wasted) == out_by(battle, aimed)
    assert solver.chance([], aimed) == solver.chance([]) == searched(battle, "m")
    assert isinstance(solver.chance([]), Fraction)


def test_a_plan_that_is_illegal_or_rolls_dice_has_no_chance_to_give():
    solver = Solver(Drawn("T> . m . .").battle, "m")
    with pytest.raises(Refusal):
        solver.chance([], Attack("T", "stub", ("m",)))
    with pytest.raises(OutOfDice):
        solver.chance([Move("T", at("E1"))])


def test_it_refuses_a_friend_and_too_large_a_search():
    with pytest.raises(Refusal):
        best_turn(Drawn("N . m").battle, "N")
    battle = Battle.start(load_mission("offensive"))
    with pytest.raises(SearchTooLarge):
        best_turn(battle, next(battle.force(battle.side.enemy)))
    with pytest.raises(SearchTooLarge):
        Solver(Drawn("N . . . . . m").battle, "m", most=1).best_turn()


def test_the_size_is_the_ways_to_stand_times_the_targets_of_each_attack():
    battle = Drawn("N . ~ m \n ~ ~ ~ m1 \n M . . ~").battle
    assert search_size(battle) == (2 * 3) * (3 * 3)
    assert search_size(fire_phase(battle, Side.STEEL)) == 3 * 3
    assert positions_allowed(battle) == inf


def open_ground(*rows):
    return Drawn("\n".join([empty := ". " * 12, empty, *rows, empty, empty])).battle


def test_a_large_search_is_answered_if_a_moment_settles_it():
    battle = open_ground(
        *(f"R{n} . . . . . . . . . . ." for n in range(3)), "N . . . . . . m . . . ."
    )
    assert search_size(battle) > SURE_SIZE
    found = best_turn(battle, "m")
    assert found.chance == Solver(battle, "m").at_most() > 0


def test_a_large_search_that_a_moment_does_not_settle_is_refused():
    screen = (f"N{n} . . . . . . . . m{n} {'m' if n == 2 else '.'} m{n + 5}" for n in range(5))
    battle = open_ground(*screen)
    assert positions_allowed(battle) == A_MOMENT
    with pytest.raises(SearchTooLarge):
        best_turn(battle, "m")

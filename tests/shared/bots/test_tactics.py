"""Small positions with one right idea. Capitals are Steel's, and Steel is to play."""

import pytest

from firephase import (
    Attack,
    BailOut,
    EndPhase,
    Face,
    Heal,
    Side,
    Stay,
    fire_phase,
    make_bot,
    plan_attack,
)
from firephase.analysis.threat import attackers_in_place
from firephase.bots.evaluation.goals import turns_to_act
from firephase.rules.model.events import Choice, Question
from firephase.rules.model.geometry import sector
from firephase.rules.model.objectives import BreakThrough, Destroy, Hold
from tests.support.drawn import Drawn, at, cells


@pytest.fixture(params=["regular", "veteran", "master"])
def bot(request):
    return make_bot(request.param, 1)


def move(drawn, bot, side=Side.STEEL):
    while (order := bot.choose(drawn.battle, side)) != EndPhase():
        drawn.give(order)


def fire(drawn, bot):
    return bot.choose(fire_phase(drawn.battle, Side.STEEL), Side.STEEL)


def objective(kind, where="", units=()):
    return (kind({}, cells=frozenset(cells(where)), units=units),)


def test_it_goes_round_a_wall_to_the_objective(bot):
    drawn = Drawn(
        """
        R # . ~ # r
        . # . ~ # .
        . . . ~ # .
        """,
        objectives=objective(Hold, "C2"),
    )
    move(drawn, bot)
    assert drawn["R"].at == at("C2")


def test_it_runs_for_the_line_that_it_must_cross(bot):
    drawn = Drawn("r # . . . L> . . . . . . . .", objectives=objective(BreakThrough, "N1"))
    move(drawn, bot)
    assert drawn["L"].at == at("N1")


def test_an_unarmed_car_with_a_price_on_it_keeps_out_of_the_fight(bot):
    hunted = objective(Destroy, units=("j",)) + objective(Hold, "E1")
    drawn = Drawn("j> . . . . ~ F", first=Side.EMPIRE, objectives=hunted)
    move(drawn, bot, Side.EMPIRE)
    assert not attackers_in_place(drawn.battle, drawn["j"])


def test_it_takes_cover_from_fire_that_it_cannot_return(bot):
    drawn = Drawn("""
        . F . ~ ~ ~ ~ ~ ~ m
        . . # ~ ~ ~ ~ ~ ~ ~
        . . # ~ ~ ~ ~ ~ ~ ~
    """)
    assert attackers_in_place(drawn.battle, drawn["F"])
    move(drawn, bot)
    assert not attackers_in_place(drawn.battle, drawn["F"])


def test_a_tank_drives_off_the_enemy_front(bot):
    drawn = Drawn("""
        .  . . . . . .   . .
        .  . . . . . .   . .
        L> . . . . . k<  . .
        .  . . . . . .   . .
    """)
    move(drawn, bot)
    assert sector(drawn["k"].at, drawn["k"].facing, drawn["L"].at) is not Face.FRONT


def test_a_crew_takes_an_empty_tank(bot):
    drawn = Drawn("W . . d? . # r")
    move(drawn, bot)
    assert (drawn["d"].side, drawn["d"].driver) == (Side.STEEL, "W")


def test_it_spares_an_empty_tank_that_its_own_crew_is_nearest_to(bot):
    assert fire(Drawn("W A . . d? . # . . . w"), bot) == EndPhase()
    assert fire(Drawn("W A . . d? # w . . . ."), bot).targets == ("d",)


def test_a_stranded_crew_goes_on_foot(bot):
    drawn = Drawn("T!! . . # r")
    move(drawn, bot)
    assert not drawn["T"].crewed


@pytest.mark.parametrize(
    ("drawing", "answer"), [("a . . . . . L<!! .", Stay), ("a . L>!! . k<", BailOut)]
)
def test_a_crew_leaves_only_a_doomed_tank(bot, drawing, answer):
    drawn = Drawn(drawing)
    battle = fire_phase(drawn.battle, Side.EMPIRE).but(choices=(Choice(Question.BAIL_OUT, "L"),))
    assert isinstance(bot.choose(battle, Side.STEEL), answer)


def test_a_medic_treats_the_unconscious(bot):
    drawn = Drawn("H . . . R!! . # r")
    move(drawn, bot)
    assert fire(drawn, bot) == Heal("H", "R")


def test_a_machine_gun_takes_two_targets(bot):
    drawn = Drawn("""
        M . . . . . r1
        . . . . . . r2
    """)
    assert set(fire(drawn, bot).targets) == {"r1", "r2"}


def test_the_commander_is_the_better_target(bot):
    assert fire(Drawn("r . . . . N . . . . c"), bot).targets == ("c",)


def test_a_grenade_is_for_a_crowd_and_not_for_friends(bot):
    assert fire(Drawn("R . . . r1 r2"), bot).weapon == "frag-grenade"
    drawn = Drawn("""
        R . . . r  F!
        . . . . F1 F2
    """)
    for flamer in ("F", "F1", "F2"):
        drawn.change(flamer, attack_spent=True)
    assert fire(drawn, bot).weapon == "stub"


def test_the_veteran_throws_between_two_men():
    drawn = Drawn("""
        . . . . r1
        R . . . .
        . . . . r2
    """)
    order = fire(drawn, make_bot("veteran"))
    assert isinstance(order, Attack)
    assert {shot.target.id for shot in plan_attack(drawn.battle, order).shots} == {"r1", "r2"}


def test_the_veteran_hides_from_where_the_enemy_can_get_to():
    drawn = Drawn("""
        . F . ~ ~ ~ ~ ~ ~ ~ . .
        . . # ~ ~ ~ ~ ~ ~ ~ # .
        . . # ~ ~ ~ ~ ~ ~ ~ # m
    """)
    assert not attackers_in_place(drawn.battle, drawn["F"])
    move(drawn, make_bot("veteran", 1))
    drawn.change("m", at=at("K1"))
    assert not attackers_in_place(drawn.battle, drawn["F"])


def test_the_turns_left_to_a_side_that_is_losing():
    held = Drawn("R . . r", objectives=objective(Hold, "D1"), turns=9, points_to_win=3)
    assert [turns_to_act(held.battle, side) for side in (Side.STEEL, Side.EMPIRE)] == [3, None]
    assert turns_to_act(Drawn("R . . r", turns=9).battle, Side.STEEL) == 9

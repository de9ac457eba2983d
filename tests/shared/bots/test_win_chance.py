"""The win chance points the right way. `scripts/fit_win_chance.py` measures how well."""

from random import Random

import pytest
from msgspec.structs import replace

from firephase import (
    Battle,
    EndPhase,
    Resign,
    Side,
    destinations,
    fire_phase,
    load_mission,
    load_ruleset,
    parse_ruleset,
    resolve,
    win_chance,
)
from firephase.analysis.win_chance.model import WEIGHTS, Prospect, logistic
from firephase.bots.simulation import play_game
from firephase.rules.model.events import Phase, Scored
from firephase.rules.model.objectives import BreakThrough, Hold
from scripts.fit_win_chance import Sample, calibration, fit, sample
from tests.support.drawn import Drawn, cells
from tests.support.seeded import varied_battle


def steel(drawing, **terms):
    return win_chance(Drawn(drawing, **terms).battle, Side.STEEL)


def objective(kind, where="", units=()):
    return (kind({}, cells=frozenset(cells(where)), units=units),)


def test_the_two_chances_add_up_to_one_in_any_position_and_ruleset():
    for seed in range(20):
        battle = varied_battle(seed)
        assert 0 < win_chance(battle, Side.STEEL) < 1
        assert win_chance(battle, Side.STEEL) + win_chance(battle, "empire") == pytest.approx(1)


def test_it_is_even_before_the_armies_and_sure_after_the_end():
    battle = Battle.start(load_mission("generated-small:1"))
    assert win_chance(battle, Side.STEEL) == 0.5
    ended = resolve(battle, Side.STEEL, Resign()).battle
    assert [win_chance(ended, side) for side in (Side.STEEL, Side.EMPIRE)] == [0, 1]


def test_men_and_wounds_count():
    assert steel("R1 R2 # r") > steel("R . # r") > steel("R! . # r") > steel("R! . # r1 r2")


def test_a_gunner_counts_against_a_tank_and_a_rifle_against_men():
    fitted_to = {"rules": load_ruleset()}
    assert steel("A # d", **fitted_to) > steel("N # d", **fitted_to)
    assert steel("A # r", **fitted_to) < steel("N # r", **fitted_to)


def test_a_home_made_weapon_counts_by_its_row():
    deadly = parse_ruleset("""
        extends = "built-in"
        weapons.stub.infantry.row = "K K K K K K K K K K K"
    """)
    assert steel("H # r", rules=deadly) > steel("H # r") + 0.05


def test_a_shot_in_hand_counts():
    drawn = Drawn("M . . m")
    chances = [win_chance(fire_phase(drawn.battle, side), Side.STEEL) for side in Side]
    assert chances[0] < chances[1]


def test_a_shot_that_a_friend_blocks_is_not_counted_on():
    firing = fire_phase(Drawn("M F . . . . . . m").battle, Side.STEEL)
    handed_over = resolve(firing, Side.STEEL, EndPhase()).battle
    assert win_chance(firing, Side.STEEL) == pytest.approx(win_chance(handed_over, Side.STEEL))


def test_a_lead_counts_for_more_as_the_turns_run_out():
    drawn = Drawn("R # . # r", objectives=objective(Hold, "C1"), turns=9)
    ahead = drawn.battle.but(scored=(Scored(Side.STEEL, 0, 2),))
    early, late = (win_chance(ahead.but(turn=turn), Side.STEEL) for turn in (2, 9))
    assert win_chance(drawn.battle, Side.STEEL) < early < late
    assert late > 0.9


@pytest.mark.parametrize("task", [Hold, BreakThrough])
def test_being_nearer_to_an_objective_counts(task):
    terms = {"objectives": objective(task, "A1"), "turns": 2}
    gap = ". " * 14
    assert steel(f". R {gap} # r", **terms) > steel(f". {gap} R # r", **terms) + 0.1


def test_a_tank_does_not_count_on_breaking_through_where_a_wreck_bars_its_road():
    mission = load_mission("breakthrough")
    start = Battle.start(mission).but(turn=mission.turns, scored=(Scored(Side.EMPIRE, 1, 1),))
    [in_the_gap], [beyond_it], [aside] = cells("AE13"), cells("AF13"), cells("AF9")
    tank, wreck = start.units["s-tank-2"].but(at=in_the_gap), start.units["e-gun-3"].but(damage=3)
    cleared = start.with_units(tank, start.units["e-at-1"].but(at=aside.shifted(1, 0)))
    barred, clear = (cleared.with_units(wreck.but(at=at)) for at in (beyond_it, aside))
    goal = mission.objectives[0].cells
    assert goal & set(destinations(clear, tank))
    assert not goal & set(destinations(barred, tank))
    assert win_chance(barred, Side.STEEL) < 0.5 < win_chance(clear, Side.STEEL)


def test_with_the_points_level_fewer_losses_outweigh_a_larger_force():
    drawn = Drawn("R1 R2 R3 R4 R5 # . # r1 r2", objectives=objective(Hold, "G1"), turns=1)
    fallen = [drawn[name].but(damage=3) for name in ("R4", "R5")]
    last = fire_phase(drawn.battle.with_units(*fallen), Side.EMPIRE)
    assert win_chance(last, Side.STEEL) < 0.3


def test_an_empty_tank_counts_for_the_nearer_crew():
    assert steel("W d? . . . . . . . . . . . w") > 0.6 > 0.4 > steel("W . . . . . . . . . . . d? w")


@pytest.mark.parametrize("mission", ["skirmish", "convoy", "prize"])
def test_handing_over_a_turn_with_no_fire_left_does_not_move_it(mission):
    moved = []

    def follow(before, _events):
        if before.phase is Phase.FIRE and not before.choice:
            done = before.with_units(*(u.but(attack_spent=True) for u in before.force(before.side)))
            after = resolve(done, done.side, EndPhase()).battle
            moved.append(abs(win_chance(after, Side.STEEL) - win_chance(done, Side.STEEL)))

    scenario = replace(load_mission(mission), stakes_rise=(3,), breaks_below=40)
    play_game(scenario, dict.fromkeys(Side, "regular"), 1, 0, follow=follow)
    assert len(moved) > 10
    assert max(moved) < 0.003


def test_the_fit_finds_the_weights_that_made_the_results():
    random, battles, true = Random(1), [], [0.3, -0.3, 0.0] * 3 + [0.5, -0.5, 0.2]
    for _ in range(3000):
        row = [random.gauss(0, 1.5) for _ in true]
        odds = sum(w * x for w, x in zip(true, row, strict=True))
        battles.append(
            Sample("", "", float(random.random() < logistic(odds)), [Prospect(0, [(1, row)])])
        )
    assert fit(battles) == pytest.approx(true, abs=0.12)
    assert len(list(calibration(battles, WEIGHTS))) == 13


def test_a_seed_gives_the_same_positions():
    assert sample(1, 0) == sample(1, 0)

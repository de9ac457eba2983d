"""T5."""

import pytest
from msgspec.structs import replace

from firephase import BailOut, Battle, EndPhase, OfferDraw, Resign, Side, Why
from firephase.rules.model.events import Ended, Ending
from firephase.rules.model.objectives import BreakThrough, Capture, Destroy, Hold, Objective
from firephase.rules.model.scenario import Scoring
from firephase.rules.victory import breaking_point, strength
from tests.support.drawn import Drawn, at, cells

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE


def objective(kind, where: str = "", **more) -> tuple[Objective]:
    return (kind({}, cells=frozenset(cells(where)), **more),)


def points_after_a_turn(game: Drawn) -> tuple[int, int]:
    game.end_turn()
    game.end_turn()
    return game.battle.points(STEEL), game.battle.points(EMPIRE)


def test_a_side_with_nobody_who_can_act_loses():
    game = Drawn("r . R T? R2!!")
    game.attack("r sand-wasp R", 6, 6)
    assert game.battle.result == Ended(EMPIRE, Ending.WIPED_OUT)
    assert game.why_not(EndPhase()) is Why.BATTLE_OVER


def test_one_grenade_can_end_both_sides():
    game = Drawn("r . R")
    game.attack("r frag-grenade @B1", 6, 6, 6, 6)
    assert game.battle.result == Ended(None, Ending.WIPED_OUT)


@pytest.mark.parametrize(
    ("drawing", "points"),
    [
        ("R . . . r", (1, 0)),
        ("R . r . .", (0, 0)),
        ("R . r!! . r2", (1, 0)),
        ("T? . . R r", (0, 0)),
    ],
)
def test_cells_are_held_by_the_only_side_that_is_active_on_them(drawing, points):
    game = Drawn(drawing, objectives=objective(Hold, "A1 B1 C1"))
    assert points_after_a_turn(game) == points


def test_nothing_scores_until_both_sides_have_played():
    game = Drawn("R . . . r", objectives=objective(Hold, "A1"), points_to_win=2)
    game.end_turn()
    assert game.battle.points(STEEL) == 0
    game.end_turn()
    assert points_after_a_turn(game) == (2, 0)
    assert game.battle.result == Ended(STEEL, Ending.POINTS)


def test_a_unit_breaks_through_once():
    game = Drawn("R . . . r", objectives=objective(BreakThrough, "B1", points=3))
    game.move("R", "B1")
    assert points_after_a_turn(game) == points_after_a_turn(game) == (3, 0)


def test_only_the_named_units_are_prizes():
    game = Drawn("r R!!! R2!!! . R3", objectives=objective(Destroy, units=("R",)))
    assert points_after_a_turn(game) == points_after_a_turn(game) == (0, 1)


def test_a_captured_vehicle_scores_while_it_is_crewed():
    game = Drawn("W d? . . r", objectives=objective(Capture, units=("d",)))
    assert points_after_a_turn(game) == (0, 0)
    game.move("W", "B1")
    assert points_after_a_turn(game) == (1, 0)
    game.give(BailOut("d", at("A1")))
    assert points_after_a_turn(game) == (1, 0)


@pytest.mark.parametrize(
    ("damage", "result"), [(2, Ended(STEEL, Ending.LOSSES)), (1, Ended(None, Ending.TIE))]
)
def test_at_the_turn_limit_a_tie_goes_to_fewer_losses(damage, result):
    game = Drawn("R . r r2", turns=1)
    game.battle = game.battle.with_units(game.battle.units["r2"].but(damage=damage))
    points_after_a_turn(game)
    assert game.battle.result == result


def test_a_vehicle_that_began_empty_is_nobodys_loss():
    game = Drawn("R . r d?", turns=1)
    points_after_a_turn(game)
    assert game.battle.result == Ended(None, Ending.TIE)


def test_a_player_may_resign_out_of_turn():
    game = Drawn("R . r")
    game.give(Resign(), side=EMPIRE)
    assert game.battle.result == Ended(STEEL, Ending.RESIGNED)


def test_a_draw_takes_both():
    game = Drawn("R . r")
    game.give(OfferDraw(), side=STEEL)
    assert game.why_not(OfferDraw(), STEEL) is Why.ALREADY_OFFERED
    game.end_turn()
    game.give(OfferDraw(), side=EMPIRE)
    assert game.battle.result == Ended(None, Ending.AGREED)


def test_an_offer_lapses_when_the_other_side_has_played_a_turn():
    game = Drawn("R . r")
    game.give(OfferDraw(), side=STEEL)
    points_after_a_turn(game)
    assert game.battle.draw_offer is None


@pytest.mark.parametrize(
    ("goal", "flaws"),
    [
        (Destroy(), []),
        (Capture(units=("d",)), []),
        (Hold(units=("R",)), ["NO_CELLS", "NEEDLESS_UNITS"]),
        (Destroy(cells=frozenset(cells("A1"))), ["NEEDLESS_CELLS"]),
        (Capture(units=("R",)), ["NO_VEHICLE"]),
        (Capture(units=("d", "gone")), ["NO_VEHICLE"]),
        (BreakThrough(cells=frozenset(cells("A1")), units=("gone",)), ["NO_SUCH_UNIT"]),
    ],
)
def test_an_objective_checks_itself(goal, flaws):
    assert [flaw.name for flaw in goal.flaws(Drawn("R . d").battle.began)] == flaws


def test_an_objective_that_changes_its_kind_keeps_only_what_that_takes():
    run = BreakThrough(points=3, cells=frozenset(cells("A1")), units=("R",))
    assert run.recast(Hold) == Hold(points=3, cells=run.cells)
    assert run.recast(Destroy) == Destroy(points=3, units=("R",))


@pytest.mark.parametrize(
    ("drawing", "anyone", "only_soldiers"),
    [("T . # r", (1, 0), (0, 0)), ("R d # r", (0, 0), (1, 0)), ("R . # r", (1, 0), (1, 0))],
)
def test_a_scenario_may_let_only_soldiers_hold_or_contest_a_place(drawing, anyone, only_soldiers):
    for only, points in ((False, anyone), (True, only_soldiers)):
        game = Drawn(drawing, objectives=objective(Hold, "A1 B1"), only_soldiers_hold=only)
        assert points_after_a_turn(game) == points


def test_a_captured_vehicle_scores_though_only_soldiers_hold_places():
    game = Drawn("T . # r", objectives=objective(Capture, units=("T",)), only_soldiers_hold=True)
    assert points_after_a_turn(game) == (1, 0)


def test_the_stakes_rise_in_the_turns_that_the_scenario_names():
    game = Drawn("R # r", objectives=objective(Hold, "A1", points=2), stakes_rise=(2, 4))
    assert [points_after_a_turn(game)[0] for _ in range(4)] == [2, 6, 10, 16]


def test_a_kill_scores_the_same_at_any_stakes():
    game = Drawn("R # r1 r2", objectives=objective(Destroy), stakes_rise=(2,))
    points_after_a_turn(game)
    game.change("r1", damage=3)
    assert points_after_a_turn(game) == (1, 0)


@pytest.mark.parametrize(
    ("fallen", "enemies", "breaks"),
    [(3, "r1 r2 r3", True), (2, "r1 r2 r3 r4 r5", False), (3, "r1", False)],
)
def test_a_side_breaks_under_its_share_and_at_half_the_enemy(fallen, enemies, breaks):
    game = Drawn(f"R1 R2 R3 R4 # {enemies}", breaks_below=50)
    for n in range(fallen):
        game.change(f"R{n + 1}", damage=2)
    assert strength(game.battle, STEEL).per_cent == 100 - 25 * fallen
    assert (strength(game.battle, STEEL).left <= breaking_point(game.battle, STEEL)) == breaks
    game.end_turn()
    assert game.battle.result == (Ended(EMPIRE, Ending.BROKE) if breaks else None)


def test_a_side_that_has_broken_scores_no_more():
    terms = {"points_to_win": 1, "scoring": Scoring.OWN_TURN, "breaks_below": 50}
    game = Drawn("r1 r2 r3 # R1 R2 R3", objectives=objective(Hold, "A1"), **terms)
    game.change("r2", damage=3)
    game.change("r3", damage=3)
    game.end_turn()
    assert game.battle.result == Ended(STEEL, Ending.BROKE)


def test_those_on_their_way_keep_a_side_from_breaking():
    game = Drawn("R1 R2 R3 # r1 r2 r3", breaks_below=50)
    late = [u.but(arrives=3) if u.id in ("R2", "R3") else u for u in game.battle.scenario.units]
    game.battle = Battle.start(replace(game.battle.scenario, units=tuple(late)))
    game.change("R1", damage=3)
    game.end_turn()
    assert not game.battle.result

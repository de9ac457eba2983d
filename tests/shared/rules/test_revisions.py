"""What the revisions correct, apart from movement. Each case is played before and after."""

from functools import partial

import pytest

from firephase import (
    Attack,
    BailOut,
    Cell,
    EndPhase,
    Heal,
    Move,
    Refusal,
    Side,
    Undo,
    Why,
    fire_phase,
    legal_attacks,
    legal_orders,
    threat,
    why_not,
)
from firephase.analysis.threat import attackers_in_place
from firephase.rules.aftermath import under_fire
from firephase.rules.combat.melee import is_locked
from firephase.rules.movement.choices import choice_cells
from firephase.rules.movement.crews import bail_out_cells
from firephase.rules.victory import losses
from firephase.words.names import loss_name
from firephase.words.refusals import bail_out_warning, explain
from tests.support.drawn import Drawn, at, cells


@pytest.fixture(params=[1, 2], ids=["revision-1", "revision-2"])
def drawn(request):
    return partial(Drawn, revision=request.param)


def by_revision(game, first, second):
    return (first, second)[game.battle.revision - 1]


def offered(game, unit):
    side = game[unit].side
    orders = legal_orders(fire_phase(game.battle, side), side)
    return [order for order in orders if isinstance(order, Attack) and order.unit == unit]


def reason(game, words):
    with pytest.raises(Refusal) as refused:
        game.plan(words)
    return explain(refused.value, game.battle)


RUNNING = """
    .   . r
    .   W .
    T>? . .
    .   . r2
"""


def test_a_crew_that_runs_from_melee_into_a_vehicle_cannot_fire_it(drawn):
    game = drawn(RUNNING)
    game.move("W", "A3")
    assert game.refusal("T khshal-gun r") is by_revision(game, None, Why.RAN_FROM_MELEE)
    assert bool(offered(game, "T")) is by_revision(game, True, False)
    assert game["T"].id in [enemy.id for enemy in attackers_in_place(game.battle, game["r"])]
    game.end_turn()
    game.end_turn()
    assert game.refusal("T khshal-gun r") is None


def test_another_crew_that_did_not_run_can_fire_it(drawn):
    game = drawn("r W T? W2 . . r2")
    game.move("W", "C1")
    game.give(BailOut("T", at("B1")))
    game.move("W2", "C1")
    assert game.refusal("T khshal-gun r2") is None


@pytest.mark.parametrize("behind", ["#", "%", "j", "j!!!"])
def test_an_off_sector_face_must_be_seen(drawn, behind):
    game = drawn(f"""
        . . . d
        A . . {behind}
    """)
    assert game.refusal("A at-rifle d rear") is by_revision(game, None, Why.FACE_HIDDEN)
    faces = [order.face for order in offered(game, "A") if order.targets == ("d",)]
    assert faces == by_revision(game, ["left", "rear"], ["left"])


@pytest.mark.parametrize("behind", ["~", "r"])
def test_water_or_a_soldier_hides_no_face(drawn, behind):
    assert drawn(f". . . d \n A . . {behind}").refusal("A at-rifle d rear") is None


def test_the_face_of_his_own_sector_is_never_hidden(drawn):
    game = drawn("""
        . . # d
        . . . .
        A . . .
    """)
    assert game.refusal("A at-rifle d left") is game.refusal("A at-rifle d rear") is None


def test_a_turned_hull_looks_on_to_a_diagonal_cell(drawn):
    game = drawn("""
        A . . .    .
        . . . d:NE .
        . . # .    .
    """)
    assert game.refusal("A at-rifle d rear") is by_revision(game, None, Why.FACE_HIDDEN)


def test_a_turrets_second_target_is_in_the_wedge_about_its_first(drawn):
    game = drawn("r T r2")
    assert game.refusal("T universal r r2") is by_revision(game, None, Why.OUTSIDE_ARC)
    assert any(len(o.targets) == 2 for o in offered(game, "T")) is by_revision(game, True, False)
    assert drawn("T . r \n . . r2").refusal("T universal r r2") is None


@pytest.mark.parametrize("gunner", ["m", "u"])
def test_a_gunner_on_foot_or_at_an_open_mount_is_not_bound_so(drawn, gunner):
    game = drawn(f"{gunner} . R \n . . . \n . . R2")
    assert game.refusal(f"{gunner} doll R R2") is None


def test_a_crew_does_not_bail_out_beside_an_enemy(drawn):
    game = drawn(". A . d *")
    assert game.why_not(BailOut("d", at("C1"))) is by_revision(game, None, Why.BESIDE_ENEMY)
    out = {order.to for order in legal_orders(game.battle, Side.EMPIRE)}
    assert out == by_revision(game, cells("C1 E1"), game.marked)


@pytest.mark.parametrize("drawing", [". A . d #", "R A!! . d ."])
def test_unless_it_has_no_other_cell_or_he_is_unconscious(drawn, drawing):
    assert drawn(drawing).why_not(BailOut("d", at("C1"))) is None


def test_a_vehicle_left_in_the_enemys_turn_misses_its_next_fire(drawn):
    game = drawn("A . . d< .")
    assert bool(bail_out_warning(game.battle, game["d"])) is by_revision(game, False, True)
    game.give(BailOut("d", at("C1")))
    game.end_turn()
    game.move("d-crew", "D1")
    assert game.refusal("d doll A") is by_revision(game, None, Why.JUST_ABANDONED)
    game.give(Undo())
    game.move("d-crew", "D1")
    assert bool(offered(game, "d")) is by_revision(game, True, False)
    assert attackers_in_place(game.battle, game["A"]) != []  # it will be a danger in the turn after
    game.end_turn()
    game.end_turn()
    assert game.refusal("d doll A") is None


def test_so_it_is_no_danger_in_that_turn(drawn):
    game = drawn("A . . . . . . . . . . . . d< .")
    game.give(BailOut("d", at("O1")))
    assert bool(threat(game.battle, game["A"])) is by_revision(game, True, False)


def test_it_fires_for_the_enemy_who_takes_it_and_stays_silent_when_retaken(drawn):
    game = drawn(". W d< . . . w . . R")
    game.change("w", at=at("F1"))
    game.give(BailOut("d", at("D1")))
    game.move("W", "C1")
    assert game.refusal("d dakhsa-gun d-crew") is None
    game.end_turn()
    game.give(BailOut("d", at("B1")))
    game.move("d-crew", "C1")
    assert game.refusal("d doll W") is by_revision(game, None, Why.JUST_ABANDONED)


def test_a_vehicle_left_in_its_own_turn_fires_when_retaken(drawn):
    game = drawn("r . . T .")
    game.give(BailOut("T", at("E1")))
    game.move("T-crew", "D1")
    assert game.refusal("T universal r") is None


def test_either_side_may_attack_an_empty_vehicle(drawn):
    game = drawn("T A . E? . r")
    assert game.refusal("A at-rifle E") is by_revision(game, Why.FRIENDLY_TARGET, None)
    assert game.refusal("A at-rifle T") is Why.FRIENDLY_TARGET
    assert any(o.targets == ("E",) for o in offered(game, "A")) is by_revision(game, False, True)
    assert list(legal_attacks(game.battle, game["A"])) == []


def test_nobody_fights_across_a_corner_between_walls(drawn):
    game = drawn("""
        R # . . . .
        # r . . . N
    """)
    assert is_locked(game.battle, game["r"]) is by_revision(game, True, False)
    assert game.refusal("R melee r") is by_revision(game, None, Why.WALLED_OFF)
    assert game.refusal("r sand-wasp N") is by_revision(game, Why.LOCKED_IN_MELEE, None)
    assert bool(attackers_in_place(game.battle, game["R"])) is by_revision(game, True, False)


@pytest.mark.parametrize("corner", ["%", "~", "j"])
def test_one_wall_and_anything_else_make_no_such_corner(drawn, corner):
    assert drawn(f"R # \n {corner} r").refusal("R melee r") is None


def test_nor_is_anybody_treated_across_it(drawn):
    game = drawn("""
        H # . . .
        # R! . . r
    """)
    game.give(EndPhase())
    assert game.why_not(Heal("H", "R")) is by_revision(game, None, Why.WALLED_OFF)


@pytest.mark.parametrize("corner", ["#", "~", "j", "T!!!", "R"])
def test_a_crew_does_not_squeeze_out_between_two_blocked_cells(drawn, corner):
    game = drawn(f"""
        d # N
        {corner} . #
    """)
    assert bail_out_cells(game.battle, game["d"]) == by_revision(game, [Cell(1, 1)], [])


@pytest.mark.parametrize("corner", ["r", "R!!"])
def test_a_friend_or_a_body_does_not_block_it(drawn, corner):
    game = drawn(f"""
        d # . N
        {corner} * # .
    """)
    assert set(bail_out_cells(game.battle, game["d"])) == game.marked


def test_nor_does_a_dodger(drawn):
    game = drawn("""
        A . . r #
        # # # ~ .
    """)
    game.attack("A at-rifle r", 6, 6)
    open_ = set(choice_cells(game.battle, game.battle.choice))
    assert open_ == by_revision(game, cells("C1 E2"), cells("C1"))


def lost(game):
    return [[unit.id for unit in losses(game.battle, side)] for side in (Side.EMPIRE, Side.STEEL)]


def test_a_captured_vehicle_is_its_first_owners_loss(drawn):
    game = drawn("W . d . . . . r", turns=1)
    game.give(BailOut("d", at("D1")))
    assert lost(game) == [["d"], []]
    game.move("W", "C1")
    assert lost(game) == by_revision(game, [[], []], [["d"], []])
    assert loss_name(game["d"], Side.EMPIRE) == "captured"
    game.end_turn()
    game.end_turn()
    assert game.battle.result.winner is by_revision(game, None, Side.STEEL)


def test_it_stays_so_when_the_captor_leaves_it_and_ends_when_it_is_won_back(drawn):
    game = drawn("W . d . . . . r")
    game.give(BailOut("d", at("D1")))
    game.move("W", "C1")
    game.give(BailOut("d", at("B1")))
    assert lost(game) == by_revision(game, [[], ["d"]], [["d"], []])
    game.end_turn()
    game.move("d-crew", "C1")
    assert lost(game) == [[], []]


def test_one_that_began_empty_is_nobodys_loss(drawn):
    game = drawn("W d? . . r")
    game.move("W", "B1")
    assert lost(game) == [[], []]


def test_each_new_refusal_names_its_own_cause():
    game = Drawn(RUNNING)
    game.move("W", "A3")
    assert "its crew ran from melee" in reason(game, "T universal r")
    assert "what stands at D2" in reason(Drawn(". . . d \n A . . #"), "A at-rifle d rear")
    assert "cannot be seen" in reason(Drawn(". . . d \n A . . #"), "A at-rifle d right")
    assert "first target, at A1" in reason(Drawn("r T r2"), "T universal r r2")
    game = Drawn("r j> . . . . R", first=Side.EMPIRE)
    game.change("r", inside="j", at=at("B1"))
    game.move("j", "C1")
    refusal = why_not(game.battle, Side.EMPIRE, Move("r", at("E1")))
    assert "can only step off" in explain(refusal, game.battle)


@pytest.mark.parametrize(("revision", "exposed"), [(2, False), (3, True)])
def test_a_grenade_round_a_corner_puts_a_man_under_fire_from_revision_3(revision, exposed):
    drawing = """
        R . . . . . .
        . . . . . . .
        . . . . # . .
        . . . . . . r
    """
    game = Drawn(drawing, revision=revision)
    assert game.refusal("R stub r") == "no-line-of-fire"
    assert under_fire(game.battle, game["r"]) is exposed
    assert not under_fire(game.battle.with_units(game["R"].but(damage=2)), game["r"])

"""H2: overwatch."""

from fractions import Fraction

import pytest

from firephase import (
    BailOut,
    Battle,
    EndPhase,
    Heal,
    Move,
    Side,
    StepAside,
    Undo,
    Why,
    events,
    odds,
    resolve,
)
from firephase.files.house_rules import with_house_rules
from firephase.rules.model.scenario import HouseRule
from firephase.rules.movement.moving import after_move, fire_on_route, plan_move
from firephase.rules.movement.overwatch import WatchedPath, chance_of_harm, watched_cells
from tests.support.drawn import Drawn, at
from tests.support.seeded import varied_battle

MISS, WOUND, KNOCK_OUT = (1,), (6, 4, 4), (6, 6, 6)  # by a Sand Wasp from afar

STREET = """
    R . . . . . .
    # # # . # # #
    # # # . # # #
    # # # . # # #
    # # # r # # #
"""


def watched(drawing, house_rules=(HouseRule.OVERWATCH,)):
    """Steel is to move, after a turn in which the Empire did nothing."""
    drawn = Drawn(drawing, first=Side.EMPIRE, house_rules=house_rules)
    drawn.end_turn()
    return drawn


def fired(drawn):
    return [(e.unit, e.weapon, str(e.aim)) for e in drawn.events if isinstance(e, events.Attacked)]


def test_it_is_off_unless_chosen():
    watched(STREET, house_rules=()).move("R", "F1")


def test_nobody_is_on_watch_before_his_first_turn():
    Drawn(STREET, house_rules=(HouseRule.OVERWATCH,)).move("R", "F1")


def test_only_those_who_neither_moved_nor_attacked_go_on_watch():
    drawn = Drawn(
        """
        r1 r2 r3 h r4! r5!! d> k>
        .  .  .  . .   .    .  .
        .  R  .  . .   .    .  .
        """,
        first=Side.EMPIRE,
        house_rules=(HouseRule.OVERWATCH,),
    )
    drawn.move("r3", "D2")
    drawn.move("d", "G1", facing="SE")
    drawn.move("r4", "E2")
    drawn.give(Undo())
    drawn.give(EndPhase())
    drawn.attack("r2 sand-wasp R", 1, 1)
    drawn.give(Heal("h", "r4"))
    drawn.end_turn()
    assert [unit.id for unit in drawn.battle.units.values() if unit.on_watch] == ["r1", "r4", "k"]
    drawn.end_turn()
    assert [unit.id for unit in drawn.battle.units.values() if unit.on_watch] == ["R"]


def test_it_fires_at_the_first_cell_in_its_line_and_the_move_goes_on_and_is_final():
    drawn = watched(STREET)
    drawn.move("R", "F1", *MISS)
    assert fired(drawn) == [("r", "sand-wasp", "C1")]
    assert (drawn["R"].at, drawn["R"].spent) == (at("F1"), 5000)
    assert drawn.why_not(Undo()) is Why.NOTHING_TO_UNDO


def test_it_fires_once():
    drawn = watched(STREET)
    drawn.move("R", "C1", *MISS)
    drawn.move("R", "D1")
    drawn.give(Undo())
    assert drawn["R"].at == at("C1")


def test_it_keeps_its_own_next_attack():
    drawn = watched(STREET)
    drawn.move("R", "C1", *MISS)
    drawn.end_turn()
    drawn.attack("r sand-wasp R", *MISS)


@pytest.mark.parametrize(("dice", "cell"), [(WOUND, "D1"), (KNOCK_OUT, "C1")])
def test_a_wound_shortens_the_move_and_two_end_it(dice, cell):
    drawn = watched(STREET)
    drawn.move("R", "F1", *dice)
    assert drawn["R"].at == at(cell)


def test_a_shortened_move_does_not_end_on_a_friend():
    drawn = watched(STREET.replace("R . . .", "R . . C"))
    drawn.move("R", "F1", *WOUND)
    assert drawn["R"].at == at("C1")


def test_he_is_not_fired_at_on_a_friends_cell():
    watched(STREET.replace("R . . . .", "R . C H N")).move("R", "F1")


def test_the_nearest_fires_first_and_the_rest_hold_once_he_is_down():
    drawing = "r1 . . . . . R . . . . . r2"
    drawn = watched(drawing)
    drawn.move("R", "H1", *MISS, *MISS)
    assert [unit for unit, _weapon, _cell in fired(drawn)] == ["r2", "r1"]
    drawn = watched(drawing)
    drawn.move("R", "H1", *KNOCK_OUT)
    assert drawn["r1"].on_watch


def test_a_heavy_weapon_waits_for_a_vehicle_and_a_rifle_for_a_soldier():
    drawn = watched("a . . . . . R\nr . . . . . .\n. . . . . . T<")
    drawn.move("R", "F1", *MISS)
    assert fired(drawn) == [("r", "sand-wasp", "F1")]
    drawn.move("T", "F3", *MISS)
    assert fired(drawn) == [("a", "launcher", "F3")]


def test_a_hull_weapon_keeps_to_its_arc_and_a_man_in_melee_cannot_fire():
    watched("k< . . . . R").move("R", "E1")
    watched("C r . . . . R").move("R", "F1")


def test_turning_on_the_spot_draws_no_fire():
    watched("a . . . . T<").move("T", "F1", facing="N")


@pytest.mark.parametrize(
    ("dice", "cell", "state"),
    [((6, 4, 3), "F1", "damaged"), ((6, 4, 5), "I1", "immobilised")],
)
def test_a_vehicle_drives_on_if_it_can_and_its_crew_is_not_asked(dice, cell, state):
    drawn = watched("a . . . . . . . . T<\n. . . . . . . . . .")
    drawn.move("T", "F1", *dice)
    assert (drawn["T"].at, drawn["T"].state, drawn.battle.choice) == (at(cell), state, None)
    assert drawn.why_not(BailOut("T", at(cell[0] + "2"))) is None


def test_a_vehicle_that_is_stopped_runs_nobody_over():
    drawn = watched("a . . . . T<")
    drawn.move("T", "A1", 6, 4, 5)
    assert drawn.states("a T") == ["healthy", "immobilised"]


def test_a_drive_that_goes_on_after_a_dodge_draws_fire():
    drawn = watched(
        """
        T> r . .
        #  . # .
        #  # # .
        #  # # .
        #  # # a
        """
    )
    drawn.move("T", "D1", 6)
    drawn.give(StepAside(at("B2")), *MISS)
    assert (drawn["T"].at, fired(drawn)) == (at("D1"), [("a", "launcher", "C1")])


def test_the_preview_gives_each_shot_and_the_exact_risk():
    drawn = watched("r . . . . . R . . . . . n")
    route = plan_move(drawn.battle, Move("R", at("H1")))
    shots = fire_on_route(drawn.battle, drawn["R"], route)
    assert [(shot.step, shot.plan.attacker.id) for shot in shots] == [(1, "n"), (1, "r")]
    first, second = (odds(shot.plan.shots[0])["healthy"] for shot in shots)
    assert chance_of_harm(shots) == 1 - first * second > Fraction(1, 2)
    assert after_move(drawn.battle, drawn["R"], route).units["R"].at == at("H1")


@pytest.mark.parametrize("rules", [[HouseRule.OVERWATCH], HouseRule])
@pytest.mark.parametrize("seed", range(6))
def test_the_cells_that_a_map_marks_are_those_that_draw_fire(seed, rules):
    battle = Battle.start(with_house_rules(varied_battle(seed).scenario, rules))
    for _phase in range(2):
        battle = resolve(battle, battle.side, EndPhase()).battle
    free = [cell for cell, ground in battle.map.terrain.items() if ground != "wall"]
    free = set(free).difference(battle.occupants)
    for mover in (unit for unit in battle.force(battle.side) if unit.active and unit.on_map):
        drawing = {c for c in free if draws_fire(battle, mover, c)}
        assert watched_cells(battle, mover, free) == drawing


def draws_fire(battle, mover, cell):
    path = [events.Pose(cell, mover.facing)]
    return any(WatchedPath(battle, mover, path).fire_drawn(battle, mover, path))

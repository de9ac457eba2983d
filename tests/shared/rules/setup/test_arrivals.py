"""T6."""

from random import Random

import pytest

from firephase import BailOut, Battle, FileError, Side, fold, make_bot, parse_scenario
from firephase.bots import LEVELS
from firephase.bots.simulation import play
from firephase.rules.model.events import Arrived, Ended, Ending
from firephase.words.narration import narrate
from tests.support.drawn import Drawn, at

GUARD = '{ id = "guard", type = "empire-rifleman", side = "empire", at = "F1" }'
SCOUT = '{ id = "scout", type = "steel-smg-gunner", side = "steel", at = "A1" }'
LATE = '{ id = "late", type = "steel-medic", side = "steel", at = "A1", arrives = 2 }'
CARRIER = '{ id = "bus", type = "kish-amolo", side = "empire", at = "E1", arrives = 2 }'
RIDER = '{ id = "rider", type = "empire-medic", side = "empire", inside = "bus" }'


def scenario(*units, rows="......", more=""):
    return parse_scenario(f"turns = 4\nmap = '''{rows}'''\nunits = [{', '.join(units)}]\n{more}")


def game_of(*units, **keys):
    game = Drawn("R r")
    game.battle = Battle.start(scenario(*units, **keys))
    return game


def test_a_unit_enters_as_its_own_turn_begins_and_may_move():
    game = game_of(GUARD, LATE, CARRIER, RIDER)
    game.end_turn()
    assert list(game.battle.units) == ["guard"]
    game.end_turn()
    assert game.events[-1] == Arrived("late", at("A1"))
    assert list(game.battle.awaited) == ["bus", "rider"]
    game.move("late", "B1")
    game.end_turn()
    assert (game["rider"].inside, game["rider"].at) == ("bus", at("E1"))


def test_a_taken_cell_gives_way_to_the_nearest_on_this_side_of_a_wall():
    game = game_of(GUARD, SCOUT, LATE, rows=".#....\n.#....")
    game.end_turn()
    game.end_turn()
    assert game["late"].at == at("A2")


def test_with_no_room_it_waits():
    game = game_of(GUARD, SCOUT, LATE, rows=".#....")
    for _ in range(4):
        game.end_turn()
    assert list(game.battle.awaited) == ["late"]


def test_a_side_is_not_wiped_out_while_help_is_on_the_way():
    for units, result in ([SCOUT, LATE], None), ([SCOUT], Ended(Side.EMPIRE, Ending.WIPED_OUT)):
        game = game_of(GUARD, *units)
        game.attack("guard sand-wasp scout", 6, 6, 6)
        assert game.battle.result == result


def test_a_crew_does_not_take_the_id_of_a_unit_to_come():
    tank = '{ id = "t", type = "khshal", side = "steel", at = "C1" }'
    game = game_of(GUARD, tank, LATE.replace("late", "t-crew"))
    game.give(BailOut("t", at("B1")))
    assert game["t-crew-2"].at == at("B1")


def test_the_log_tells_of_it():
    before = game_of(GUARD, LATE).battle
    (line,) = narrate(before, [Arrived("late", at("B1"))])
    assert line.text.startswith("Reinforcement:") and line.text.endswith("B1")
    assert fold(before, [Arrived("late", at("B1"))]).units["late"].at == at("B1")


@pytest.mark.parametrize(
    ("units", "cause"),
    [
        ([LATE.replace("= 2", "= 5")], "never arrive"),
        ([LATE.replace("= 2", "= 0")], "from 1 to"),
        ([LATE, LATE.replace("late", "later")], "is taken"),
        ([CARRIER, RIDER.replace(" }", ", arrives = 3 }")], "with his vehicle, in turn 2"),
    ],
)
def test_a_file_with_an_impossible_arrival_is_refused(units, cause):
    with pytest.raises(FileError, match=cause):
        scenario(*units)


@pytest.mark.parametrize("level", LEVELS)
def test_bots_play_a_battle_that_begins_empty_and_names_units_to_come(level):
    objectives = (
        'objectives = [{ kind = "capture", units = ["bus"] }, { kind = "destroy" }, '
        '{ kind = "break-through", cells = ["C2"], units = ["late"] }]'
    )
    mission = scenario(LATE, CARRIER, RIDER, rows="......\n......", more=objectives)
    seeds = Random(1)
    battle = play(mission, {side: make_bot(level, seeds.randrange(99)) for side in Side}, 1)
    assert battle.result and "late" in battle.units

"""Attempts at a puzzle, with no screen, and the progress that they leave."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from firephase import Attack, Battle, EndPhase, FileError, Move, Side, best_turn, load_ruleset
from firephase.puzzles import load_puzzles
from firephase.puzzles.mining import as_puzzle
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.puzzles.controller import PuzzleController
from firephase_client.puzzles.progress import Progress, keep_own_puzzle, record
from firephase_client.user.home import home
from firephase_client.user.settings import Settings
from tests.support.commands import firephase  # noqa: F401
from tests.support.drawn import Drawn, at

STEEL = Side.STEEL
FIELD = "M . . . . . . m \n . . . . . . . ."
BURST = Attack("M", "universal", ("m",))


@asynccontextmanager
async def attempt(drawing, dice=(), answering=False):
    battle = Drawn(drawing).battle
    puzzle = as_puzzle("1", battle.scenario, "m", best_turn(battle, "m"), None)
    async with Embedded(load_ruleset()) as hosting:
        judged = []
        seats = await start_solo(hosting, puzzle.scenario(), STEEL, "T", None, dice, kept=False)
        settings = Settings(animations=False)
        controller = PuzzleController(seats, settings, puzzle, judged.append, answering=answering)
        running = asyncio.create_task(controller.run())
        await until(lambda: controller.ready)
        yield controller
        assert judged or not (answering or controller.yours)
        running.cancel()
        await asyncio.wait([running])


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.001)


async def play(controller, *orders):
    for order in orders:
        await until(lambda: controller.ready and not controller.battle.choice)
        controller.give(STEEL, order)


@pytest.mark.parametrize("cell", ["E1", "E2"])
async def test_any_best_plan_solves_it_whatever_the_dice_do(cell):
    async with attempt(FIELD.replace("M .", ". M", 1), dice=(1, 1)) as controller:
        await play(controller, Move("M", at(cell)), EndPhase(), BURST)
        await until(lambda: controller.over)
        assert (controller.solved, controller.target_is_out) == (True, False)


async def test_a_worse_plan_fails_though_it_kills():
    async with attempt(FIELD, dice=(6, 6, 6)) as controller:
        await play(controller, EndPhase(), BURST)
        await until(lambda: controller.over)
        assert (controller.solved, controller.target_is_out) == (False, True)
        assert (controller.yours.chance, controller.moved_well) == (
            controller.best.chance / 2,
            False,
        )


async def test_the_right_moves_are_told_from_the_wrong_shot():
    async with attempt("M . . . . . . m \n . . . m1 . . . .", dice=(1, 1, 1)) as controller:
        await play(
            controller, *controller.best.moves, EndPhase(), Attack("M", "universal", ("m1",))
        )
        assert (controller.solved, controller.moved_well) == (False, True)


async def test_no_shot_and_no_second_target_is_proposed():
    async with attempt("M . . . . . . m \n . . . . . . . m1") as controller:
        await play(controller, EndPhase())
        cursor = controller.cursor
        await until(lambda: controller.ready and cursor.weapon)
        assert cursor.pointed.id == "M"
        cursor.next_target()
        assert (len(cursor.bursts), len(cursor.intent.plan.shots)) == (1, 1)


async def test_only_a_hint_shows_a_figure_and_it_is_the_score_of_the_whole_plan():
    async with attempt(FIELD.replace(" . .", " N .", 1), dice=(1,) * 9) as controller:
        controller.select(controller.battle.units["M"])
        controller.cursor.point(at("B2"))
        figures = []
        for _hint in range(3):
            figures.append(controller.prospect)
            controller.take_hint()
        await play(controller, Move("M", at("B2")), EndPhase(), BURST)
        assert figures == [None, None, controller.yours.chance]
        await until(lambda: controller.over)
        assert controller.battle.units["N"].attack_spent


async def test_a_blast_is_pointed_out_when_nobody_has_a_direct_shot():
    async with attempt("R . . . % m") as controller:
        assert not controller.needs_free_aim
        await play(controller, EndPhase())
        await until(lambda: controller.needs_free_aim)


async def test_holding_fire_is_a_plan_with_no_chance():
    async with attempt(FIELD) as controller:
        await play(controller, EndPhase(), EndPhase())
        assert (controller.over, controller.yours.chance) == (True, 0)


async def test_the_enemy_dodges_by_himself_and_only_the_first_shot_is_judged():
    drawing = "A ~ ~ ~ m . \n N ~ ~ ~ . ."
    async with attempt(drawing, dice=(6, 6, 1)) as controller:
        await play(controller, EndPhase(), Attack("A", "at-rifle", ("m",)))
        await until(lambda: controller.battle.units["m"].at != at("E1"))
        yours = controller.yours.chance
        await until(lambda: controller.over)
        assert controller.yours.chance == yours > 0


async def test_a_move_that_rolls_dice_is_turned_down():
    async with attempt("T> . m . .") as controller:
        await play(controller, Move("T", at("E1")))
        assert "no move may roll dice" in controller.notice
        assert controller.battle.units["T"].at == at("A1")


async def test_the_answer_plays_itself_and_solves_nothing():
    async with attempt(FIELD, answering=True) as controller:
        await until(lambda: controller.over)
        gunner = controller.battle.units["M"]
        assert (gunner.at, gunner.attack_spent, controller.solved) == (at("E1"), True, False)


def test_the_next_puzzle_follows_how_he_does():
    puzzles = load_puzzles()
    for _ in range(3):
        record(Progress().next(), solved=True, aided=False)
    high = puzzles.index(Progress().next())
    for _ in range(5):
        record(Progress().next(), solved=False, aided=False)
    assert puzzles.index(Progress().next()) < high > 7


def test_only_the_first_attempt_moves_him_on_the_ladder():
    first, second, *_rest = load_puzzles()
    record(first, solved=False, aided=False, first=True)  # He has ended his moves.
    record(first, solved=True, aided=False, first=True)
    assert Progress().level == 4
    record(second, solved=False, aided=False, first=True)
    record(second, solved=True, aided=False)
    assert Progress().level == 2


def test_a_solved_puzzle_stays_solved_and_comes_last():
    first, second, *_rest = load_puzzles()
    record(first, solved=True, aided=False)
    record(first, solved=False, aided=True)
    record(second, solved=False, aided=False)
    assert Progress().is_solved(first)
    assert Progress().next([first, second]) == second
    record(second, solved=True, aided=True)
    assert Progress().next([first, second], after=second) == first


def test_a_missed_kill_is_kept_once():
    battle = Drawn(FIELD).battle
    puzzle = keep_own_puzzle(battle, "m")
    assert keep_own_puzzle(battle, "m") == puzzle
    assert Progress().by_theme()[None] == [puzzle]
    assert best_turn(Battle.start(puzzle.scenario()), "m").chance == puzzle.chance


@pytest.mark.parametrize(
    "typed",
    [
        {"target": "nobody"},
        {"target": "M"},
        {"best": "25/3x"},
        {"best": "1/0"},
        {"text": "map = 3"},
        {"rules": "["},
        {"best": 3},
        {"idea": {"theme": "melee", "unit": "nobody", "cell": "A1", "without": "0"}},
        {"idea": {"theme": "thin-armour", "unit": "M", "cell": "A1", "without": "0"}},
    ],
    ids=str,
)
def test_an_own_puzzle_that_cannot_be_set_names_its_file_and_costs_no_other(typed):
    sound = keep_own_puzzle(Drawn(FIELD).battle, "m")
    stored = json.loads((path := home() / "puzzles.json").read_text())
    own = [stored["own"][0] | typed, *stored["own"]]
    path.write_text(json.dumps(stored | {"own": own}))
    (fault,) = Progress().faults
    assert "puzzles.json" in fault
    assert Progress().puzzles == [*load_puzzles(), sound]
    record(sound, solved=True, aided=False)
    assert json.loads(path.read_text())["own"] == own


def test_a_broken_file_is_named_and_left_alone():
    home().mkdir(parents=True, exist_ok=True)
    (path := home() / "puzzles.json").write_text("{")
    with pytest.raises(FileError, match=r"puzzles\.json"):
        record(load_puzzles()[0], solved=True, aided=False)
    assert path.read_text() == "{"


def test_the_command_lists_them_with_what_is_solved(firephase):  # noqa: F811
    first = load_puzzles()[0]
    record(first, solved=True, aided=False)
    listed = firephase("puzzles --json").json
    assert {"id", "theme", "scenario", "target", "best", "solved"} <= set(listed[0])
    assert [one["id"] for one in listed if one["solved"]] == [first.id]
    assert (listed[0]["best"], listed[0]["scenario"]) == (first.best, first.text)
    assert "[x]" in firephase("puzzles").out
    assert "no puzzle 'x'" in firephase("puzzle x").err

"""Quitting changes nothing: of two copies of one game, one is restarted after every key."""

import asyncio
import shutil
from contextlib import asynccontextmanager
from functools import partial
from random import Random

import pytest

from firephase import Cell, EndPhase, Phase, Side, load_mission, load_ruleset, parse_scenario
from firephase.protocol.messages import Create, Presence, Refused
from firephase.protocol.problems import Problem
from firephase_client.connection import joining
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.play.controller import Controller
from firephase_client.play.intent import Walk
from firephase_client.seats.seat import Seat, saved_seats
from firephase_client.ui.battle.modes.live import LiveMode
from firephase_client.ui.battle.screen import BattleScreen
from firephase_client.ui.flows.battle import fight
from firephase_client.user.home import home
from firephase_client.user.settings import Settings
from tests.support.playing import answered
from tests.support.screen import playing, position, running
from tests.support.servers import end, find_or_create
from tests.support.wars import RAID

SQUAD = [
    f"{man} steel-smg-gunner {cell}" for man, cell in zip("ABC", ("A1", "B2", "A3"), strict=True)
]
FORD = "\n" + "".join(f"....{ford}{'.' * 40}\n" for ford in ("~~~~", "....", "~~~~"))
MARCH = position(*SQUAD, "r empire-rifleman AV1", "s empire-rifleman AV3", map_=FORD)


@pytest.fixture
def two_copies(tmp_path, monkeypatch):
    """Plays the `steps` in one sitting, and in a sitting each. It returns what both showed."""

    async def compare(scenario, bot, sitting, steps, state):
        async with Embedded(load_ruleset()) as hosting:
            seats = await start_solo(hosting, scenario, Side.STEEL, "Ann", bot, kept=True)
            for session in seats.sessions:
                await session.close()
        shutil.copytree(home(), tmp_path / "copy")
        states = []
        async with sitting() as game:
            for step in steps:
                await step(game)
                states.append(state(game))
        monkeypatch.setenv("FIREPHASE_HOME", str(tmp_path / "copy"))
        for step, expected in zip([*steps, None], [None, *states], strict=True):
            async with sitting() as game:
                assert expected is None or state(game) == expected
                if step:
                    await step(game)
        return states

    return compare


@asynccontextmanager
async def resumed():
    async with Embedded(load_ruleset()) as hosting:
        yield await LocalSeats.resumed(hosting.solo(), saved_seats()[0])


@asynccontextmanager
async def with_no_screen():
    async with resumed() as seats:
        game = Controller(seats, Settings(animations=False))
        task = asyncio.create_task(game.run())
        yield game
        await end(task)


@asynccontextmanager
async def on_the_screen():
    async with resumed() as seats, running(partial(fight, seats=seats)) as game:
        await past_the_war_map(game)
        yield game


async def past_the_war_map(game):
    while type(game.screen).__name__ == "WarMapPage":
        await game.keys("enter")


def of_controller(game):
    waiting = [unit.id for unit in game.cursor.to_act]
    return (
        game.battle.units,
        waiting,
        dict(game.notes.marches),
        game.session.orders.hints,
        game.entries[-1],
    )


def of_screen(game):
    """Adds what is drawn up: the placement on the map, or the page without its highlight."""
    live = next(s for s in game.app.screen_stack if isinstance(s, BattleScreen)).mode.controller
    drawn = getattr(game.screen, "_army", None) or getattr(game.screen, "_draft", game.controller)
    drawn = dict(drawn) if isinstance(drawn, dict) else getattr(drawn, "order", None)
    return *of_controller(live), drawn


async def a_random_key(seed, game):
    random, cursor = Random(seed), game.cursor
    units = random.sample(cursor.to_act, random.randint(0, len(cursor.to_act)))
    can_undo = game.battle.savepoints or game.notes.last_deed(game.battle)
    if can_undo and random.random() < 0.4:
        game.undo()
    elif not units or game.battle.phase is not Phase.MOVE:
        game.give(game.battle.side, EndPhase())
    else:
        cursor.select_group(units) if units[1:] else cursor.select(units[0])
        cursor.point(Cell(random.randrange(48), random.randrange(3)))
        if random.random() < 0.2:
            game.stay()
        elif cursor.sending:
            game.send_group()
        elif isinstance(cursor.intent, Walk):
            game.walk(cursor.intent.order)
    await answered(game)


async def test_random_moves_stays_and_undoing(two_copies):
    steps = [partial(a_random_key, seed) for seed in range(50)]
    states = await two_copies(parse_scenario(MARCH), None, with_no_screen, steps, of_controller)
    assert len({tuple(marches.items()) for _units, _waiting, marches, *_rest in states}) > 10


def by_keys(script):
    """A step is one key that changes something, after those that aim it or type its text."""

    async def press(keys, game):
        await game.keys(keys)
        await game.until(lambda: "Thinking of" not in game.text)

    return [partial(press, keys) for keys in script.split("|")]


async def place_a_unit(game):
    game.controller.select(unit := game.controller.units[0])
    await game.keys(f"g {' '.join(str(min(game.controller.free_cells(unit))))} enter enter")


async def test_a_groups_move_its_undoing_and_hints(two_copies):
    steps = by_keys("n | * g Z 2 enter enter | u | n | * s | u")
    first, sent, undone, *_rest, last = await two_copies(
        parse_scenario(MARCH), "regular", on_the_screen, steps, of_screen
    )
    assert (len(sent[2]), undone[:3], last[:3]) == (3, first[:3], first[:3])
    assert (first[3], sent[3], last[3]) == (1, 0, 1)


async def test_an_army_and_its_placement(two_copies):
    steps = [*by_keys("1 | - | enter 2 | enter"), place_a_unit, place_a_unit, *by_keys("u | u")]
    states = await two_copies(
        load_mission("generated-small:1"), None, on_the_screen, steps, of_screen
    )
    whole, less, _other, proposed, once, twice, undone, as_proposed = (
        state[-1] for state in states
    )
    assert whole != less
    assert twice != once == undone != proposed == as_proposed


async def test_a_muster(two_copies):
    steps = by_keys("n T o m enter | down space | tab + left home | f")
    states = await two_copies(parse_scenario(RAID), None, on_the_screen, steps, of_screen)
    assert states[-1][-1].recruits[0].name == {"en": "Tom"}


async def test_ctrl_q_waits_for_the_moves_that_the_screen_has_shown():
    async with playing(MARCH) as game:
        controller = game.controller
        await game.keys("* g Z 2 enter")
        controller.send_group()
        game.app.request_exit()
        await game.until(lambda: game.over)
        assert len(controller.session.log.battle.savepoints) == 3


async def test_a_draft_stays_until_the_log_has_its_order(monkeypatch):
    async def full_disk(*_order):
        return Refused(Problem.STORAGE, "")

    async with Embedded(load_ruleset()) as hosting:
        seats = await start_solo(hosting, parse_scenario(RAID), Side.STEEL, "Ann", None, kept=True)
        async with running(partial(fight, seats=seats)) as game:
            await game.keys("enter enter n T o m enter")
            monkeypatch.setattr(seats, "order", full_disk)
            await game.keys("enter")
            await game.sees("Nothing was changed")
    async with on_the_screen() as game:
        assert "Tom" in game.text


async def test_an_army_and_a_placement_are_sent_before_the_clock_runs_out(monkeypatch):
    async def run_out(then):
        entries = len(live.entries)
        monkeypatch.setattr(
            LiveMode, "seconds_left", lambda _mode: 1 if len(live.entries) == entries else 30
        )
        await game.until(lambda: len(live.entries) > entries)
        await game.sees(then)

    async with playing(load_mission("generated-small:1").source, side=Side.EMPIRE) as game:
        live = game.controller
        await game.keys("1 - i")
        army = dict(game.app.screen_stack[-2]._army)
        await run_out("Your army: Steel")
        await game.keys("enter")
        await game.sees("Space accepts")
        await place_a_unit(game)
        placed = game.controller.order
        await run_out("STEEL")
        assert live.battle.armies[Side.EMPIRE] == army
        assert live.entries[-1].body.order == placed


async def test_no_draft_is_sent_for_one_who_is_past_a_deadline_in_days(net):
    await net.start()
    listing = await find_or_create(net.server, Create("post", "generated-small:1", days=3))
    seats = {side: Seat.new(net.server.address, listing, side) for side in Side}
    net.follow(await joining.sit_down(net.server, seats[Side.STEEL], Side.STEEL))
    late = await joining.sit_down(net.server, seats[Side.EMPIRE], Side.EMPIRE)
    async with running(partial(fight, seats=LocalSeats([late]))) as game:
        await game.sees("Your army")
        late.presence = Presence(clock={Side.EMPIRE: 0})
        game.app.screen_stack[-2].mode._tick()
        assert game.controller.notes.drafts
        assert not game.controller.outbox

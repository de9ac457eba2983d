"""The screen: keys, start-up and idling, on a 120×40 pty."""

import os
import sys
from collections.abc import Iterator
from itertools import cycle, islice, product
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace

from benchmarks.rows import Row, p99
from benchmarks.terminal import FIREPHASE, Terminal
from firephase import (
    Battle,
    Cell,
    Scenario,
    dump_scenario,
    load_mission,
    make_bot,
    parse_scenario,
    resolve,
    rolled_by,
)
from firephase.files.battlefields import MAX_SIDE
from firephase.rules.model.grid import Map

RIGHT, LEFT, UP, DOWN = "\x1b[C", "\x1b[D", "\x1b[A", "\x1b[B"
LEAP_RIGHT = "\x1b[1;2C"
_RISKS = b"Risk of loss next turn"
_FIRST = "B9"  # The commander of `skirmish` stands here.
_CIRCUIT = (RIGHT, RIGHT, RIGHT, UP, LEFT, LEFT, LEFT, DOWN)
_WORKING = "Risk of loss: …".encode()
_BANDS = rb"Safe next turn|Risk of loss: [<>0-9]"  # drawn in the bands' frame


def empty_app() -> Terminal:
    return Terminal(
        sys.executable, str(Path(__file__).with_name("programs") / "empty_app.py"), ready=b"ready"
    )


def game(mission: str) -> Terminal:
    return Terminal(FIREPHASE, "play", mission, ready=b"Arrows pick")


def cursor_keys() -> Iterator[Row]:
    """With the move overlay, path and preview on. The three programs take each key in turn."""
    tenfold = Path(os.environ["FIREPHASE_HOME"], "tenfold.toml")
    tenfold.write_text(_tiled(load_mission("skirmish"), 2, 5))
    with empty_app() as empty, game("skirmish") as usual, game(str(tenfold)) as large:
        # Both select the same unit. Where two tiles meet, the foremost one is in a fight.
        for app, key in product((usual, large), ("g", _FIRST, "\r", "\r")):
            app.press(key)
            app.drain(0.5)
        keys = islice(cycle(_CIRCUIT), 160)
        presses = [[app.press(key) for app in (empty, usual, large)] for key in keys]
    floor, ours, bigger = (median(ms for ms, _ in app) for app in zip(*presses, strict=True))
    yield Row("Cursor key to last byte, median", ours, "ms", floor, 1.5)
    yield Row("Bytes for a cursor key, most", max(p[1][1] for p in presses) / 1000, "KB", goal=4)
    yield Row("Cursor key, ten times the cells and units", bigger, "ms", ours, 1.5)


def editor_keys() -> Iterator[Row]:
    """On the largest map that a file may hold, with some 300 units on it."""
    largest = Path(os.environ["FIREPHASE_HOME"], "largest.toml")
    tiles = parse_scenario(_tiled(load_mission("skirmish"), 4, 5))
    rows = [(row * 2)[:MAX_SIDE] for row in tiles.map.rows * 2][:MAX_SIDE]
    largest.write_text(dump_scenario(replace(tiles, map=Map(tuple(rows)))))
    with empty_app() as empty, Terminal(FIREPHASE, "edit", str(largest), ready=b"Brush") as editor:
        editor.drain(2)  # the first search for faults
        presses = [(empty.press(k)[0], editor.press(k)[0]) for k in islice(cycle(_CIRCUIT), 160)]
    floor, ours = map(median, zip(*presses, strict=True))
    yield Row("Cursor key in the editor, 128×128 cells, median", ours, "ms", floor, 1.5)


def selecting() -> Iterator[Row]:
    """At the start of `offensive`, and once the armies have met."""
    met = Path(os.environ["FIREPHASE_HOME"], "met.toml")
    met.write_text(_after_two_turns(load_mission("offensive")))
    floors, presses, meanwhile = [], [], []
    for mission in ("offensive", str(met)):
        with empty_app() as empty, game(mission) as largest:
            for _ in range(100):
                floors.append(empty.press("x")[0])
                presses.append(largest.press_for("\t", _WORKING, _BANDS))
            for _ in range(20):
                largest.press_for("\t", rb".")
                meanwhile.append(largest.press_for(UP, rb".")[0])
                largest.drain(0.5)
    selections, bands = zip(*presses, strict=True)
    floor = median(floors)
    yield Row("Selecting a unit, largest mission, p99", p99(selections), "ms", p99(floors), 10)
    yield Row("Its danger bands complete, median", median(bands), "ms", floor, 15)
    yield Row("Its danger bands complete, p99", p99(bands), "ms", floor, 50)
    yield Row("A cursor key meanwhile, median", median(meanwhile), "ms", floor)


def group_preview() -> Iterator[Row]:
    """Points all 18 units of `offensive` at one cell after another, before and in the fight."""
    met = Path(os.environ["FIREPHASE_HOME"], "met.toml")
    met.write_text(_after_two_turns(load_mission("offensive")))
    floors, presses = [], []
    for mission in ("offensive", str(met)):
        with empty_app() as empty, game(mission) as largest:
            for key in ("*", LEAP_RIGHT):
                largest.press(key)
            largest.drain(2)
            for key in islice(cycle((UP, DOWN)), 20):
                floors.append(empty.press("x")[0])
                presses += largest.press_for(key, _RISKS)
    yield Row("A group's stops and bands, median", median(presses), "ms", median(floors), 50)


def cold_start() -> Iterator[Row]:
    floors, starts = [], []
    for _ in range(41):
        with empty_app() as empty:
            floors.append(empty.start)
        with game("skirmish") as ours:
            starts.append(ours.start)
    yield Row("Start of `play skirmish`, median", median(starts), "ms", median(floors), 1.5)


def idling() -> Iterator[Row]:
    with game("skirmish") as idle:
        before = idle.cpu_seconds()
        written, _last = idle.drain(5)
        busy = idle.cpu_seconds() - before
    yield Row("An idle client's output in 5 s", written, "bytes", goal=0)
    yield Row("An idle client's share of a core", 100 * busy / 5, "%", goal=1)


def _after_two_turns(scenario: Scenario) -> str:
    """The position that two bots reach, as a scenario."""
    battle, bot, dice = Battle.start(scenario), make_bot("regular", 1), rolled_by(Random(1))
    while (side := battle.to_act) and battle.turn < 3:
        battle = resolve(battle, side, bot.choose(battle, side), dice).battle
    units = tuple(unit.rested() for unit in battle.units.values() if not unit.lost)
    return dump_scenario(replace(scenario, units=units))


def _tiled(scenario: Scenario, across: int, down: int) -> str:
    """The mission's map and units, side by side so many times."""
    map_, units = scenario.map, []
    for (x, y), unit in product(product(range(across), range(down)), scenario.units):
        at = Cell(unit.at.x + x * map_.width, unit.at.y + y * map_.height)
        keys = f'id = "{unit.id}-{x}{y}", type = "{unit.type.id}", side = "{unit.side}"'
        units.append(f'{{ {keys}, at = "{at}", facing = "{unit.facing}" }},\n')
    rows = "\n".join([row * across for row in map_.rows] * down)
    return f'first = "{scenario.first}"\nmap = """\n{rows}\n"""\nunits = [\n{"".join(units)}]\n'

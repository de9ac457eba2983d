"""Records that the first release writes here, one for each ruling that revision 2 corrects."""

import json
import subprocess
from pathlib import Path

import pytest
from msgspec import to_builtins

from firephase import Attack, BailOut, Battle, Cell, EndPhase, Face, Move, Refusal, Side, resolve
from firephase.protocol.entries import Ordered
from firephase.protocol.log import dice_of
from firephase.protocol.records import verify_record
from scripts.releases import FIRST

END = EndPhase()
FAR_AWAY = ("s9 steel-smg-gunner A8", "e9 empire-rifleman L8")  # so that nobody is wiped out


def at(name):
    return Cell.named(name)


def scenario(*units, walls=(), turns=9):
    """Each unit is its id, type and cell, and then any more keys."""
    rows = [["#" if Cell(x, y) in map(at, walls) else "." for x in range(12)] for y in range(8)]
    lines = []
    for unit in (*units, *FAR_AWAY):
        name, kind, cell, *more = unit.split()
        side = "steel" if name[0] == "s" else "empire"
        place = f'inside = "{cell}"' if cell.islower() else f'at = "{cell}"'
        keys = (f'id = "{name}"', f'type = "{kind}"', f'side = "{side}"', place, *more)
        lines.append(f"{{ {', '.join(keys)} }},")
    drawn = "\n".join(map("".join, rows))
    return "\n".join((f"turns = {turns}", f"map = '''\n{drawn}\n'''", "units = [", *lines, "]"))


def steel(*orders):
    return [(Side.STEEL, order) for order in orders]


def empire(*orders):
    return [(Side.EMPIRE, order) for order in orders]


CORRECTED = {
    "a crew flees from melee into a tank and fires": (
        scenario("s1 steel-crew B2", "e1 empire-rifleman C1", "s2 khshal A3 crewed=false"),
        steel(Move("s1", at("A3")), END, Attack("s2", "universal", ("e1",))),
    ),
    "a face behind a wall is struck": (
        scenario('e1 dakhsa D3 facing="N"', "s1 steel-at-gunner A4", walls=["D4"]),
        steel(END, Attack("s1", "at-rifle", ("e1",), Face.REAR)),
    ),
    "a turret bursts to both sides": (
        scenario("s1 khshal C3", "e1 empire-rifleman B3", "e2 empire-rifleman D3"),
        steel(END, Attack("s1", "universal", ("e1", "e2"))),
    ),
    "a crew bails out into melee": (
        scenario("e1 dakhsa D3", "s1 steel-at-gunner B3"),
        empire(BailOut("e1", at("C3"))),
    ),
    "a crew screens its tank, climbs back and fires": (
        scenario('e1 dakhsa I3 facing="W"', "s1 steel-at-gunner F3"),
        empire(BailOut("e1", at("H3")))
        + steel(END, END)
        + empire(Move("e1-crew", at("I3")), END, Attack("e1", "doll", ("s1",))),
    ),
    "a blow passes between two walls": (
        scenario("s1 steel-smg-gunner A1", "e1 empire-rifleman B2", walls=["B1", "A2"]),
        steel(END, Attack("s1", "melee", ("e1",))),
    ),
    "a soldier walks round a body": (
        scenario("s1 steel-smg-gunner A2", "e1 empire-rifleman B2 damage=2"),
        steel(Move("s1", at("C2"))),
    ),
    "a passenger runs on after his ride": (
        scenario('s1 amolo A2 facing="E"', "s2 steel-smg-gunner s1"),
        steel(Move("s1", at("E2")), Move("s2", at("H2"))),
    ),
    "a captured tank is nobody's loss": (
        scenario("e1 dakhsa D3", "s1 steel-crew A3", turns=1),
        empire(BailOut("e1", at("E3"))) + steel(Move("s1", at("D3")), END, END) + empire(END, END),
    ),
}
# Revision 2 only allows more here, so a record of revision 1 shows the way that was open then.
WIDENED = {
    "a car is crushed in passing": (
        scenario('s1 ensar-shail D5 facing="E"', "e1 amolo E5"),
        steel(Move("s1", at("F5"))),
    ),
    "the enemy's empty vehicle is attacked": (
        scenario("e1 dakhsa D3 crewed=false", "s1 steel-at-gunner A3"),
        steel(END, Attack("s1", "at-rifle", ("e1",))),
    ),
}
CASES = CORRECTED | WIDENED


@pytest.fixture(scope="module")
def records(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")
    files = {name: folder / f"{n}.jsonl" for n, name in enumerate(CASES)}
    cases = json.dumps({str(files[name]): to_builtins(case) for name, case in CASES.items()})
    script = Path(__file__).with_name("write_records.py").read_text()
    first = release(FIRST)
    command = [first.python, "-c", script]
    subprocess.run(command, cwd=first.source, input=cases, text=True, check=True)
    return files


def ruled_alike(log, revision):
    """Whether that revision gives the log's events for its orders and dice."""
    battle = Battle.start(log.battle.scenario, revision)
    recorded = [event for entry in log.entries for event in entry.events]
    dice, events = iter(dice_of(recorded)), []
    for body in (entry.body for entry in log.entries if isinstance(entry.body, Ordered)):
        try:
            resolution = resolve(battle, body.side, body.order, dice)
        except Refusal:
            return False
        battle, events = resolution.battle, events + resolution.events
    return events == recorded


@pytest.mark.parametrize("name", CASES)
def test_its_record_verifies_under_its_own_rulings(records, name):
    log = verify_record(records[name])
    assert ruled_alike(log, revision=1)
    assert ruled_alike(log, revision=2) == (name in WIDENED)

"""python random_moves.py FILE: writes a record of random moves in `offensive`.

The last release runs this, with its own modules. So the record holds the routes that it found.
"""

import sys
from pathlib import Path
from random import Random

from firephase import EndPhase, Move, Side, destinations, load_mission
from firephase.protocol.entries import Entry, Opened, Seated, chain, seal
from firephase.protocol.log import Log
from firephase.protocol.records import record_text
from firephase.protocol.shares import commitment, fingerprint

MOVES = 6000
SECRET = "0" * 64


def main() -> None:
    mission, random, first = load_mission("offensive"), Random(1), commitment(SECRET, 0)
    text = mission.source.replace("turns = 12", "turns = 999").replace("points_to_win = 14", "")
    opened = Opened(battle="long", ruleset=mission.ruleset.source, scenario=text, commitment=first)
    log = Log(Entry(1, opened, chain("", opened)))
    for side in Side:
        log.append(log.next_entry(Seated(side, side.value, fingerprint(SECRET), first)))

    def give(order: Move | EndPhase) -> None:
        side, sealed = log.battle.side, seal(SECRET, log.last.hash, order)
        log.append(log.next_entry(log.ordered(side, order, sealed)))

    moves = 0
    while moves < MOVES:
        for unit in [unit.id for unit in log.battle.force(log.battle.side)]:
            found = destinations(log.battle, log.battle.units[unit])
            cells = [cell for cell, route in found.items() if not route.overruns]
            if cells and moves < MOVES:
                give(Move(unit, random.choice(cells)))
                moves += 1
        give(EndPhase())
        give(EndPhase())
    Path(sys.argv[1]).write_text(record_text(log.entries))


main()

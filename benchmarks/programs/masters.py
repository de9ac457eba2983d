"""python masters.py FILE: writes the record of a `skirmish` between two masters.

The last release runs this, with its own modules and benchmarks, so that both can read the record.
"""

import sys
from pathlib import Path

from benchmarks.reviewing import SeededLog
from firephase import Side, load_mission, make_bot
from firephase.protocol.records import record_text

log, bots = SeededLog(load_mission("skirmish"), 0), {side: make_bot("master", 1) for side in Side}
while side := log.battle.to_act:
    log.give(side, bots[side].choose(log.battle, side))
Path(sys.argv[1]).write_text(record_text(log.entries))

"""Run by the first release, in its own folder: writes a record of each case that it is given."""

import json
import sys
from pathlib import Path

from msgspec import convert

from firephase import Order, Side
from firephase.protocol.records import record_text
from tests.support.logs import begun, give, shares, write

for file, (scenario, orders) in json.load(sys.stdin).items():
    log = begun(scenario=scenario)
    for side, order in orders:
        give(log, Side(side), convert(order, Order))
        if log.waiting:
            write(log, log.roll(shares(log)))
    Path(file).write_text(record_text(log.entries))

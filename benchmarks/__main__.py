"""python -m benchmarks [GROUP...]"""

import asyncio
import inspect
import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import (
    bots,
    campaigns,
    core,
    full_server,
    long_orders,
    maps,
    network,
    reviewing,
    screen,
    ssh,
    worst_cases,
)
from benchmarks.rows import HEADER

GROUPS = {
    "keys": screen.cursor_keys,
    "editor": screen.editor_keys,
    "select": screen.selecting,
    "group": screen.group_preview,
    "start": screen.cold_start,
    "maps": maps.largest_map,
    "idle": screen.idling,
    "attack": network.attack,
    "crowd": network.crowd,
    "page": network.page_crowd,
    "ssh": ssh.guests,
    "full": full_server.full_server,
    "battles": network.many_battles,
    "history": network.history,
    "idle-battles": network.idle_correspondence,
    "simulate": bots.two_hundred_battles,
    "verify": core.verifying,
    "campaign": campaigns.finished_war,
    "legal": core.random_orders,
    "bots": bots.simulating,
    "thinking": bots.thinking,
    "review": reviewing.review,
    "orders": long_orders.tank_moves,
    "holds": worst_cases.holds,
    "stop": worst_cases.stopping,
}


def stolen_seconds() -> float:
    """The processor time that a virtual machine's host has given to others."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    wanted = sys.argv[1:] or list(GROUPS)
    if unknown := set(wanted) - set(GROUPS):
        sys.exit(f"no such group: {', '.join(unknown)}. The groups: {', '.join(GROUPS)}")
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, ", end="")
    print(f"Python {platform.python_version()}\n\n{HEADER}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed game has its bytecode
    noise = []
    for group in wanted:
        before = stolen_seconds()
        with tempfile.TemporaryDirectory() as home:
            os.environ["FIREPHASE_HOME"] = home
            rows = GROUPS[group]()
            for row in asyncio.run(rows) if inspect.iscoroutine(rows) else rows:
                print(row, flush=True)
        noise.append(f"{group} {stolen_seconds() - before:.1f}")
    print(f"\nSeconds stolen by the machine's host: {', '.join(noise)}")


if __name__ == "__main__":
    main()

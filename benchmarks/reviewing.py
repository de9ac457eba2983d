"""The review of a battle, beside the last release's review of the same record."""

import subprocess
from collections.abc import Iterator, Mapping
from hashlib import sha256
from time import process_time

from benchmarks.release import PROGRAMS, last_release
from benchmarks.rows import Row
from firephase import Bot, Scenario, Side
from firephase.analysis.review.analysis import Analysis
from firephase.protocol.entries import Entry, Opened, Seated, chain, seal
from firephase.protocol.log import Log
from firephase.protocol.records import verify_record
from firephase.protocol.shares import Party, commitment, fingerprint, reveal
from firephase.rules.model.orders import Order


class SeededLog(Log):
    """A log that is written with no server. All its dice follow from the seed."""

    def __init__(self, mission: Scenario, seed: object) -> None:
        self._secret = sha256(str(seed).encode()).hexdigest()
        rules, first = mission.ruleset.source, commitment(self._secret, 0)
        opened = Opened(battle="seeded", ruleset=rules, scenario=mission.source, commitment=first)
        super().__init__(Entry(1, opened, chain("", opened)))
        for side in Side:
            self.append(self.next_entry(Seated(side, side.value, fingerprint(self._secret), first)))

    def give(self, side: Side, order: Order) -> None:
        sealed = seal(self._secret, self.last.hash, order)
        self.append(self.next_entry(self.ordered(side, order, sealed)))
        if self.waiting:
            shares = dict.fromkeys(Party, reveal(self._secret, self.rolls))
            self.append(self.next_entry(self.roll(shares)))

    def play_out(self, bots: Mapping[Side, Bot]) -> None:
        while side := self.battle.to_act:
            self.give(side, bots[side].choose(self.battle, side))


def review() -> Iterator[Row]:
    with last_release() as both:
        source = both.release.source
        record = source / "skirmish.jsonl"
        command = [both.release.python, PROGRAMS / "masters.py", record]
        subprocess.run(command, env={"PYTHONPATH": str(source)}, check=True)
        log, began = verify_record(record), process_time()
        Analysis(log)
        yield Row("The review's graph of a `skirmish`", process_time() - began, "s")
        today, then = both.command("analyse", record, runs=3)
    yield Row("The whole review of it, against the last release", today, "s", then, goal=1)

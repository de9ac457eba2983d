"""The review of a battle, beside the thinking of the two masters who played it."""

from collections.abc import Iterator
from hashlib import sha256
from time import process_time

from benchmarks.rows import Row
from firephase import Scenario, Side, load_mission, make_bot
from firephase.analysis.review.analysis import Analysis
from firephase.protocol.entries import Entry, Opened, Seated, chain, seal
from firephase.protocol.log import Log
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


def review() -> Iterator[Row]:
    log, thinking = SeededLog(load_mission("skirmish"), 0), 0.0
    bots = {side: make_bot("master", 1) for side in Side}
    while side := log.battle.to_act:
        began = process_time()
        order = bots[side].choose(log.battle, side)
        thinking += process_time() - began
        log.give(side, order)
    began = process_time()
    analysis = Analysis(log)
    yield Row("The review's graph of a `skirmish`", process_time() - began, "s")
    list(analysis.steps())
    yield Row("The whole review of it", process_time() - began, "s", thinking, goal=1)

"""The review of a battle, beside the thinking of the two masters who played it."""

from collections.abc import Iterator
from time import process_time

from benchmarks.rows import Row
from firephase import Side, load_mission, make_bot
from firephase.analysis.review.analysis import Analysis
from firephase.protocol.entries import Entry, Opened, Seated, chain, seal
from firephase.protocol.log import Log
from firephase.protocol.shares import Party, commitment, fingerprint, reveal

_SECRET = "0" * 64


def review() -> Iterator[Row]:
    log, thinking = _begun("skirmish"), 0.0
    bots = {side: make_bot("master", 1) for side in Side}
    while side := log.battle.to_act:
        began = process_time()
        order = bots[side].choose(log.battle, side)
        thinking += process_time() - began
        log.append(log.next_entry(log.ordered(side, order, seal(_SECRET, log.last.hash, order))))
        if log.waiting:
            log.append(log.next_entry(log.roll(dict.fromkeys(Party, reveal(_SECRET, log.rolls)))))
    began = process_time()
    analysis = Analysis(log)
    yield Row("The review's graph of a `skirmish`", process_time() - began, "s")
    list(analysis.steps())
    yield Row("The whole review of it", process_time() - began, "s", thinking, goal=1)


def _begun(name: str) -> Log:
    mission, first = load_mission(name), commitment(_SECRET, 0)
    rules = mission.ruleset.source
    opened = Opened(battle=name, ruleset=rules, scenario=mission.source, commitment=first)
    log = Log(Entry(1, opened, chain("", opened)))
    for side in Side:
        log.append(log.next_entry(Seated(side, side.value, fingerprint(_SECRET), first)))
    return log

"""A battle as steps for the page to draw. All that takes a rule or a word is worked out here."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from firephase import signs
from firephase.analysis.luck import shots_as_planned
from firephase.files.differences import differences
from firephase.locales import _
from firephase.page.marks import marks_of
from firephase.plain import plain
from firephase.protocol.entries import Entry, Rolled
from firephase.protocol.log import Log
from firephase.rules.combat.odds import odds
from firephase.rules.combat.targeting import PlannedShot
from firephase.rules.fold import apply
from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import column_name
from firephase.rules.model.scenario import Task
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.crews import passengers
from firephase.rules.victory import holder
from firephase.words import objectives
from firephase.words.digest import entry_digest, opening_line
from firephase.words.house_rules import house_rule_meaning, house_rules_notice
from firephase.words.names import (
    named,
    objective_name,
    percent,
    phase_words,
    player_name,
    state_name,
)
from firephase.words.narration import Line, narrate, outcome
from firephase.words.terms import by_correspondence, edited_tables
from firephase.words.units import condition, unit_letter

Json = dict[str, Any]


def setting(log: Log) -> Json:
    """Returns what never changes in a battle."""
    scenario = log.battle.scenario
    zones = scenario.deployment.zones if scenario.deployment else {}
    return {
        "battle": plain(log.opened.battle),
        "title": named(scenario.name),
        "rows": scenario.map.rows,
        "columns": [column_name(x) for x in range(scenario.map.width)],
        "objectives": [
            {"name": f"{signs.OBJECTIVE} {objective_name(each)}", "cells": sorted(each.cells)}
            for each in scenario.objectives
        ],
        "zones": {side: sorted(cells) for side, cells in zones.items()},
        "sides": [scenario.first, scenario.first.enemy],
        "briefing": [text for text in _briefing(log) if text],
    }


class Steps:
    """Takes a log's entries in order. Each step holds only what differs from the one before."""

    def __init__(self, opening: Entry) -> None:
        self.log = Log(opening)
        self._units: dict[str, Json] = {}
        self._state: Json = {}

    def first(self) -> Json:
        """Returns the battle as it was opened."""
        return self._step([_line(opening_line(self.log))], self.log.battle.units.values())

    def add(self, entry: Entry) -> Json | None:
        """Returns the entry's step, or None if it shows nothing, as while dice are awaited."""
        before = self.log.battle
        self.log.append(entry)
        if not (lines := list(_lines(entry, before))):
            return None
        step = self._step(lines, _touched(before, self.log.battle))
        if marks := list(marks_of(before, entry.events)):
            step["marks"] = marks
        if any(isinstance(event, e.MoveUndone) for event in entry.events):
            step["undo"] = True
        return step

    def _step(self, lines: list[Any], touched: Iterable[Unit]) -> Json:
        battle = self.log.battle
        units: dict[str, Json | None] = dict.fromkeys(self._units.keys() - battle.units.keys())
        for unit_id in units:  # an undone move can take a crew back into its vehicle
            del self._units[unit_id]
        for unit in touched:
            if changes := _changes(self._units.get(unit.id, {}), drawn := _unit(battle, unit)):
                units[unit.id], self._units[unit.id] = changes, drawn
        state, self._state = self._state, _state(self.log)
        step = {"entry": self.log.last.n, "lines": lines, "state": _changes(state, self._state)}
        return step | {"units": list(units.items())}


def _changes(old: Json, new: Json) -> Json:
    return {key: value for key, value in new.items() if key not in old or old[key] != value}


def _touched(before: Battle, after: Battle) -> Iterable[Unit]:
    """Lists the units that may look different: the changed, their neighbours, and patients."""
    ids = before.units.keys() | after.units.keys()
    changed = {each for each in ids if before.units.get(each) is not after.units.get(each)}
    cells = {b.units[each].at for b in (before, after) for each in changed if each in b.units}
    near = cells.union(*map(after.map.neighbours, cells))
    patients = {each.patient.id for each in (*before.treatments, *after.treatments)}
    return [unit for unit in after.units.values() if unit.at in near or unit.id in patients]


def _unit(battle: Battle, unit: Unit) -> Json:
    drawn: Json = {
        "name": named(unit.type.name),
        "letter": unit_letter(unit, battle.rules),
        "side": unit.side,
        "at": unit.at if unit.on_map else None,
        "look": "lost" if unit.lost else "active" if unit.active else "down",
        "sign": _sign(unit),
        "facts": ", ".join(condition(battle, unit)),
    }
    if unit.is_vehicle:
        drawn["facing"] = unit.facing.offset
        drawn["barrel"] = (unit.turret or unit.facing.offset) if unit.type.weapons else None
        drawn["riders"] = 0 if unit.lost else len(passengers(battle, unit))
    return drawn


def _sign(unit: Unit) -> str:
    if unit.lost:
        return ""
    if not (unit.active or unit.is_vehicle):
        return signs.UNCONSCIOUS
    return signs.WOUNDED * min(unit.damage, 2) + signs.ON_WATCH * (unit.on_watch and unit.active)


def _state(log: Log) -> Json:
    battle, scenario = log.battle, log.battle.scenario
    if battle.result:
        doing, side = outcome(battle, battle.result), battle.result.winner
    elif log.begun:
        doing = phase_words(battle.side, battle.phase)
        side = None if battle.phase is e.Phase.ARMY else battle.side
    else:
        doing, side = _("Waiting for the players"), None
    turn = _("Turn {turn}/{turns}").format(turn=battle.turn, turns=scenario.turns)
    held = (Task.HOLD, Task.CAPTURE)
    return {
        "turn": _("Before the battle") if battle.preparing else turn,
        "doing": doing,
        "side": side,
        "mover": f"{battle.turn} {battle.side}",  # it changes as a side's turn begins
        "begun": log.begun,
        "over": battle.result is not None,
        "preparing": battle.preparing,
        "players": {side: player_name(seat.name) for side, seat in log.seats.items()},
        "points": {side: battle.points(side) for side in Side} if scenario.objectives else None,
        "holders": [holder(battle, o) if o.kind in held else None for o in scenario.objectives],
        "standing": [
            *(objectives.standing(battle, n) for n in range(len(scenario.objectives))),
            *objectives.reinforcements(battle),
        ],
    }


def _briefing(log: Log) -> Iterator[str]:
    scenario = log.battle.scenario
    yield named(scenario.briefing)
    yield from objectives.terms(log.start, sign=f"{signs.OBJECTIVE} ")
    if scenario.house_rules:
        yield house_rules_notice(scenario.house_rules)
        yield from map(house_rule_meaning, scenario.house_rules)
    if log.opened.days:
        yield by_correspondence(log.opened.days)
    if places := differences(scenario.ruleset):
        yield edited_tables(places)


def _lines(entry: Entry, battle: Battle) -> Iterator[list[Any]]:
    """Yields the log's own lines, with each shot's odds before its dice."""
    odds_due = deque(_odds_by_dice(entry, battle))
    for line in entry_digest(entry, battle):
        if odds_due and odds_due[0][0] == line.text:
            yield [odds_due.popleft()[1], "odds"]
        yield _line(line)


def _odds_by_dice(entry: Entry, battle: Battle) -> Iterator[tuple[str, str]]:
    """Yields the line of each shot's dice, with its odds."""
    if not isinstance(entry.body, Rolled):
        return
    planned = shots_as_planned(battle, entry.events)
    for event in entry.events:
        if isinstance(event, e.Shot):
            yield next(iter(narrate(battle, [event]))).text, _odds_words(next(planned))
        battle = apply(battle, event)


def _line(line: Line) -> list[Any]:
    return [line.text.strip(), line.tone.name.lower(), *filter(None, [line.side])]


def _odds_words(shot: PlannedShot) -> str:
    names: dict[str, str] = {shot.target.state: _("no effect")}
    chances = " · ".join(
        f"{names.get(state) or state_name(state)} {percent(chance)}"
        for state, chance in odds(shot).items()
    )
    return _("odds: {chances}").format(chances=chances)

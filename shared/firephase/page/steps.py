"""A battle as steps for the page to draw. All that takes a rule or a word is worked out here."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from firephase import signs
from firephase.files.differences import differences
from firephase.locales import _
from firephase.page.marks import marks_of
from firephase.page.war import war_json
from firephase.plain import plain
from firephase.protocol.entries import Entry
from firephase.protocol.listings import progress_of
from firephase.protocol.log import Log
from firephase.rules.combat.odds import odds, shots_as_planned
from firephase.rules.combat.targeting import PlannedShot
from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.grid import column_name
from firephase.rules.model.objectives import Held
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.crews import passengers
from firephase.rules.victory import holder
from firephase.words import objectives
from firephase.words.council import war_outcome
from firephase.words.digest import entry_digest, opening_line
from firephase.words.names import (
    named,
    objective_name,
    percent,
    phase_words,
    player_name,
    state_name,
)
from firephase.words.narration import LogLine, outcome, shot_line, verdict
from firephase.words.terms import (
    by_correspondence,
    edited_tables,
    house_rule_meaning,
    house_rules_notice,
)
from firephase.words.units import condition, unit_letter

Json = dict[str, Any]

_WAR_NEWS = (e.SectorPicked, e.SectorDecided, e.Renamed)


def setting(log: Log) -> Json:
    """Returns what never changes in a battle. In a campaign, each sector brings its own field."""
    scenario = log.start.scenario
    return _field(log, log.start) | {
        "battle": plain(log.opened.battle),
        "title": named(scenario.name),
        "sides": [scenario.first, scenario.first.enemy],
    }


def _field(log: Log, start: Battle) -> Json:
    scenario = start.scenario
    zones = scenario.deployment.zones if scenario.deployment else {}
    return {
        "rows": scenario.map.rows,
        "columns": [column_name(x) for x in range(scenario.map.width)],
        "objectives": [
            {"name": f"{signs.OBJECTIVE} {objective_name(each)}", "cells": sorted(each.cells)}
            for each in scenario.objectives
        ],
        "zones": {side: sorted(cells) for side, cells in zones.items()},
        "briefing": [text for text in _briefing(log, start) if text],
    }


class StepWriter:
    """Turns a log's entries, in order, into steps. Each holds only what differs from the last."""

    def __init__(self, opening: Entry) -> None:
        self.log = Log(opening)
        self._units: dict[str, Json] = {}
        self._state: Json = {}

    def first(self) -> Json:
        """Returns the battle as it was opened."""
        battle = self.log.battle
        step = self._step([_line(opening_line(self.log))], battle.units.values())
        return step | {"war": war_json(battle.war)} if battle.war else step

    def add(self, entry: Entry) -> Json | None:
        """Returns the entry's step, or None if it shows nothing, as while dice are awaited."""
        before = self.log.battle
        self.log.append(entry)
        if not (lines := list(_lines(entry, before))):
            return None
        after = self.log.battle
        if any(isinstance(event, e.SectorPicked) for event in entry.events):
            self._units = {}  # the page clears its map too
            step = self._step(lines, after.units.values()) | {"field": _field(self.log, after)}
        else:
            step = self._step(lines, _touched(before, after))
        if after.war and any(isinstance(event, _WAR_NEWS) for event in entry.events):
            step["war"] = war_json(after.war)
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
    kind = [named(unit.type.name)] if unit.name else []
    skills = [named(skill.name) for skill in unit.skills]
    drawn: Json = {
        "name": named(unit.name or unit.type.name),
        "letter": unit_letter(unit, battle.rules),
        "side": unit.side,
        "at": unit.at if unit.on_map else None,
        "look": "lost" if unit.lost else "active" if unit.active else "down",
        "sign": _sign(unit),
        "facts": ", ".join([*kind, *skills, *condition(battle, unit)]),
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
    state = signs.WOUNDED * min(unit.damage, 2) + signs.ON_WATCH * (unit.on_watch and unit.active)
    return signs.VETERAN * (unit.active and bool(unit.skills)) + state


def _state(log: Log) -> Json:
    battle, scenario = log.battle, log.battle.scenario
    if battle.result:
        side = battle.result.winner
        doing = war_outcome(side) if battle.war else outcome(battle, battle.result)
    elif log.begun:
        doing = phase_words(battle.side, battle.phase)
        side = None if battle.phase is e.Phase.ARMY else battle.side
    else:
        doing, side = _("Waiting for the players"), None
    return {
        "turn": _when(battle),
        "doing": doing,
        "side": side,
        "mover": f"{battle.turn} {battle.side}",  # it changes as a side's turn begins
        "begun": log.begun,
        "over": battle.result is not None,
        "preparing": battle.preparing,
        "placing": battle.preparing and battle.phase is not e.Phase.SECTOR,
        "players": {side: player_name(seat.name) for side, seat in log.seats.items()},
        "points": {side: battle.points(side) for side in Side} if scenario.objectives else None,
        "holders": [
            holder(battle, o) if isinstance(o, Held) else None for o in scenario.objectives
        ],
        "standing": _standing(battle),
    }


def _when(battle: Battle) -> str:
    turn = _("Turn {turn}/{turns}").format(turn=battle.turn, turns=battle.scenario.turns)
    if not (war := progress_of(battle)):
        return _("Before the battle") if battle.preparing else turn
    if battle.preparing:
        return _("Before battle {n} of {of}").format(n=war.number, of=war.battles)
    return _("Battle {n}/{of}").format(n=war.number, of=war.battles) + f" · {turn}"


def _standing(battle: Battle) -> list[str]:
    """Says how the objectives stand, or between a campaign's battles how the last one ended."""
    if (war := battle.war) and war.fought and not war.sector:
        last = war.fought[-1]
        return [verdict(last.winner, last.ending, last.points)]
    parts = objectives.standings, objectives.next_rise, objectives.strengths
    return [words for part in (*parts, objectives.reinforcements) for words in part(battle)]


def _briefing(log: Log, start: Battle) -> Iterator[str]:
    scenario = start.scenario
    yield named(scenario.briefing)
    if not isinstance(scenario, Campaign):
        yield from objectives.terms(start)
    if scenario.house_rules:
        yield house_rules_notice(scenario.house_rules)
        yield from map(house_rule_meaning, scenario.house_rules)
    if log.opened.days:
        yield by_correspondence(log.opened.days)
    if places := differences(scenario.ruleset):
        yield edited_tables(places)


def _lines(entry: Entry, battle: Battle) -> Iterator[list[Any]]:
    """Yields the log's own lines, with each shot's odds before its dice."""
    shots = (event for event in entry.events if isinstance(event, e.Shot))
    planned = zip(shots, shots_as_planned(battle, entry.events), strict=True)
    odds_due = deque((shot_line(shot, plan.target), _odds_words(plan)) for shot, plan in planned)
    for line in entry_digest(entry, battle):
        if odds_due and odds_due[0][0] == line:
            yield [odds_due.popleft()[1], "odds"]
        yield _line(line)


def _line(line: LogLine) -> list[Any]:
    return [line.text.strip(), line.tone.name.lower(), *filter(None, [line.side])]


def _odds_words(shot: PlannedShot) -> str:
    names: dict[str, str] = {shot.target.state: _("no effect")}
    chances = " · ".join(
        f"{names.get(state) or state_name(state)} {percent(chance)}"
        for state, chance in odds(shot).items()
    )
    return _("odds: {chances}").format(chances=chances)

"""Warnings about what a scenario is allowed to hold, but more often holds by mistake."""

from collections.abc import Iterator
from math import isinf
from typing import NamedTuple

from firephase.analysis.access import turns_to_reach
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.model.grid import Cell
from firephase.rules.model.objectives import (
    Objective,
)
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.words import names
from firephase_client.editor.objective_warnings import idle_objectives

_SPARE_TURNS = 1  # getting off a vehicle gains a step, and costs are rounded


class Slip(NamedTuple):
    """A sentence about a likely mistake, and the cell to look at."""

    text: str
    cell: Cell | None = None


def slips(scenario: Scenario) -> Iterator[Slip]:
    """Yields the notes on the forces, and then those on the objectives."""
    for side in Side:
        fielded = (unit for unit in scenario.units if unit.side is side)
        if not scenario.deployment and not any(unit.active for unit in fielded):
            words = _("Note: {side} has nobody who can act, and would lose at once.")
            yield Slip(words.format(side=names.side_name(side)))
    for unit in scenario.units:
        ground = scenario.map.terrain[unit.at]
        if unit.on_map and ground not in scenario.ruleset.movement.costs(unit.type):
            words = _("Note: {unit} stands on ground that it could not enter: {terrain}, {cell}.")
            terrain = names.terrain_name(ground)
            yield Slip(words.format(unit=plain(unit.id), terrain=terrain, cell=unit.at), unit.at)
    for objective in scenario.objectives:
        yield from (Slip(*found) for found in idle_objectives(scenario, objective))
        yield from _out_of_reach(scenario, objective)


def _out_of_reach(scenario: Scenario, objective: Objective) -> Iterator[Slip]:
    needs = {side: turns_to_reach(scenario, objective, side) for side in objective.sides}
    if (cell := min(objective.targets(scenario.units), default=None)) is None:
        return
    where = f"{names.objective_name(objective)}, {cell}"
    if all(map(isinf, needs.values())):
        words = _("Note: nobody can reach an objective: {objective}.")
        yield Slip(words.format(objective=where), cell)
        return
    for side, turns in needs.items():
        if isinf(turns):
            words = _("Note: {side} has no way to an objective: {objective}.")
        elif turns > scenario.turns + _SPARE_TURNS:
            words = _("Note: {side} cannot reach an objective by the last turn: {objective}.")
        else:
            continue
        yield Slip(words.format(side=names.side_name(side), objective=where), cell)

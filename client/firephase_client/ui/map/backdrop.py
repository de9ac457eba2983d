"""What a map widget is given to show, and how a battle becomes that."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.grid import Cell, Map
from firephase.rules.model.scenario import objective_cells
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import zone_cells
from firephase.signs import OBJECTIVE
from firephase.words.units import unit_letter
from firephase_client.glyphs import ARRIVAL
from firephase_client.ui.map.edges import Signpost
from firephase_client.ui.map.figures import Counter, counter_of, unit_ink
from firephase_client.ui.map.marks import ZONES, Mark, Marks


class Backdrop(NamedTuple):
    """All on a map that stays while only the cursor moves. Make a new one to change any of it."""

    map: Map
    counters: Mapping[Cell, Counter] = {}
    objectives: Collection[Cell] = ()
    zone: Marks = {}
    signs: Marks = {}  # These lie over the zone.
    arrivals: Marks = {}  # These lie over both.
    landmarks: Sequence[Signpost] = ()


def backdrop_of(
    battle: Battle, done: Collection[str] = (), selected: str | None = None
) -> Backdrop:
    """Returns the battle with no overlay. The units in `done` are dimmed, as having acted."""
    counters = {}
    for cell, unit in battle.occupants.items():
        ink = "selected" if unit.id == selected else unit_ink(unit, done=unit.id in done)
        counters[cell] = counter_of(battle, unit, ink)
    objectives = objective_cells(battle.scenario)
    return Backdrop(battle.map, counters, objectives, _zones(battle), arrivals=_arrivals(battle))


def landmarks_of(battle: Battle, enemy: Side) -> list[Signpost]:
    """The objectives, and that side's units in action."""
    units = (unit for unit in battle.force(enemy) if unit.active and unit.on_map)
    return [
        *(Signpost(o.cells, OBJECTIVE, "title warn") for o in battle.scenario.objectives),
        *(Signpost([u.at], unit_letter(u, battle.rules), f"title {enemy}-text") for u in units),
    ]


def _arrivals(battle: Battle) -> Marks:
    """Marks where reinforcements will enter, with the turn of the next."""
    marks = {}
    for unit in sorted(battle.awaited.values(), key=lambda unit: -unit.arrives):
        turn = str(unit.arrives) if unit.arrives < 10 else ""
        marks[unit.at] = Mark(f"{unit.side}-text", glyph=ARRIVAL + turn)
    return marks


def _zones(battle: Battle) -> Marks:
    """The deployment zones are shown until turn 1, but not on a field that a war has left."""
    if not (battle.preparing and battle.scenario.deployment) or battle.phase is Phase.SECTOR:
        return {}
    return {
        cell: ZONES[side]
        for side in Side
        for cell in zone_cells(battle.scenario, side, vehicle=False)
    }

"""What a map widget is given to show, and how a battle becomes that."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Map
from firephase.rules.model.scenario import objective_cells
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.crews import passengers
from firephase.rules.setup.armies import zone_cells
from firephase.words.units import unit_letter
from firephase_client.glyphs import unit_glyph
from firephase_client.ui.map.edges import Landmark
from firephase_client.ui.map.marks import ZONES, Marks


class Counter(NamedTuple):
    """A unit as it is drawn."""

    letter: str  # in a small cell
    glyph: str  # two columns
    ink: str
    foot: str = "__"  # under the glyph, in a large cell


class Backdrop(NamedTuple):
    """It holds all that stays while only the cursor moves. Make a new one to change any of it."""

    map: Map
    counters: Mapping[Cell, Counter] = {}
    objectives: Collection[Cell] = ()
    zone: Marks = {}  # these colour the whole cell
    signs: Marks = {}  # these take its right half, over any zone
    landmarks: Sequence[Landmark] = ()


def backdrop_of(
    battle: Battle, done: Collection[str] = (), selected: str | None = None
) -> Backdrop:
    """The battle with no overlay. The units in `done` are dimmed, as having acted."""
    counters = {
        cell: Counter(
            unit_letter(unit, battle.rules),
            unit_glyph(unit, battle.rules),
            unit_ink(unit, done=unit.id in done) + (" selected" if unit.id == selected else ""),
            _foot(battle, unit),
        )
        for cell, unit in battle.occupants.items()
    }
    counters = _arrivals(battle) | counters
    return Backdrop(battle.map, counters, objective_cells(battle.scenario), _zones(battle))


def landmarks_of(battle: Battle, enemy: Side) -> list[Landmark]:
    """The objectives, and that side's units in action."""
    units = (unit for unit in battle.force(enemy) if unit.active and unit.on_map)
    return [
        *(Landmark(o.cells, "*", "title warn") for o in battle.scenario.objectives),
        *(Landmark([u.at], unit_letter(u, battle.rules), f"title {enemy}-text") for u in units),
    ]


def unit_ink(unit: Unit, *, done: bool = False) -> str:
    """The ink for a unit's side and state."""
    if unit.lost:
        return "wreck"
    if not unit.active:
        return f"{unit.side}-down"
    if done:
        return f"{unit.side}-done"
    ink = f"{unit.side} damaged" if unit.is_vehicle and unit.damage else unit.side.value
    return f"{ink} on-watch" if unit.on_watch else ink


def _arrivals(battle: Battle) -> dict[Cell, Counter]:
    """Where reinforcements will enter, with the turn of the next."""
    latest_first = sorted(battle.awaited.values(), key=lambda unit: -unit.arrives)
    return {
        unit.at: Counter(
            "+", f"+{unit.arrives}" if unit.arrives < 10 else "++", f"{unit.side}-text"
        )
        for unit in latest_first
    }


def _zones(battle: Battle) -> Marks:
    """The deployment zones are shown until turn 1."""
    if not (battle.preparing and battle.scenario.deployment):
        return {}
    return {
        cell: ZONES[side]
        for side in Side
        for cell in zone_cells(battle.scenario, side, vehicle=False)
    }


def _foot(battle: Battle, unit: Unit) -> str:
    """A vehicle's damage, and whether it is empty or has riders."""
    if not unit.is_vehicle or unit.lost:
        return "__"
    inside = "0" if not unit.crewed else str(min(9, len(passengers(battle, unit))) or "_")
    return "_!*"[min(unit.damage, 2)] + inside

"""What the editor's cursor can put on the map."""

from collections.abc import Set
from dataclasses import dataclass

from msgspec.structs import replace

from firephase.rules.model.grid import Cell, Facing, Terrain
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase_client.editor import edits
from firephase_client.editor.shapes import Mirror


@dataclass(frozen=True)
class UnitBrush:
    """Puts down units of one type, one at a time."""

    type_id: str
    side: Side
    facing: Facing


@dataclass(frozen=True)
class ZoneBrush:
    """Marks where a side places the army that it buys."""

    side: Side


@dataclass(frozen=True)
class ObjectiveBrush:
    """Marks the cells or the units of the objective at this index."""

    index: int


Brush = Terrain | UnitBrush | ZoneBrush | ObjectiveBrush


def brushes(scenario: Scenario, unit: UnitBrush | None) -> list[Brush]:
    """Lists the brushes that can be taken, in the order in which Tab takes them."""
    units = [unit] if unit and unit.type_id in scenario.ruleset.types else []
    objectives = map(ObjectiveBrush, range(len(scenario.objectives)))
    return [*Terrain, *units, *objectives, ZoneBrush(Side.STEEL), ZoneBrush(Side.EMPIRE)]


def covers_cells(scenario: Scenario, brush: Brush) -> bool:
    """Tells whether the brush can draw lines and fill shapes."""
    if isinstance(brush, ObjectiveBrush):
        return scenario.objectives[brush.index].has_cells
    return not isinstance(brush, UnitBrush)


def stroked(
    scenario: Scenario, brush: Brush, cells: Set[Cell], mirror: Mirror, *, erasing: bool = False
) -> Scenario:
    """Lays the brush on the cells and their mirror images. A zone's image is the other side's."""
    images = mirror.of(scenario.map, cells)
    match brush:
        case ZoneBrush(side):
            scenario = edits.zoned(scenario, images - cells, None if erasing else side.enemy)
            return edits.zoned(scenario, cells, None if erasing else side)
        case ObjectiveBrush(index):
            old, both = scenario.objectives[index], {*cells, *images}
            marked = old.cells - both if erasing else old.cells | both
            return edits.with_objective(scenario, index, replace(old, cells=marked))
        case Terrain():
            return edits.painted(scenario, {*cells, *images}, Terrain.OPEN if erasing else brush)
    return scenario

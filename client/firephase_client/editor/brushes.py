"""What the editor's cursor can put on the map, and the cells that one stroke covers."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from enum import Enum

from msgspec.structs import replace

from firephase.rules.model.grid import Cell, Facing, Map, Terrain
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase_client.editor import edits


class Mirror(Enum):
    """Whether a stroke's image is flipped from left to right, and from top to bottom."""

    OFF = False, False
    ACROSS = True, False
    DOWN = False, True
    TURNED = True, True

    def of(self, map_: Map, cells: Iterable[Cell]) -> set[Cell]:
        """Returns the cells' mirror images, or none while mirroring is off."""
        across, down = self.value
        right, bottom = map_.width - 1, map_.height - 1
        images = {Cell(right - x if across else x, bottom - y if down else y) for x, y in cells}
        return images if across or down else set()


def line(start: Cell, end: Cell) -> set[Cell]:
    """Returns the cells from one end to the other, so that a quick drag leaves no gaps."""
    dx, dy = start.to(end)
    steps = max(abs(dx), abs(dy), 1)
    return {start.shifted(round(n * dx / steps), round(n * dy / steps)) for n in range(steps + 1)}


def patch(map_: Map, start: Cell) -> set[Cell]:
    """Returns all the ground of one kind that is joined to this cell by sides."""
    terrain, found, waiting = map_.terrain, {start}, [start]
    for x, y in waiting:
        for near in (Cell(x - 1, y), Cell(x + 1, y), Cell(x, y - 1), Cell(x, y + 1)):
            if near not in found and terrain.get(near) is terrain[start]:
                found.add(near)
                waiting.append(near)
    return found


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

"""What every generated map must have: no shot between the zones, and a way to everywhere."""

from collections import Counter
from collections.abc import Iterable, Set

from firephase.generator.canvas import Canvas, Unfit
from firephase.rules.model.grid import Cell, Terrain
from firephase.rules.model.shapes import Shape, terrain_blockers
from firephase.rules.space.cell_sets import CellSets
from firephase.rules.space.sight import has_line, line_cells
from firephase.rules.space.sweep import finish, sweep

_DRIVABLE = (Terrain.OPEN, Terrain.ROAD, Terrain.ROUGH)
_DETOUR = 4  # steps, beyond the way across an empty map
_SAMPLE = 40  # lines are enough to show where a copse would stop the most


def screen_zones(canvas: Canvas, zone: Set[Cell]) -> None:
    """Plants copses until no cell of the zone has a line of fire to its twin, at any range."""
    sets, blockers = CellSets(map_ := canvas.map()), terrain_blockers(map_)
    # One sweep rules out most pairs far sooner than a test of each.
    seen = finish(sweep(sets, sets.of(zone), canvas.width + map_.height, blockers))[Shape.SQUARE]
    enemy = canvas.twins(zone)
    gap = min(enemy).x - max(zone).x
    lines = sorted(
        (cell, target)
        for (dx, dy), origins in seen.items()
        if dx >= gap
        for cell in sets.cells(origins)
        if (target := cell.shifted(dx, dy)) in enemy
    )
    while lines := [line for line in lines if has_line(*line, Shape.SQUARE, blockers)]:
        sample = lines[:: 1 + len(lines) // _SAMPLE]
        crossed = Counter(c for line in sample for c in line_cells(*line, Shape.SQUARE, blockers))
        if not (plots := list(filter(canvas.free, crossed))):
            raise Unfit
        best = max(plots, key=lambda cell: crossed[cell] + canvas.touches(cell, Terrain.FOREST))
        for cell in (best, *filter(canvas.free, canvas.beside[best])):
            if cell == best or canvas.random.random() < 0.6:
                canvas.paint(cell, Terrain.FOREST)
                blockers = blockers.plus((cell, canvas.twin(cell)), Shape.SQUARE)


def require_ways(canvas: Canvas, zone: Set[Cell], goals: Iterable[Cell]) -> None:
    """Raises `Unfit` unless a vehicle can get from the zone to each goal with no long detour."""
    steps = dict.fromkeys(sorted(zone), 0)
    queue = list(steps)
    for cell in queue:
        for near in canvas.beside[cell]:
            if near not in steps and canvas.terrain[near] in _DRIVABLE:
                steps[near] = steps[cell] + 1
                queue.append(near)
    (left, top), (right, bottom) = min(zone), max(zone)
    for goal in goals:
        direct = max(0, left - goal.x, goal.x - right) + max(0, top - goal.y, goal.y - bottom)
        if goal not in steps or steps[goal] > direct + _DETOUR + direct // 4:
            raise Unfit
    for cell in canvas.half():  # a pocket that no vehicle can enter would only mislead
        if cell not in steps and canvas.terrain[cell] in _DRIVABLE and canvas.free(cell):
            canvas.paint(cell, Terrain.FOREST)

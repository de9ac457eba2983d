"""Rivers, lakes and woods."""

from firephase.generator.canvas import Canvas
from firephase.rules.model.grid import Cell, Terrain


def dig_river(canvas: Canvas, ford_row: int) -> Cell:
    """Winds a river from the centre to the north edge, and returns the ford's western cell."""
    random = canvas.random
    x, drift = canvas.centre.x, random.choice((-1, 1))
    course = {}
    for y in range(canvas.centre.y, -1, -1):
        straight = y >= canvas.centre.y - 1 or -1 <= y - ford_row <= 1
        before = x
        if not straight and random.random() < 0.7:
            drift = -drift if random.random() < 0.25 else drift
            x = max(canvas.centre.x - 4, min(canvas.centre.x + 3, x + drift))
        course[y] = x
        # A bend is wider, so that nobody slips between two corners.
        for column in range(min(x, before), max(x, before) + 2):
            canvas.paint(Cell(column, y), Terrain.WATER)
    return Cell(course[ford_row], ford_row)


def flood(canvas: Canvas, part: float) -> None:
    """Fills the lowest ground with water, and the next lowest with bog."""
    ground = canvas.noise(4)
    for cell in canvas.near(Terrain.WATER):
        ground[cell] -= 0.25
    lowest = _ranked(canvas, ground)
    lakes = canvas.share(part)
    for cell in _in_clumps(canvas, lowest[:lakes]):
        canvas.paint(cell, Terrain.WATER)
    for cell in lowest[: 2 * lakes]:
        if canvas.free(cell) and canvas.touches(cell, Terrain.WATER):
            canvas.paint(cell, Terrain.ROUGH)


def plant_woods(canvas: Canvas, part: float) -> None:
    """Woods are thicker at the map's edges, and some have scrub beside them."""
    random = canvas.random
    ground = canvas.noise(random.choice((2, 3, 3)))
    built_up = canvas.near(Terrain.WALL)
    for cell in canvas.half():
        ground[cell] += 0.08 * (cell in built_up) - 0.05 * max(0, 2 - canvas.from_edge(cell))
    best, trees = _ranked(canvas, ground), canvas.share(part)
    for cell in _in_clumps(canvas, best[:trees]):
        canvas.paint(cell, Terrain.FOREST)
    scrub = _ranked(canvas, canvas.noise(3))[: canvas.share(0.04)]
    for cell in _in_clumps(canvas, scrub):
        canvas.paint(cell, Terrain.ROUGH, finish=False)


def _ranked(canvas: Canvas, values: dict[Cell, float]) -> list[Cell]:
    return sorted(filter(canvas.free, canvas.half()), key=values.__getitem__)


def _in_clumps(canvas: Canvas, cells: list[Cell]) -> list[Cell]:
    """Leaves out the cells that would stand alone."""
    chosen = {*cells, *canvas.twins(cells)}
    return [cell for cell in cells if not chosen.isdisjoint(canvas.beside[cell])]

"""Markers round the map's window for what lies outside it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from firephase.rules.model.geometry import distance_squared
from firephase.rules.model.grid import Cell

ARROWS = {(-1, 0): "◄", (1, 0): "►", (0, -1): "▲", (0, 1): "▼"}


class Signpost(NamedTuple):
    """Something that gets a marker when none of its cells is in view."""

    cells: Collection[Cell]
    letter: str
    ink: str


class Marker(NamedTuple):
    """A letter with an arrow, two columns wide, and the cell that it points to."""

    text: str
    ink: str
    cell: Cell


def markers(landmarks: Iterable[Signpost], xs: range, ys: range, across: int) -> dict[Cell, Marker]:
    """Returns a marker for each landmark out of view, by its place just outside the window.

    The nearest get the best places, and the others the next free ones along their edge. `across`
    is how many places a marker covers above or below the window. At the left and the top they lie
    over the rulers, so they keep apart, and leave names to count from.
    """
    middle = Cell(xs[len(xs) // 2], ys[len(ys) // 2])
    hidden = [
        (min(landmark.cells, key=lambda cell: (distance_squared(middle, cell), cell)), landmark)
        for landmark in landmarks
        if landmark.cells and not any(x in xs and y in ys for x, y in landmark.cells)
    ]
    found, taken = dict[Cell, Marker](), set[Cell]()
    for cell, (_, letter, ink) in sorted(hidden, key=lambda h: distance_squared(middle, h[0])):
        edge = Cell(min(max(cell.x, xs[0]), xs[-1]), min(max(cell.y, ys[0]), ys[-1]))
        dx, dy = edge.to(cell)
        if abs(dx) >= abs(dy):
            way = (1 if dx > 0 else -1, 0)
            places = [Cell(edge.x + way[0], y) for y in ys]
        else:
            way = (0, 1 if dy > 0 else -1)
            places = [Cell(x, edge.y + way[1]) for x in xs[: len(xs) - across + 1 : across]]
        if free := [place for place in places if place not in taken]:
            text = ARROWS[way] + letter if way[0] < 0 else letter + ARROWS[way]
            nearest = min(free, key=lambda place: distance_squared(place, edge))
            found[nearest] = Marker(text, ink, cell)
            apart = {(-1, 0): 1, (0, -1): 2 * across}.get(way, 0)
            taken.update(place for place in free if distance_squared(place, nearest) <= apart**2)
    return found

"""Blockers for the tests of lines of fire, set down with no battle."""

from firephase.rules.model.geometry import Shape, terrain_blockers


def blockers_on(map_, shapes):
    """Returns the map's own blockers, with the shape that `shapes` gives each of its cells."""
    blockers = terrain_blockers(map_)
    for shape in Shape:
        blockers = blockers.plus((cell for cell in shapes if shapes[cell] is shape), shape)
    return blockers

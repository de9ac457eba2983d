"""The three sizes of a generated battle."""

from typing import NamedTuple


class Size(NamedTuple):
    """A map's sides are odd, so that it has a centre cell to be turned about."""

    name: str
    width: int
    height: int
    zone: tuple[int, int]  # its depth and length
    points: int  # for each army
    turns: int


SIZES = {
    "generated-small": Size("small", 27, 17, (3, 9), 160, 9),
    "generated-medium": Size("medium", 35, 23, (3, 13), 260, 10),
    "generated-large": Size("large", 45, 29, (4, 15), 400, 12),
}
"""By the mission's id."""

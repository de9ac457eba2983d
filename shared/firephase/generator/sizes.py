"""The three sizes of a generated battle."""

from typing import NamedTuple


class Size(NamedTuple):
    """A map's sides are odd, so that it has a centre cell to be turned about.

    A larger battle has a longer front, but hardly more ground between the zones, so that
    one turn of walking is enough in every size.
    """

    name: str
    width: int
    height: int
    zone_columns: range  # of the western one
    zone_length: int
    points: int  # for each army
    turns: int
    stakes_rise: tuple[int, ...]


DAILY = "daily"  # the mission whose seed is the date
SIZES = {
    "generated-small": Size("small", 27, 17, range(3), 9, 160, 8, (4, 6)),
    "generated-medium": Size("medium", 31, 23, range(1, 4), 13, 260, 9, (5, 7)),
    "generated-large": Size("large", 37, 29, range(3, 7), 15, 400, 10, (5, 8)),
}
"""By the mission's id."""

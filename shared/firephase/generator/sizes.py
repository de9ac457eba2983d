"""The three sizes of a generated battle."""

from typing import NamedTuple

from firephase.rules.model.scenario import Scoring


class Size(NamedTuple):
    """A map's sides are odd, so that it has a centre cell to be turned about."""

    name: str
    width: int
    height: int
    zone: tuple[int, int]  # its depth and length
    points: int  # for each army
    turns: int
    scoring: Scoring  # whichever leaves the order of moving less to decide, by simulation


SIZES = {
    "generated-small": Size("small", 27, 17, (3, 9), 160, 9, Scoring.OWN_TURN),
    "generated-medium": Size("medium", 35, 23, (3, 13), 260, 11, Scoring.FULL_TURN),
    "generated-large": Size("large", 45, 29, (4, 15), 400, 12, Scoring.FULL_TURN),
}
"""By the mission's id."""

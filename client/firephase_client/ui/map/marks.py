"""What can be drawn over a cell. Each has a character as well as an ink."""

from collections.abc import Mapping
from typing import NamedTuple

from firephase.rules.model.grid import Cell
from firephase.rules.model.units import Side


class Mark(NamedTuple):
    """A `sign` goes beside the terrain's own character, and a `glyph` replaces the cell's."""

    ink: str
    sign: str = ""
    glyph: str = ""


Marks = Mapping[Cell, Mark]

ZONES = {side: Mark(f"{side}-zone", "`") for side in Side}
REACH = Mark("reach", ":")
WATCHED = Mark("spread", '"')  # in reach, by a way that draws overwatch
PATH = Mark("path", "o")
FIRE = Mark("fire", ":")
CLOSE = Mark("close", "+")
SHADOW = Mark("shadow", " ")
LINE = Mark("line", "o")
BLOCKED = Mark("blocked", "x")
SPREAD = Mark("spread", "-")
AREA = Mark("area", "@")
COMMAND = Mark("command", "'")
TARGET = Mark("target")
ENEMY_HIT = Mark("target", "<")
FRIEND_HIT = Mark("alert", "@")
ENEMY_FIRE = Mark("enemy-zone", "^")
ENEMY_MOVE = Mark("enemy-zone", "&")
BANDS = (Mark("safe", "+"), Mark("low", "-"), Mark("medium", "?"), Mark("high", "!"))  # of threat

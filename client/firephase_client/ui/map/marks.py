"""What can be drawn over a cell. None rests on its colour alone, and no two share a sign."""

from collections.abc import Mapping
from typing import NamedTuple

from firephase.analysis.danger import BAND_LIMITS
from firephase.locales import _
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import Side, Unit
from firephase.signs import DEAD, ON_WATCH
from firephase_client.glyphs import ZONE_SIGNS
from firephase_client.ui.map.figures import Counter, counter_of
from firephase_client.ui.text import Span


class Mark(NamedTuple):
    """A cell shows one sign: that of its topmost mark, or else the ground's own.

    A `glyph` is two columns of text in place of the sign. A `ghost` is a unit that is not there.
    A `label` is a word that is written beside the cell, over whatever is there.
    """

    ink: str
    sign: str = ""
    glyph: str = ""
    ghost: Counter | None = None
    label: Span | None = None


Marks = Mapping[Cell, Mark]

# Moving
ZONES = {side: Mark(f"{side}-zone", ZONE_SIGNS[side]) for side in Side}
REACH = Mark("reach", ":")
WATCHED = Mark("spread", ON_WATCH)  # The cell is in reach, by a way that draws overwatch.
WAY = Mark("way")  # A unit would go by it. The sign of each cell still shows.
PATH = Mark("path", "●")
DESTINATION = Mark("path", glyph="()")
GOAL = Mark("chosen", glyph="[]")  # A lesson asks for this cell.
BANDS = (Mark("safe", "+"), Mark("low", "○"), Mark("medium", "-"), Mark("high", "×"))

# Firing
FIRE = Mark("fire", "'")
CLOSE = Mark("close", '"')
SHADOW = Mark("shadow")
LINE = Mark("line", "•")
PLANNED = Mark("planned", LINE.sign)
ONE_WAY = Mark("enemy-line", "§")
BLOCKED = Mark("blocked")
SPREAD = Mark("spread", ";")
AREA = Mark("area", "☼")
COMMAND = Mark("command", "`")
SECTOR = Mark("sector", "▫")

# On units
MEMBER = Mark("member")
TARGET = Mark("target")
SHOOTER = Mark("alert", "¤")  # He could fire at the cursor's cell from where he stands.
DUEL = Mark("duel", SHOOTER.sign)  # He is a target from there as well.
ENEMY_HIT = Mark("target", LINE.sign)
FRIEND_HIT = Mark("alert", AREA.sign)

# What one enemy can do
ENEMY_MOVE = Mark("enemy-zone", REACH.sign)
ENEMY_FIRE = Mark("enemy-zone", FIRE.sign)

# What has just happened
TRACKS = {side: Mark(f"{side}-track", "∴") for side in Side}
FELL = {side: Mark(f"title {side}-text", DEAD) for side in Side}
BULLET = Mark("flash", LINE.sign)
HIT = Mark("flash", AREA.sign)


def band_limits() -> tuple[str, ...]:
    """Says what each of the `BANDS` stands for."""
    medium, high = BAND_LIMITS
    return _("safe"), f"<{medium}%", f"{medium}-{high - 1}%", f"{high}%+"


def ghost(battle: Battle, unit: Unit, band: int | None = None) -> Mark:
    """Marks the cell where a unit would stop with its shape, and with the band of its risk."""
    under = Mark("path") if band is None else BANDS[band]
    return under._replace(ghost=counter_of(battle, unit, "ghost"))

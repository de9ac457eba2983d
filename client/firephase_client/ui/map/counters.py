"""A unit as the map draws it, whatever the size of the cells."""

from typing import NamedTuple

from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Facing
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.crews import passengers
from firephase.words.units import unit_letter
from firephase_client.glyphs import unit_glyph


class Counter(NamedTuple):
    """The `glyph` is the whole unit in two columns. A larger cell builds a figure round it."""

    letter: str
    glyph: str
    side: Side
    ink: str
    facing: Facing | None = None  # Only a vehicle has one.
    standing: bool = True
    armed: bool = True
    damaged: bool = False
    riders: str = ""  # It is a digit, and 0 means that even the crew is gone.


def counter_of(battle: Battle, unit: Unit, ink: str) -> Counter:
    letter, glyph = unit_letter(unit, battle.rules), unit_glyph(unit, battle.rules)
    if not unit.is_vehicle:
        return Counter(letter, glyph, unit.side, ink, standing=unit.active)
    vehicle = Counter(letter, glyph, unit.side, ink, unit.facing, armed=False)
    if unit.lost:
        return vehicle
    riders = str(min(9, len(passengers(battle, unit))) or "") if unit.crewed else "0"
    return vehicle._replace(armed=bool(unit.type.weapons), damaged=unit.damage > 0, riders=riders)


def unit_ink(unit: Unit, *, done: bool = False) -> str:
    """Returns the ink for a unit's side and state."""
    if unit.lost:
        return "wreck"
    if not unit.active:
        return f"{unit.side}-down"
    ink = f"{unit.side}-done" if done else unit.side.value
    return f"{ink} underlined" if unit.on_watch else ink

"""The shapes of soldiers and vehicles, drawn for each size of cell.

A drawing is rows of text. Half blocks are in the unit's colour, and these stand for other parts:

    L  the letter, on the body       G g  a vehicle's letter and arrow, in the order of its glyph
    l  the letter, on the ground     S    a soldier's state, or the sign of a mark
    H  a head on shoulders           s    the same, or else the soldier's side
    h  a head alone                  N n  a vehicle's damage and its riders, or else its ends
    T  the hull over its track
    =  a level barrel                / %  a barrel that is raised, and one that is lowered
    ^  a barrel that points north    v    one that points south, over the hull

Vehicles are drawn facing east, and mirrored to face west. A plain drawing is for a terminal that
has no half blocks or no colour, and only the letters stand for parts. B is the bare body.
"""

from typing import NamedTuple

from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Facing
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.crews import passengers
from firephase.signs import VETERAN, WOUNDED, WOUNDED_VETERAN
from firephase.words.units import unit_letter
from firephase_client.glyphs import unit_glyph
from firephase_client.ui.map.scale import Scale
from firephase_client.ui.text import Line, Span


class Counter(NamedTuple):
    """A unit as the map draws it.

    `glyph` is all of it in two columns; larger cells add a figure.
    """

    letter: str
    glyph: str
    side: Side
    ink: str
    facing: Facing | None = None  # Only a vehicle has one.
    standing: bool = True
    armed: bool = True
    damaged: bool = False
    riders: str = ""  # It is a digit, and 0 means that even the crew is gone.
    starred: bool = False  # a vehicle whose crew has a skill


def counter_of(battle: Battle, unit: Unit, ink: str) -> Counter:
    letter, glyph = unit_letter(unit, battle.rules), unit_glyph(unit, battle.rules)
    if not unit.is_vehicle:
        return Counter(letter, glyph, unit.side, ink, standing=unit.active)
    vehicle = Counter(letter, glyph, unit.side, ink, unit.facing, armed=False)
    if unit.lost:
        return vehicle
    riders = str(min(9, len(passengers(battle, unit))) or "") if unit.crewed else "0"
    vehicle = vehicle._replace(armed=bool(unit.type.weapons), damaged=unit.damage > 0)
    return vehicle._replace(riders=riders, starred=unit.crewed and bool(unit.skills))


def unit_ink(unit: Unit, *, done: bool = False) -> str:
    """Returns the ink for a unit's side and state."""
    if unit.lost:
        return "wreck"
    if not unit.active:
        return f"{unit.side}-down"
    ink = f"{unit.side}-done" if done else unit.side.value
    return f"{ink} underlined" if unit.on_watch else ink


Drawing = tuple[str, ...]

_STANDING: dict[Scale, Drawing] = {
    Scale.SMALL: ("L",),
    Scale.NORMAL: ("LS",),
    Scale.WIDE: (" LS",),
    Scale.MEDIUM: ("▄H▄", "▐Ls"),
    Scale.LARGE: ("▄H▄l", "▐▀▌S"),
    Scale.LARGER: (" ▄H▄l", " ▐▀▌S"),
    Scale.HUGE: ("  h   ", " █L█S ", " ▐ ▌  "),
}
_LYING: dict[Scale, Drawing] = {
    Scale.MEDIUM: (" lS", "h▄▄"),
    Scale.LARGE: (" lS ", "h▄▄▄"),
    Scale.LARGER: ("  lS ", " h▄▄▄"),
    Scale.HUGE: ("      ", "  lS  ", " h▄▄▄ "),
}
_VEHICLE_IN_A_ROW: dict[Scale, Drawing] = {
    Scale.SMALL: ("L",),
    Scale.NORMAL: ("Gg",),
    Scale.WIDE: ("GgB",),
}
_FACINGS = (Facing.N, Facing.NE, Facing.E, Facing.SE, Facing.S)
# fmt: off
_VEHICLES: dict[Scale, tuple[Drawing, ...]] = {  # Each row has the five facings side by side.
    Scale.MEDIUM: (("▄^L",    "▄L/",    "▄L=",    "▄L%",    "▄L▄"),
                   ("N▀n",    "NTn",    "NTn",    "NTn",    "Nvn")),
    Scale.LARGE:  (("▄^L▄",   "▄L/ ",   "▄L==",   "▄L% ",   "▄L█▄"),
                   ("N▀▀n",   "NTTn",   "NTTn",   "NTTn",   "Nv▀n")),
    Scale.LARGER: (("▄L^▄▄",  "▄L█/ ",  "▄L█==",  "▄L█% ",  "▄█L█▄"),
                   ("N▀▀▀n",  "NTTTn",  "NTTTn",  "NTTTn",  "N▀v▀n")),
    Scale.HUGE:   (("  ^   ", " ▄▄▄/ ", " ▄▄▄  ", " ▄▄▄  ", " ▄▄▄▄ "),
                   ("▄█L██▄", "▄█L█▄▄", "▄█L█==", "▄█L█% ", "▄█L██▄"),
                   ("NT▀▀Tn", "NTTTTn", "NTTTTn", "NTTTTn", "NTv▀Tn")),
}
# fmt: on
_PLAIN_SOLDIER: dict[Scale, Drawing] = {
    Scale.MEDIUM: (" LS", "/ \\"),
    Scale.LARGE: (" LS ", "/ \\ "),
    Scale.LARGER: ("  LS ", " / \\ "),
    Scale.HUGE: ("  O   ", " /L\\S ", " / \\  "),
}
_PLAIN_VEHICLE: dict[Scale, Drawing] = {
    Scale.MEDIUM: ("GgB", "Non"),
    Scale.LARGE: ("[Gg]", "Noon"),
    Scale.LARGER: ("[GgB]", "Nooon"),
    Scale.HUGE: ("      ", "[BGgB]", "Noooon"),
}
_DARKER = {f"{side}{state}": f"{side}-down" for side in Side for state in ("", "-done")}
_DARKER["selected"] = "ghost"
_LIT = ("cursor", "target", "alert", "duel", "blocked", "flash")  # These must show round a unit.


def figure(counter: Counter, ground: str, sign: str, scale: Scale, *, plain: bool) -> list[Line]:
    """Draws the unit on a `ground` ink, with a span for each character.

    A `sign` is shown beside a soldier whose own state leaves room for it, or if it warns.
    """
    colour = counter.ink.split()[0]
    body, solid = f"{ground} {counter.ink}", f"{ground} {colour}/solid"
    dull = ground.endswith((" cursor", "flash")) or colour == "ghost" or not counter.standing
    gleam = f"{colour}/solid" if dull else "gleam/fg"
    parts = {"L": Span(counter.letter, body), "B": Span(" ", body), " ": Span(" ", ground)}
    if counter.facing:
        parts |= _vehicle_parts(counter, ground, scale, plain=plain)
        parts |= {} if plain else _barrels(counter, ground, gleam)
        drawing = _vehicle(counter.facing, scale, plain=plain)
    else:
        parts |= _soldier_parts(counter, ground, gleam, sign)
        special = _PLAIN_SOLDIER if plain else {} if counter.standing else _LYING
        drawing = special.get(scale) or _STANDING[scale]
    rest = body if plain and counter.facing else solid
    return [[parts.get(part) or Span(part, rest) for part in row] for row in drawing]


def _soldier_parts(counter: Counter, ground: str, gleam: str, sign: str) -> dict[str, Span]:
    colour, *state_inks = counter.ink.split()
    state, solid = counter.glyph[1].strip(), f"{ground} {colour}/solid"
    urgent = ground.endswith(("alert", "duel"))
    state = "" if sign and (urgent or state == VETERAN) else state
    on_pale = ground.endswith((" cursor", "flash"))
    ink = "title bad" if state == WOUNDED_VETERAN else "title"
    beside = Span(state or sign or " ", f"{ground} {ink}" if state and not on_pale else ground)
    tag = " ".join([solid, "strong", *state_inks]) if counter.standing else f"{ground} {colour}"
    return {
        "l": Span(counter.letter, tag),
        "S": beside,
        "s": beside if state or sign else Span("▌", solid),
        "H": Span("▀", f"{colour}/ground {gleam}"),
        "h": Span("▄", f"{ground} {gleam}"),
    }


def _vehicle_parts(counter: Counter, ground: str, scale: Scale, *, plain: bool) -> dict[str, Span]:
    colour, body = counter.ink.split()[0], f"{ground} {counter.ink}"
    track = Span("▀", f"{_DARKER.get(colour, colour)}/ground {colour}/solid")
    end = track if counter.facing in (Facing.N, Facing.S) else Span("▀", f"{ground} {colour}/solid")
    end = Span("o", body) if plain else end
    damage = Span(WOUNDED, f"{body} damaged-nose") if counter.damaged else end
    riders = Span(counter.riders, body) if counter.riders else end
    parts = {"N": damage, "n": riders, "T": track}
    if counter.starred:
        hurt = Span(WOUNDED_VETERAN, damage.ink)
        parts["B" if scale is Scale.WIDE else "N"] = (
            hurt if counter.damaged else Span(VETERAN, body)
        )
    for part, character in zip("Gg", counter.glyph, strict=True):
        parts[part] = Span(character, body)
        if character != counter.letter and scale is Scale.NORMAL:
            parts[part] = Span(character, ground if ground.endswith(_LIT) else _nose(counter, body))
    return parts


def _nose(counter: Counter, body: str) -> str:
    """A pale nose sets a small vehicle apart from two soldiers, and shows its damage."""
    if counter.damaged:
        return f"{body} damaged-nose"
    return f"{body} {counter.side}-nose" if counter.side in counter.ink.split() else body


def _barrels(counter: Counter, ground: str, gleam: str) -> dict[str, Span]:
    """A vehicle with no gun has more body in the barrel's place, and an arrow for its facing."""
    colour = counter.ink.split()[0]
    if not counter.armed:
        arrow = Span(counter.glyph.replace(counter.letter, "", 1), f"{ground} {counter.ink}")
        return dict.fromkeys("/%^v", arrow) | {"=": Span("▄", f"{ground} {colour}/solid")}
    ink, west = f"{ground} {gleam} strong", counter.facing in (Facing.NW, Facing.SW)
    raised, lowered = "╲╱" if west else "╱╲"
    barrels = {"=": "━", "/": raised, "%": lowered, "^": "┃"}
    towards_us = Span("┃", f"{colour}/ground gleam/fg")
    return {part: Span(character, ink) for part, character in barrels.items()} | {"v": towards_us}


def _vehicle(facing: Facing, scale: Scale, *, plain: bool) -> Drawing:
    if scale in _VEHICLE_IN_A_ROW:
        return _VEHICLE_IN_A_ROW[scale]
    if plain:
        return _PLAIN_VEHICLE[scale]
    dx, dy = facing.offset
    column = [f.offset for f in _FACINGS].index((abs(dx), dy))
    return tuple(row[column][:: dx or 1] for row in _VEHICLES[scale])

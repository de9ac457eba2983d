"""The shapes of soldiers and vehicles, drawn for each size of cell.

A drawing is rows of text. Half blocks are the unit's colour on the ground, and these stand for
something else:

    L  the letter, on the body         G g  a vehicle's letter and arrow, in the order of its glyph
    l  the letter, on the ground       S s  a soldier's state or a mark's sign, or else
                                            the ground for S, and his side for s
    H  a head on shoulders             h    a head alone
    o  a wheel                         N n  a wheel, or a vehicle's note
    =  a barrel                        ( )  the ends of a track
    |  a barrel that points north or south

Vehicles are drawn facing east, and mirrored to face west. A plain drawing is for a terminal that
has no half blocks or no colour, and all its other characters are written as they are.
"""

from firephase_client.ui.map.counters import Counter
from firephase_client.ui.map.scale import Scale
from firephase_client.ui.text import Line, Span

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
_SIDE_ON: dict[Scale, Drawing] = {
    Scale.SMALL: ("L",),
    Scale.NORMAL: ("Gg",),
    Scale.WIDE: ("Gg=",),
    Scale.MEDIUM: ("Gg=", "Nno"),
    Scale.LARGE: ("Gg==", "Nno)"),
    Scale.LARGER: ("▄Gg==", "Nnoo)"),
    Scale.HUGE: (" ▄▄▄  ", "▄Gg█==", "Nnooo)"),
}
_FROM_BEHIND: dict[Scale, Drawing] = {
    Scale.WIDE: ("Gg█",),
    Scale.MEDIUM: ("G|g", "Non"),
    Scale.LARGE: ("G|g▄", "Noon"),
    Scale.LARGER: ("▄G|g▄", "Nooon"),
    Scale.HUGE: (" ▄|▄▄ ", "▄G|g█▄", "Noooon"),
}
_HEAD_ON: dict[Scale, Drawing] = {
    Scale.WIDE: ("Gg█",),
    Scale.MEDIUM: ("Gg▄", "N|n"),
    Scale.LARGE: ("▄Gg▄", "N|on"),
    Scale.LARGER: ("▄Gg█▄", "No|on"),
    Scale.HUGE: (" ▄▄▄▄ ", "▄█Gg█▄", "No|oon"),
}
_PLAIN_SOLDIER: dict[Scale, Drawing] = {
    Scale.MEDIUM: (" LS", "/ \\"),
    Scale.LARGE: (" LS ", "/ \\ "),
    Scale.LARGER: ("  LS ", " / \\ "),
    Scale.HUGE: ("  O   ", " /L\\S ", " / \\  "),
}
_PLAIN_VEHICLE: dict[Scale, Drawing] = {
    Scale.WIDE: ("Gg ",),
    Scale.MEDIUM: ("Gg ", "Non"),
    Scale.LARGE: ("[Gg]", "Noon"),
    Scale.LARGER: ("[Gg ]", "Nooon"),
    Scale.HUGE: ("  __  ", "[ Gg ]", "Noooon"),
}
_MIRRORED = str.maketrans("GgNn)", "gGnN(")
_DARKER = {"steel": "steel-done", "empire": "empire-done", "selected": "ghost"}
_LIT = ("cursor", "target", "alert", "blocked", "flash")  # These grounds must show round a unit.


def figure(counter: Counter, ground: str, sign: str, scale: Scale, *, plain: bool) -> list[Line]:
    """Draws the unit on a `ground` ink, with a span for each character.

    A `sign` is shown beside a soldier whose own state leaves room for it.
    """
    colour, *state_inks = counter.ink.split()
    darker = _DARKER.get(colour, colour)
    body, solid = f"{ground} {counter.ink}", f"{ground} {colour}/solid"
    pale_ground = ground.endswith((" cursor", "flash"))
    gleam = f"{colour}/solid" if pale_ground or not counter.standing else "gleam/fg"
    state, wheel = counter.glyph[1].strip(), Span("o", f"{ground} {darker}")
    notes = [Span(c, f"{wheel.ink} title") for c in counter.note[:1] + counter.note[1:][-1:]]
    parts = {
        "L": Span(counter.letter, body),
        "l": Span(
            counter.letter, " ".join([solid, "strong", *state_inks]) if counter.standing else body
        ),
        "G": Span(counter.glyph[0], body),
        "g": Span(counter.glyph[1], body),
        "S": Span(state or sign or " ", f"{ground} title" if state and not pale_ground else ground),
        "s": Span("▌", solid),
        "H": Span("▀", f"{colour}/ground {gleam}"),
        "h": Span("▄", f"{ground} {gleam}"),
        "o": wheel,
        "N": notes[0] if notes else wheel,
        "n": notes[1] if notes[1:] else wheel,
        "(": Span("▐", f"{ground} {darker}/solid"),
        ")": Span("▌", f"{ground} {darker}/solid"),
        "=": Span("━", f"{ground} {gleam}") if counter.armed else Span("▄", solid),
        "|": Span("┃" if counter.armed else " ", f"{colour}/ground {gleam}"),
        " ": Span(" ", ground),
    }
    if state or sign:
        parts["s"] = parts["S"]
    if counter.facing and scale is Scale.NORMAL:  # It fills its cell, so its arrow is the ground.
        arrow = "g" if counter.glyph[0] == counter.letter else "G"
        nose = f"{body} {colour}-nose" if colour == counter.side else body
        nose += " damaged-nose" * ("damaged" in state_inks)
        parts[arrow] = Span(parts[arrow].text, ground if ground.endswith(_LIT) else nose)
    rest = (body if counter.facing else f"{solid} strong") if plain else solid
    drawing = _drawing(counter, scale, plain=plain)
    return [[parts.get(c) or Span(c, rest) for c in row] for row in drawing]


def _drawing(counter: Counter, scale: Scale, *, plain: bool) -> Drawing:
    if not counter.facing:
        special = _PLAIN_SOLDIER if plain else {} if counter.standing else _LYING
        return special.get(scale) or _STANDING[scale]
    if plain:
        return _PLAIN_VEHICLE.get(scale) or _SIDE_ON[scale]
    dx, dy = counter.facing.offset
    if not dx:
        return (_FROM_BEHIND if dy < 0 else _HEAD_ON).get(scale) or _SIDE_ON[scale]
    return tuple(row[::-1].translate(_MIRRORED) if dx < 0 else row for row in _SIDE_ON[scale])

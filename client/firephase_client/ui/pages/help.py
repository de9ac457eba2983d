"""Help: the game in a page, the keys, the map's legend and the battle's own tables."""

from collections.abc import Iterable
from functools import partial

from firephase.locales import _
from firephase.rules.grid import Terrain
from firephase.rules.ruleset import Level, Ruleset
from firephase.rules.units import Side
from firephase.words.names import (
    cell_meaning,
    named,
    short_face_name,
    side_name,
    terrain_name,
)
from firephase_client.glyphs import WRECK, terrain_glyph
from firephase_client.ui.battle import overlays as o
from firephase_client.ui.battle.dice import row_line, totals_line
from firephase_client.ui.battle.hazard import AFTER_MOVE, NOW
from firephase_client.ui.pages.reader import Writer
from firephase_client.ui.text import Line, Span, beside, flow, pad, paragraph, rule


def help_tabs(rules: Ruleset) -> dict[str, Writer]:
    return {
        _("Basics"): partial(_basics, rules),
        _("Keys"): _keys,
        _("Legend"): _legend,
        _("Weapons"): partial(_weapons, rules),
        _("Armour"): partial(_armour, rules),
    }


def _basics(rules: Ruleset, width: int) -> list[Line]:
    topics = {
        _("A turn"): _(
            "You move your units, press Space, fire with them, and press Space again. The line "
            "above the keys always says what Enter will do."
        ),
        _("A shot"): _(
            "Three rolls: accuracy (one die, {standard}+), damage (two dice on the weapon's row), "
            "and armour (two dice on the target's row). At close range there is no accuracy roll, "
            "and within {command} cells of a commander it is easier."
        ),
        _("Cover"): _(
            "Walls, forest, vehicles and standing soldiers block fire. Forest hides those behind "
            "it, not a man in its edge. Press d to see where the enemy can fire."
        ),
        _("Wounds"): _(
            "One slows a soldier, two knock him out, three kill. A medic heals a neighbour in "
            "place of firing. Enemies side by side are in melee and cannot shoot."
        ),
        _("Vehicles"): _(
            "Only guns, anti-tank weapons and flame harm them. Sides and rear are thinner. Two "
            "hits stop one, three wreck it. A crew can bail out, and take any empty vehicle."
        ),
    }
    numbers = {"standard": rules.accuracy[Level.STANDARD], "command": rules.command}
    return _glossary(
        ((Span(topic, "key"), text.format(**numbers)) for topic, text in topics.items()),
        10,
        width,
        gap=True,
    )


def _keys(width: int) -> list[Line]:
    keys = {
        _("arrows"): _("move the cursor; 1 to 9 on the keypad go diagonally too"),
        _("Shift+arrow"): _("as far as the unit can go that way; five cells when aiming"),
        "Enter": _("move, fire or select, as the line above the keys says"),
        "Tab": _("the next unit that has still to act; Shift+Tab goes back"),
        "t": _("the next target, best first; when moving, the next cell with a shot"),
        "w": _("the next weapon; when moving, a preview of its range"),
        "f, s": _("another face of a vehicle; a machine gun's second target"),
        "r, e": _("turn a vehicle right or left, before Enter"),
        "h, b": _("treat a wounded man; bail out of a vehicle, in any turn"),
        "u": _("take back a move, until a die is rolled or the phase ends"),
        _("Space"): _("end the phase"),
        "d, o": _("danger; command range"),
        "i, l, z": _("the mission and forces; the whole log; zoom"),
        "PgUp, PgDn": _("scroll the log"),
        "c, q": _("chat; leave the battle, which stays saved"),
        "Esc": _("the menu: all commands, a draw, resigning, settings"),
        _("mouse"): _("click to point, and again to act; keys and names can be clicked"),
    }
    return _glossary(((Span(key, "key"), text) for key, text in keys.items()), 15, width)


def _legend(width: int) -> list[Line]:
    units = (
        ("R ", "steel", _("Steel: capitals")),
        ("r ", "empire", _("Empire: small letters")),
        ("R ", "steel-done", _("has acted")),
        ("R!", "steel", _("wounded")),
        ("R_", "steel-down", _("unconscious")),
        ("T>", "steel", _("a vehicle; its barrel shows its facing")),
        ("T>", "steel damaged", _("damaged")),
        ("T>", "steel-down", _("no crew")),
        (WRECK, "wreck", _("a wreck")),
    )
    letters = {
        "R": _("rifle or submachine gun"),
        "C": _("commander"),
        "M": _("machine gun"),
        "S": _("sniper"),
        "A": _("anti-tank"),
        "F": _("flame"),
        "H": _("medic"),
        "K": _("crew"),
        "T": _("tank"),
        "B": _("carrier or car"),
        "G": _("gun"),
    }
    ground = [(terrain_glyph(terrain), terrain.value, terrain_name(terrain)) for terrain in Terrain]
    marks = {
        o.REACH: _("can move here"),
        o.PATH: _("path"),
        o.FIRE: _("can fire here"),
        o.CLOSE: _("close range"),
        o.SHADOW: _("in range, no line"),
        o.LINE: _("line of fire"),
        o.BLOCKED: _("blocks the line"),
        o.SPREAD: _("machine-gun spread"),
        o.AREA: _("blast or flame"),
        o.COMMAND: _("command range"),
    }
    overlays = [
        *((mark.sign + " ", f"open {mark.ink}", meaning) for mark, meaning in marks.items()),
        ("r<", "empire target", _("will be attacked")),
        (" " + NOW, "open danger", _("under fire now")),
        (" " + AFTER_MOVE, "open risk", _("under fire after a move")),
    ]
    sections = {
        _("Units"): units,
        _("Letters"): [(letter, "key", meaning) for letter, meaning in letters.items()],
        _("Ground"): [*ground, (".*", "open objective", _("objective"))],
        _("Overlays"): overlays,
    }
    lines = []
    for heading, entries in sections.items():
        items = [[Span(glyph, ink), Span(" " + meaning)] for glyph, ink, meaning in entries]
        lines += [rule(width, heading), *flow(items, width, gap=3), []]
    return lines[:-1]


def _weapons(rules: Ruleset, width: int) -> list[Line]:
    cells = ", ".join(f"{cell} {cell_meaning(cell, vehicle=cell == 'c')}" for cell in "wdkc")
    words = _(
        "{cells}. Armour can stop those; a capital letter is sure. Against a vehicle, a wound is "
        "one damage."
    )
    lines = paragraph(words.format(cells=cells), width, "dim")
    for heading, against_vehicles in (
        (_("Against soldiers"), False),
        (_("Against vehicles"), True),
    ):
        lines += [
            [],
            [
                Span(pad(heading, 32), "title"),
                Span(pad(_("range, close"), 14), "dim"),
                *totals_line(),
            ],
        ]
        for weapon in rules.weapons.values():
            if row := weapon.vehicle if against_vehicles else weapon.infantry:
                reach = f"{weapon.range:5} {weapon.close or '':5}"
                lines.append(
                    [Span(pad(named(weapon.name), 32)), Span(f"{reach:14}", "dim"), *row_line(row)]
                )
    return lines


def _armour(rules: Ruleset, width: int) -> list[Line]:
    lines = [[Span(pad(_("+ holds, - fails"), 46), "dim"), *totals_line()]]
    for kind in sorted(rules.types.values(), key=lambda kind: not kind.is_vehicle):
        for n, (face, row) in enumerate(kind.armour.items()):
            name = "" if n else named(kind.name)
            where = (
                short_face_name(face)
                if face
                else next((side_name(s) for s in Side if kind.id.startswith(s)), "")
            )
            lines.append([Span(pad(name, 34)), Span(pad(where, 12), "dim"), *row_line(row)])
    return lines


def _glossary(
    entries: Iterable[tuple[Span, str]], indent: int, width: int, *, gap: bool = False
) -> list[Line]:
    lines = []
    for term, text in entries:
        lines += beside([[term]], indent, paragraph(text, width - indent)) + [[]] * gap
    return lines[:-1] if gap else lines

"""The reference sheet: a ruleset's tables as plain text, to print and keep beside the table."""

from collections.abc import Iterator, Sequence
from textwrap import TextWrapper
from typing import NamedTuple

from rich.cells import cell_len

from firephase.files.rulesets import TYPE_SECTIONS
from firephase.files.toml.nodes import Node
from firephase.locales import _, pgettext
from firephase.plain import plain
from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Terrain
from firephase.rules.model.ruleset import Kind, Level, Row, Ruleset, UnitType, Weapon
from firephase.words.names import named, short_face_name, terrain_name
from firephase_client.paper.lengths import Length, decimal

RECONSTRUCTED = "*"
WIDTH = 74  # it fits a page of the screen at 80 columns

_TOTALS = range(2, 13)
_TOTALS_HEADING = " ".join(f"{total:<2}" for total in _TOTALS)

_BOOK_ACCURACY = {Level.STANDARD: 4, Level.INCREASED: 3, Level.SUPER: 2}


class Section(NamedTuple):
    """A heading, and the lines under it."""

    heading: str
    lines: list[str]


def sheet(rules: Ruleset, scale: Length | None = None) -> list[Section]:
    """Builds the sheet, with lengths in the unit of `scale`, or else in cells."""
    tables = _Sheet(rules, scale)
    return [
        Section(named(rules.name), _prose(*tables.preface())),
        Section(_("1. Accuracy: one die"), tables.accuracy()),
        Section(_("2. Damage to soldiers: two dice"), tables.damage(vehicle=False)),
        Section(_("2. Damage to vehicles: two dice"), tables.damage(vehicle=True)),
        Section(_("3. Armour: two dice"), tables.armour()),
        Section(_("Units"), tables.units()),
        Section(pgettext("heading", "Moving"), tables.moving()),
    ]


class _Sheet:
    """Writes each section's lines."""

    def __init__(self, rules: Ruleset, scale: Length | None) -> None:
        self.rules, self.scale = rules, scale
        self.source = Node.parse(rules.source, "")  # Only it says what the book confirms.

    def length(self, cells: float) -> str:
        return decimal(cells * self.scale.amount if self.scale else cells)

    def preface(self) -> Iterator[str]:
        yield _(
            "A value marked * is reconstructed: the book's text does not confirm it. "
            "So are all lengths."
        )
        if self.scale:
            yield _("Lengths are for a scale of {scale} to a cell.").format(scale=self.scale)
        else:
            yield _("Lengths are in cells.")
        yield _("A range runs from the shooter's centre to the target's base.")

    def accuracy(self) -> list[str]:
        def needs(level: Level) -> str:
            die = self.rules.accuracy[level]
            return f"{die}+" + RECONSTRUCTED * (die != _BOOK_ACCURACY.get(level))

        near = self.length(self.rules.command)
        rows = [
            [_("no roll"), _("close range, a grenade, flame or melee")],
            [needs(Level.SUPER), _("a sniper with a commander within {n}").format(n=near)],
            [needs(Level.INCREASED), _("a commander, a sniper, or a man or gun near a commander")],
            [needs(Level.STANDARD), _("anyone else")],
            [needs(Level.REDUCED), _("off-sector, or a heavy weapon at a man, at any range")],
        ]
        notes = (
            _("A man hit by a heavy weapon dies, unless he dodges on {needs}.").format(
                needs=f"{self.rules.dodge}+{RECONSTRUCTED}"
            ),
            _("A machine gun may add a second soldier within {n} of the first.").format(
                n=self.length(self.rules.spread)
            ),
        )
        return [*_aligned(rows), *_prose(*notes)]

    def damage(self, *, vehicle: bool) -> list[str]:
        rows = [["", pgettext("column", "range"), pgettext("column", "close"), _TOTALS_HEADING]]
        notes, nodes = [], self.source["weapons"].by_id()
        for weapon in self.rules.weapons.values():
            if row := weapon.vehicle if vehicle else weapon.infantry:
                close = self.length(weapon.close) if weapon.close else "-"
                cells = _cells(row, nodes[weapon.id]["vehicle" if vehicle else "infantry"])
                rows.append([named(weapon.name), self.length(weapon.range), close, cells])
                notes += self.weapon_notes(weapon)
        if vehicle:
            key = _("w damage, d double damage, k wreck, c one damage and the crew dies.")
        else:
            key = _("w wound, d double wound, k kill.")
        sure = _("A capital letter allows no armour roll.")
        return [*_aligned(rows, right=(1, 2), gap=" "), *_prose(key, sure), *notes]

    def weapon_notes(self, weapon: Weapon) -> list[str]:
        notes = []
        if weapon.blast:
            notes.append(_("blast {n}").format(n=self.length(weapon.blast)))
        if weapon.kind is Kind.FLAME:
            notes.append(_("covers a wedge as wide as it is long"))
        if weapon.ammo is not None:
            notes.append(_("{n} for the battle").format(n=weapon.ammo))
        return _prose(f"{named(weapon.name)}: {', '.join(notes)}.") if notes else []

    def armour(self) -> list[str]:
        rows, plates = [["", "", _TOTALS_HEADING]], self.source["armour"].by_id()
        soldiers, vehicles = (self.source.optional(key, {}).by_id() for key in TYPE_SECTIONS)
        for kind in self.rules.types.values():
            faces: dict[str, list[Face | None]] = {}
            for face, row in kind.armour.items():
                plate = vehicles[kind.id]["armour"][face] if face else soldiers[kind.id]["armour"]
                faces.setdefault(_cells(row, plate.look_up(plates, "armour")), []).append(face)
            for n, (cells, alike) in enumerate(faces.items()):
                rows += (
                    [plain(kind.id) if n == m == 0 else "", label, cells]
                    for m, label in enumerate(_face_labels(alike))
                )
        return [*_aligned(rows), *_prose(_("+ the armour holds, and the result is cancelled."))]

    def units(self) -> list[str]:
        kinds = self.rules.types.values()
        return _prose(*(f"{plain(k.id)}: {named(k.name)}. {self.unit_facts(k)}" for k in kinds))

    def unit_facts(self, kind: UnitType) -> str:
        if kind.is_vehicle:
            facts = _("Moves {move}, wrecked by {hits} damage.")
        else:
            facts = _("Moves {move}, or {wounded} when wounded.")
        facts = facts.format(
            move=self.length(kind.move), wounded=self.length(kind.move_wounded), hits=kind.hits
        )
        weapons = (self.rules.weapons[weapon] for weapon in kind.weapons)
        carried = ", ".join(named(each.name) for each in weapons if each.kind is not Kind.MELEE)
        return f"{facts} {carried}." if carried else facts

    def moving(self) -> list[str]:
        movement = self.rules.movement
        rows = [["", _("soldier"), _("vehicle")]]
        for terrain in Terrain:
            costs = (table.get(terrain) for table in (movement.soldier, movement.vehicle))
            rows.append([terrain_name(terrain), *(f"x{c:g}" if c else "-" for c in costs)])
        note = _("Reverse costs x{reverse}, and each eighth of a turn {turn}.").format(
            reverse=f"{movement.reverse:g}", turn=self.length(movement.turn)
        )
        return [*_aligned(rows), *_prose(note)]


def _face_labels(faces: Sequence[Face | None]) -> list[str]:
    """Returns a line for each face, or one for both sides or for all four."""
    if len(faces) == len(Face):
        return [_("all faces")]
    if Face.LEFT in faces and Face.RIGHT in faces:
        names = {Face.LEFT: _("sides"), Face.RIGHT: None}
        labels = (names.get(face, short_face_name(face)) for face in faces if face)
        return [label for label in labels if label]
    return [short_face_name(face) if face else "" for face in faces]


def _cells(row: Row, source: Node) -> str:
    """Marks each total that is not in the `book` list of the row's source."""
    book = source.optional("book", []).value
    marks = (" " if total in book else RECONSTRUCTED for total in _TOTALS)
    return " ".join(cell + mark for cell, mark in zip(row, marks, strict=True))


def _aligned(
    rows: Sequence[Sequence[str]], right: Sequence[int] = (), gap: str = "  "
) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(n: int, text: str) -> str:
        room = " " * (widths[n] - cell_len(text))
        return room + text if n in right else text + room

    return [gap.join(padded(n, text) for n, text in enumerate(row)).rstrip() for row in rows]


def _prose(*sentences: str) -> list[str]:
    wrapper = TextWrapper(WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    return [line for sentence in sentences for line in wrapper.wrap(sentence)]

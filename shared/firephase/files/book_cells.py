"""Which cells of a ruleset's rows the book confirms. Play never asks, so a `Ruleset` omits it."""

from typing import NamedTuple

from firephase.files.rulesets import FORMAT, TYPE_SECTIONS
from firephase.files.toml.nodes import Node
from firephase.rules.model.geometry import Face
from firephase.rules.model.ruleset import Level, Ruleset

BOOK_ACCURACY = {Level.STANDARD: 4, Level.INCREASED: 3, Level.SUPER: 2}

Totals = frozenset[int]


class Confirmed(NamedTuple):
    """The 2D6 totals of each row that the book's text confirms."""

    attack: dict[tuple[str, bool], Totals]  # by weapon, and whether it is the row for vehicles
    armour: dict[tuple[str, Face | None], Totals]  # by type and face


def confirmed(rules: Ruleset) -> Confirmed:
    """Reads the `book` lists from the text that the ruleset came from."""
    root = Node.parse(rules.source, "", FORMAT)
    attack = {
        (weapon.id(), against == "vehicle"): _totals(row)
        for weapon, node in root["weapons"].items()
        for against in ("infantry", "vehicle")
        if (row := node.get(against))
    }
    plates = {key.id(): _totals(row) for key, row in root["armour"].items()}
    armour = {}
    for section in filter(None, map(root.get, TYPE_SECTIONS)):
        for key, node in section.items():
            for face in rules.types[key.id()].armour:
                named = node["armour"][face.value] if face else node["armour"]
                armour[key.id(), face] = named.look_up(plates, "armour")
    return Confirmed(attack, armour)


def _totals(row: Node) -> Totals:
    book = row.get("book")
    return frozenset(total.value for total in book.elements()) if book else frozenset()

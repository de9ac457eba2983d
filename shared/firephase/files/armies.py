"""Reading and writing an army file. docs/armies.md describes the format."""

from collections import Counter
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from firephase.files.names import find_type
from firephase.files.text import read_text
from firephase.files.toml.nodes import MAX_NAME, Node
from firephase.files.toml.tables import written
from firephase.locales import _
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Army

FORMAT = 1

_MOST_OF_A_TYPE = 9999


class SavedArmy(NamedTuple):
    """An army apart from any battle. Whether it is sound depends on the mission and ruleset."""

    side: Side
    name: str
    units: Army

    def under(self, rules: Ruleset) -> Army:
        """Returns its units, with the types spelt as the ruleset spells them."""
        army = Counter[str]()
        for name, n in self.units.items():
            army[find_type(name, rules, self.side) or name] += n
        return dict(army)


def is_army(root: Node) -> bool:
    """Tells whether the keys are an army's, though their values may be wrong."""
    counts_units = isinstance(root.value.get("units"), dict)
    return "map" not in root.value and ("side" in root.value or counts_units)


def load_army(path: str | PathLike[str]) -> SavedArmy:
    """Reads an army file. Raises `FileError`."""
    return parse_army(read_text(Path(path)), str(path))


def parse_army(text: str, file: str = "army") -> SavedArmy:
    """Reads an army from a text. Raises `FileError`, which calls the text `file`."""
    # Other kinds of file count their own formats, so the kind is judged before the number.
    root = Node.parse(text, file)
    if root.get("map") or root.get("weapons"):
        root.fail(_("this is a scenario or a ruleset, and an army is needed"))
    if root.get("sectors"):
        root.fail(_("this is a campaign, and an army is needed"))
    root.no_newer_than(FORMAT)
    root.only("format", "side", "name", "units")
    units = Counter[str]()
    for kind, n in root["units"].items():
        units[kind.id()] += n.integer(0, _MOST_OF_A_TYPE)
    name = root.optional("name", "").text(MAX_NAME).strip()
    return SavedArmy(root["side"].one_of(Side, "side"), name, dict(+units))


def dump_army(army: SavedArmy) -> str:
    """Returns text that reads back the same."""
    return written({"side": army.side.value, "name": army.name, "units": dict(army.units)})

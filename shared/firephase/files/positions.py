"""A scenario's text after an attack. Its comments, and all that the attack left alone, stay."""

from typing import Any

import tomlkit

from firephase.files.names import find, normal
from firephase.files.text import tidy
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Unit


def position_after(source: str, before: Battle, after: Battle) -> str:
    """`source` is the text that `before` was read from. An attack moves nobody."""
    file: Any = tomlkit.parse(tidy(source))
    for entry in file["units"]:
        unit_id = normal(entry["id"])
        if unit_id in before.units:
            _update(entry, before.units[unit_id], after.units[unit_id])
    return tomlkit.dumps(file)


def _update(entry: Any, old: Unit, new: Unit) -> None:
    if new.damage != old.damage:
        entry["damage"] = new.damage
    if new.crewed != old.crewed and not new.lost:
        entry["crewed"] = False
    if new.inside and new.lost:  # only the living ride
        del entry["inside"]
        entry["at"] = str(new.at)
    for weapon, rounds in new.ammo.items():
        if rounds != old.ammo[weapon]:
            if "ammo" not in entry:
                entry["ammo"] = tomlkit.inline_table()
            entry["ammo"][find(weapon, list(entry["ammo"])) or weapon] = rounds

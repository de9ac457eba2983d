"""An edited scenario, written into its own text. Its comments, and all that is unchanged, stay."""

import re
from contextlib import suppress

from msgspec.structs import replace
from tomlkit.exceptions import TOMLKitError

from firephase.files.dumping import scenario_table, scenario_text
from firephase.files.scenarios import FORMAT, parse_unfinished
from firephase.files.text import FileError, tidy
from firephase.files.toml.editing import TomlEditor
from firephase.files.toml.tables import Table
from firephase.rules.model.battle import Battle
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Unit

_KEPT_BELOW = "# The editor could not keep this file's layout. It was:\n"
_NEWEST_KEYS = {"only_soldiers_hold", "stakes_rise", "breaks_below"}


def rewritten(old: Scenario, new: Scenario) -> str:
    """Returns the text of `old`, changed so that it reads as `new`, which may be unfinished."""
    if not old.source:
        return scenario_text(new)
    with suppress(TOMLKitError, FileError, LookupError):
        text = _changed(tidy(old.source), scenario_table(old), scenario_table(new))
        if replace(parse_unfinished(text, new.ruleset), source=new.source) == new:
            return text
    # TOML has layouts that tomlkit cannot edit, and even then no comment may be lost.
    before = "".join(f"# {line}\n" for line in tidy(old.source).split("\n"))
    return f"{scenario_text(new)}\n{_KEPT_BELOW}{before}"


def position_after(scenario: Scenario, battle: Battle) -> str:
    """Returns the scenario's text with the harm done and the ammunition spent in this battle.

    It is for the result of one attack, which moves nobody.
    """
    units = tuple(_marked(unit, battle.units.get(unit.id, unit)) for unit in scenario.units)
    return rewritten(scenario, replace(scenario, units=units))


def _marked(unit: Unit, now: Unit) -> Unit:
    """Returns the unit with its harm and its rounds as they are now. The dead do not ride."""
    unit = unit.but(damage=now.damage, ammo=now.ammo)
    return unit.but(inside=None) if now.lost else unit.but(crewed=now.crewed)


def _changed(source: str, old: Table, new: Table) -> str:
    if old == new:
        return source
    file = TomlEditor(source)
    for key in old | new:
        before, after = old.get(key), new.get(key)
        if before == after:
            continue
        if key == "map":
            file.set_lines(key, _indented_like(file.get(key), new[key]))
        elif key == "units":
            file.change_list(key, before or [], after or [], lambda unit: unit["id"])
        elif key == "objectives":
            file.change_list(key, before or [], after or [], repr, headings=True)
        elif key == "deployment" and not before:
            file.add_table(key, new[key])
        else:
            file.change(key, before, after)
    if new.get("units") == [] and file.get("units") is None:
        file.change("units", None, [])
    if _NEWEST_KEYS & (new.keys() - old.keys()):  # An older release then asks to be upgraded.
        file.change("format", file.get("format"), FORMAT)
    return file.text


def _indented_like(written: str, rows: str) -> str:
    indent = re.findall(r"^[ \t]*(?=\S)", written, re.MULTILINE)[-1]
    closing = written.rpartition("\n")[2] if written.rstrip(" \t").endswith("\n") else ""
    return "".join(f"{indent}{row}\n" for row in rows.split()) + closing

"""From the names that a person types to a position's units, cells and weapons."""

import re
from collections.abc import Iterable, Mapping

from firephase.files.names import as_latin, find, mimics_a_cell, nearest, normal
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.battle import Battle
from firephase.rules.grid import Cell
from firephase.rules.refusals import Refusal, Why
from firephase.rules.ruleset import Ruleset, UnitType, Weapon
from firephase.rules.units import Unit
from firephase.words.refusals import explain


class Misnamed(Refusal):
    """A name that stands for nothing. It brings its own words, with the nearest valid name."""

    def __init__(self, why: Why, words: str) -> None:
        super().__init__(why)
        self.words = plain(words)


def refusal_message(refusal: Refusal, battle: Battle) -> str:
    """Why a name or an order was refused, in the reader's language."""
    return refusal.words if isinstance(refusal, Misnamed) else explain(refusal, battle)


def unit_named(battle: Battle, name: str) -> Unit:
    """By its id, or by the cell that it stands on."""
    named = target_named(battle, name)
    if isinstance(named, str):
        return battle.units[named]
    if named not in battle.occupants:
        raise Misnamed(Why.NO_SUCH_UNIT, _("Nobody stands on {cell}.").format(cell=named))
    return battle.occupants[named]


def target_named(battle: Battle, name: str, *, cell_first: bool = False) -> str | Cell:
    """An id as the file spells it always wins. Else `cell_first` says what S1 is, beside s1."""
    name = normal(name)
    unit, cell = find(name, battle.units), _cell(name)
    on_map = cell is not None and cell in battle.map
    if unit and (unit == name or not (cell_first and on_map)):
        return unit
    if cell and on_map:
        return cell
    if cell:
        last = Cell(battle.map.width - 1, battle.map.height - 1)
        words = _("{name} is no unit, and is off the map, which ends at {last}.")
        raise Misnamed(Why.OFF_MAP, words.format(name=name, last=last))
    if mimics_a_cell(name):
        words = _("{name} has a Cyrillic look-alike in it: type {latin} in Latin letters.")
        raise Misnamed(Why.NO_SUCH_UNIT, words.format(name=name, latin=as_latin(name)))
    words = _("There is no unit {name}.").format(name=name)
    raise Misnamed(Why.NO_SUCH_UNIT, f"{words} {_hint(name, battle.units)}".rstrip())


def weapon_named(unit: Unit, name: str) -> str:
    """The id of the unit's weapon that this name stands for."""
    if weapon := find(normal(name), unit.type.weapons):
        return weapon
    words = _("{unit} has no weapon {name}.").format(unit=unit.id, name=name)
    raise Misnamed(Why.NO_SUCH_WEAPON, f"{words} {_hint(name, unit.type.weapons)}".rstrip())


def type_named(rules: Ruleset, name: str) -> UnitType:
    """By its id, by its name in any language, or by a part of either that no other has."""
    if len(found := _called(name, rules.types)) == 1:
        return rules.types[found[0]]
    if found:
        words = _("{name} may be any of: {names}.").format(name=name, names=", ".join(found))
    else:
        words = _("There is no type {name}.").format(name=name) + " " + _hint(name, rules.types)
    raise Misnamed(Why.NO_SUCH_UNIT, words)


def weapon_of(rules: Ruleset, kind: UnitType, name: str) -> str:
    """The id of the type's weapon that goes by this name, in the same way."""
    if len(found := _called(name, {id_: rules.weapons[id_] for id_ in kind.weapons})) == 1:
        return found[0]
    if found:
        words = _("{name} may be any of: {names}.").format(name=name, names=", ".join(found))
    else:
        words = _("{unit} has no weapon {name}.").format(unit=kind.id, name=name)
        if kind.weapons:
            words += " " + _("The choices are: {names}.").format(names=", ".join(kind.weapons))
    raise Misnamed(Why.NO_SUCH_WEAPON, words)


def _called(name: str, known: Mapping[str, UnitType | Weapon]) -> list[str]:
    """The ids of all that it could mean: whole names first, and else runs of whole words."""
    if exact := find(normal(name), known):
        return [exact]
    typed = _words(name)
    names = {id_: [*map(_words, (id_, *each.name.values()))] for id_, each in known.items()}
    whole = [id_ for id_, spellings in names.items() if typed in spellings]
    return whole or [id_ for id_, spellings in names.items() if any(typed in s for s in spellings)]


def _words(name: str) -> str:
    words = re.findall(r"[^\W_]+", normal(name).casefold().replace("ё", "е"))
    return f" {' '.join(words)} "


def _cell(name: str) -> Cell | None:
    try:
        return Cell.named(name)
    except ValueError:
        return None


def _hint(name: str, known: Iterable[str]) -> str:
    names = list(known)
    if near := nearest(name, names):
        return _("Did you mean {name}?").format(name=near)
    return _("The choices are: {names}.").format(names=", ".join(names[:30])) if names else ""

"""From the names that a person types to a position's units, cells and weapons."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from firephase.files.names import cell_meant, cell_named, find, in_one_alphabet, nearest, normal
from firephase.locales import _
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.refusals import Why
from firephase.rules.model.ruleset import Ruleset, UnitType, Weapon
from firephase.rules.model.units import Side, Unit
from firephase_client.paper.shot import NoShot

# The words of every language are taken, whichever one the user reads.
_SIDE_WORDS = {
    Side.EMPIRE: "empire imperial империя имперский имперец имперцы",
    Side.STEEL: "steel warriors сталь стальной воины",
}
_FILLERS = {"the", "a", "an", "of", "s", "с"}
# Everyday words, and those that the built-in names have for them.
_SYNONYMS = {
    "mg": "machine gun",
    "machinegun": "machine gun",
    "machinegunner": "machine gunner",
    "smg": "submachine gun",
    "antitank": "anti tank",
    "at": "anti tank",
    "apc": "carrier",
    "противотанковый": "пт",
    "противопехотный": "пп",
    "осколочный": "пп",
    "бронетранспортер": "бтр",
    "самоходка": "сау",
    "пушка": "орудие",
}
# A Russian case or gender, with the vowel that drops out of "стрелок", or an English plural.
_ENDING = re.compile(r"(?<=\w{3})(?:[аяы]ми|[ое]го|[ое]му|[аяоеыи][мхв]|[аяоеыиуюйь]{1,2}|s)$")
_FLEETING = re.compile(r"(?<=\w{3})о(?=к$)")


class _Called(NamedTuple):
    """What has the names, and the side that it belongs to, if any."""

    thing: UnitType | Weapon
    side: str | None = None


def unit_named(battle: Battle, name: str) -> Unit:
    """Finds a unit by its id, by its cell, or by its type if no other has that."""
    named = target_named(battle, name)
    if isinstance(named, str):
        return battle.units[named]
    if named not in battle.occupants:
        raise NoShot(Why.NO_SUCH_UNIT, _("Nobody stands on {cell}.").format(cell=named))
    return battle.occupants[named]


def target_named(battle: Battle, name: str, *, cell_first: bool = False) -> str | Cell:
    """Finds the unit or the cell that the name stands for. Raises `NoShot`.

    An id as the file spells it always wins. If S1 could be the cell or the unit s1, `cell_first`
    decides.
    """
    name = normal(name)
    unit, cell = find(name, battle.units), _cell(name)
    on_map = cell is not None and cell in battle.map
    if unit and (unit == name or not (cell_first and on_map)):
        return unit
    if cell and on_map:
        return cell
    units = {id_: _Called(each.type, each.side) for id_, each in battle.units.items()}
    if found := _meant(name, units):
        return _only(name, found, Why.NO_SUCH_UNIT)
    if cell:
        last = Cell(battle.map.width - 1, battle.map.height - 1)
        words = _("{name} is no unit, and is off the map, which ends at {last}.")
        raise NoShot(Why.OFF_MAP, words.format(name=name, last=last))
    if guess := cell_meant(name):
        words = _("{name} has a Cyrillic letter in it: type {latin} in Latin letters.")
        raise NoShot(Why.NO_SUCH_UNIT, words.format(name=name, latin=guess))
    words = _("There is no unit {name}.").format(name=name)
    raise NoShot(Why.NO_SUCH_UNIT, f"{words} {_hint(name, battle.units)}".rstrip())


def type_named(rules: Ruleset, name: str) -> UnitType:
    """Finds a type by its id, or by words of its name and side that no other has."""
    types = {id_: _Called(kind, kind.side) for id_, kind in rules.types.items()}
    if found := _called(name, types):
        return rules.types[_only(name, found, Why.NO_SUCH_UNIT)]
    words = _("There is no type {name}.").format(name=name)
    raise NoShot(Why.NO_SUCH_UNIT, f"{words} {_hint(name, rules.types)}")


def weapon_of(rules: Ruleset, kind: UnitType, name: str, owner: str = "") -> str:
    """Finds the id of the type's weapon that goes by this name. An error names its `owner`."""
    if found := _called(name, {id_: _Called(rules.weapons[id_]) for id_ in kind.weapons}):
        return _only(name, found, Why.NO_SUCH_WEAPON)
    words = _("{unit} has no weapon {name}.").format(unit=owner or kind.id, name=name)
    raise NoShot(Why.NO_SUCH_WEAPON, f"{words} {_hint(name, kind.weapons)}".rstrip())


def _called(name: str, known: Mapping[str, _Called]) -> list[str]:
    return [exact] if (exact := find(normal(name), known)) else _meant(name, known)


def _only(name: str, found: list[str], why: Why) -> str:
    if len(found) > 1:
        words = _("{name} may be any of: {names}.")
        raise NoShot(why, words.format(name=name, names=", ".join(found[:30])))
    return found[0]


def _cell(name: str) -> Cell | None:
    try:
        return cell_named(name)
    except ValueError:
        return None


def _hint(name: str, known: Iterable[str]) -> str:
    names = list(known)
    if near := nearest(name, names):
        return _("Did you mean {name}?").format(name=near)
    return _("The choices are: {names}.").format(names=", ".join(names[:30])) if names else ""


def _meant(phrase: str, known: Mapping[str, _Called]) -> list[str]:
    """Returns the keys of all that the phrase could mean.

    A whole name counts before a part of one, and words as typed before their other forms.
    """
    if not (typed := _words(phrase)):
        return []
    ranks = {key: _rank(typed, called) for key, called in known.items()}
    best = max(ranks.values(), default=0)
    return [key for key, rank in ranks.items() if rank and rank == best]


def _rank(typed: list[str], called: _Called) -> int:
    """Returns how well the words fit, from 0 for not at all."""
    names = [_words(name) for name in (called.thing.id, *called.thing.name.values())]
    if typed in names:
        return 4
    if any(f" {' '.join(typed)} " in f" {' '.join(name)} " for name in names):
        return 3
    side = _stems(_SIDE_WORDS[Side(called.side)].split()) if called.side else set()
    stems, wanted = [_stems(name) - side for name in names], _stems(typed) - side
    if not wanted:
        return 0
    return 2 if wanted in stems else int(wanted <= set().union(*stems))


def _words(phrase: str) -> list[str]:
    words = re.findall(r"[^\W_]+", normal(phrase).casefold().replace("ё", "е"))
    return [in_one_alphabet(word) for word in words]


def _stem(word: str) -> str:
    return _FLEETING.sub("", _ENDING.sub("", word)).replace("gunner", "gun")


_STEM_SYNONYMS = {_stem(word): others.split() for word, others in _SYNONYMS.items()}


def _stems(words: Iterable[str]) -> set[str]:
    kept = (word for word in words if word not in _FILLERS)
    return {_stem(each) for word in kept for each in _STEM_SYNONYMS.get(_stem(word), [word])}

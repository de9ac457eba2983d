"""Helping with a name that was typed wrong."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import TypeVar

from firephase.locales import N_, _
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.units import Side

Name = TypeVar("Name", bound=str)

_SHOWN = 60  # characters of a wrong name
_LOOK_ALIKES = dict(zip("АВЕКМНОРСТУХавекмнорстух", "ABEKMHOPCTYXabekmhopctyx", strict=True))

# What ЙЦУКЕН sends from the keys that type these on QWERTY.
LATIN_KEYS = dict(
    zip("йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,.", strict=True)
)

# Whole phrases, since the adjective may have to agree with its noun.
UNKNOWN = (
    N_("unknown act"),
    N_("unknown action"),
    N_("unknown armour"),
    N_("unknown bot level"),
    N_("unknown face"),
    N_("unknown facing"),
    N_("unknown front"),
    N_("unknown house rule"),
    N_("unknown key"),
    N_("unknown kind"),
    N_("unknown mission"),
    N_("unknown mount"),
    N_("unknown opponent"),
    N_("unknown ruleset"),
    N_("unknown scoring"),
    N_("unknown side"),
    N_("unknown skill"),
    N_("unknown terrain"),
    N_("unknown trait"),
    N_("unknown type"),
    N_("unknown unit"),
    N_("unknown vehicle"),
    N_("unknown weapon"),
)


def normal(name: str) -> str:
    """Returns the name as a plain keyboard types it.

    A Mac may spell й as two characters, and a web page's spaces may be no-break ones.
    """
    spaced = re.sub("[\xa0\u2000-\u200a\u202f\u3000]", " ", name)
    return unicodedata.normalize("NFC", spaced.strip())


def find(name: str, known: Collection[Name]) -> Name | None:
    """Finds the name in any letter case or width. An exact match comes first."""
    for valid in known:
        if valid == name:
            return valid
    wanted = _folded(name)
    return next((valid for valid in known if _folded(valid) == wanted), None)


def find_type(name: str, rules: Ruleset, side: Side) -> str | None:
    """Finds a type's id by that id, or by the name that a screen shows in any language.

    Both sides have a "Medic", so the side's own types come first.
    """
    if found := find(name := normal(name), rules.types):
        return found
    called = [kind for kind in rules.types.values() if find(name, kind.name.values())]
    fitting = [kind for kind in called if kind.side is side] or called
    return fitting[0].id if len(fitting) == 1 else None


def _folded(name: str) -> str:
    """Evens out letter case, a CJK keyboard's wide letters and a web page's no-break spaces."""
    return unicodedata.normalize("NFKC", name).casefold()


def nearest(name: str, known: Iterable[str]) -> str | None:
    """Returns the known name that was most likely meant, if any is near enough."""
    names = {str(valid).casefold(): str(valid) for valid in known}
    name = name[:_SHOWN].casefold()
    if as_latin(name) in names:
        return names[as_latin(name)]
    # A part of a name, such as "rifleman", is nearer than a short name with the same letters.
    longer = [valid for valid in names if len(name) > 2 and name in valid]
    close = get_close_matches(name, longer or names, n=1, cutoff=0 if longer else 0.5)
    return names[close[0]] if close else None


def unknown(what: str, name: str, known: Iterable[str], hint: str = "") -> str:
    """Says that `name` is no such thing, and what is nearest to it. `what` is in `UNKNOWN`."""
    name, names = name[:_SHOWN], [str(valid) for valid in known]
    phrase = f"unknown {what}"
    problem = _(phrase) + f" {name!r}"
    aside = f" ({hint})" if hint else ""
    if as_latin(name) != name and find(as_latin(name), names):
        return f"{problem}: {look_alike(name)}{aside}"
    problem += aside
    if near := nearest(name, names):
        return _("{problem}; did you mean {near!r}?").format(problem=problem, near=near)
    words = _("{problem}; the choices are {choices}")
    return words.format(problem=problem, choices=", ".join(names[:30])) if names else problem


def cell_meant(typed: str) -> Cell | None:
    """Returns the cell that a person means by this, if any. Every typed cell is read here.

    A Cyrillic letter stands for the Latin one that it looks like or, if there is none, for the one
    on its key. That is a guess, so show it before acting on it, or use `cell_named`.
    """
    name = as_latin(re.sub(r"\s", "", unicodedata.normalize("NFKC", typed[:_SHOWN])))
    try:
        return Cell.named("".join(LATIN_KEYS.get(letter, letter) for letter in name.lower()))
    except ValueError:
        return None


def cell_named(name: str) -> Cell:
    """Returns the cell of a name in Latin letters. Raises `ValueError`, which shows any guess."""
    name = name.strip()[:_SHOWN]
    if (cell := cell_meant(name)) is None:
        return Cell.named(name)  # Its error says how a cell is written.
    if not (cyrillic := [letter for letter in name if letter.lower() in LATIN_KEYS]):
        return cell
    if cyrillic[0] in _LOOK_ALIKES:
        why = _("its {letter} is a Cyrillic look-alike; type {latin!r} in Latin letters")
    else:
        why = _("its {letter} is Cyrillic; the same keys type {latin!r} in Latin letters")
    why = why.format(letter=cyrillic[0], latin=str(cell))
    raise ValueError(_("{name!r} is not a cell: {why}").format(name=name, why=why))


def as_latin(name: str) -> str:
    """Returns the name with each Cyrillic look-alike replaced by its Latin letter."""
    return "".join(_LOOK_ALIKES.get(letter, letter) for letter in name)


def in_one_alphabet(word: str) -> str:
    """Mends a word in which look-alikes stand among the letters of the other alphabet."""
    if not (re.search("[a-zA-Z]", word) and re.search("[а-яА-Я]", word)):
        return word
    if (latin := as_latin(word)).isascii():
        return latin
    cyrillic = {latin: letter for letter, latin in _LOOK_ALIKES.items()}
    return "".join(cyrillic.get(letter, letter) for letter in word)


def look_alike(name: str) -> str:
    """Says which letter of the name is Cyrillic, and what to type. It must have one."""
    letter = next(letter for letter in name if letter in _LOOK_ALIKES)
    words = _("its {letter} is a Cyrillic look-alike; type {latin!r} in Latin letters")
    return words.format(letter=letter, latin=as_latin(name))

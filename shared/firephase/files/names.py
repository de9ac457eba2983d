"""Helping with a name that was typed wrong."""

from collections.abc import Iterable
from difflib import get_close_matches

from firephase.rules.grid import Cell

_LOOK_ALIKES = dict(zip("АВЕКМНОРСТУХавекмнорстух", "ABEKMHOPCTYXabekmhopctyx", strict=True))


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Says that `name` is no such thing, and what is nearest to it."""
    names = {str(valid).casefold(): str(valid) for valid in known}
    problem = f"unknown {what} {name[:60]!r}"
    if (latin := as_latin(name)).casefold() in names and latin != name:
        return f"{problem}: {look_alike(name)}"
    if nearest := get_close_matches(name[:60].casefold(), names, n=1, cutoff=0.5):
        return f"{problem}; did you mean {names[nearest[0]]!r}?"
    listed = ", ".join(list(names.values())[:30])
    return f"{problem}; the choices are {listed}" if names else problem


def cell_named(name: str) -> Cell:
    """As `Cell.named`, and it tells a Russian keyboard's С from the Latin C."""
    cell = Cell.named(as_latin(name) if as_latin(name).isascii() else name)
    if as_latin(name) != name:
        raise ValueError(f"{name!r} is not a cell: {look_alike(name)}")
    return cell


def as_latin(name: str) -> str:
    return "".join(_LOOK_ALIKES.get(letter, letter) for letter in name)


def look_alike(name: str) -> str:
    letter = next(letter for letter in name if letter in _LOOK_ALIKES)
    return f"its {letter} is a Cyrillic look-alike; type {as_latin(name)!r} in Latin letters"

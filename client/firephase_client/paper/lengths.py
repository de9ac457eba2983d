"""Distances as a tape gives them, and the scale that turns them into cells."""

import re
from fractions import Fraction
from typing import NamedTuple

from firephase.locales import _
from firephase.plain import plain

FARTHEST = 9999  # cells

_MILLIMETRES = {"mm": Fraction(1), "cm": Fraction(10), "in": Fraction(254, 10)}
_SPELLINGS = {
    "": r"|cells?|кл\.?|клет\w*",
    "mm": r"mm|millimet\w+|мм|миллиметр\w*",
    "cm": r"[cс][mм]|centimet\w+|сантиметр\w*",
    "in": r"in|inch|inches|\"|''|″|”|дюйм\w*",
}
_LENGTH = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})\s*(.*?)\.?")


class Length(NamedTuple):
    """So many of a `unit`: "mm", "cm", "in", or "" for cells."""

    amount: Fraction
    unit: str

    def __str__(self) -> str:
        names = {"mm": _("mm"), "cm": _("cm"), "in": _("in")}
        return f"{float(self.amount):g} {names.get(self.unit, '')}".strip()

    def cells(self, scale: "Length") -> Fraction:
        """In cells, where one is `scale` wide."""
        if not self.unit:
            return self.amount
        return self.amount * _MILLIMETRES[self.unit] / (scale.amount * _MILLIMETRES[scale.unit])


def decimal(number: Fraction | float) -> str:
    """To two places at most."""
    return f"{float(number):.2f}".rstrip("0").rstrip(".")


def parse_distance(typed: str) -> Length:
    """From "7.5", "30cm" or "12in", also as Russian writes them. Raises `ValueError`."""
    if length := _length(typed):
        return length
    words = _("{text} is not a distance. Give cells, centimetres or inches: 7.5, 30cm, 12in.")
    raise ValueError(words.format(text=_quoted(typed)))


def parse_scale(typed: str) -> Length:
    """The width of one cell, such as "2.5cm" or "1in". Raises `ValueError`."""
    if (length := _length(typed)) and length.unit and length.amount:
        return length
    words = _("{text} is not a scale. Give the width of one cell with its unit: 2.5cm, 1in.")
    raise ValueError(words.format(text=_quoted(typed)))


def ruler(cells: Fraction) -> int:
    """G1: the shortest whole range that reaches a centre so far away. Raises `ValueError`."""
    if cells > FARTHEST:
        raise ValueError(_("That is more than {n} cells.").format(n=FARTHEST))
    return max(1, int(cells + Fraction(1, 2)))  # a base is half a cell from its centre


def distance_words(distance: Length, scale: Length) -> str:
    """The distance as it was given, and what it counts as, if that differs."""
    cells = distance.cells(scale)
    if distance.unit:
        words = _("distance {length}, which counts as {n} at {scale} to a cell")
    elif cells != ruler(cells):
        words = _("distance {length}, which counts as {n}")
    else:
        words = _("distance {length}")
    return words.format(length=distance, n=ruler(cells), scale=scale)


def _length(typed: str) -> Length | None:
    if not (parts := _LENGTH.fullmatch(typed.strip().lower())):
        return None
    units = (unit for unit, spelling in _SPELLINGS.items() if re.fullmatch(spelling, parts[2]))
    unit = next(units, None)
    return None if unit is None else Length(Fraction(parts[1].replace(",", ".")), unit)


def _quoted(typed: str) -> str:
    return repr(plain(typed[:40]))

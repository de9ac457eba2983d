"""Distances as a tape gives them, and the scale that turns them into cells."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from firephase.files.text import FileError
from firephase.locales import _
from firephase.plain import plain
from firephase_client.user.stored_json import StoredText

FARTHEST = 9999  # cells

_MILLIMETRES = {"mm": Fraction(1), "cm": Fraction(10), "in": Fraction(254, 10)}
_SPELLINGS = {
    "": r"|cells?|squares?|кл|клет\w*",
    "mm": r"mm|millimet\w+|мм|миллиметр\w*",
    "cm": r"[cс][mм]|centimet\w+|сантиметр\w*",
    "m": r"m|met(?:re|er)s?|м|метр\w*",
    "in": r"ins?|inch|inches|[\"″”“]|['’′]{2}|дюйм\w*",
    "ft": r"ft|foot|feet|['’′]|фут\w*",
}
_MULTIPLES = {"m": (100, "cm"), "ft": (12, "in")}  # These are counted in the smaller unit.
_LONGEST = 80  # characters

# A number, and then whatever stands before the next one.
_TERM = re.compile(
    r"""(?: (?:(?P<whole>\d{1,6})[ -]+)? (?P<above>\d{1,3}) \ ?[/⁄]\ ? (?P<below>[1-9]\d{0,2})
          | (?P<grouped>[1-9]\d{0,2}(?:\ \d{3}(?:[.,]\d+)? | ,\d{3}\.\d+))
          | (?P<decimal>\d{1,6}(?:[.,]\d*)? | [.,]\d+)
        ) (?!\d) \ ? (?P<unit>[^\d\ .,]*) \.? \ ?""",
    re.VERBOSE,
)

DEFAULT_SCALE = "2.5cm"
_SCALE = StoredText("scale.txt")


class Length(NamedTuple):
    """An amount of a `unit`, which is "mm", "cm", "in", or "" for cells."""

    amount: Fraction
    unit: str

    def __str__(self) -> str:
        names = {"mm": _("mm"), "cm": _("cm"), "in": _("in")}
        return f"{float(self.amount):g} {names.get(self.unit, '')}".strip()

    def cells(self, scale: "Length") -> Fraction:
        """Converts the length to cells that are each `scale` wide."""
        if not self.unit:
            return self.amount
        return self.amount * _MILLIMETRES[self.unit] / (scale.amount * _MILLIMETRES[scale.unit])


def decimal(number: Fraction | float) -> str:
    """Writes the number to two decimal places at most."""
    return f"{float(number):.2f}".rstrip("0").rstrip(".")


def parse_distance(typed: str) -> Length:
    """Reads "7.5", "30cm", "7 1/2in" or "2ft 6in", or the same in Russian.

    Raises `ValueError`.
    """
    if length := _length(typed):
        return length
    words = _("{text} is not a distance. Give cells, centimetres or inches: 7.5, 30cm, 12in.")
    raise ValueError(words.format(text=_quoted(typed)))


def parse_scale(typed: str) -> Length:
    """Reads the width of one cell, such as "2.5cm" or "1in". Raises `ValueError`."""
    if (length := _length(typed)) and length.unit and length.amount:
        return length
    words = _("{text} is not a scale. Give the width of one cell with its unit: 2.5cm, 1in.")
    raise ValueError(words.format(text=_quoted(typed)))


def ruler(cells: Fraction) -> int:
    """Returns the shortest whole range that reaches so far (rule G1). Raises `ValueError`."""
    if cells > FARTHEST:
        raise ValueError(_("That is more than {n} cells.").format(n=FARTHEST))
    return max(1, int(cells + Fraction(1, 2)))  # a base is half a cell from its centre


def distance_words(distance: Length, scale: Length) -> str:
    """Returns the distance as it was given, and what it counts as, if that differs."""
    cells = distance.cells(scale)
    if distance.unit:
        words = _("distance {length}, which counts as {n} at {scale} to a cell")
    elif cells != ruler(cells):
        words = _("distance {length}, which counts as {n}")
    else:
        words = _("distance {length}")
    return words.format(length=distance, n=ruler(cells), scale=scale)


def _length(typed: str) -> Length | None:
    """Reads a length of one term, or of two as in "1 m 20 cm". Raises `ValueError` if ambiguous."""
    spelt = re.sub("[¼-¾⅐-⅞]", lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), typed)
    text = " ".join(spelt.lower().split())
    if len(text) > _LONGEST or not (head := _TERM.match(text)) or not (first := _term(head)):
        return None
    times, unit = _MULTIPLES.get(first.unit, (1, first.unit))
    if head.end() == len(text):
        return Length(first.amount * times, unit)
    tail = _TERM.fullmatch(text, head.end())
    if times > 1 and tail and (rest := _term(tail)) and rest.unit == unit:
        return Length(first.amount * times + rest.amount, unit)
    return None


def _term(term: re.Match[str]) -> Length | None:
    units = (unit for unit, spelling in _SPELLINGS.items() if re.fullmatch(spelling, term["unit"]))
    if (unit := next(units, None)) is None:
        return None
    if term["below"]:
        part = Fraction(int(term["above"]), int(term["below"]))
        # "71/2" is more likely "7 1/2" without its space than 35 and a half.
        return Length(int(term["whole"] or 0) + part, unit) if part < 1 else None
    if term["grouped"]:
        number = re.sub(r" |,(?=.*\.)", "", term["grouped"])
    else:
        _require_one_reading(number := term["decimal"], unit)
    return Length(Fraction(number.replace(",", ".")), unit)


def _require_one_reading(number: str, unit: str) -> None:
    """A comma before three digits may mark thousands, and so may the point in "1.200mm"."""
    pattern = r"[1-9]\d{0,2}(,\d{3}|\.\d\d0)" if unit == "mm" else r"[1-9]\d{0,2},\d{3}"
    if re.fullmatch(pattern, number):
        words = _("{text} is ambiguous. Write {thousands} or {fraction}.")
        fraction = f"{float(number.replace(',', '.')):g}"
        thousands = re.sub("[.,]", "", number)
        raise ValueError(words.format(text=_quoted(number), thousands=thousands, fraction=fraction))


def _quoted(typed: str) -> str:
    return repr(plain(typed[:40]))


def kept_scale() -> Length:
    """Returns the scale that the user set last, or else the default. Raises `FileError`."""
    text = _SCALE.text(DEFAULT_SCALE)
    try:
        return parse_scale(text)
    except ValueError as error:
        raise FileError(str(_SCALE.path), "", str(error)) from None


def keep_scale(scale: Length) -> None:
    amount = Decimal(scale.amount.numerator) / scale.amount.denominator
    _SCALE.write_text(f"{amount:f}{scale.unit}\n")

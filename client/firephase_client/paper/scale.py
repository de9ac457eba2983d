"""The scale of a user's table, kept between shots in a file of one line."""

from decimal import Decimal
from pathlib import Path

from firephase.files.text import FileError, read_text
from firephase.files.writing import write_file
from firephase_client.paper.lengths import Length, parse_scale
from firephase_client.user.home import home

DEFAULT_SCALE = "2.5cm"


def kept_scale() -> Length:
    """Returns the scale that the user set last, or else the default. Raises `FileError`."""
    text = read_text(_path()) if _path().is_file() else DEFAULT_SCALE
    try:
        return parse_scale(text)
    except ValueError as error:
        raise FileError(str(_path()), "", str(error)) from None


def keep_scale(scale: Length) -> None:
    amount = Decimal(scale.amount.numerator) / scale.amount.denominator
    write_file(_path(), f"{amount:f}{scale.unit}\n".encode(), private=True)


def _path() -> Path:
    return home() / "scale.txt"

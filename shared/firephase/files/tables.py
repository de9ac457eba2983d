"""TOML text as tables, and back. A battle's texts are read several times on their way in."""

import tomllib
from functools import lru_cache
from typing import Any

import tomli_w

Table = dict[str, Any]


def read_table(text: str) -> Table:
    """It is shared with other readers, so change only a copy. Raises `ValueError`."""
    if not (known := _remembered(text)):
        known.append(tomllib.loads(text))
    return known[0]


def written(table: Table) -> str:
    """The table's text."""
    text = tomli_w.dumps(table, multiline_strings=True)
    if "\\r" not in repr(table):  # a CRLF in a string would be read back as a plain line end
        _remembered(text)[:] = [table]
    return text


@lru_cache(maxsize=4)
def _remembered(_text: str) -> list[Table]:
    return []

"""TOML text as tables, and back. A battle's texts are read several times on their way in."""

import tomllib
from functools import lru_cache
from typing import Any

import tomli_w

Table = dict[str, Any]


def known_table(text: str) -> Table | None:
    """That of a text which was lately read or written. It is shared, so change only a copy."""
    return next(iter(_remembered(text)), None)


def read_table(text: str) -> Table:
    """Raises `ValueError`."""
    _remembered(text)[:] = [table := tomllib.loads(text)]
    return table


def written(table: Table) -> str:
    """The table's text."""
    text = tomli_w.dumps(table, multiline_strings=True)
    _remembered(text)[:] = [table]
    return text


@lru_cache(maxsize=4)
def _remembered(_text: str) -> list[Table]:
    return []

"""TOML text as tables, and back. TOML 1.1 is read, and what is written is also TOML 1.0."""

from typing import Any

import tomli
import tomli_w

Table = dict[str, Any]


def read_table(text: str) -> Table:
    """Parses TOML. Raises `ValueError`."""
    return tomli.loads(text)


def written(table: Table) -> str:
    return tomli_w.dumps(table, multiline_strings=True)

"""TOML text as tables, and back. TOML 1.1 is read, and what is written is also TOML 1.0."""

from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from threading import current_thread, main_thread
from typing import Any

import tomli
import tomli_w

Table = dict[str, Any]

_QUICK_TEXT = 48 * 1024  # the compiled parser reads so much in under 20 ms


def read_table(text: str) -> Table:
    """Parses TOML. Raises `ValueError`."""
    if len(text) <= _QUICK_TEXT or current_thread() is main_thread():
        return tomli.loads(text)
    parser = _parser_in_python()
    try:
        return dict(parser.loads(text))
    except parser.TOMLDecodeError as error:
        raise tomli.TOMLDecodeError(error.msg, error.doc, error.pos) from None


@cache
def _parser_in_python() -> Any:
    """Loads `tomli` from its source. Compiled, it lets no other thread run until it has done."""
    source = Path(tomli.__file__).with_name("_parser.py")
    spec = spec_from_file_location("tomli._parser_in_python", source)
    assert spec
    assert spec.loader
    spec.loader.exec_module(parser := module_from_spec(spec))
    return parser


def written(table: Table) -> str:
    return tomli_w.dumps(table, multiline_strings=True)

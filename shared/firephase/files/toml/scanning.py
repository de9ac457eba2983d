"""What `tomli` does not tell: the line of a value, and whether a text is safe to parse."""

import re
from collections.abc import Iterator
from itertools import accumulate, takewhile

from firephase.files.toml.tables import read_table
from firephase.locales import _

MAX_DEPTH = 12
MAX_PARTS = 50_000
MAX_TABLES = 10_000  # they are the slowest to parse

Keys = tuple[str | int, ...]
"""The way to a value. A list's entries count from 1."""

_Tokens = Iterator[re.Match[str]]
_Found = Iterator[tuple[Keys, re.Match[str]]]

# Closing quotes are optional, so that broken text too is read in one pass.
_STRING_OR_COMMENT = "|".join(
    (
        r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'''(?:[^']|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#.*",
    )
)
_TOKEN = _STRING_OR_COMMENT + r"""|[][{}=,]|[^][{}=,"'#\s][^][{}=,"'#\n]*"""
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]++){{{MAX_DEPTH}}}")


def excess(text: str) -> str | None:
    """Says which limit the text exceeds, if any.

    This is asked before parsing, since `tomli` is quadratic in a dotted key, and recurses into
    brackets.
    """
    bare = re.sub(_STRING_OR_COMMENT, "s", text)
    if sum(map(bare.count, "[{=,.")) > MAX_PARTS:
        words = _("the file has more keys and values than the limit of {most}")
        return words.format(most=MAX_PARTS)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    if any(depth > MAX_DEPTH for depth in depths) or _LONG_KEY.search(bare):
        return _("keys or brackets nest more than {most} deep").format(most=MAX_DEPTH)
    if sum(map(bare.count, "[{.")) > MAX_TABLES:
        words = _("the file has more tables and lists than the limit of {most}")
        return words.format(most=MAX_TABLES)
    return None


def line_of(text: str, keys: Keys, below: int = 0) -> int | None:
    """Finds the line of a value in valid TOML. `below` counts down inside a multi-line string."""
    for found, token in _document(t for t in re.finditer(_TOKEN, text) if t[0][0] != "#"):
        if keys and found[: len(keys)] == keys:
            line = text.count("\n", 0, token.start()) + 1
            opening, *rest = token[0].split("\n")
            if below and rest:  # TOML drops a line break just after the quotes
                line += below - 1 + (len(opening.rstrip("\r")) == 3)
            return line
    return None


def _document(tokens: _Tokens) -> _Found:
    table: Keys = ()
    entries: dict[Keys, int] = {}  # of each [[list]], so far
    for token in tokens:
        if token[0] != "[":
            yield from _pair(table, token, tokens)
            continue
        first = next(tokens)
        is_list = first[0] == "["
        *parents, last = _key(next(tokens) if is_list else first, tokens)
        table = ()
        for parent in parents:
            table += (parent,)
            table += (entries[table],) if table in entries else ()
        table += (last,)
        if is_list:
            next(tokens)
            entries[table] = entries.get(table, 0) + 1
            table += (entries[table],)
        yield table, token


def _pair(table: Keys, first: re.Match[str], tokens: _Tokens) -> _Found:
    keys = (*table, *_key(first, tokens))
    return _value(keys, next(tokens), tokens)


def _value(keys: Keys, token: re.Match[str], tokens: _Tokens) -> _Found:
    yield keys, token
    if token[0] in ("[", "{"):
        inside = takewhile(lambda t: t[0] not in ("]", "}"), tokens)
        for n, item in enumerate((t for t in inside if t[0] != ","), 1):
            is_list = token[0] == "["
            yield from _value((*keys, n), item, tokens) if is_list else _pair(keys, item, tokens)


def _key(first: re.Match[str], tokens: _Tokens) -> list[str]:
    written = first[0] + "".join(t[0] for t in takewhile(lambda t: t[0] not in ("=", "]"), tokens))
    if '"' not in written and "'" not in written:
        return [part.strip() for part in written.split(".")]
    parts, value = [], read_table(f"{written} = 0")
    while value:
        part, value = value.popitem()
        parts.append(part)
    return parts

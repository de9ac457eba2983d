"""Causes that reach us already worded in English: from the system, a parser or a server."""

import re
from functools import cache

from firephase.locales import N_, _, language

_LONGEST = 500  # a longer text is none of these, and would be slow to match

# A `{cause}` may be another of them. The first that fits is taken.
_KNOWN = (
    # The system
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("Operation not permitted"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("File exists"),
    N_("File name too long"),
    N_("File too large"),
    N_("Too many levels of symbolic links"),
    N_("Too many open files"),
    N_("Read-only file system"),
    N_("No space left on device"),
    N_("Disk quota exceeded"),
    N_("Input/output error"),
    N_("Broken pipe"),
    N_("Cannot assign requested address"),
    # SQLite
    N_("file is not a database"),
    N_("database disk image is malformed"),
    N_("malformed database schema"),
    N_("database or disk is full"),
    N_("database is locked"),
    N_("unable to open database file"),
    N_("attempt to write a readonly database"),
    N_("disk I/O error"),
    # json and msgspec
    N_("{cause}: line {line} column {column} (char {offset})"),
    N_("{cause} - at `{place}`"),
    N_("JSON is malformed: {cause} (byte {offset})"),
    N_("Expecting value"),
    N_("Expecting {mark} delimiter"),
    N_("Expecting property name enclosed in double quotes"),
    N_("Unterminated string starting at"),
    N_("Invalid control character at"),
    N_("Extra data"),
    N_("Input data was truncated"),
    N_("invalid character"),
    N_("invalid escape character in string"),
    N_("trailing characters"),
    N_("trailing comma in object"),
    N_("trailing comma in array"),
    N_("object keys must be strings"),
    N_("expected {mark} or {other}"),
    N_("Expected `{expected}`, got `{found}`"),
    N_("Object missing required field `{key}`"),
    N_("Invalid enum value {value}"),
    # tomli
    N_("{cause} (at end of document)"),
    N_("Invalid statement"),
    N_("Invalid value"),
    N_("Invalid value {value}"),
    N_("Invalid initial character for a key part"),
    N_("Invalid hex value"),
    N_("Invalid date or datetime"),
    N_("Illegal character {character}"),
    N_("Found invalid character {character}"),
    N_("Unescaped {character} in a string"),
    N_("Unterminated string"),
    N_("Unclosed array"),
    N_("Unclosed inline table"),
    N_("Cannot overwrite a value"),
    N_("Cannot declare {key} twice"),
    N_("Cannot redefine namespace {key}"),
    N_("Cannot mutate immutable namespace {key}"),
    N_("Duplicate inline table key {key}"),
    N_("Expected newline or end of document after a statement"),
    N_("Expected '=' after a key in a key/value pair"),
    N_("Expected {mark} at the end of a table declaration"),
    N_("Expected {mark} at the end of an array declaration"),
    N_("Expected {mark}"),
    # A server and its store
    N_("another program is playing this battle"),
    N_("another program is writing to it"),
    N_("format {found} is newer than {known}: update Firephase"),
    N_("rules revision {found} is newer than {known}: update Firephase"),
    N_("all of its entries are missing"),
    N_("the entries after {n} are missing"),
    N_("entries {first} to {last} are missing"),
    N_("entry {n} is missing"),
    N_("entry {n} is spoiled"),
    N_("entry {n}: {cause}"),
    N_("a page of its log is spoiled"),
    N_("the secret of its dice is spoiled"),
    N_("its password is spoiled"),
)


def translated(cause: object) -> str:
    """In the reader's language, if it is a known one, alone or after a file's name and a colon."""
    text = str(cause)
    if language() == "en" or len(text) > _LONGEST:
        return text
    for known in _KNOWN:
        if found := _pattern(known).fullmatch(text):
            fields = found.groupdict()
            if "cause" in fields:
                fields["cause"] = translated(fields["cause"])
            return _(known).format_map(fields)
    before, colon, rest = text.partition(": ")
    return before + colon + translated(rest) if rest else text


def system_cause(error: Exception) -> str:
    """The same for an error. Of the system's, it leaves out the number and the file's name."""
    return translated(getattr(error, "strerror", None) or error)


@cache
def _pattern(known: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(known)))

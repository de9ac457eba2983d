"""Paths as people type them, paste them, or drop them on a terminal, with no shell to help."""

# ruff: noqa: PTH110, PTH111 (pathlib raises for a name that is too long, or an unknown ~user)

import os
import re
from contextlib import suppress
from pathlib import Path


def typed_path(typed: str) -> Path:
    """Reads `~`, quotes, a shell's backslashes and `file://`, unless a file has that very name."""
    if os.path.exists(typed):
        return Path(typed)
    if len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "'\"":
        typed = typed[1:-1]
    elif os.sep == "/":
        typed = re.sub(r"\\(.)", r"\1", typed)
    if typed.startswith("file://"):
        from urllib.request import url2pathname  # It takes 16 ms, and is seldom needed.

        typed = url2pathname(typed.removeprefix("file://"))
    with suppress(ValueError):
        typed = os.path.expanduser(typed)
    return Path(typed)


def completed(typed: str, suffix: str) -> str | None:
    """Completes the path to the first file with this suffix that fits, or else to a folder."""
    folder, begun = os.path.split(typed)
    try:
        with os.scandir(os.path.expanduser(folder) or ".") as entries:
            fitting = [
                (entry.is_dir(), entry.name)
                for entry in entries
                if entry.name.startswith(begun) and (begun or entry.name[0] != ".")
                if entry.name.isprintable()
                if entry.is_dir() or entry.name.lower().endswith(suffix)
            ]
        is_folder, name = min(fitting)
    except (OSError, ValueError):
        return None
    return typed + name[len(begun) :] + os.sep * is_folder

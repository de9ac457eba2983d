"""Loading somebody's own bot from a Python file."""

import sys
from functools import cache
from pathlib import Path
from types import ModuleType

from firephase.bots.base import Bot
from firephase.locales import _


def make_custom_bot(file: str, name: str, seed: int | None) -> Bot:
    """Runs the file, and makes a bot of its class `name`. Any failure is a `ValueError`."""
    if not Path(file).is_file():
        raise ValueError(_("{file}: no such file").format(file=file))
    try:
        found = getattr(_run(Path(file).resolve()), name, None)
        if isinstance(found, type) and issubclass(found, Bot):
            return found(seed)
    except Exception as error:
        raise ValueError(f"{file}: {type(error).__name__}: {error}") from error
    words = _("{file}: no subclass of firephase.Bot is called {name!r}")
    raise ValueError(words.format(file=file, name=name))


@cache
def _run(file: Path) -> ModuleType:
    module = ModuleType(f"firephase_bot_{file.stem}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module

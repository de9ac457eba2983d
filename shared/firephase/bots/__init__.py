"""Players that choose orders. They see the battle as a person does, and never a future die."""

import sys
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType

from firephase.bots.base import Bot
from firephase.files.names import unknown
from firephase.locales import _

__all__ = ["LEVELS", "Bot", "make_bot"]

# A level is loaded with its first bot, since most commands need only the names.
_BOTS = {
    "random": "firephase.bots.base:RandomBot",
    "regular": "firephase.bots.regular.bot:RegularBot",
    "veteran": "firephase.bots.veteran:VeteranBot",
    "master": "firephase.bots.master.bot:MasterBot",
}
LEVELS = tuple(_BOTS)


def make_bot(level: str, seed: int | None = None) -> Bot:
    """Makes a bot of one of `LEVELS`, or a custom one from `file.py:Class`.

    Any other name raises `ValueError`. The second form runs the file, so check a name from the
    network against `LEVELS` first.
    """
    if level in _BOTS:
        bot: Bot = resolve_name(_BOTS[level])(seed)
        return bot
    file, _colon, name = level.rpartition(":")
    if file.endswith(".py"):
        return _custom_bot(file, name, seed)
    if level.endswith(".py"):
        raise ValueError(_("name the bot's class too, as in {level}:MyBot").format(level=level))
    raise ValueError(unknown("bot level", level, LEVELS))


def _custom_bot(file: str, name: str, seed: int | None) -> Bot:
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

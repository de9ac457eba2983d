"""Players that choose orders. They see the battle as a person does, and never a future die."""

from pkgutil import resolve_name

from firephase.bots.base import Bot
from firephase.bots.custom import make_custom_bot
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
        return make_custom_bot(file, name, seed)
    if level.endswith(".py"):
        raise ValueError(_("name the bot's class too, as in {level}:MyBot").format(level=level))
    raise ValueError(unknown("bot level", level, LEVELS))

"""Players that choose orders. They see the battle as a person does, and never a future die."""

from collections.abc import Callable

from firephase.analysis.win_chance.model import win_chance
from firephase.bots.base import Bot
from firephase.bots.custom import make_custom_bot
from firephase.bots.master.bot import MasterBot
from firephase.bots.random_bot import RandomBot
from firephase.bots.regular.bot import RegularBot
from firephase.bots.veteran.bot import VeteranBot
from firephase.files.names import unknown
from firephase.locales import _

__all__ = ["LEVELS", "Bot", "make_bot", "win_chance"]

_BOTS: dict[str, Callable[[int | None], Bot]] = {
    "random": RandomBot,
    "regular": RegularBot,
    "veteran": VeteranBot,
    "master": MasterBot,
}
LEVELS = tuple(_BOTS)


def make_bot(level: str, seed: int | None = None) -> Bot:
    """Makes a bot of one of `LEVELS`, or a custom one from `file.py:Class`.

    Any other name raises `ValueError`. The second form runs the file, so check a name from the
    network against `LEVELS` first.
    """
    if level in _BOTS:
        return _BOTS[level](seed)
    file, _colon, name = level.rpartition(":")
    if file.endswith(".py"):
        return make_custom_bot(file, name, seed)
    if level.endswith(".py"):
        raise ValueError(_("name the bot's class too, as in {level}:MyBot").format(level=level))
    raise ValueError(unknown("bot level", level, LEVELS))

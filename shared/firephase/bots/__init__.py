"""Players that choose orders. They see the battle as a person does, and never a future die."""

from firephase.analysis.win_chance.model import win_chance
from firephase.bots.base import Bot
from firephase.files.names import unknown
from firephase.locales import _

__all__ = ["LEVELS", "Bot", "make_bot", "win_chance"]

LEVELS = ("random", "regular", "veteran", "master")


def make_bot(level: str, seed: int | None = None) -> Bot:
    """One of `LEVELS`, or a custom bot as `file.py:Class`. Raises `ValueError`.

    The second form runs the file, so check a name from the network against `LEVELS` first.
    """
    # Imported here, so that a program with no bot in it does not wait for them.
    from firephase.bots.custom import make_custom_bot
    from firephase.bots.random_bot import RandomBot
    from firephase.bots.regular.bot import RegularBot
    from firephase.bots.veteran.bot import VeteranBot

    if level == "master":
        from firephase.bots.master.bot import MasterBot

        return MasterBot(seed)
    if level in LEVELS:
        return (RandomBot, RegularBot, VeteranBot)[LEVELS.index(level)](seed)
    file, _colon, name = level.rpartition(":")
    if file.endswith(".py"):
        return make_custom_bot(file, name, seed)
    if level.endswith(".py"):
        raise ValueError(_("name the bot's class too, as in {level}:MyBot").format(level=level))
    raise ValueError(unknown("bot level", level, LEVELS))

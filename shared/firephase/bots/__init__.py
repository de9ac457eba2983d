"""Players that choose orders. They see the battle as a person does, and never a future die."""

from firephase.bots.base import Bot
from firephase.bots.random_bot import RandomBot

LEVELS: dict[str, type[Bot]] = {"random": RandomBot}


def make_bot(level: str, seed: int | None = None) -> Bot:
    return LEVELS[level](seed)

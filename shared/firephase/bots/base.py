"""What every bot is."""

from abc import ABC, abstractmethod
from random import Random

from firephase.rules.battle import Battle
from firephase.rules.orders import Order
from firephase.rules.units import Side


class Bot(ABC):
    """A player that chooses orders. Its `random` is seeded, so that its play can be repeated."""

    def __init__(self, seed: int | None = None) -> None:
        self.random = Random(seed)

    @abstractmethod
    def choose(self, battle: Battle, side: Side) -> Order:
        """One legal order. It is asked whenever the battle waits for `side`."""

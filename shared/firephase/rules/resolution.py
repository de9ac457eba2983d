"""One order as it is being resolved: the dice go in, and the events come out."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random

from msgspec import Struct

from firephase.rules.fold import apply
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Event


class OutOfDice(Exception):
    """The order needs a roll of `count` dice, and the dice that were given ran out."""

    def __init__(self, count: int) -> None:
        super().__init__(f"too few dice: the next roll takes {count}")
        self.count = count


def rolled_by(random: Random) -> Iterator[int]:
    """Yields dice without end."""
    while True:
        yield random.randint(1, 6)


class Resolution:
    """The `events` of an order, the `battle` after them, and the number of `dice_used`."""

    def __init__(self, battle: Battle, dice: Iterable[int]) -> None:
        self.battle = battle
        self.events: list[Event] = []
        self.dice_used = 0
        self._dice = iter(dice)

    def emit(self, event: Event) -> None:
        """Records the event, and folds it into the battle."""
        self.events.append(event)
        self.battle = apply(self.battle, event)

    def roll(self, count: int) -> tuple[int, ...]:
        """Takes the next `count` dice, or raises `OutOfDice` if there are too few."""
        dice = tuple(islice(self._dice, count))
        if len(dice) < count:
            raise OutOfDice(count)
        if not all(1 <= die <= 6 for die in dice):
            raise ValueError(f"a die shows 1 to 6, not {dice}")
        self.dice_used += count
        return dice


class Procedure(Struct, frozen=True):
    """What a rule makes of an order that it allows. Carrying it out refuses nothing."""

    carry_out: Callable[[Resolution], None]
    needs_dice: bool = False

    @classmethod
    def of(cls, *events: Event) -> "Procedure":
        """Returns the action that only emits these events."""

        def carry_out(resolution: Resolution) -> None:
            for event in events:
                resolution.emit(event)

        return cls(carry_out)

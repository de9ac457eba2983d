"""The bot that looks a move ahead."""

from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from firephase.analysis.estimates.squads import SQUAD
from firephase.bots.evaluation.firing import Firing
from firephase.bots.regular.bot import RegularBot
from firephase.bots.veteran.planner import VeteranPlanner
from firephase.bots.weights import VETERAN
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import Order
from firephase.rules.model.units import Side, Unit


class _Choice(NamedTuple):
    regret: float  # It loses this much if others finish its targets first.
    order: Order


class VeteranBot(RegularBot):
    """The level `veteran`."""

    planner, weights = VeteranPlanner, VETERAN

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self._choices: dict[str, tuple[Unit, _Choice | None]] = {}

    def fire(self, battle: Battle, side: Side) -> Order | None:
        """Whoever has most to lose by waiting fires first, and the rest see how it went."""
        if self.targets_changed(battle, side):
            self._worth, self._choices = self.planner.worths(battle, side, self.weights), {}
        choices = filter(None, (self._choice(battle, unit) for unit in battle.force(side)))
        first = max(islice(choices, SQUAD), key=attrgetter("regret"), default=None)
        return first and first.order

    def _choice(self, battle: Battle, unit: Unit) -> _Choice | None:
        as_it_was, choice = self._choices.get(unit.id, (None, None))
        if as_it_was is not unit:
            firing, choice = Firing(battle, unit, self._worth, self.weights.prices), None
            if best := firing.best():
                other = firing.best(unlike=best)
                choice = _Choice(best.gain - (other.gain if other else 0), best.order)
            self._choices[unit.id] = unit, choice
        return choice

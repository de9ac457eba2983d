"""A side's fire phase: which unit fires next, and at whom."""

from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from firephase.analysis.estimates.squads import SQUAD
from firephase.analysis.estimates.worth import Worth
from firephase.bots.evaluation.firing import Firing
from firephase.bots.weights import Weights
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Order
from firephase.rules.model.units import Side, Unit


class _Choice(NamedTuple):
    """A unit's best order, which holds while he and his targets are as in `concerned`."""

    regret: float  # He loses this much if others finish its targets first.
    order: Order
    concerned: list[Unit]


class FireControl:
    """Remembers each unit's choice from one shot to the next, and makes it anew only if it must."""

    def __init__(self, battle: Battle, side: Side, worth: Worth, weights: Weights) -> None:
        self._began, self._side, self._worth, self._weights = battle, side, worth, weights
        self._choices: dict[str, _Choice] = {}
        self._places = _places(battle)
        self._idle: set[str] = set()
        self._blockers = battle.blockers.cells  # as they were when the idle were last asked

    def holds_for(self, battle: Battle, side: Side) -> bool:
        """Tells whether it is still that phase, with nobody in a new place."""
        began = self._began
        same = battle.scenario is began.scenario and (battle.turn, side) == (began.turn, self._side)
        return same and battle.treatments == began.treatments and _places(battle) <= self._places

    def next_order(self, battle: Battle) -> Order | None:
        """Whoever has most to lose by waiting fires first, and the rest see how it went."""
        units = (unit for unit in battle.force(self._side) if unit.id not in self._idle)
        choices = filter(None, (self._choice(battle, unit) for unit in units))
        compared = islice(choices, SQUAD if self._weights.coordinates_fire else 1)
        if first := max(compared, key=attrgetter("regret"), default=None):
            return first.order
        if battle.blockers.cells == self._blockers:
            return None
        self._blockers, self._idle = battle.blockers.cells, set()  # The fallen have opened lines.
        return self.next_order(battle)

    def _choice(self, battle: Battle, unit: Unit) -> _Choice | None:
        known = self._choices.get(unit.id)
        if known and all(battle.units[each.id] is each for each in known.concerned):
            return known
        firing = Firing(battle, unit, self._worth, self._weights.prices)
        if not (best := firing.best(splash=self._weights.coordinates_fire)):
            self._idle.add(unit.id)
            return None
        other = firing.best(spared=best.targets) if self._weights.coordinates_fire else None
        concerned = [unit, *map(battle.units.__getitem__, best.targets)]
        choice = _Choice(best.gain - (other.gain if other else 0), best.order, concerned)
        self._choices[unit.id] = choice
        return choice


def _places(battle: Battle) -> set[tuple[Cell, str]]:
    return {(at, unit.id) for at, unit in battle.occupants.items()}

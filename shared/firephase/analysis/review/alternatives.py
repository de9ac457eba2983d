"""Other orders that a side could have given in the place of one that it did."""

from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.worth import worths
from firephase.analysis.review.decisions import Decision
from firephase.bots.evaluation.firing import Firing
from firephase.bots.regular.bot import RegularBot
from firephase.bots.veteran.bot import VeteranBot
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.units import Unit

_MOST_IDLE = 4  # units that are looked at, of those that a side left unmoved


class Adviser:
    """Proposes what the bots would have done, for the win chance to judge."""

    def __init__(self) -> None:
        self._bots = RegularBot(0), VeteranBot(0)

    def alternatives(self, decision: Decision) -> list[o.Order]:
        """Lists other orders for the same unit, or for the whole side if it named no unit."""
        battle, side, order = decision.before, decision.side, decision.order
        found: list[o.Order | None] = []
        if battle.choice and side is battle.to_act:
            found = [self._bots[-1].answer(battle, battle.choice)]
        elif isinstance(order, o.Move):
            found = [bot.move_of(battle, battle.units[order.unit]) for bot in self._bots]
        elif isinstance(order, o.Attack | o.Heal):
            found = [*_best_fire(battle, battle.units[order.unit])]
        elif isinstance(order, o.EndPhase) and battle.phase is Phase.FIRE:
            found = [self._bots[-1].fire(battle, side)]
        elif isinstance(order, o.EndPhase):
            idle = [unit for unit in battle.force(side) if not unit.spent][:_MOST_IDLE]
            found = [self._bots[-1].move_of(battle, unit) for unit in idle]
        return [other for other in dict.fromkeys(found) if other and other != order]


def _best_fire(battle: Battle, unit: Unit) -> list[o.Order]:
    worth = worths(battle, cache_of(battle.scenario).type_worths)
    return [option.order for option in Firing(battle, unit, worth).best_of_each_slot()]

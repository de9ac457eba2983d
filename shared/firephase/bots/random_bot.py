"""The bot that does anything legal."""

from typing import assert_never

from firephase.bots.base import Bot, next_order
from firephase.rules.legal import legal_orders, unit_orders
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.orders import EndPhase, Order
from firephase.rules.model.units import Side, Unit


class RandomBot(Bot):
    """The level `random`."""

    def choose(self, battle: Battle, side: Side) -> Order:
        """Picks any order of the first unit that has one. Each unit moves only once."""
        if battle.preparing:
            return next_order(self, battle, side)
        if battle.choice:
            return self.random.choice(list(legal_orders(battle, side)))
        for unit in battle.force(side):
            if _may_act(battle, unit) and (orders := list(unit_orders(battle, unit))):
                return self.random.choice(orders)
        return EndPhase()


def _may_act(battle: Battle, unit: Unit) -> bool:
    match battle.phase:
        case Phase.MOVE:
            return not unit.spent
        case Phase.FIRE | Phase.ARMY | Phase.DEPLOY | Phase.SECTOR | Phase.MUSTER:
            return True
        case _:
            assert_never(battle.phase)

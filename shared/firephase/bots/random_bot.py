"""The bot that does anything legal."""

from firephase.bots.base import Bot
from firephase.rules.battle import Battle
from firephase.rules.events import Phase
from firephase.rules.legal import legal_orders, unit_orders
from firephase.rules.orders import EndPhase, Order
from firephase.rules.units import Side


class RandomBot(Bot):
    def choose(self, battle: Battle, side: Side) -> Order:
        if battle.choice:
            return self.random.choice(list(legal_orders(battle, side)))
        for unit in battle.force(side):
            fresh = not unit.spent or battle.phase is Phase.FIRE
            if fresh and (orders := list(unit_orders(battle, unit))):
                return self.random.choice(orders)
        return EndPhase()

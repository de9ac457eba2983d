"""What every bot is, and the level `random`, which does anything legal."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from firephase.rules.legal import default_order, legal_orders, unit_orders
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.rules.referee import why_not
from firephase.rules.setup.armies import Allowance, Army
from firephase.rules.setup.formation import formation
from firephase.rules.setup.proposals import proposed_muster, proposed_sector
from firephase.rules.setup.recruiting import random_army
from firephase.rules.setup.sectors import war_of


class Bot(ABC):
    """A player that chooses orders. Its `random` is seeded, so that its play can be repeated."""

    random = Random(0)  # for a subclass that never calls `__init__`
    against_person = False  # set by whoever runs it: a bot may then resign rather than drag on

    def __init__(self, seed: int | None = None) -> None:
        self.random = Random(seed)

    @abstractmethod
    def choose(self, battle: Battle, side: Side) -> o.Order:
        """Returns one legal order. It is asked when the battle waits for `side`, from turn 1."""

    def pick_army(self, scenario: Scenario, side: Side) -> Army:
        """Returns how many of each type to buy. The default is a sensible random army."""
        return random_army(Allowance.of(scenario, side), self.random)

    def place_army(self, battle: Battle, side: Side) -> Sequence[o.Placement]:
        """Returns where each unit begins. The default is what the game proposes to a player."""
        return formation(battle, Side(side))

    def pick_sector(self, battle: Battle, side: Side) -> str:
        """In a campaign, returns the id of one of `battle.war.open_sectors`."""
        return proposed_sector(war_of(battle), Side(side), self.random).id

    def pick_fighters(self, battle: Battle, side: Side) -> o.Muster:
        """In a campaign, returns who fights. The default is what the game proposes to a player."""
        return proposed_muster(battle, Side(side), self.random)


def next_order(bot: Bot, battle: Battle, side: Side, army: Army | None = None) -> o.Order:
    """Asks the bot for its order in any phase. An `army` takes the place of the bot's own.

    A bot that knows only single battles must not lose a war by what is right in one of them.
    """
    match battle.phase:
        case Phase.SECTOR:
            return o.PickSector(bot.pick_sector(battle, side))
        case Phase.MUSTER:
            return bot.pick_fighters(battle, side)
        case Phase.ARMY:
            return o.ChooseArmy(dict(army or bot.pick_army(battle.scenario, side)))
        case Phase.DEPLOY:
            own = o.Deploy(tuple(bot.place_army(battle, side)))  # It may go by a bought army's ids.
            return default_order(battle) if battle.war and why_not(battle, side, own) else own
        case Phase.MOVE | Phase.FIRE:
            order = bot.choose(battle, side)
            if battle.war and not battle.war.at_last_battle and order == o.Resign():
                return default_order(battle) if battle.choice else o.Withdraw()
            return order


class RandomBot(Bot):
    """The level `random`."""

    def choose(self, battle: Battle, side: Side) -> o.Order:
        """Picks any order of the first unit that has one. Each unit moves only once."""
        if battle.preparing:
            return next_order(self, battle, side)
        if battle.choice:
            return self.random.choice(list(legal_orders(battle, side)))
        for unit in battle.force(side):
            has_moved = unit.spent and battle.phase is Phase.MOVE
            if not has_moved and (orders := list(unit_orders(battle, unit))):
                return self.random.choice(orders)
        return o.EndPhase()

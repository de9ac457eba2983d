"""The orders that a side gives before turn 1 if it has no wishes of its own."""

from random import Random

from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Allowance
from firephase.rules.setup.formation import formation
from firephase.rules.setup.proposals import proposed_muster, proposed_sector
from firephase.rules.setup.recruiting import random_army


def default_preparation(battle: Battle, side: Side) -> o.Order:
    """Makes the choice that is due, always alike for one battle. It cannot open a sealed army."""
    if battle.revealing is side:
        return o.Resign()
    if battle.phase is Phase.DEPLOY:
        return o.Deploy(formation(battle, side))
    if war := battle.war:
        random = Random(f"{side} {[past.reports for past in war.fought]}")
        if battle.phase is Phase.SECTOR:
            return o.PickSector(proposed_sector(war, side, random).id)
        return proposed_muster(battle, side, random)
    random = Random(f"{side} {battle.scenario.source}")
    return o.ChooseArmy(dict(random_army(Allowance.of(battle.scenario, side), random)))

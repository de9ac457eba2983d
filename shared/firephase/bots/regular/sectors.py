"""Where to fight a campaign's next battle."""

from random import Random

from firephase.analysis.win_chance.model import win_chance
from firephase.bots.weights import Weights
from firephase.rules.legal import default_order
from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import Sector
from firephase.rules.model.orders import PickSector
from firephase.rules.model.units import Side
from firephase.rules.referee import resolve
from firephase.rules.setup.proposals import stake
from firephase.rules.setup.sectors import war_of


def best_sector(battle: Battle, side: Side, weights: Weights, random: Random) -> Sector:
    """Weighs what each side would win there by its chance, blurred so that no two wars go alike."""
    war = war_of(battle)

    def promise(sector: Sector) -> float:
        chance = win_chance(_opening(battle, side, sector), side)
        won, lost = (weights.field + stake(war, each, sector) for each in (side, side.enemy))
        return random.gauss(chance * won - (1 - chance) * lost, weights.whim)

    first, *others = war.open_sectors
    return max(war.open_sectors, key=promise) if others else first


def _opening(battle: Battle, side: Side, sector: Sector) -> Battle:
    """Returns turn 1 in the sector, if both sides muster and deploy as the game proposes."""
    battle = resolve(battle, side, PickSector(sector.id)).battle
    while battle.preparing and (due := battle.to_act):
        battle = resolve(battle, due, default_order(battle)).battle
    return battle

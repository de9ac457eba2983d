"""C1 and C5: picking a campaign's next sector, and giving one up. These rules are ours."""

from firephase.rules.fold_war import battlefield
from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import PickSector
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.units import Side
from firephase.rules.model.war import War
from firephase.rules.resolution import Procedure


def war_of(battle: Battle) -> War:
    """Returns the battle's war. Raises `ValueError` if it is no campaign's."""
    if battle.war is None:
        raise ValueError("this battle is no part of a campaign")
    return battle.war


def pick_sector(battle: Battle, side: Side, order: PickSector) -> Procedure:
    """Opens the next battle, whose first mover musters first. The last brings out the prizes."""
    war = war_of(battle)
    sector = next((s for s in war.open_sectors if s.id == order.sector), None)
    if not sector:
        raise Refusal(Why.NO_SUCH_SECTOR, sector=order.sector[:40])
    begun = e.PhaseBegun(0, battlefield(war, sector).first, e.Phase.MUSTER)
    prizes = [event for s in Side for event in _prize_units(war, s)] if war.at_last_battle else []
    return Procedure.of(e.SectorPicked(side, sector.id), *prizes, begun)


def _prize_units(war: War, side: Side) -> list[e.Enlisted]:
    kinds = [
        k for prize in war.prizes(side) if prize.arrives == 1 for k in prize.units.get(side, ())
    ]
    return [
        e.Enlisted(side, unit, kind.id, e.Origin.PRIZE)
        for kind, unit in zip(kinds, war.new_ids(side), strict=False)
    ]


def withdraw(battle: Battle, side: Side) -> Procedure:
    """Gives the field up, and with it a single battle. A war's last battle is fought to its end."""
    if battle.war and battle.war.at_last_battle:
        raise Refusal(Why.NOWHERE_TO_WITHDRAW)
    return Procedure.of(e.Ended(side.enemy, e.Ending.WITHDREW))

"""The order in which a player goes through the units, and which of them have still to act."""

from functools import cached_property

from firephase.rules.combat.healing import patients
from firephase.rules.combat.targeting import legal_attacks
from firephase.rules.combat.weapons import ready_weapons
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.geometry import distance_squared
from firephase.rules.model.units import Unit
from firephase.rules.movement.routes import routes


class TurnOrder:
    """The units of one state of the battle: `front_first`, or else in the scenario's order."""

    def __init__(self, battle: Battle, *, front_first: bool) -> None:
        self._battle, self._front_first = battle, front_first

    @cached_property
    def units(self) -> list[Unit]:
        """Puts those nearest to the enemy first, so that no friend holds them up.

        They are ranked as they stood before the moves, so that the order holds through the phase.
        """
        battle = self._battle
        units = [unit for unit in battle.units.values() if not unit.lost]
        enemies = [enemy.at for enemy in battle.force(battle.side.enemy)]
        if not (self._front_first and battle.phase is Phase.MOVE and enemies):
            return units
        began = battle.savepoints[0].units if battle.savepoints else {}

        def gap(unit: Unit) -> int:
            at = began.get(unit.id, unit).at
            own = unit.side is battle.side
            return min(distance_squared(at, enemy) for enemy in enemies) if own else 0

        return sorted(units, key=gap)

    @cached_property
    def to_act(self) -> list[Unit]:
        """Lists the units that have not moved, or in the fire phase have a shot or a patient."""
        battle = self._battle
        if battle.result or battle.preparing:
            return []
        own = (unit for unit in self.units if unit.side is battle.side)
        if battle.phase is Phase.MOVE:
            return [unit for unit in own if not unit.spent and any(routes(battle, unit))]
        return [unit for unit in own if any(legal_attacks(battle, unit)) or patients(battle, unit)]


def has_a_blast(battle: Battle) -> bool:
    """Tells whether a blast is ready. It needs no target, so `to_act` does not count it."""
    weapons = (w for unit in battle.force(battle.side) for w in ready_weapons(battle, unit))
    return battle.phase is Phase.FIRE and any(weapon.blast for weapon in weapons)


def can_drive_on(battle: Battle, unit: Unit) -> bool:
    """Tells whether a vehicle has only lined up: it has moved, but by less than half its move."""
    begun = battle.phase is Phase.MOVE and unit.is_vehicle and 0 < 2 * unit.spent < unit.allowance
    return begun and any(routes(battle, unit))

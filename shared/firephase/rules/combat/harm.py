"""S1, V2 and V3: what a result does to a soldier or a vehicle."""

from firephase.rules.combat.rolls import Effect
from firephase.rules.model.events import Harmed
from firephase.rules.model.ruleset import UnitType
from firephase.rules.model.units import Unit
from firephase.rules.resolution import Resolution

_DAMAGE = {Effect.SINGLE: 1, Effect.DOUBLE: 2, Effect.CREW: 1}


Condition = tuple[int, bool]
"""A unit's wounds or damage, and whether it has a crew."""


def condition_after(kind: UnitType, condition: Condition, effect: Effect) -> Condition:
    """Returns the condition in which the effect leaves a unit of this type."""
    (damage, crewed), hits = condition, kind.hits
    damage = hits if effect is Effect.KILL else min(hits, damage + _DAMAGE.get(effect, 0))
    crew_dies = kind.is_vehicle and (effect is Effect.CREW or damage == hits)
    return damage, crewed and not crew_dies


def harmed(unit: Unit, effect: Effect) -> Unit:
    """Returns the unit as the effect would leave it."""
    damage, crewed = condition_after(unit.type, (unit.damage, unit.crewed), effect)
    return unit.but(damage=damage, crewed=crewed)


def harm(resolution: Resolution, unit: Unit, effect: Effect) -> None:
    """Applies the effect. A wreck or a crew result kills everyone inside too."""
    after = harmed(unit, effect)
    if after.damage == unit.damage:
        return
    resolution.emit(Harmed(unit.id, after.damage, after.state, unit.crewed and not after.crewed))
    if effect is Effect.CREW or after.lost:
        for rider in resolution.battle.aboard(unit):
            harm(resolution, rider, Effect.KILL)

"""S1, V2 and V3: what a result does to a soldier or a vehicle."""

from firephase.rules.combat.rolls import Effect
from firephase.rules.model.events import Harmed
from firephase.rules.model.units import Unit
from firephase.rules.resolution import Resolution

_DAMAGE = {Effect.SINGLE: 1, Effect.DOUBLE: 2, Effect.CREW: 1}


def harmed(unit: Unit, effect: Effect) -> Unit:
    """The unit as the effect would leave it."""
    hits = unit.type.hits
    damage = hits if effect is Effect.KILL else min(hits, unit.damage + _DAMAGE.get(effect, 0))
    crew_dies = unit.is_vehicle and (effect is Effect.CREW or damage == hits)
    return unit.but(damage=damage, crewed=unit.crewed and not crew_dies)


def harm(resolution: Resolution, unit: Unit, effect: Effect) -> None:
    """Applies the effect. A wreck or a crew result kills everyone inside too."""
    after = harmed(unit, effect)
    if after.damage == unit.damage:
        return
    resolution.emit(Harmed(unit.id, after.damage, after.state, unit.crewed and not after.crewed))
    if effect is Effect.CREW or after.lost:
        for rider in resolution.battle.aboard(unit):
            harm(resolution, rider, Effect.KILL)

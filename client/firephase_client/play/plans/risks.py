"""The threat to each unit of a group: a quick upper bound, and the exact figure."""

from collections.abc import Sequence

from firephase.analysis.threat import Threat, ThreatMap
from firephase.analysis.threat.stances import without
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import PLACE, THIS_TURN, Unit, unit_key
from firephase.rules.space.sweep import Steps, finish
from firephase_client.play.plans.group import GroupMove

kind_of = unit_key(without=("id", "ammo", "arrives", *PLACE, *THIS_TURN))
"""Units of one kind share a `bound`."""


def bound(battle: Battle, group: Sequence[Unit], unit: Unit) -> Steps[ThreatMap]:
    """Maps the threat to a member with the rest off the map, so it holds wherever they go."""
    threats = ThreatMap(without(battle, [other for other in group if other.id != unit.id]), unit)
    yield from threats.steps()
    return threats


def threatened(battle: Battle, units: Sequence[Unit]) -> list[Unit]:
    """Lists those of the units that an enemy could attack where they stand, once the rest move."""
    kinds = {kind_of(unit): unit for unit in units}
    bounds = {kind: finish(bound(battle, units, unit)) for kind, unit in kinds.items()}
    return [unit for unit in units if bounds[kind_of(unit)].at(unit.at, unit.facing).attackers]


def exact_risks(move: GroupMove) -> Steps[dict[str, Threat]]:
    """Works out the threat to each unit on the map, with the whole group where it stops."""
    found = {}
    for stop in move.stops:
        if stop.unit.on_map:
            threats = ThreatMap(move.after, stop.unit, in_place=True)
            yield from threats.steps()
            found[stop.unit.id] = threats.where_it_stands()
            yield
    return found

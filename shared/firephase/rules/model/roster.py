"""T7: the units that a side has bought or mustered for a battle."""

from collections.abc import Iterable
from itertools import count

from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Placement
from firephase.rules.model.units import Side, Unit, muster

_NOWHERE = Cell(0, 0)


def roster(battle: Battle, side: Side) -> list[Unit]:
    """Lists the units of the side's army, not yet placed.

    A campaign's have their own ids. Others count up from `steel-1` or `empire-1`.
    """
    rules = battle.rules
    if war := battle.war:
        return [
            muster(rules, one.id, one.type.id, side, _NOWHERE)
            .but(name=one.name, damage=int(war.fights_wounded(one)))
            .taught(*one.skills)
            for one in map(war.fighters.__getitem__, war.fielded[side])
        ]
    taken = {unit.id for unit in battle.scenario.units}
    ids = (unit_id for n in count(1) if (unit_id := f"{side}-{n}") not in taken)
    types = [name for name in rules.types for _ in range(battle.armies[side].get(name, 0))]
    return [muster(rules, next(ids), name, side, _NOWHERE) for name in types]


def placed(battle: Battle, side: Side, places: Iterable[Placement]) -> list[Unit]:
    """Lists the army's units where the placements put them, in the roster's order."""
    by_id = {place.unit: place for place in places}
    return [
        unit.but(at=place.at, facing=place.facing, inside=place.inside)
        for unit in roster(battle, side)
        if (place := by_id.get(unit.id))
    ]

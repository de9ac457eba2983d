"""Where a unit can go, as sets of cells. A move changes few of them, so they are kept."""

from collections import defaultdict
from collections.abc import Mapping

from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Facing
from firephase.rules.model.units import Unit
from firephase.rules.movement.ground import Ground
from firephase.rules.movement.reach import Reach
from firephase.rules.movement.routes import can_move
from firephase.rules.space.cell_sets import CellSet, cell_sets

_MOST_KEPT = 2048
_kept: dict[object, Mapping[Facing, CellSet]] = {}


def places(battle: Battle, unit: Unit) -> Mapping[Facing, CellSet]:
    """The places of its `Reach`, by the way that it can face there."""
    ground = Ground(battle, unit)
    # All that the search reads. The two tables are as large as the map, so they go as a hash.
    key = (
        ground.graph,
        (unit.at, unit.facing, can_move(battle, unit) and ground.limit),
        hash(bytes(ground.kinds + ground.gaps)),
        (frozenset(ground.dead_ends), frozenset(ground.no_stopping)),
    )
    if (found := _kept.get(key)) is None:
        sets, found = cell_sets(battle.map), defaultdict[Facing, CellSet](int)
        for cell, facings in Reach(battle, unit).places.items():
            bit = sets.bit(cell)
            for facing in facings:
                found[facing] |= bit
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[key] = found = dict(found)
    return found

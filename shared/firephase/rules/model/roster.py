"""T7: the units that a bought army consists of."""

from collections.abc import Iterable, Mapping
from itertools import count

from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Placement
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side, Unit, muster


def roster(scenario: Scenario, side: Side, army: Mapping[str, int]) -> list[Unit]:
    """Lists a sound army's units, not yet placed. Ids count up from `steel-1` or `empire-1`."""
    rules, taken = scenario.ruleset, {unit.id for unit in scenario.units}
    ids = (unit_id for n in count(1) if (unit_id := f"{side}-{n}") not in taken)
    types = [name for name in rules.types for _ in range(army.get(name, 0))]
    return [muster(rules, next(ids), name, side, Cell(0, 0)) for name in types]


def placed(
    scenario: Scenario, side: Side, army: Mapping[str, int], places: Iterable[Placement]
) -> list[Unit]:
    """Lists the army's units where the placements put them, in the roster's order."""
    by_id = {place.unit: place for place in places}
    return [
        unit.but(at=place.at, facing=place.facing, inside=place.inside)
        for unit in roster(scenario, side, army)
        if (place := by_id.get(unit.id))
    ]

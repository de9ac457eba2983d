"""What keeps a scenario from being played, and what is probably a mistake."""

from collections.abc import Generator, Iterator

from firephase.files.dumping import scenario_text
from firephase.files.scenarios import parse_scenario
from firephase.files.text import FileError
from firephase.locales import N_, _
from firephase.plain import plain
from firephase.rules.model.objectives import ObjectiveFlaw, UnitList
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.rules.setup.deployment import PlacementFault, misplaced
from firephase.words.names import objective_name, side_name, unit_name
from firephase_client.editor.warnings import Defect, likely_mistakes

_MISPLACED = {
    PlacementFault.OFF_MAP: N_("{unit} is off the map."),
    PlacementFault.IN_WALL: N_("{unit} stands in a wall."),
    PlacementFault.CELL_TAKEN: N_("{unit} shares its cell with another unit."),
    PlacementFault.CANNOT_RIDE: N_("{unit} cannot ride in that vehicle."),
    PlacementFault.NO_SEAT: N_("{unit} has no seat."),
}
_FLAWS = {  # The editor gives an objective nothing that its kind does not take.
    ObjectiveFlaw.NO_CELLS: N_("The objective “{name}” has no cells."),
    ObjectiveFlaw.NO_VEHICLE: N_("The objective “{name}” needs one vehicle to capture."),
    ObjectiveFlaw.NO_SUCH_UNIT: N_(
        "The objective “{name}” has lost its target. Mark another unit, or delete the objective."
    ),
}


def plain_faults(scenario: Scenario) -> list[Defect]:
    """Returns the faults that take no time to find."""
    return [*_of_units(scenario), *_of_objectives(scenario), *_of_zones(scenario)]


def all_faults(scenario: Scenario) -> Generator[None, None, list[Defect]]:
    """Finds every fault and note, pausing between steps.

    The file's own reader has the last word.
    """
    if found := plain_faults(scenario):
        return found
    yield
    text = scenario_text(scenario)
    yield
    try:
        parse_scenario(text, scenario.ruleset)
    except FileError as error:
        return [Defect(plain(": ".join(filter(None, (error.place, error.cause)))))]
    for mistake in likely_mistakes(scenario):
        found.append(mistake)
        yield
    return found


def side_effects(before: Scenario, after: Scenario) -> Iterator[str]:
    """Yields a sentence for each objective to which an edit has given another meaning."""
    if len(before.objectives) != len(after.objectives):
        return
    present = {unit.id for unit in after.units}
    resized = (before.map.width, before.map.height) != (after.map.width, after.map.height)
    for old, new in zip(before.objectives, after.objectives, strict=True):
        name = objective_name(new)
        erased = [unit for unit in old.units if unit not in new.units and unit not in present]
        if old.units and not new.units and new.listing is UnitList.ANY:
            yield _("The objective “{name}” has no list now, so any unit counts.").format(name=name)
        elif erased and len(before.units) > len(after.units):
            words = _("The objective “{name}” no longer names {units}.")
            yield words.format(name=name, units=plain(", ".join(erased)))
        if resized and len(new.cells) < len(old.cells):
            yield _("The objective “{name}” has lost some of its cells.").format(name=name)


def _of_units(scenario: Scenario) -> Iterator[Defect]:
    units = {unit.id: unit for unit in scenario.units}
    for found in misplaced(scenario.ruleset, scenario.map, scenario.units):
        yield Defect(
            _(_MISPLACED[found.fault]).format(unit=unit_name(units[found.unit])), found.cell
        )
    for unit in scenario.units:
        if unit.arrives > scenario.turns and not unit.inside:
            yield Defect(
                _("{unit} arrives after the last turn.").format(unit=unit_name(unit)), unit.at
            )
    for side in () if scenario.deployment else Side:
        if not any(unit.side is side for unit in scenario.units):
            yield Defect(
                _("{side} has no units, and no zone for an army.").format(side=side_name(side))
            )


def _of_objectives(scenario: Scenario) -> Iterator[Defect]:
    for index, objective in enumerate(scenario.objectives):
        for flaw in objective.flaws(scenario.units):
            yield Defect(_(_FLAWS[flaw]).format(name=objective_name(objective)), objective=index)


def _of_zones(scenario: Scenario) -> Iterator[Defect]:
    zones = scenario.deployment.zones if scenario.deployment else {}
    for side, zone in zones.items():
        if not zone:
            yield Defect(_("{side} has no zone for its army.").format(side=side_name(side)))
    if zones and (both := zones[Side.EMPIRE] & zones[Side.STEEL]):
        yield Defect(_("{cell} is in both zones.").format(cell=min(both)), min(both))

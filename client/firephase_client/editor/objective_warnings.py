"""Objectives that cannot score, or that score with nothing done."""

from collections.abc import Iterator

from firephase.locales import N_, _
from firephase.plain import plain
from firephase.rules.combat.weapons import can_harm
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.scenario import Objective, Scenario, Task
from firephase.rules.model.units import Side, Unit, muster
from firephase.rules.movement.surroundings import Passage, passage
from firephase.words import names

_NEVER = N_("Note: the objective “{name}” cannot score: {cause}.")
_NEVER_FOR = N_("Note: {unit} cannot score for the objective “{name}”: {cause}.")
_FREE = N_("Note: the objective “{name}” scores for nothing: {cause}.")


def idle_objectives(scenario: Scenario, objective: Objective) -> Iterator[tuple[str, Cell | None]]:
    """Yields a sentence about each thing that is wrong with it, and the cell to look at."""
    named = [unit for unit in scenario.units if unit.id in objective.units]

    def note(words: str, cause: str, unit: Unit | None = None) -> tuple[str, Cell | None]:
        values = {"name": names.objective_name(objective), "unit": plain(unit.id) if unit else ""}
        return _(words).format(cause=cause.format(**values), **values), unit.at if unit else None

    for unit in named:
        if cause := _hindrance(scenario, objective, unit):
            yield note(_NEVER_FOR, cause, unit)
    by_anyone = objective.kind is not Task.HOLD and not (named or scenario.deployment)
    if by_anyone and all(_hindrance(scenario, objective, unit) for unit in scenario.units):
        stuck = _("nobody who could score it can move")
        yield note(_NEVER, _("no enemy can be harmed") if objective.kind is Task.DESTROY else stuck)
    for unit in named or scenario.units:
        if cause := _gift(objective, unit):
            yield note(_FREE, cause, unit)
    if objective.kind is Task.BREAK_THROUGH and scenario.deployment and not named:
        zones = scenario.deployment.zones
        if shared := {cell for side in objective.sides for cell in zones[side] & objective.cells}:
            yield note(_FREE, _("an army can be placed on its cells"))[0], min(shared)


def _gift(objective: Objective, unit: Unit) -> str:
    """Says why the unit would score with no order given, if it would."""
    ours = unit.side in objective.sides and unit.active
    match objective.kind:
        case Task.DESTROY if unit.lost and unit.side.enemy in objective.sides:
            return _("{unit} is lost from the start")
        case Task.BREAK_THROUGH if ours and unit.at in objective.cells:
            return _("{unit} starts on its cells")
        case Task.CAPTURE if ours and len(objective.sides) == 1:
            return _("{unit} starts with the scoring side's crew in it")
    return ""


def _hindrance(scenario: Scenario, objective: Objective, unit: Unit) -> str:
    """Says why nobody could score by this unit, if nobody could."""
    if objective.kind is Task.DESTROY:
        if unit.side.enemy not in objective.sides:
            return _("it is on the side that is to destroy it")
        in_reach = unit.lost or _can_be_harmed(scenario, unit)
        return "" if in_reach else _("the enemy has nothing that harms it")
    if unit.lost:
        return _("it is lost from the start")
    if objective.kind is Task.CAPTURE or not unit.crewed:
        if not any(_has_crew(scenario, side) for side in objective.sides):
            return _("the scoring side has no crew to take it")
    elif unit.side not in objective.sides:
        return _("it is not on the side that scores")
    if objective.kind is Task.BREAK_THROUGH and unit.at not in objective.cells:
        friends = _at_hand(scenario, unit.side)
        mended = not unit.is_vehicle and any(friend.has(Trait.MEDIC) for friend in friends)
        if not (unit.inside or unit.but(crewed=True, damage=unit.damage * (not mended)).allowance):
            return _("it cannot move")
    return ""


def _can_be_harmed(scenario: Scenario, target: Unit) -> bool:
    side, battle = target.side.enemy, Battle(scenario, {}, scenario.first)
    attackers = _at_hand(scenario, side)
    if _has_crew(scenario, side):
        attackers += [u.but(side=side) for u in scenario.units if u.is_vehicle and not u.crewed]
        if not target.is_vehicle:
            return True
    return any(
        passage(battle, unit, target) in (Passage.OVERRUN, Passage.CRUSH)
        or any(
            can_harm(scenario.ruleset.weapons[weapon], target) and unit.ammo.get(weapon) != 0
            for weapon in unit.type.weapons
        )
        for unit in attackers
        if unit.id != target.id and not unit.lost
    )


def _has_crew(scenario: Scenario, side: Side) -> bool:
    """A crew may be on foot, or may get out of another vehicle."""
    return any(u.has(Trait.CREW) or (u.is_vehicle and u.crewed) for u in _at_hand(scenario, side))


def _at_hand(scenario: Scenario, side: Side) -> list[Unit]:
    """Returns the side's units, and one of each type that it could buy."""
    rules = scenario.ruleset
    on_sale = (k for k in rules.types.values() if k.cost and k.side in (None, side))
    bought = [muster(rules, "", k.id, side, Cell(0, 0)) for k in on_sale if scenario.deployment]
    return [unit for unit in scenario.units if unit.side is side and not unit.lost] + bought

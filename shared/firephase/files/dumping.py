"""Writing a scenario as the text that `scenarios` reads."""

from collections.abc import Set
from contextlib import suppress

from firephase.files.scenarios import FORMAT, parse_scenario
from firephase.files.skills import skill_table
from firephase.files.text import FileError
from firephase.files.toml.tables import Table, written
from firephase.rules.model.geometry import rectangle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.objectives import Objective
from firephase.rules.model.ruleset import Localised, Ruleset
from firephase.rules.model.scenario import Scenario, Scoring
from firephase.rules.model.units import Side, Unit, muster


def dump_scenario(scenario: Scenario) -> str:
    """Returns text that reads back as the scenario. One that is unchanged keeps its own text."""
    with suppress(FileError):
        if parse_scenario(scenario.source, scenario.ruleset) == scenario:
            return scenario.source
    return scenario_text(scenario)


def scenario_text(scenario: Scenario) -> str:
    """Writes the scenario afresh, with no comments."""
    return written(scenario_table(scenario))


def scenario_table(scenario: Scenario) -> Table:
    """Returns the keys and values of the scenario's file, without most of the defaults."""
    deployment = scenario.deployment
    units = [_unit(unit, scenario.ruleset) for unit in scenario.units]
    return _given(
        format=FORMAT,
        name=_localised(scenario.name),
        briefing=_localised(scenario.briefing),
        rules=scenario.ruleset_file,
        turns=scenario.turns,
        first=scenario.first.value,
        points_to_win=scenario.points_to_win,
        scoring=None if scenario.scoring is Scoring.FULL_TURN else scenario.scoring.value,
        losses_by_cost=scenario.losses_by_cost or None,
        only_soldiers_hold=scenario.only_soldiers_hold or None,
        stakes_rise=list(scenario.stakes_rise) or None,
        breaks_below=scenario.breaks_below,
        house_rules=[rule.value for rule in scenario.house_rules] or None,
        skills={key: skill_table(skill) for key, skill in scenario.skills.items()} or None,
        map="".join(f"{row}\n" for row in scenario.map.rows),
        units=None if deployment and not units else units,
        deployment=deployment
        and {"points": deployment.points}
        | {side.value: rectangles(deployment.zones[side]) for side in Side},
        objectives=[_objective(objective) for objective in scenario.objectives] or None,
    )


def rectangles(cells: Set[Cell]) -> list[str]:
    """Returns names such as B2:D4 that cover exactly these cells."""
    left, names = set(cells), []
    for corner in sorted(cells, key=lambda cell: (cell.y, cell.x)):
        if corner in left:
            x, y = corner
            while Cell(x + 1, y) in left:
                x += 1
            columns = range(corner.x, x + 1)
            while all(Cell(column, y + 1) in left for column in columns):
                y += 1
            left -= rectangle(corner, Cell(x, y))
            names.append(str(corner) if corner == (x, y) else f"{corner}:{Cell(x, y)}")
    return names


def _unit(unit: Unit, ruleset: Ruleset) -> Table:
    issued = muster(ruleset, unit.id, unit.type.id, unit.side, unit.at).taught(*unit.skills).ammo
    return _given(
        id=unit.id,
        type=unit.type.id,
        side=unit.side.value,
        name=_localised(unit.name),
        skills=[skill.id for skill in unit.skills] or None,
        at=None if unit.inside else str(unit.at),
        inside=unit.inside,
        facing=None if unit.facing is Facing.N else unit.facing.value,
        damage=unit.damage or None,
        crewed=None if unit.crewed else False,
        ammo={weapon: n for weapon, n in unit.ammo.items() if n != issued.get(weapon)} or None,
        arrives=unit.arrives if unit.arrives > 1 and not unit.inside else None,
    )


def _objective(objective: Objective) -> Table:
    return _given(
        kind=objective.kind,
        name=_localised(objective.name),
        side=objective.sides[0].value if len(objective.sides) == 1 else None,
        points=objective.points,
        cells=rectangles(objective.cells) or None,
        units=list(objective.units) or None,
    )


def _localised(text: Localised) -> Localised | str | None:
    """Returns a text as a file has it. Before revision 3, a name could have a blank language."""
    text = {language.strip() or "en": words for language, words in text.items()}
    return text["en"] if list(text) == ["en"] else text or None


def _given(**values: object) -> Table:
    return {key: value for key, value in values.items() if value is not None}

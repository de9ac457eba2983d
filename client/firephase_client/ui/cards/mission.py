"""A mission's objectives and house rules, as lines for a panel or a briefing."""

from collections.abc import Sequence

from firephase.locales import _
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.house_rules import HouseRule
from firephase.signs import OBJECTIVE
from firephase.words.names import named, objective_name, side_name
from firephase.words.objectives import points_words, reinforcements, standings
from firephase.words.terms import house_rule_meaning, house_rule_name
from firephase_client.glyphs import ARRIVAL
from firephase_client.ui.text import Line, Span, clip, paragraph, rule


def objective_lines(battle: Battle, width: int) -> list[Line]:
    """How each objective stands, and the points that win."""
    told = _standings(battle) + _to_win(battle)
    told += [f"{ARRIVAL} " + wave for wave in reinforcements(battle)]
    return [line for text in told for line in paragraph(text, width, "warn", 2)]


def brief_objective_lines(battle: Battle, width: int) -> list[Line]:
    """A row for the first objective, with an ellipsis for any others, and one for the points."""
    places = _standings(battle)
    told = [first + " …" * (len(places) > 1) for first in places[:1]] + _to_win(battle)
    return [[Span(clip(text, width), "warn")] for text in told]


def _standings(battle: Battle) -> list[str]:
    return [f"{OBJECTIVE} {one}" for one in standings(battle)]


def _to_win(battle: Battle) -> list[str]:
    points = battle.scenario.points_to_win
    return ["  " + _("to win: {points}").format(points=points_words(points))] if points else []


def cell_lines(battle: Battle, cell: Cell, width: int) -> list[Line]:
    """The objectives that the cell belongs to, and who will enter the map there."""
    told = []
    for objective in battle.scenario.objectives:
        if cell in objective.cells:
            only = f" ({side_name(objective.sides[0])})" if len(objective.sides) == 1 else ""
            told.append(
                f"{OBJECTIVE} {objective_name(objective)}: {points_words(objective.points)}{only}"
            )
    for unit in battle.awaited.values():
        if unit.at == cell and not unit.inside:
            when = _("arrives in turn {turn}").format(turn=unit.arrives)
            told.append(f"{ARRIVAL} {named(unit.type.name)}: {when}")
    return [line for text in told for line in paragraph(text, width, "warn", 2)]


def house_rule_lines(rules: Sequence[HouseRule], width: int) -> list[Line]:
    """A gap, a heading, and each rule in a sentence. Nothing for none."""
    lines = [[], rule(width, _("House rules, not the book's"))] if rules else []
    for each in rules:
        words = f"- {house_rule_name(each).capitalize()}. {house_rule_meaning(each)}"
        lines += paragraph(words, width, hang=2)
    return lines

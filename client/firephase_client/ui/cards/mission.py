"""A mission's objectives and house rules, as lines for a panel or a briefing."""

from collections.abc import Sequence

from firephase.locales import _, ngettext
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.objectives import Held
from firephase.rules.model.scenario import HouseRule
from firephase.rules.model.units import Side
from firephase.rules.victory import income
from firephase.signs import OBJECTIVE
from firephase.words.names import named, objective_name, side_name
from firephase.words.objectives import (
    holds_nothing,
    last_call,
    near_breaking,
    next_rise,
    points_words,
    reinforcements,
    standings,
    strengths,
    takings,
)
from firephase.words.terms import house_rule_meaning, house_rule_name
from firephase_client.glyphs import ARRIVAL
from firephase_client.ui.text import Line, paragraph, rule


def objective_lines(battle: Battle, width: int) -> list[Line]:
    """How each objective stands, the points that win, and how near each side is to breaking."""
    told = last_call(battle) + _standings(battle) + _to_win(battle) + strengths(battle)
    told += [f"{ARRIVAL} " + wave for wave in reinforcements(battle)]
    return [line for text in told for line in paragraph(text, width, "warn", 2)]


def brief_objective_lines(battle: Battle, width: int) -> list[list[Line]]:
    """The rows of each fact. Several objectives are added up in one."""
    places = _standings(battle)
    told = last_call(battle) + (places if len(places) < 2 else [f"{OBJECTIVE} {takings(battle)}"])
    points, weaker = _to_win(battle), strengths(battle)[:1]
    urgent = any(near_breaking(battle, side) for side in Side)
    told += weaker + points if urgent else points + weaker
    return [paragraph(text, width, "warn", 2) for text in told]


def _standings(battle: Battle) -> list[str]:
    return [f"{OBJECTIVE} {one}" for one in standings(battle)]


def _to_win(battle: Battle) -> list[str]:
    n = battle.scenario.points_to_win or 0
    goal = ngettext("first to {n} point", "first to {n} points", n).format(n=n)
    return next_rise(battle) + [goal] * bool(n)


def cell_lines(battle: Battle, cell: Cell, width: int) -> list[Line]:
    """The objectives that the cell belongs to, and who will enter the map there."""
    told = []
    for objective in battle.scenario.objectives:
        if cell in objective.cells:
            only = f" ({side_name(objective.sides[0])})" if len(objective.sides) == 1 else ""
            points = objective.points
            if isinstance(objective, Held):
                points = income(battle.scenario, objective, battle.turn)
            told.append(f"{OBJECTIVE} {objective_name(objective)}: {points_words(points)}{only}")
    if (there := battle.occupants.get(cell)) and (idle := holds_nothing(battle, there)):
        told.append(idle)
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

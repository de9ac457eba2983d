"""What the battle is for, and how it stands."""

from typing import assert_never

from firephase.locales import _, ngettext
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.objectives import BreakThrough, Capture, Destroy, Held, Hold, Objective
from firephase.rules.model.scenario import Scenario, Scoring
from firephase.rules.model.units import Side, Unit
from firephase.rules.victory import bounty, counts_by_cost, holder
from firephase.words.names import objective_name, side_name, unit_name


def standing(battle: Battle, index: int) -> str:
    """Says who holds the objective, or how many units each side has scored by."""
    objective = battle.scenario.objectives[index]
    if isinstance(objective, Held):
        side = holder(battle, objective)
        state = side_name(side) if side else _("nobody")
    else:
        first, scored = battle.scenario.first, [s for s in battle.scored if s.objective == index]
        state = ", ".join(
            f"{side_name(side)} {sum(len(past.units) for past in scored if past.side is side)}"
            for side in (first, first.enemy)
            if side in objective.sides
        )
    return f"{objective_name(objective)}: {state}"


def standings(battle: Battle) -> list[str]:
    """Tells of each place once, though it is two objectives where the sides score unequally."""
    places = enumerate(battle.scenario.objectives)
    told = dict.fromkeys((standing(battle, n), frozenset(one.cells)) for n, one in places)
    return [words for words, _cells in told]


def reinforcements(battle: Battle) -> list[str]:
    """Returns each side's next arrivals: when, and how many."""
    told = []
    for side in Side:
        if turns := [unit.arrives for unit in battle.awaited.values() if unit.side is side]:
            turn, n = min(turns), turns.count(min(turns))
            words = ngettext(
                "{side}: {n} unit in turn {turn}", "{side}: {n} units in turn {turn}", n
            )
            told.append(words.format(side=side_name(side), n=n, turn=turn))
    return told


def terms(battle: Battle, sign: str = "* ") -> list[str]:
    """Returns how the battle is won, in full.

    `sign` is what marks an objective's cells on the map.
    """
    scenario = battle.scenario
    told = [_explained(battle, objective, sign) for objective in scenario.objectives]
    if scenario.points_to_win:
        told.append(
            _("The side that leads with {points} or more wins at once.").format(
                points=points_words(scenario.points_to_win)
            )
        )
    words = _(
        "After turn {turns} the side with more points wins, or if they are level, the one with "
        "fewer losses. A side with nobody left who can fight loses at once."
    )
    told.append(words.format(turns=scenario.turns))
    if counts_by_cost(scenario):
        words = _("A loss counts by its cost: once for about every {n}, and at least once.")
        told.append(words.format(n=scenario.ruleset.cost_per_point))
    return told


def _explained(battle: Battle, objective: Objective, sign: str) -> str:
    who = _("Either side") if len(objective.sides) == len(Side) else side_name(objective.sides[0])
    anyone = _("enemy units") if isinstance(objective, Destroy) else _("units")
    units = battle.units | battle.awaited
    whom = ", ".join(unit_name(units[unit]) for unit in objective.units) or anyone
    task = _task(battle.scenario, objective).format(
        where=sign + _area(objective), whom=whom, points=points_words(objective.points)
    )
    return f"{who} ({objective_name(objective)}): {task}."


def _task(scenario: Scenario, objective: Objective) -> str:
    own_turn = scenario.scoring is Scoring.OWN_TURN
    match objective:
        case Hold() if own_turn:
            return _("be alone on {where} as your own turn begins: {points} each turn")
        case Hold():
            return _("be alone on {where} when a turn ends: {points} each turn")
        case Capture() if own_turn:
            return _("have a crew in {whom} as your own turn begins: {points} each turn")
        case Capture():
            return _("have a crew in {whom} when a turn ends: {points} each turn")
        case Destroy() if counts_by_cost(scenario):
            return _("destroy {whom}: {points} for each, and more for a costly one")
        case Destroy():
            return _("destroy {whom}: {points} for each")
        case BreakThrough():
            return _("bring {whom} to {where}: {points} for each")
        case _:
            assert_never(objective)


def meaning(objective: Objective) -> str:
    """Tells the author of a mission how this kind of objective scores."""
    match objective:
        case Hold():
            return _("Hold: scores each turn in which only your units are on its cells.")
        case Capture():
            return _("Capture: scores each turn in which you crew the vehicle.")
        case Destroy():
            return _("Destroy: scores once for each enemy on its list.")
        case BreakThrough():
            return _("Break through: scores once for each unit that reaches its cells.")
        case _:
            assert_never(objective)


def bounty_words(battle: Battle, unit: Unit) -> list[str]:
    """Says what the unit's loss would give the enemy, if anything."""
    if unit.lost or not (points := bounty(battle, unit)):
        return []
    return [_("worth {points}").format(points=points_words(points))]


def points_words(n: int) -> str:
    return ngettext("{n} point", "{n} points", n).format(n=n)


def _area(objective: Objective) -> str:
    if not objective.cells:
        return ""
    xs, ys = zip(*objective.cells, strict=True)
    return f"{Cell(min(xs), min(ys))}:{Cell(max(xs), max(ys))}"

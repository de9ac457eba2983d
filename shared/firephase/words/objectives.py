"""What the battle is for, and how it stands."""

from firephase.locales import N_, _, ngettext
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.scenario import Objective, Scoring, Task
from firephase.rules.model.units import Side, Unit
from firephase.rules.victory import bounty, counts_by_cost, holder
from firephase.words.names import objective_name, side_name, unit_name

_TASKS = {
    Task.HOLD: N_("be alone on {where} when a turn ends: {points} each turn"),
    Task.CAPTURE: N_("have a crew in {whom} when a turn ends: {points} each turn"),
    Task.DESTROY: N_("destroy {whom}: {points} for each"),
    Task.BREAK_THROUGH: N_("bring {whom} to {where}: {points} for each"),
}
_DESTROY_BY_COST = N_("destroy {whom}: {points} for each, and more for a costly one")
_OWN_TURN_TASKS = _TASKS | {
    Task.HOLD: N_("be alone on {where} as your own turn begins: {points} each turn"),
    Task.CAPTURE: N_("have a crew in {whom} as your own turn begins: {points} each turn"),
}


def standing(battle: Battle, index: int) -> str:
    """Says who holds the objective, or how many units each side has scored by."""
    objective = battle.scenario.objectives[index]
    if objective.kind in (Task.HOLD, Task.CAPTURE):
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
    anyone = _("enemy units") if objective.kind is Task.DESTROY else _("units")
    units = battle.units | battle.awaited
    whom = ", ".join(unit_name(units[unit]) for unit in objective.units) or anyone
    tasks = _OWN_TURN_TASKS if battle.scenario.scoring is Scoring.OWN_TURN else _TASKS
    by_cost = objective.kind is Task.DESTROY and counts_by_cost(battle.scenario)
    task = _(_DESTROY_BY_COST if by_cost else tasks[objective.kind]).format(
        where=sign + _area(objective), whom=whom, points=points_words(objective.points)
    )
    return f"{who} ({objective_name(objective)}): {task}."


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

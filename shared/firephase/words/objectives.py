"""What the battle is for, and how it stands."""

from collections.abc import Iterator
from functools import partial

from firephase.locales import _, ngettext, pgettext
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.objectives import BreakThrough, Capture, Destroy, Held, Hold, Objective
from firephase.rules.model.scenario import Scenario, Scoring
from firephase.rules.model.units import Side, Unit
from firephase.rules.victory import (
    Strength,
    bounty,
    breaking_point,
    broken,
    can_hold,
    counts_by_cost,
    due,
    holder,
    holders,
    income,
    loss_weight,
    strength,
    winner_at_next_count,
)
from firephase.signs import OBJECTIVE
from firephase.words.names import named, objective_name, side_name, unit_name

_NEAR = 20  # A side is near to breaking if losing this many per cent of its army would do it.


def standing(battle: Battle, index: int) -> str:
    """Says what the objective scores now and who holds it, or each side's count of units."""
    objective = battle.scenario.objectives[index]
    name = objective_name(objective)
    if isinstance(objective, Held):
        state = _held_by(battle, objective)
        if battle.scenario.stakes_rise:
            name += f" +{income(battle.scenario, objective, battle.turn)}"
    else:
        sides = battle.scenario.first, battle.scenario.first.enemy
        state = ", ".join(_count(battle, index, side) for side in sides if side in objective.sides)
    return f"{name}: {state}"


def _count(battle: Battle, index: int, side: Side) -> str:
    """An enemy is destroyed at once, though he scores only at the next count."""
    n = sum(len(s.units) for s in battle.scored if (s.objective, s.side) == (index, side))
    if isinstance(battle.scenario.objectives[index], Destroy) and (new := due(battle, index, side)):
        words = _("{side} {n} ({new} unscored)")
        return words.format(side=side_name(side), n=n + len(new.units), new=len(new.units))
    return f"{side_name(side)} {n}"


def _held_by(battle: Battle, objective: Held) -> str:
    if side := holder(battle, objective):
        return side_name(side)
    if holders(battle, objective):
        return _("contested")
    parked = any(unit.active for unit in objective.present(battle.occupants))
    return _("needs soldiers") if parked else pgettext("who holds a place", "nobody")


def standings(battle: Battle) -> list[str]:
    """Tells of each place once, though it is two objectives where the sides score unequally."""
    told: dict[object, str] = {}
    for n, one in enumerate(battle.scenario.objectives):
        words = standing(battle, n)
        if not isinstance(one, Held):
            told[words, one.cells] = words
        elif (place := (objective_name(one), one.cells, one.units)) not in told or (
            holder(battle, one) in one.sides  # The holder's points are the ones to tell.
        ):
            told[place] = words
    return list(told.values())


def takings(battle: Battle) -> str:
    """Says in one line what all the objectives would give each side, as they stand."""

    def of(side: Side) -> str:
        scored = (due(battle, index, side) for index in range(len(battle.scenario.objectives)))
        return f"{side_name(side)} +{sum(one.points for one in scored if one)}"

    return f"{of(battle.scenario.first)}, {of(battle.scenario.first.enemy)}"


def holds_nothing(battle: Battle, unit: Unit) -> str:
    """Warns of a vehicle that stands on a place which it cannot hold, or else is empty."""
    idle = unit.active and any(
        isinstance(place, Held)
        and unit.at in place.cells
        and not can_hold(battle.scenario, place, unit)
        for place in battle.scenario.objectives
    )
    return _("Only soldiers hold a place.") if idle else ""


def next_rise(battle: Battle) -> list[str]:
    """Says when what is held will next score more, if it will."""
    turn = next((turn for turn in _rises(battle.scenario) if turn > battle.turn), None)
    if not turn or battle.result:
        return []
    return [_("holding {rise}").format(rise=rise_words(battle.scenario, turn))]


def rise_words(scenario: Scenario, turn: int) -> str:
    """Says what holding scores from this turn on: in points, if all places score alike."""
    scores = {income(scenario, o, turn) for o in scenario.objectives if isinstance(o, Held)}
    gain = f"+{scores.pop()}" if len(scores) == 1 else f"×{scenario.stakes(turn)}"
    return _("{gain} from turn {turn}").format(gain=gain, turn=turn)


def stakes_news(battle: Battle, turn: int) -> list[str]:
    """Announces that the stakes rise as the battle goes on to this turn, if they do."""
    if turn == battle.turn or turn not in _rises(battle.scenario):
        return []
    return [_("Holding scores more: {rises}.").format(rises=rise_words(battle.scenario, turn))]


def _rises(scenario: Scenario) -> list[int]:
    held = any(isinstance(objective, Held) for objective in scenario.objectives)
    return sorted({turn for turn in scenario.stakes_rise if held and turn <= scenario.turns})


def strengths(battle: Battle) -> list[str]:
    """Says how near each side is to breaking, the nearer first."""
    if battle.preparing or battle.result or not battle.scenario.breaks_below:
        return []
    usual, lost = _("{side} {now}%, limit {least}"), _("{side} {now}%: breaking")
    sides = sorted(Side, key=partial(_margin, battle))
    return [_of_strength(lost if broken(battle) is side else usual, battle, side) for side in sides]


def last_call(battle: Battle) -> list[str]:
    """Warns that the battle ends with this turn, unless something changes."""
    words = _("As things stand, {side} wins when this turn ends.")
    winner = winner_at_next_count(battle)
    return [words.format(side=side_name(winner))] if winner else []


def breaking_news(battle: Battle, side: Side) -> list[str]:
    """Warns the side, if it is near to breaking."""
    words = _("{side} is down to {now}% of its strength, and breaks under {least}.")
    return [_of_strength(words, battle, side)] if near_breaking(battle, side) else []


def _of_strength(words: str, battle: Battle, side: Side) -> str:
    """Fills in the side's strength, and that under which it would break, as shares of its army."""
    now, point = strength(battle, side), breaking_point(battle, side)
    least = f"{battle.scenario.breaks_below}%"
    if point == strength(battle, side.enemy).left // 2:
        least = f"{Strength(point, now.whole).per_cent + 1}% " + _("(half the enemy)")
    return words.format(side=side_name(side), now=now.per_cent, least=least)


def near_breaking(battle: Battle, side: Side) -> bool:
    """Tells whether a few more losses would break the side."""
    return _margin(battle, side) <= _NEAR


def _margin(battle: Battle, side: Side) -> int:
    """Returns the per cent of its army whose loss would break the side."""
    point, (left, whole) = breaking_point(battle, side), strength(battle, side)
    return 100 if point is None else Strength(left - point, whole).per_cent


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


def terms(battle: Battle) -> list[str]:
    """Returns how the battle is won, in full."""
    scenario = battle.scenario
    told = [_explained(battle, objective) for objective in scenario.objectives]
    told += further_terms(scenario)
    if scenario.points_to_win:
        words = _("The side that leads with {points} or more wins at once.")
        told.append(words.format(points=points_words(scenario.points_to_win)))
    words = _(
        "After turn {turns} the side with more points wins, or if they are level, the one with "
        "fewer losses. A side with nobody left who can fight loses at once."
    )
    told.append(words.format(turns=scenario.turns))
    if counts_by_cost(scenario):
        kinds = [kind for kind in scenario.ruleset.types.values() if kind.cost]
        most = max(kinds, key=partial(loss_weight, scenario), default=None)
        if most and (n := loss_weight(scenario, most)) > 1:
            words = _("A costly unit counts as several losses: {unit} counts as {n}.")
            told.append(words.format(unit=named(most.name), n=n))
    return told


def further_terms(scenario: Scenario) -> Iterator[str]:
    """Yields a sentence each on who may hold a place, the rising stakes, and breaking."""
    if any(isinstance(objective, Hold) for objective in scenario.objectives):
        yield (
            _("To hold a place, have a soldier on it and no enemy soldier. Vehicles do not count.")
            if scenario.only_soldiers_hold
            else _("To hold a place, have a unit on it and no enemy.")
        )
    if rises := [rise_words(scenario, turn) for turn in _rises(scenario)]:
        yield _("Holding scores more: {rises}.").format(rises=", ".join(rises))
    if scenario.breaks_below:
        yield _(
            "A side's strength is the cost of its units that can still fight. It breaks and loses "
            "if, as either side ends its turn, it has under {share}% of its army left, and no "
            "more than half the enemy's strength."
        ).format(share=scenario.breaks_below)


def _explained(battle: Battle, objective: Objective) -> str:
    who = _("Either side") if len(objective.sides) == len(Side) else side_name(objective.sides[0])
    units = battle.units | battle.awaited
    whom = ", ".join(unit_name(units[unit]) for unit in objective.units)
    task = _task(battle.scenario, objective)
    if not isinstance(objective, Held):
        task += " " + _("These score once both have played, unless the battle ends first.")
    if whom and not isinstance(objective, Capture):
        task += " " + _("Only these count: {whom}.")
    where, points = f"{OBJECTIVE} {_area(objective)}", points_words(objective.points)
    told = task.format(who=who, where=where, whom=whom, points=points)
    name = named(objective.name)
    return f"{name[:1].upper()}{name[1:]}. {told}" if name else told


def _task(scenario: Scenario, objective: Objective) -> str:
    own_turn = scenario.scoring is Scoring.OWN_TURN
    match objective:
        case Hold() if own_turn:
            return _("{who} scores {points} a turn by holding {where} after the enemy's turn.")
        case Hold():
            return _("{who} scores {points} a turn by holding {where} once both have played.")
        case Capture() if own_turn:
            return _("{who} scores {points} a turn by crewing {whom} after the enemy's turn.")
        case Capture():
            return _("{who} scores {points} a turn by crewing {whom} once both have played.")
        case Destroy() if counts_by_cost(scenario):
            return _("{who} scores {points} for each enemy destroyed, and more for a costly one.")
        case Destroy():
            return _("{who} scores {points} for each enemy destroyed.")
        case BreakThrough():
            return _("{who} scores {points} for each unit that reaches {where}.")


def meaning(objective: Objective) -> str:
    """Tells the author of a mission how this kind of objective scores."""
    match objective:
        case Hold():
            return _("Hold: scores each turn in which you alone hold its cells.")
        case Capture():
            return _("Capture: scores each turn in which you crew the vehicle.")
        case Destroy():
            return _("Destroy: scores once for each enemy on its list.")
        case BreakThrough():
            return _("Break through: scores once for each unit that reaches its cells.")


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

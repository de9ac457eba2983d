"""From a position of a played battle to a puzzle: cut it down, and solve it."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from firephase.analysis.estimates.squads import in_the_field
from firephase.analysis.solver import BestTurn, SearchTooLarge, Solver
from firephase.files.dumping import scenario_text
from firephase.puzzles import Puzzle
from firephase.puzzles.ideas import Idea, firing_after, ideas, line_of_fire, screen_of
from firephase.rules.combat.weapons import can_harm
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance
from firephase.rules.model.grid import Map
from firephase.rules.model.scenario import HouseRule, Scenario
from firephase.rules.model.units import Unit

WIDEST, TALLEST = 24, 13  # The whole map shows at 80×24, over the puzzle's own lines.
MOST_POSITIONS = 2_000  # so that the answer comes at once
_MARGIN, _LEAST_SIZE = 2, (12, 8)


def foes_of(battle: Battle, target: Unit) -> list[Unit]:
    """Lists those who are near enough to share a puzzle with the target, nearest first."""
    weapons = battle.rules.weapons
    foes = in_the_field(battle, target.side.enemy)
    armed = (u for u in foes if any(can_harm(weapons[name], target) for name in u.type.weapons))
    near = (u for u in armed if distance(u.at, target.at) <= (14 if u.is_vehicle else 11))
    return sorted(near, key=lambda unit: distance(unit.at, target.at))


def guards_of(battle: Battle, target: Unit, foes: list[Unit]) -> list[Unit]:
    """Lists up to two of the target's friends who might screen him, or lock one of his foes."""
    return [
        unit
        for unit in in_the_field(battle, target.side)
        if unit is not target
        if distance(unit.at, target.at) <= 2 or any(distance(unit.at, f.at) <= 1 for f in foes)
    ][:2]


def cut_out(battle: Battle, target: Unit, others: Iterable[Unit]) -> Scenario | None:
    """Returns these units alone, rested, on the ground around them, unless they are too spread."""
    units = [*others, target]
    across = _span([unit.at.x for unit in units], battle.map.width, _LEAST_SIZE[0], WIDEST)
    down = _span([unit.at.y for unit in units], battle.map.height, _LEAST_SIZE[1], TALLEST)
    if not (across and down):
        return None
    rows = tuple(battle.map.rows[y][across.start : across.stop] for y in down)
    corner = -across.start, -down.start
    placed = tuple(
        Unit(u.id, u.type, u.side, u.at.shifted(*corner), u.facing, u.damage, u.crewed, u.ammo)
        for u in units
    )
    house = tuple(rule for rule in battle.scenario.house_rules if rule is not HouseRule.OVERWATCH)
    return Scenario(battle.rules, Map(rows), placed, first=target.side.enemy, house_rules=house)


def _span(places: list[int], size: int, least: int, most: int) -> range | None:
    low, high = min(places), max(places) + 1
    if high - low > most:
        return None
    length = min(size, most, max(least, high - low + 2 * _MARGIN))
    start = min(max(0, (low + high - length) // 2), size - length)
    return range(start, start + length)


def puzzle_from(battle: Battle, target: str) -> Puzzle | None:
    """Makes a puzzle of a whole battle's turn against one enemy, if a move improves the chance."""
    mark = battle.units[target]
    if not (mark.active and mark.on_map) or mark.side is battle.side:
        return None
    nearest = foes_of(battle, mark)[:4]
    for foes in (nearest[:size] for size in range(len(nearest), 0, -1)):
        if scenario := cut_out(battle, mark, [*foes, *guards_of(battle, mark, foes)]):
            with suppress(SearchTooLarge):
                scenario, best = pared(scenario, target, _solved(scenario, target))
                if best.moves:
                    idea = next(iter(ideas(Battle.start(scenario), target, best, ())), None)
                    return as_puzzle("", scenario, target, best, idea)
    return None


def as_puzzle(
    name: str, scenario: Scenario, target: str, best: BestTurn, idea: Idea | None
) -> Puzzle:
    text, rules = scenario_text(scenario), scenario.ruleset.source
    return Puzzle(name, target, str(best.chance), len(best.moves), text, idea, rules)


def _solved(scenario: Scenario, target: str) -> BestTurn:
    return Solver(Battle.start(scenario), target, MOST_POSITIONS).best_turn()


def pared(scenario: Scenario, target: str, best: BestTurn) -> tuple[Scenario, BestTurn]:
    """Drops the friends who neither move nor fire, and the enemies who are in nobody's way."""
    battle = Battle.start(scenario)
    firing = firing_after(battle, best.moves)
    plans = line_of_fire(firing, target)
    used = {target, *(move.unit for move in best.moves), *(plan.attacker.id for plan in plans)}
    used |= {shot.target.id for plan in plans for shot in plan.shots}
    used |= {screen_of(firing, plan, target) for plan in plans if plan.weapon.covers_area}
    for unit in scenario.units:
        if unit.id not in used:
            without = replace(scenario, units=tuple(u for u in scenario.units if u is not unit))
            if (found := _solved(without, target)).chance == best.chance:
                scenario, best = without, found
    return scenario, best

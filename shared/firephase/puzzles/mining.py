"""From a position of a played battle to a puzzle: cut it down, solve it, and judge its worth."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from firephase.analysis.solver import BestTurn, SearchTooLarge, Solver, after_moves
from firephase.bots import make_bot
from firephase.files.dumping import scenario_text
from firephase.files.rulesets import load_ruleset
from firephase.puzzles import Puzzle
from firephase.puzzles.ideas import Idea, Theme, ideas, line_of_fire, screen_of
from firephase.rules.combat.targeting import attacks_on
from firephase.rules.combat.weapons import can_harm
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.geometry import distance
from firephase.rules.model.grid import Cell, Map
from firephase.rules.model.house_rules import HouseRule
from firephase.rules.model.orders import Attack, Move
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Unit
from firephase.rules.movement.routes import legal_moves
from firephase.rules.referee import fire_phase, resolve
from firephase.rules.resolution import OutOfDice

WIDEST, TALLEST = 24, 13  # The whole map shows at 80×24, over the puzzle's own lines.
LEAST_CHANCE = Fraction(25, 100)
LEAST_LEAD = Fraction(15, 100)  # over the plan that `regular` would play
MOST_POSITIONS = 2_000  # so that the answer comes at once
MOST_TIES = 0.25  # of a unit's places, on average

_MOST_FOR_TIES = 20_000  # positions
_MARGIN, _LEAST_SIZE = 2, (12, 8)
_SLIGHTLY = Fraction(1, 10**12)


class Find(NamedTuple):
    """A position that is worth setting. `ties` is the share of plans that are as good."""

    scenario: Scenario
    target: str
    best: BestTurn
    ideas: list[Idea]
    ties: float


def foes_of(battle: Battle, target: Unit) -> list[Unit]:
    """Lists those who are near enough to share a puzzle with the target, nearest first."""
    weapons = battle.rules.weapons
    foes = (u for u in battle.force(target.side.enemy) if u.active and u.on_map)
    armed = (u for u in foes if any(can_harm(weapons[name], target) for name in u.type.weapons))
    near = (u for u in armed if distance(u.at, target.at) <= (14 if u.is_vehicle else 11))
    return sorted(near, key=lambda unit: distance(unit.at, target.at))


def guards_of(battle: Battle, target: Unit, foes: list[Unit]) -> list[Unit]:
    """Lists up to two of the target's friends who might screen him, or lock one of his foes."""
    return [
        unit
        for unit in battle.force(target.side)
        if unit.active and unit.on_map and unit is not target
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
    placed = tuple(
        Unit(
            *(
                unit.id,
                unit.type,
                unit.side,
                Cell(unit.at.x - across.start, unit.at.y - down.start),
            ),
            *(unit.facing, unit.damage, unit.crewed, unit.ammo),
        )
        for unit in units
    )
    return Scenario(
        battle.rules,
        Map(rows),
        placed,
        first=target.side.enemy,
        house_rules=tuple(r for r in battle.scenario.house_rules if r is not HouseRule.OVERWATCH),
    )


def _span(places: list[int], size: int, least: int, most: int) -> range | None:
    low, high = min(places), max(places) + 1
    if high - low > most:
        return None
    length = min(size, most, max(least, high - low + 2 * _MARGIN))
    start = min(max(0, (low + high - length) // 2), size - length)
    return range(start, start + length)


def examine(scenario: Scenario, target: str) -> Find | None:
    """Returns the position without the units that do not matter, if it makes a good puzzle."""
    try:
        battle = Battle.start(scenario)
        solver = Solver(battle, target, MOST_POSITIONS)
        if (at_most := solver.at_most()) < LEAST_CHANCE:
            return None
        enough = max(LEAST_CHANCE, solver.chance(*obvious_plan(battle)) + LEAST_LEAD)
        if at_most < enough or (best := solver.best_turn()).chance < enough:
            return None
        scenario, best = _pared(scenario, target, best)
        battle, movers = Battle.start(scenario), [move.unit for move in best.moves]
        if not movers or len(set(movers)) < len(movers) or not best.shot:
            return None
        solver = Solver(battle, target, _MOST_FOR_TIES)
        moves, shot = obvious_plan(battle)
        if best.chance - solver.chance(moves, shot) < LEAST_LEAD:
            return None
        if not (found := ideas(battle, target, best, moves)):
            return None
        ties = prod(_share_of_ties(battle, solver, best, move) for move in best.moves)
    except (SearchTooLarge, OutOfDice):
        return None
    return Find(scenario, target, best, found, ties) if ties <= MOST_TIES ** len(movers) else None


def is_plain(find: Find, idea: Idea) -> bool:
    """Tells whether the player can see what the idea mends, though he never sees the bot's plan.

    A unit that clears a line must be in the way where it begins.
    """
    if idea.theme is not Theme.LINE:
        return True
    battle = Battle.start(find.scenario)
    firing = fire_phase(after_moves(battle, find.best.moves), battle.side)
    friend, start = firing.units[idea.other], battle.units[idea.unit]
    blocked = firing.with_units(start)
    plans = attacks_on(blocked, friend, [blocked.units[find.target]])
    return friend.at != start.at and all(plan.weapon.covers_area for plan in plans)


def puzzle_from(battle: Battle, target: str) -> Puzzle | None:
    """Makes a puzzle of a whole battle's turn against one enemy, if a move improves the chance."""
    mark = battle.units[target]
    if not (mark.active and mark.on_map) or mark.side is battle.side:
        return None
    nearest = foes_of(battle, mark)[:4]
    for foes in (nearest[:size] for size in range(len(nearest), 0, -1)):
        if scenario := cut_out(battle, mark, [*foes, *guards_of(battle, mark, foes)]):
            with suppress(SearchTooLarge):
                scenario, best = _pared(scenario, target, _solved(scenario, target))
                if best.moves:
                    idea = next(iter(ideas(Battle.start(scenario), target, best, ())), None)
                    return as_puzzle("", scenario, target, best, idea)
    return None


def as_puzzle(
    name: str, scenario: Scenario, target: str, best: BestTurn, idea: Idea | None
) -> Puzzle:
    rules = "" if scenario.ruleset == load_ruleset() else scenario.ruleset.source
    text = scenario_text(scenario)
    return Puzzle(name, target, str(best.chance), len(best.moves), text, idea, rules)


def obvious_plan(battle: Battle, seed: int = 0) -> tuple[list[Move], Attack | None]:
    """Returns the moves and first shot of `regular`. One that rolls dice raises `OutOfDice`."""
    bot, side, moves = make_bot("regular", seed), battle.side, []
    while battle.phase is Phase.MOVE and isinstance(order := bot.choose(battle, side), Move):
        moves.append(order)
        battle = resolve(battle, side, order).battle
    shot = None if battle.result else bot.choose(fire_phase(battle, side), side)
    return moves, shot if isinstance(shot, Attack) else None


def _solved(scenario: Scenario, target: str) -> BestTurn:
    return Solver(Battle.start(scenario), target, MOST_POSITIONS).best_turn()


def _pared(scenario: Scenario, target: str, best: BestTurn) -> tuple[Scenario, BestTurn]:
    """Drops the friends who neither move nor fire, and the enemies who are in nobody's way."""
    battle = Battle.start(scenario)
    firing = fire_phase(after_moves(battle, best.moves), battle.side).but(by_correspondence=True)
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


def _share_of_ties(battle: Battle, solver: Solver, best: BestTurn, move: Move) -> float:
    """Returns the share of the unit's cells that do as well, with the others where they are."""
    others = [other for other in best.moves if other is not move]
    options, tied = legal_moves(battle, battle.units[move.unit]), {move.to}
    for option in options:
        if option.to not in tied and _ties(solver, [*others, option], best.chance):
            tied.add(option.to)
    return len(tied) / len({option.to for option in options})


def _ties(solver: Solver, moves: list[Move], chance: Fraction) -> bool:
    try:
        return solver.beats(moves, chance - _SLIGHTLY)
    except (Refusal, OutOfDice):
        return False

"""Judges whether a small position makes a good puzzle for the game's own list."""

from collections.abc import Hashable
from fractions import Fraction
from itertools import chain, product
from math import prod
from typing import NamedTuple

from firephase.analysis.solver import BestTurn, SearchTooLarge, Solver, best_turn
from firephase.analysis.solver.fire import position_key
from firephase.bots import make_bot
from firephase.puzzles.ideas import Idea, Theme, firing_after, ideas
from firephase.puzzles.mining import MOST_POSITIONS, pared
from firephase.rules.combat.odds import dice_for
from firephase.rules.combat.targeting import attacks_on, plan_attack
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.geometry import distance, distance_squared
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Attack, Move
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.scenario import Scenario
from firephase.rules.movement.routes import legal_moves
from firephase.rules.referee import fire_phase, resolve
from firephase.rules.resolution import OutOfDice

LEAST_CHANCE = Fraction(25, 100)
LEAST_LEAD = Fraction(10, 100)  # over the plan of `regular`, and the nearest without the idea
LEAST_GAP = Fraction(5, 100)  # to every other cell of a unit, unless it is as good
MOST_TIES = 1 / 3  # of a unit's places, on average

_MOST_FOR_TIES = 20_000  # positions
_SLIGHTLY = Fraction(1, 10**12)


class Find(NamedTuple):
    """A position that is worth setting. `ties` is the share of plans that are as good."""

    scenario: Scenario
    target: str
    best: BestTurn
    ideas: list[Idea]
    ties: float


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
        scenario, best = pared(scenario, target, best)
        battle, movers = Battle.start(scenario), [move.unit for move in best.moves]
        if not movers or len(set(movers)) < len(movers) or not best.shot:
            return None
        solver = Solver(battle, target, _MOST_FOR_TIES)
        moves, shot = obvious_plan(battle)
        if best.chance - solver.chance(moves, shot) < LEAST_LEAD:
            return None
        if not (found := ideas(battle, target, best, moves)):
            return None
        if harms_a_friend(firing_after(battle, best.moves), target, set()):
            return None
        ties = []
        for move in best.moves:
            cells = cells_as_good(battle, solver, best, move)
            if not cells or hangs_on_one_cell(battle, target, move, cells):
                return None
            ties.append(sum(cells.values()) / len(cells))
        clear = [idea for idea in found if _is_clear(battle, solver, best, idea)]
    except (SearchTooLarge, OutOfDice):
        return None
    is_narrow = prod(ties) <= MOST_TIES ** len(ties)
    return Find(scenario, target, best, clear, prod(ties)) if clear and is_narrow else None


def harms_a_friend(firing: Battle, target: str, seen: set[Hashable]) -> bool:
    """Tells whether the best fire aims at any of its own side, however the dice fall."""
    if (key := position_key(firing)) in seen or not (order := best_turn(firing, target).shot):
        return False
    seen.add(key)
    shots = plan_attack(firing, order).shots
    if any(shot.target.side is firing.side for shot in shots):
        return True
    rolls = product(*(dice_for(shot.tables).values() for shot in shots))
    ends = (resolve(firing, firing.side, order, chain(*dice)).battle for dice in rolls)
    return any(harms_a_friend(end, target, seen) for end in ends)


def cells_as_good(
    battle: Battle, solver: Solver, best: BestTurn, move: Move, gap: Fraction = LEAST_GAP
) -> dict[Cell, bool] | None:
    """Tells of each of the unit's cells whether it does as well, with the others where they are.

    It returns None if a cell is worse by less than the `gap`, which nobody could be asked to see.
    """
    others = [other for other in best.moves if other is not move]
    options = legal_moves(battle, battle.units[move.unit])
    tied, close = {move.to}, set()
    for option in options:
        if option.to not in tied and _beats(solver, [*others, option], best.chance - gap):
            is_tied = _beats(solver, [*others, option], best.chance - _SLIGHTLY)
            (tied if is_tied else close).add(option.to)
    return None if close - tied else {option.to: option.to in tied for option in options}


def hangs_on_one_cell(battle: Battle, target: str, move: Move, cells: dict[Cell, bool]) -> bool:
    """Tells whether only one cell will do, though one beside it is as near to the target."""
    mark = battle.units[target].at
    beside = (cell for cell in cells if 0 < distance_squared(cell, move.to) <= 2)
    alike = any(distance(cell, mark) <= distance(move.to, mark) for cell in beside)
    return alike and sum(cells.values()) < 2


def _is_clear(battle: Battle, solver: Solver, best: BestTurn, idea: Idea) -> bool:
    """Tells whether the plan loses clearly without the idea, wherever else its unit goes."""
    moves = (move for move in best.moves if move.unit == idea.unit)
    return best.chance - Fraction(idea.without) >= LEAST_LEAD and all(
        cells_as_good(battle, solver, best, move, LEAST_LEAD) for move in moves
    )


def is_plain(find: Find, idea: Idea) -> bool:
    """Tells whether the player can see what the idea mends, though he never sees the bot's plan.

    A unit that clears a line must be in the way where it begins. A gap is no idea at all, since
    it is found by trying every cell.
    """
    if idea.theme is not Theme.LINE:
        return idea.theme is not Theme.GAP
    battle = Battle.start(find.scenario)
    firing = firing_after(battle, find.best.moves)
    friend, start = firing.units[idea.other], battle.units[idea.unit]
    blocked = firing.with_units(start)
    plans = attacks_on(blocked, friend, [blocked.units[find.target]])
    return friend.at != start.at and all(plan.weapon.covers_area for plan in plans)


def obvious_plan(battle: Battle, seed: int = 0) -> tuple[list[Move], Attack | None]:
    """Returns the moves and first shot of `regular`. One that rolls dice raises `OutOfDice`."""
    bot, side, moves = make_bot("regular", seed), battle.side, []
    while battle.phase is Phase.MOVE and isinstance(order := bot.choose(battle, side), Move):
        moves.append(order)
        battle = resolve(battle, side, order).battle
    shot = None if battle.result else bot.choose(fire_phase(battle, side), side)
    return moves, shot if isinstance(shot, Attack) else None


def _beats(solver: Solver, moves: list[Move], chance: Fraction) -> bool:
    try:
        return solver.beats(moves, chance)
    except (Refusal, OutOfDice):
        return False

"""Judges whether a small position makes a good puzzle for the game's own list."""

from fractions import Fraction
from math import prod
from typing import NamedTuple

from firephase.analysis.solver import BestTurn, SearchTooLarge, Solver, after_moves
from firephase.bots import make_bot
from firephase.puzzles.ideas import Idea, Theme, ideas
from firephase.puzzles.mining import MOST_POSITIONS, pared
from firephase.rules.combat.targeting import attacks_on
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.orders import Attack, Move
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.scenario import Scenario
from firephase.rules.movement.routes import legal_moves
from firephase.rules.referee import fire_phase, resolve
from firephase.rules.resolution import OutOfDice

LEAST_CHANCE = Fraction(25, 100)
LEAST_LEAD = Fraction(15, 100)  # over the plan that `regular` would play
MOST_TIES = 0.25  # of a unit's places, on average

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


def obvious_plan(battle: Battle, seed: int = 0) -> tuple[list[Move], Attack | None]:
    """Returns the moves and first shot of `regular`. One that rolls dice raises `OutOfDice`."""
    bot, side, moves = make_bot("regular", seed), battle.side, []
    while battle.phase is Phase.MOVE and isinstance(order := bot.choose(battle, side), Move):
        moves.append(order)
        battle = resolve(battle, side, order).battle
    shot = None if battle.result else bot.choose(fire_phase(battle, side), side)
    return moves, shot if isinstance(shot, Attack) else None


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

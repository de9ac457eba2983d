"""Plants one blunder in a battle between two masters.

A blunder is defined by the odds and the ground alone, and never by the review's estimate of its
cost. It is planted while the battle is still open, after turn 1, which is always much the same.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from benchmarks.reviewing import SeededLog
from firephase import Battle, Bot, Cell, Side, Unit, make_bot, threat, win_chance
from firephase.analysis.bunching import caught_together
from firephase.analysis.estimates.squads import in_the_field
from firephase.rules.combat.harm import harmed
from firephase.rules.combat.odds import effect_odds
from firephase.rules.combat.targeting import legal_attacks
from firephase.rules.model.events import Phase
from firephase.rules.model.geometry import distance
from firephase.rules.model.objectives import Held
from firephase.rules.model.orders import EndPhase, Move, Order
from firephase.rules.model.refusals import Refusal
from firephase.rules.movement.routes import legal_moves
from firephase.rules.referee import judge, needs_dice
from firephase.rules.space.sight import line_cells
from firephase.rules.victory import holder

KINDS = ("blocked-line", "objective", "exposure", "idle", "shot-not-taken", "bunching")
_ALWAYS_POSSIBLE = ("objective", "exposure")  # so most chances for these are let pass
_GOOD_SHOT = 1 / 3  # to put an enemy out of action
_BLOCKED = 0.2  # of that chance, which a friend loses
_MORE_THREAT = 0.4
_BUNCH = 3  # men under one attack
_OPEN = 0.25  # the least win chance of either side
_DECIDED = 0.1
_PLACES = 12  # that are tried for each unit


class Blunder(NamedTuple):
    kind: str
    side: Side
    turn: int
    unit: str


def plant(log: SeededLog, kinds: Sequence[str], random: Random) -> Blunder | None:
    """Plays the battle out, with a blunder of the first of these kinds that it has room for."""
    bots = {side: make_bot("master", random.getrandbits(32)) for side in Side}
    blunder = None
    while side := log.battle.to_act:
        battle = log.battle
        doubt = 0.5 - abs(win_chance(battle, side) - 0.5)
        if not blunder and doubt < _DECIDED:
            return None
        if (
            blunder
            or doubt < _OPEN
            or battle.turn < 2
            or battle.choice
            or battle.phase is Phase.FIRE
        ):
            log.give(side, bots[side].choose(battle, side))
        else:
            now = [kind for kind in kinds if kind not in _ALWAYS_POSSIBLE or random.random() < 0.25]
            blunder = _play_turn(log, bots[side], now, random)
    return blunder


def _play_turn(log: SeededLog, bot: Bot, kinds: Sequence[str], random: Random) -> Blunder | None:
    start = end = log.battle
    side, moves = start.side, list[Move]()
    while isinstance(order := bot.choose(end, side), Move) and not needs_dice(end, side, order):
        moves.append(order)
        end = judge(end, side, order).resolve().battle
    units = [unit for unit in end.force(side) if unit.active and unit.on_map]
    random.shuffle(units)
    for kind in kinds if order == EndPhase() else ():
        for unit in units:
            blunder = Blunder(kind, side, start.turn, unit.id)
            if kind == "shot-not-taken":
                if _best_shot(end, unit) >= _GOOD_SHOT:
                    _give(log, [*moves, order])
                    return blunder if _holds_fire(log, bot, unit.id) else None
                continue
            for changed, after in _other_turns(start, end, moves, unit.id, kind, random):
                if _IS_BLUNDER[kind](end, after, unit.id):
                    _give(log, [*changed, order])
                    return blunder
    _give(log, [*moves, order])
    return None


def _give(log: SeededLog, orders: list[Order]) -> None:
    for order in orders:
        log.give(log.battle.side, order)


def _holds_fire(log: SeededLog, bot: Bot, unit_id: str) -> bool:
    """Lets the others fire, and ends the phase if the unit then still has a good shot."""
    side = log.battle.side
    while acting := log.battle.to_act:
        unit = log.battle.units[unit_id]
        order = bot.choose(log.battle.with_units(unit.but(attack_spent=True)), acting)
        if order == EndPhase() and _best_shot(log.battle, unit) < _GOOD_SHOT:
            break
        log.give(acting, order)
        if log.battle.side is not side or order == EndPhase():
            return True
    return False


def _other_turns(
    start: Battle, end: Battle, moves: list[Move], unit_id: str, kind: str, random: Random
) -> Iterator[tuple[list[Move], Battle]]:
    """Yields the same moves with another for this unit, and the position that they lead to."""
    place = next((n for n, move in enumerate(moves) if move.unit == unit_id), len(moves))
    others = [move for move in moves if move.unit != unit_id]
    legal = legal_moves(start, start.units[unit_id])
    if kind == "blocked-line":
        lines = _good_lines(end, unit_id)
        legal = [move for move in legal if move.to in lines]
    elif kind == "bunching":
        men = [man.at for man in in_the_field(end, end.side) if man.id != unit_id]
        legal = [move for move in legal if sum(distance(move.to, at) < 3 for at in men) > 1]
    tries = [[move] for move in random.sample(legal, min(_PLACES, len(legal)))]
    for own in [[]] if kind == "idle" else tries:
        changed = [*others[:place], *own, *others[place:]]
        if after := _after(start, changed):
            yield changed, after


def _good_lines(battle: Battle, unit_id: str) -> set[Cell]:
    """Returns the cells that the fire would cross, of those friends who have a good shot."""
    friends = (u for u in battle.force(battle.side) if u.id != unit_id and u.active)
    shooters = (friend for friend in friends if _best_shot(battle, friend) >= _BLOCKED)
    return {
        cell
        for friend in shooters
        for plan in legal_attacks(battle, friend)
        for cell in line_cells(friend.at, plan.aim, battle.shape_at(plan.aim), battle.blockers)
    }


def _after(battle: Battle, moves: list[Move]) -> Battle | None:
    for move in moves:
        try:
            judged = judge(battle, battle.side, move)
        except Refusal:
            return None
        if judged.needs_dice:
            return None
        battle = judged.resolve().battle
    return battle


def _best_shot(battle: Battle, unit: Unit) -> float:
    shots = filter(None, (plan.aimed_shot for plan in legal_attacks(battle, unit)))
    chances = (
        sum(p for e, p in effect_odds(shot.tables).items() if not harmed(shot.target, e).active)
        for shot in shots
        if shot.target.active
    )
    return float(max(chances, default=0))


def _loses_its_shot(good: Battle, bad: Battle, unit_id: str) -> bool:
    had = _best_shot(good, good.units[unit_id])
    return had >= _GOOD_SHOT and not _best_shot(bad, bad.units[unit_id])


def _blocks_a_friend(good: Battle, bad: Battle, unit_id: str) -> bool:
    friends = (unit for unit in good.force(good.side) if unit.id != unit_id)
    return any(_best_shot(good, u) - _best_shot(bad, bad.units[u.id]) >= _BLOCKED for u in friends)


def _is_exposed_for_nothing(good: Battle, bad: Battle, unit_id: str) -> bool:
    safe, exposed = good.units[unit_id], bad.units[unit_id]
    if not exposed.on_map or _best_shot(bad, exposed) or _holds(bad) > _holds(good):
        return False
    risk = threat(bad, exposed)
    return risk >= _MORE_THREAT and risk - threat(good, safe) >= _MORE_THREAT


def _bunches_for_nothing(good: Battle, bad: Battle, unit_id: str) -> bool:
    apart, close = good.units[unit_id], bad.units[unit_id]
    if not (bunch := caught_together(bad, close)) or len(bunch.men) < _BUNCH:
        return False
    gains = _best_shot(bad, close) > _best_shot(good, apart) or _holds(bad) > _holds(good)
    return not (gains or caught_together(good, apart))


def _gives_ground_away(good: Battle, bad: Battle, unit_id: str) -> bool:
    no_better_shot = _best_shot(bad, bad.units[unit_id]) <= _best_shot(good, good.units[unit_id])
    return _holds(bad) < _holds(good) and no_better_shot


def _holds(battle: Battle) -> int:
    held = (goal for goal in battle.scenario.objectives if isinstance(goal, Held))
    return sum(holder(battle, goal) is battle.side for goal in held)


_IS_BLUNDER: dict[str, Callable[[Battle, Battle, str], bool]] = {
    "blocked-line": _blocks_a_friend,
    "objective": _gives_ground_away,
    "exposure": _is_exposed_for_nothing,
    "bunching": _bunches_for_nothing,
    "idle": _loses_its_shot,
}

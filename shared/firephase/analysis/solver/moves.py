"""The moves after which the fire at one target is best. The most promising are tried first."""

from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count, pairwise, permutations

from firephase.analysis.solver.ceiling import CERTAIN, NEVER
from firephase.analysis.solver.fire import FireSearch, position_key
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.orders import Move
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.ruleset import Mount
from firephase.rules.model.units import Unit
from firephase.rules.movement.moving import move_along
from firephase.rules.movement.routes import can_move, legal_moves, routes
from firephase.rules.referee import fire_phase, resolve
from firephase.rules.resolution import OutOfDice

Moves = tuple[Move, ...]
_Free = frozenset[str]  # the units that have yet to move


def after_moves(battle: Battle, moves: Iterable[Move]) -> Battle:
    """Returns the battle after the moves, or raises `Refusal` or `OutOfDice`."""
    for move in moves:
        battle = resolve(battle, battle.side, move).battle
    return battle


class MoveSearch:
    """Tries the units in every order, each to every place, unless the ceiling rules that out."""

    def __init__(self, fire: FireSearch) -> None:
        self._fire, self._ceiling = fire, fire.ceiling
        self._chance, self._moves = NEVER, Moves()
        self._seen: set[Hashable] = set()
        self._any_facing: set[str] = set()

    def best(self, battle: Battle) -> Moves:
        if battle.phase is not Phase.MOVE or battle.result or battle.choice:
            return ()
        self._any_facing = _firing_alike_any_way(battle)
        self._visit(battle, (), _able_to_move(battle))
        moves = self._moves
        for n in reversed(range(len(moves))):
            after = _tried(battle, fewer := moves[:n] + moves[n + 1 :])
            if after and self._fire.best(fire_phase(after, battle.side))[0] == self._chance:
                moves = fewer
        return moves

    def at_most(self, battle: Battle) -> Fraction:
        return self._hope(battle, _able_to_move(battle))

    def _visit(self, battle: Battle, moves: Moves, free: _Free) -> None:
        spent = tuple((name, battle.units[name].spent) for name in sorted(free))
        if (key := (position_key(battle), spent)) in self._seen:
            return
        self._seen.add(key)
        hope, firing = self._hope(battle, free), fire_phase(battle, battle.side)
        # Poor fire takes longest to judge, so it waits for a better plan to be compared with.
        if self._ceiling.of(battle) >= hope:
            self._weigh(firing, moves)
        if free and not battle.result and hope > self._chance:
            for more, after in self._ways_on(battle, free):
                self._visit(after, moves + more, _still_free(battle, after, more, free))
        self._weigh(firing, moves)

    def _weigh(self, firing: Battle, moves: Moves) -> None:
        if (chance := self._fire.best(firing, self._chance)[0]) > self._chance:
            self._chance, self._moves = chance, moves

    def _hope(self, battle: Battle, free: _Free, *moves: Move) -> Fraction:
        """Returns the ceiling if these moves were made."""
        if not self._ceiling.sees_through(battle, free):
            return CERTAIN
        movers = [(battle.units[move.unit], move) for move in moves]
        placed = [unit.but(at=m.to, facing=m.facing or unit.facing) for unit, m in movers]
        return self._ceiling.of(battle.with_units(*placed), free - {move.unit for move in moves})

    def _ways_on(self, battle: Battle, free: _Free) -> Iterator[tuple[Moves, Battle]]:
        units = [unit for unit in battle.units.values() if unit.id in free]
        moves = (move for unit in units for move in legal_moves(battle, unit))
        # Nobody stays on a cell that is taken: he boards, or drives on over a wreck.
        at_most, taken = self._hope(battle, free), battle.occupants
        hopes = [(at_most if m.to in taken else self._hope(battle, free, m), m) for m in moves]
        hopes = [one for one in hopes if one[0] > self._chance]
        hindered: dict[Hashable, tuple[str, Fraction]] = {}
        reached: set[Hashable] = set()
        for hope, move in sorted(hopes, key=lambda one: one[0], reverse=True):
            if hope <= self._chance:
                break
            if (place := self._place(move.unit, move.to, move.facing)) in reached:
                continue
            if not (after := _tried(battle, [move])):
                if move.to not in taken:
                    hindered[place] = move.unit, hope
                continue
            yield (move,), after
            if _losses(after) == _losses(battle):
                reached.add(place)
                hindered.pop(place, None)
            else:  # It ran somebody over, and might have gone round.
                hindered[place] = move.unit, hope
        for unit in units:
            if any(name == unit.id and hope > self._chance for name, hope in hindered.values()):
                yield from self._detours(battle, free, unit)
        for size in range(2, len(units) + 1):
            for ring in permutations(units, size):
                yield from self._exchanges(battle, free, ring)

    def _place(self, unit_id: str, cell: Cell, facing: Facing | None) -> Hashable:
        return unit_id, cell, None if unit_id in self._any_facing else facing

    def _detours(self, battle: Battle, free: _Free, unit: Unit) -> Iterator[tuple[Moves, Battle]]:
        """Yields the ways by several orders, which can go round a man or a watcher's line."""
        tickets, reached, offered = count(), set(), set()
        queue = [(unit.spent, next(tickets), Moves(), battle)]
        while queue:
            _spent, _ticket, moves, here = heappop(queue)
            if (key := position_key(here)) in reached:
                continue
            reached.add(key)
            mover = here.units[unit.id]
            end = self._place(unit.id, mover.at, mover.facing), _losses(here)
            if moves and end not in offered and self._hope(here, free - {unit.id}) > self._chance:
                offered.add(end)
                yield moves, here
            for route in routes(here, mover):
                is_one_leg = all(step.cell in here.occupants for step in route.steps[1:-1])
                self._fire.effort.spend(is_one_leg)
                if is_one_leg and (after := _tried(here, [move := move_along(unit, route)])):
                    spent = after.units[unit.id].spent
                    heappush(queue, (spent, next(tickets), (*moves, move), after))

    def _exchanges(
        self, battle: Battle, free: _Free, ring: tuple[Unit, ...]
    ) -> Iterator[tuple[Moves, Battle]]:
        """Yields a way for each to take the place of the one before, as the first steps aside."""
        if any(unit.is_vehicle or unit.inside for unit in ring):
            return
        moves = [Move(unit.id, before.at) for before, unit in pairwise((*ring, ring[0]))]
        if self._hope(battle, free, *moves) <= self._chance:
            return
        alone = (battle.without(*[u for u in ring if u.id != move.unit]) for move in moves)
        if all(_tried(there, [move]) for there, move in zip(alone, moves, strict=True)):
            for aside in legal_moves(battle, ring[0]):
                if after := _tried(battle, [aside, *moves]):
                    yield (aside, *moves), after
                    return


def _able_to_move(battle: Battle) -> _Free:
    return frozenset(unit.id for unit in battle.force(battle.side) if can_move(battle, unit))


def _tried(battle: Battle, moves: Iterable[Move]) -> Battle | None:
    try:
        return after_moves(battle, moves)
    except (Refusal, OutOfDice):
        return None


def _losses(battle: Battle) -> tuple[bool, ...]:
    return tuple(unit.lost for unit in battle.units.values())


def _firing_alike_any_way(battle: Battle) -> set[str]:
    """Returns the units whose facing cannot matter: none may drive on, or meet a friend's flame."""
    force = list(battle.force(battle.side))
    weapons = [battle.rules.weapons[name] for unit in force for name in unit.type.weapons]
    if any(u.inside for u in force) or any(w.covers_area and w.vehicle for w in weapons):
        return set()
    return {unit.id for unit in force if Mount.HULL not in unit.type.weapons.values()}


def _still_free(before: Battle, after: Battle, moves: Moves, free: _Free) -> _Free:
    """Returns who may move after these moves. A vehicle that has put a man down may drive on."""
    movers = {move.unit for move in moves}
    left = {carrier for mover in movers if (carrier := before.units[mover].inside)}
    return frozenset(name for name in free - movers | left if can_move(after, after.units[name]))

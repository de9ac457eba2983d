"""The threat to a unit on each cell: who can attack it there, with what, and how it would fare."""

from fractions import Fraction
from functools import reduce
from itertools import pairwise
from operator import attrgetter, or_
from typing import NamedTuple

from firephase.analysis.threat.answers import Attacker, Threat
from firephase.analysis.threat.attacks import Attacks
from firephase.analysis.threat.chances import Chances
from firephase.analysis.threat.dodges import chance_of_dodging
from firephase.analysis.threat.enemy import Enemy
from firephase.analysis.threat.stances import Stances, without
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.units import Side, Unit
from firephase.rules.resolution import Resolution
from firephase.rules.space.cell_sets import CellSet, cell_sets
from firephase.rules.space.sweep import Steps
from firephase.rules.turns import begin_turn

_OUTCOME = attrgetter("outcome")
_NOT_FOLLOWED = 0.02  # A further dodge that could add less than this is counted as his end.


class _Ring(NamedTuple):
    """The threat on some cells, were the victim to make no dodge."""

    threat: Threat
    chance: float
    dodges: tuple[int, ...]
    attackers: list[Attacker]


_LOST = _Ring(Threat(Fraction(1)), 1, (), [])


class ThreatMap:
    """The threat to one unit on every cell. Run `steps` to its end before asking.

    The unit is lifted off the map, so an enemy may be given a way through the very cell that is
    asked about: the figure is never too low. `in_place` leaves it there, to ask about that cell.
    """

    def __init__(self, battle: Battle, unit: Unit, *, in_place: bool = False) -> None:
        riding = in_place and unit.inside is not None and not unit.lost
        self._victim = battle.units[unit.inside or ""] if riding else unit.but(inside=None)
        self._battle, self._in_place = battle, in_place
        self._sets = cell_sets(battle.map)
        self._ground = self._sets.of_terrain(*battle.rules.movement.soldier)
        self._chances = Chances(self._victim, riders=riding)
        self._enemies: dict[str, Enemy] = {}
        self._ways: CellSet = 0
        self._rings: dict[tuple[int, ...], _Ring] = {}
        self._threats: dict[tuple[int, ...], Threat] = {}

    def steps(self) -> Steps[None]:
        """Does the work, with a pause every few milliseconds."""
        victim = self._victim
        battle = self._battle.with_units(victim)
        if victim.lost or not (begun := _next_turn(battle, victim.side.enemy)):
            return
        stances = Stances(begun if self._in_place else without(begun, [victim]), victim)
        yield from stances.find()
        self._ways = self._sets.around(reduce(or_, (s.cells for s in stances.all), 0), 1)
        attacks = Attacks(stances, victim, self._chances)
        yield
        yield from attacks.find()
        for enemy_id, numbers in stances.by_enemy().items():
            own = {number: stances.all[number] for number in numbers}
            self._enemies[enemy_id] = Enemy(own, attacks, self._chances)

    def where_it_stands(self) -> Threat:
        """The threat on the unit's own cell, or to a passenger in his vehicle."""
        return self.at(self._victim.at)

    def at(self, cell: Cell, facing: Facing | None = None) -> Threat:
        """The threat there. A vehicle faces as it does now, unless told otherwise."""
        bit = self._sets.bit(cell)
        facing = facing if facing and self._victim.is_vehicle else self._victim.facing
        first = self._ring(bit, facing)
        return self._with_dodges(first, bit, facing) if first.dodges else first.threat

    def is_on_a_way(self, cell: Cell) -> bool:
        """Whether the unit could stand in an enemy's way there, so that `at` may be too high."""
        return bool(self._ways & self._sets.bit(cell))

    def moves_of(self, enemy: Unit) -> set[Cell]:
        """Where he can be when he fires."""
        known = self._enemies.get(enemy.id)
        return set(self._sets.cells(known.moves if known else 0))

    def zone_of(self, enemy: Unit) -> set[Cell]:
        """Where he could attack the unit."""
        known = self._enemies.get(enemy.id)
        return set(self._sets.cells(known.zone(self._victim.facing) if known else 0))

    def _ring(self, cells: CellSet, facing: Facing, *, dodged: bool = False) -> _Ring:
        """Each enemy at his best, were he free to find the victim on any of these cells."""
        near = (enemy for enemy in self._enemies.values() if enemy.reach & cells)
        return self._summed([b for e in near if (b := e.at_his_best(cells, facing, dodged))])

    def _summed(self, attackers: list[Attacker]) -> _Ring:
        if (key := tuple(map(id, attackers))) not in self._rings:
            harm = self._chances.together(tuple([one.harm for one in attackers]))
            worst_first = tuple(sorted(attackers, key=_OUTCOME, reverse=True))
            threat = Threat(self._chances.chance(harm), worst_first)
            dodges = tuple(sorted([part for one in attackers for part in one.dodges]))
            self._rings[key] = _Ring(threat, float(threat.chance), dodges, attackers)
        return self._rings[key]

    def _with_dodges(self, first: _Ring, cells: CellSet, facing: Facing) -> Threat:
        """S2, S3: each wider ring of cells counts by the chance that he is driven so far."""
        causes = [attacker for attacker in first.attackers if attacker.dodges]
        # A soldier who alone can cause the first dodge has spent his attack on it.
        alone = len(causes) == 1 and self._enemies[causes[0].enemy.id].on_foot
        spent = causes[0] if alone else None
        rings = [first]
        while further := chance_of_dodging(len(rings), rings[-1].dodges):
            if len(rings) > 1 and float(further) * (1 - rings[-1].chance) < _NOT_FOLLOWED:
                rings.append(_LOST)
                break
            cells |= self._sets.around(cells, 1) & self._ground
            ring = self._ring(cells, facing, dodged=True)
            if spent:
                ring = self._summed(
                    [spent if a.enemy is spent.enemy else a for a in ring.attackers]
                )
            rings.append(ring)
        if (key := tuple(map(id, rings))) not in self._threats:
            chance = first.threat.chance
            for times, (inner, outer) in enumerate(pairwise(rings), 1):
                if outer is not inner:
                    gain = outer.threat.chance - inner.threat.chance
                    chance += gain * chance_of_dodging(times, inner.dodges)
            named = {one.enemy.id: one for ring in reversed(rings) for one in ring.attackers}
            worst_first = sorted(named.values(), key=_OUTCOME, reverse=True)
            self._threats[key] = Threat(chance, tuple(worst_first))
        return self._threats[key]


def _next_turn(battle: Battle, side: Side) -> Battle | None:
    """As the side's next turn begins, with its patients up and its reinforcements in."""
    turn = max(1, battle.turn + (side is battle.scenario.first and side is not battle.side))
    if battle.result or turn > battle.scenario.turns:
        return None
    if side is battle.side and battle.phase is Phase.FIRE:  # or else this turn is still to come
        turn += 1
    resolution = Resolution(battle.but(choices=()), ())
    begin_turn(resolution, turn, side)
    return resolution.battle

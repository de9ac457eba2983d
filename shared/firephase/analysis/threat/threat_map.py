"""The threat to a unit on each cell: who can attack it there, with what, and how it would fare."""

from fractions import Fraction
from functools import cache, reduce
from itertools import pairwise
from operator import attrgetter, or_
from typing import NamedTuple

from firephase.analysis.threat.attacks import Attacks
from firephase.analysis.threat.chances import Chances, chance_of_dodging
from firephase.analysis.threat.enemy import Attacker, Enemy, Posture, StanceAnswers
from firephase.analysis.threat.stances import Stances, without
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.units import Side, Unit
from firephase.rules.space.cell_sets import CellSet, cell_sets
from firephase.rules.space.sweep import Steps
from firephase.rules.turns import as_turn_begins
from firephase.rules.victory import broken

_OUTCOME = attrgetter("outcome")
_NOT_FOLLOWED = 0.02  # A further dodge that could add less than this is counted as his end.


class Threat(NamedTuple):
    """With no `attackers` the unit is safe. With a `chance` of 0 it may still be harmed."""

    chance: Fraction = Fraction(0)
    attackers: tuple[Attacker, ...] = ()  # The worst comes first.


class _Ring(NamedTuple):
    """What the enemies can do if they find the victim within some dodges of a cell."""

    attackers: list[Attacker]
    falls: int  # He falls in so many ways, `out_of` these.
    out_of: int
    dodges: tuple[int, ...]


_LOST = _Ring([], 1, 1, ())


class ThreatMap:
    """The threat to one unit on every cell. Run `steps` to its end before asking.

    The unit is lifted off the map, so an enemy may be given a way through the very cell that is
    asked about: the figure is never too low. `in_place` leaves it there, to ask about that cell.
    """

    def __init__(self, battle: Battle, unit: Unit, *, in_place: bool = False) -> None:
        riding = in_place and unit.inside is not None and not unit.lost
        self.victim = battle.units[unit.inside or ""] if riding else unit.but(inside=None)
        self._battle, self._in_place = battle, in_place
        self._sets = cell_sets(battle.map)
        self._ground = self._sets.of_terrain(*battle.rules.movement.soldier)
        self.chances = Chances(self.victim, riders=riding)
        self._enemies: dict[str, Enemy] = {}
        self.enemys_turn: Battle | None = None  # as it begins, if they have one left
        self._zones = cache(self._find_zones)
        self._ways: CellSet = 0
        self._step_back, self._reaches = cache(self._dodging_into), cache(self._find_reaches)
        self._rings: dict[tuple[int, ...], _Ring] = {}
        self._threats: dict[tuple[int, ...], Threat] = {}

    def steps(self) -> Steps[None]:
        """Does the work, with a pause every few milliseconds."""
        victim = self.victim
        battle = self._battle.with_units(victim)
        if victim.lost or not (begun := next_turn(battle, victim.side.enemy)):
            return
        self.enemys_turn = begun if self._in_place else without(begun, [victim])
        stances = Stances(self.enemys_turn, victim)
        yield from stances.find()
        self._ways = self._sets.around(reduce(or_, (s.cells for s in stances.all), 0), 1)
        attacks = Attacks(stances, victim, self.chances)
        yield
        yield from attacks.find()
        answers = [
            StanceAnswers(stance, number, attacks, self.chances, self._step_back)
            for number, stance in enumerate(stances.all)
        ]
        for enemy_id, numbers in stances.by_enemy().items():
            own = [answers[number] for number in numbers]
            self._enemies[enemy_id] = Enemy(own, self.chances)

    def where_it_stands(self) -> Threat:
        """Returns the threat on the unit's own cell, or to a passenger in his vehicle."""
        return self.at(self.victim.at)

    def at(self, cell: Cell, facing: Facing | None = None) -> Threat:
        """Returns the threat there. A vehicle faces as it does now, unless told otherwise."""
        bit = self._sets.bit(cell)
        facing = facing if facing and self.victim.is_vehicle else self.victim.facing
        rings = self._rings_round(bit, facing)
        if (key := tuple(map(id, rings))) not in self._threats:
            self._threats[key] = _weighed(rings)
        return self._threats[key]

    def weapons_on(self, cell: Cell, facing: Facing) -> dict[str, list[str | None]]:
        """Returns, by their ids, who could attack the unit there and with what. None overruns."""
        bit, found = self._sets.bit(cell), dict[str, list[str | None]]()
        for enemy, weapon, cells in self._zones(facing):
            if cells & bit:
                found.setdefault(enemy, []).append(weapon)
        return found

    def _find_zones(self, facing: Facing) -> list[tuple[str, str | None, CellSet]]:
        zones = ((name, enemy.zones(facing)) for name, enemy in self._enemies.items())
        return [(name, *zone) for name, by_weapon in zones for zone in by_weapon.items()]

    def is_on_a_way(self, cell: Cell) -> bool:
        """Says whether the unit could stand in an enemy's way there, so that `at` may be high."""
        return bool(self._ways & self._sets.bit(cell))

    def moves_of(self, enemy: Unit) -> set[Cell]:
        """Returns where he can be when he fires."""
        known = self._enemies.get(enemy.id)
        return set(self._sets.cells(known.moves if known else 0))

    def zone_of(self, enemy: Unit) -> set[Cell]:
        """Returns where he could attack the unit."""
        zones = (cells for name, _, cells in self._zones(self.victim.facing) if name == enemy.id)
        return set(self._sets.cells(reduce(or_, zones, 0)))

    def _rings_round(self, cell: CellSet, facing: Facing) -> list[_Ring]:
        """S2, S3: a man who dodges must step aside, perhaps out of cover or into another's sight.

        The first ring is the cell itself, and each further one is a dodge wider.
        """
        rings = [self._summed(self._attackers(cell, Posture(facing)))]
        causes = [attacker for attacker in rings[0].attackers if attacker.dodges]
        # A soldier who alone can cause the first dodge has spent his attack on it.
        alone = len(causes) == 1 and self._enemies[causes[0].enemy.id].on_foot
        spent = causes[0] if alone else None
        while True:
            last = rings[-1]
            driven, out_of = chance_of_dodging(len(rings), last.dodges)
            if not driven:
                return rings
            if len(rings) > 1 and driven / out_of * (1 - last.falls / last.out_of) < _NOT_FOLLOWED:
                return [*rings, _LOST]
            attackers = self._attackers(cell, Posture(facing, len(rings)))
            if spent:
                attackers = [spent if one.enemy is spent.enemy else one for one in attackers]
            rings.append(self._summed(attackers))

    def _attackers(self, cell: CellSet, posture: Posture) -> list[Attacker]:
        return [
            best
            for reach, enemy in self._reaches(posture.dodges)
            if reach & cell and (best := enemy.at_his_best(cell, posture))
        ]

    def _find_reaches(self, dodges: int) -> list[tuple[CellSet, Enemy]]:
        return [(self._step_back(enemy.reach, dodges), enemy) for enemy in self._enemies.values()]

    def _summed(self, attackers: list[Attacker]) -> _Ring:
        if (key := tuple(map(id, attackers))) not in self._rings:
            harm = self.chances.together([one.harm for one in attackers])
            dodges = tuple(sorted([part for one in attackers for part in one.dodges]))
            self._rings[key] = _Ring(attackers, self.chances.falls(harm), harm.out_of, dodges)
        return self._rings[key]

    def _dodging_into(self, cells: CellSet, dodges: int) -> CellSet:
        """Returns the cells from which so many dodges, or fewer, can end on one of these."""
        if not dodges:
            return cells
        nearer = self._step_back(cells, dodges - 1)
        return nearer | self._sets.around(nearer & self._ground, 1)


def _weighed(rings: list[_Ring]) -> Threat:
    """Adds the rings up, each by the chance that the victim is driven so far."""
    falls, out_of = rings[0].falls, rings[0].out_of
    for times, (inner, outer) in enumerate(pairwise(rings), 1):
        if gain := outer.falls * inner.out_of - inner.falls * outer.out_of:
            driven, share = chance_of_dodging(times, inner.dodges)
            share *= inner.out_of * outer.out_of
            falls, out_of = falls * share + gain * driven * out_of, out_of * share
    named = {one.enemy.id: one for ring in reversed(rings) for one in ring.attackers}
    worst_first = sorted(named.values(), key=_OUTCOME, reverse=True)
    return Threat(Fraction(falls, out_of), tuple(worst_first))


def next_turn(battle: Battle, side: Side) -> Battle | None:
    """Returns the battle as the side's next turn begins, with patients up and arrivals in."""
    still_to_play = side is battle.side and battle.phase is Phase.MOVE
    turn = battle.turn if still_to_play else battle.next_turn_of(side)
    if battle.result or turn > battle.scenario.turns or (not still_to_play and broken(battle)):
        return None
    return as_turn_begins(battle, side, turn)

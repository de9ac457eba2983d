"""Who can attack a unit on each cell and with what, and how it would fare where it stands."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, reduce
from itertools import chain, pairwise
from operator import attrgetter, or_
from typing import NamedTuple

from firephase.analysis.threat.attacks import Attacks
from firephase.analysis.threat.chances import Chances, chance_of_dodging
from firephase.analysis.threat.enemy import Attacker, at_his_best
from firephase.analysis.threat.stances import Stance, Stances, without
from firephase.analysis.threat.weapon_lines import WeaponLines
from firephase.rules.combat.odds import effect_odds, overrun_odds
from firephase.rules.combat.rolls import Effect, Tables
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
    """Who could attack one unit on each cell, and with what. Run `steps` to its end first.

    The unit is lifted off the map, so an enemy may be given a way through the very cell that is
    asked about. `in_place` leaves it there, to ask for the chance `where_it_stands`. Friends
    who are `lifted` too shield nobody, but still count towards their side's strength.
    """

    def __init__(
        self, battle: Battle, unit: Unit, *, in_place: bool = False, lifted: Iterable[Unit] = ()
    ) -> None:
        riding = in_place and unit.inside is not None and not unit.lost
        self.victim = battle.units[unit.inside or ""] if riding else unit.but(inside=None)
        self.enemys_turn = without(battle, lifted)  # `steps` takes it on to the start of that turn.
        self._real = battle
        self.in_place, self._sets = in_place, cell_sets(battle.map)
        self._chances = Chances(self.victim, riders=riding)
        self.fatal = self._chances.fatal  # So many wounds put the victim out.
        self._stances: list[Stance] = []
        self._enemies: dict[str, list[int]] = {}  # the numbers of each one's stances
        self.wounds, self._zones = cache(self._find_wounds), cache(self._find_zones)

    def steps(self, cells: Iterable[Cell] = ()) -> Steps[None]:
        """Does the work, with pauses. It is quicker if only some `cells` will be asked about."""
        victim = self.victim
        battle = self.enemys_turn.with_units(victim)
        if victim.lost or not (begun := next_turn(battle, victim.side.enemy, self._real)):
            return
        self.enemys_turn = begun if self.in_place else without(begun, [victim])
        stances = Stances(self.enemys_turn, victim)
        yield from stances.find()
        self._attacks = Attacks(stances, victim, self._chances)
        yield
        yield from self._attacks.find(WeaponLines(stances, victim, self._sets.of(cells)))
        self._stances, self._enemies = stances.all, stances.by_enemy()

    def weapons_on(self, cell: Cell, facing: Facing) -> dict[str, list[str | None]]:
        """Returns, by their ids, who could attack the unit there and with what. None overruns."""
        bit, found = self._sets.bit(cell), dict[str, list[str | None]]()
        for (enemy, weapon), cells in self._zones(facing).items():
            if cells & bit:
                found.setdefault(enemy, []).append(weapon)
        return found

    def moves_of(self, enemy: Unit) -> set[Cell]:
        """Returns where he can be when he fires."""
        own = self._enemies.get(enemy.id)
        return set(self._sets.cells(self._stances[own[0]].cells if own else 0))

    def zone_of(self, enemy: Unit) -> set[Cell]:
        """Returns where he could attack the unit."""
        zones = self._zones(self.victim.facing).items()
        his = (cells for (name, _weapon), cells in zones if name == enemy.id)
        return set(self._sets.cells(reduce(or_, his, 0)))

    def where_it_stands(self) -> Threat:
        """Returns the threat on the unit's own cell, or to a passenger in his vehicle.

        S2, S3: a man who dodges must step aside, perhaps out of cover or into another's sight. The
        first ring is the cell itself, and each further one is a dodge wider.
        """
        sets = self._sets
        cells, ground = sets.bit(self.victim.at), self.enemys_turn.rules.movement.soldier
        rings = [self._summed(self._attackers(cells, dodged=False))]
        causes = [attacker for attacker in rings[0].attackers if attacker.dodges]
        # A soldier who alone can cause the first dodge has spent his attack on it.
        spent = causes[0] if len(causes) == 1 and self._is_on_foot(causes[0].enemy) else None
        while True:
            last = rings[-1]
            driven, out_of = chance_of_dodging(len(rings), last.dodges)
            if not driven:
                return _weighed(rings)
            if len(rings) > 1 and driven / out_of * (1 - last.falls / last.out_of) < _NOT_FOLLOWED:
                return _weighed([*rings, _LOST])
            cells |= sets.around(cells, 1) & sets.of_terrain(*ground)
            attackers = self._attackers(cells, dodged=True)
            if spent:
                attackers = [spent if one.enemy is spent.enemy else one for one in attackers]
            rings.append(self._summed(attackers))

    def _attackers(self, cells: CellSet, *, dodged: bool) -> list[Attacker]:
        """Returns each enemy at his best against a victim on any of these cells."""
        facing, found = self.victim.facing, []
        for own in self._enemies.values():
            stances = [self._stances[number] for number in own]
            slots = [self._attacks.slots(number, facing, cells, dodged=dodged) for number in own]
            if best := at_his_best(stances, slots, self._chances):
                found.append(best)
        return found

    def _is_on_foot(self, enemy: Unit) -> bool:
        return not any(self._stances[n].shooter.is_vehicle for n in self._enemies[enemy.id])

    def _summed(self, attackers: list[Attacker]) -> _Ring:
        harm = self._chances.together([one.harm for one in attackers])
        dodges = tuple(sorted([part for one in attackers for part in one.dodges]))
        return _Ring(attackers, self._chances.falls(harm), harm.out_of, dodges)

    def _find_zones(self, facing: Facing) -> dict[tuple[str, str | None], CellSet]:
        """Returns, by enemy and weapon, the cells on which it can attack a victim who faces so."""
        zones = defaultdict[tuple[str, str | None], CellSet](int)
        slots = cache(lambda number: self._attacks.slots(number, facing, self._sets.all))
        for enemy, own in self._enemies.items():
            for option in chain.from_iterable(chain.from_iterable(map(slots, own))):
                zones[enemy, option.weapon.id if option.weapon else None] |= option.cells
        return zones

    def _find_wounds(self, tables: Tables | None) -> list[tuple[int, float]]:
        """Returns the chance of each number of wounds short of `fatal`. None is an overrun."""
        run_over = {Effect.KILL: overrun_odds(self.enemys_turn, self.victim)}
        harm = self._chances.harm(effect_odds(tables) if tables else run_over)
        return [(wounds, ways / harm.out_of) for wounds, ways in harm.ways]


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


def next_turn(battle: Battle, side: Side, real: Battle) -> Battle | None:
    """Returns the battle as the side's next turn begins, with patients up and arrivals in.

    Only the `real` battle, with nobody lifted off or imagined, tells whether a side breaks first.
    """
    still_to_play = side is battle.side and battle.phase is Phase.MOVE
    turn = battle.turn if still_to_play else battle.next_turn_of(side)
    if battle.result or turn > battle.scenario.turns or (not still_to_play and broken(real)):
        return None
    return as_turn_begins(battle, side, turn)

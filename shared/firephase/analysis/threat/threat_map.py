"""Who can attack a unit on each cell and with what, and how it would fare where it stands."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from firephase.analysis.threat.attacks import Attacks
from firephase.analysis.threat.chances import Chances, Harm, all_of, any_of, chance_of_dodging
from firephase.analysis.threat.stances import Stance, Stances
from firephase.analysis.threat.weapon_lines import WeaponLines
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.units import Side, Unit
from firephase.rules.space.cell_sets import CellSet, cell_sets
from firephase.rules.space.sweep import Steps
from firephase.rules.turns import as_turn_begins
from firephase.rules.victory import broken

_NOT_FOLLOWED = 0.02  # A further dodge that could add less than this is counted as his end.


class Threat(NamedTuple):
    """With no `attackers` the unit is safe. With a `chance` of 0 it may still be harmed."""

    chance: Fraction = Fraction(0)
    attackers: Mapping[str, Harm] = {}  # what each would do alone and at his best, by his id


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
        self.enemys_turn = battle.without(*lifted)  # `steps` takes it on to the start of that turn.
        self._real = battle
        self.in_place, self._sets = in_place, cell_sets(battle.map)
        self.chances = Chances(battle, self.victim, riders=riding)
        self._stances: dict[str, list[Stance]] = {}  # by enemy
        self._zones = cache(self._find_zones)

    def steps(self, cells: Iterable[Cell] = ()) -> Steps[None]:
        """Does the work, with pauses. It is quicker if only some `cells` will be asked about."""
        victim = self.victim
        battle = self.enemys_turn.with_units(victim)
        if victim.lost or not (begun := next_turn(battle, victim.side.enemy, self._real)):
            return
        self.enemys_turn = begun if self.in_place else begun.without(victim)
        if self.in_place and not victim.standing:  # No dodge can take it off its cell.
            cells = [victim.at]
        stances = Stances(self.enemys_turn, victim)
        yield from stances.find()
        self._attacks = Attacks(stances, victim, self.chances)
        yield
        yield from self._attacks.find(WeaponLines(stances, victim, self._sets.of(cells)))
        self._stances = stances.by_enemy

    def weapons_on(self, cell: Cell, facing: Facing) -> dict[str, list[str | None]]:
        """Returns, by their ids, who could attack the unit there and with what. None overruns."""
        bit, found = self._sets.bit(cell), dict[str, list[str | None]]()
        for (enemy, weapon), cells in self._zones(facing).items():
            if cells & bit:
                found.setdefault(enemy, []).append(weapon)
        return found

    def moves_of(self, enemy: Unit) -> set[Cell]:
        """Returns where he can be when he fires."""
        own = self._stances.get(enemy.id)
        return set(self._sets.cells(own[0].cells if own else 0))

    def zone_of(self, enemy: Unit) -> set[Cell]:
        """Returns where he could attack the unit."""
        zones = self._zones(self.victim.facing).items()
        his = (cells for (name, _weapon), cells in zones if name == enemy.id)
        return set(self._sets.cells(reduce(or_, his, 0)))

    def where_it_stands(self) -> Threat:
        """Returns the threat on the unit's own cell, or to a passenger in his vehicle.

        S2, S3: a man who dodges must step aside, perhaps out of cover or into another's sight. So
        each wider ring round his cell adds its risk, by the chance that he is driven so far.
        """
        sets = self._sets
        cells, ground = sets.bit(self.victim.at), self.enemys_turn.rules.movement.soldier
        if not (named := self._attackers(cells, dodged=False)):
            return Threat()
        causes = {enemy: harm for enemy, harm in named.items() if harm.dodges}
        # A soldier who alone can cause the first dodge has spent his attack on it.
        spent = causes if len(causes) == 1 and self._is_on_foot(*causes) else {}
        ring = all_of(list(named.values()))
        chance, dodges = ring.chance, 1
        while driven := chance_of_dodging(ring, dodges):
            if dodges > 1 and (at_most := driven * (1 - ring.chance)) < _NOT_FOLLOWED:
                return Threat(chance + at_most, named)
            cells |= sets.around(cells, 1) & sets.of_terrain(*ground)
            attackers = self._attackers(cells, dodged=True) | spent
            inner, ring = ring, all_of(list(attackers.values()))
            chance += driven * (ring.chance - inner.chance)
            named, dodges = attackers | named, dodges + 1
        return Threat(chance, named)

    def _attackers(self, cells: CellSet, *, dodged: bool) -> dict[str, Harm]:
        """Returns each enemy at his best against a victim on any of these cells."""
        return {
            enemy: any_of(harms)
            for enemy, own in self._stances.items()
            if (harms := [harm for one in own if (harm := self._harm_of(one, cells, dodged))])
        }

    def _harm_of(self, stance: Stance, cells: CellSet, dodged: bool) -> Harm | None:
        """A soldier makes one attack, and a vehicle one with each weapon. An overrun is extra."""
        slots = defaultdict[object, list[Harm]](list)
        for weapon, harm, _ in self._attacks.open_to(stance, self.victim.facing, cells, dodged):
            slots[weapon.id if weapon and stance.shooter.is_vehicle else bool(weapon)].append(harm)
        return all_of([any_of(slot) for slot in slots.values()]) if slots else None

    def _is_on_foot(self, enemy: str) -> bool:
        return not any(stance.shooter.is_vehicle for stance in self._stances[enemy])

    def _find_zones(self, facing: Facing) -> dict[tuple[str, str | None], CellSet]:
        """Returns, by enemy and weapon, the cells on which it can attack a victim who faces so."""
        zones: dict[tuple[str, str | None], CellSet] = {}
        for enemy, own in self._stances.items():
            for stance in own:
                for name in (None, *(weapon.id for weapon in stance.weapons)):
                    zones.setdefault((enemy, name), 0)  # Their order must not hang on the cells.
                for weapon, _, cells in self._attacks.open_to(stance, facing, self._sets.all):
                    zones[enemy, weapon.id if weapon else None] |= cells
        return {attack: cells for attack, cells in zones.items() if cells}


def next_turn(battle: Battle, side: Side, real: Battle) -> Battle | None:
    """Returns the battle as the side's next turn begins, with patients up and arrivals in.

    Only the `real` battle, with nobody lifted off or imagined, tells whether a side breaks first.
    """
    still_to_play = side is battle.side and battle.phase is Phase.MOVE
    turn = battle.turn if still_to_play else battle.next_turn_of(side)
    if battle.result or turn > battle.scenario.turns or (not still_to_play and broken(real)):
        return None
    return as_turn_begins(battle, side, turn)

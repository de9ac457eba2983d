"""The threat to a unit on each cell: who can attack it there, with what, and how it would fare."""

from functools import reduce
from operator import attrgetter, or_

from msgspec import Struct

from firephase.rules.battle import Battle
from firephase.rules.events import Phase
from firephase.rules.grid import Cell, Facing
from firephase.rules.resolution import Resolution
from firephase.rules.threat.answers import Attacker, Steps, Threat
from firephase.rules.threat.attacks import Attacks, Option, Slot
from firephase.rules.threat.cell_sets import CellSet, cell_sets
from firephase.rules.threat.chances import Chances
from firephase.rules.threat.stances import Stances, without
from firephase.rules.turns import begin_turn
from firephase.rules.units import Side, Unit


class _Enemy(Struct):
    unit: Unit
    moves: CellSet
    stances: dict[int, Unit] = {}  # who fires, by the stance's number
    reach: CellSet = 0
    slots: dict[Facing, list[list[Slot]]] = {}  # by the victim's facing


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
        self._chances = Chances(self._victim, riders=riding)
        self._attacks: Attacks | None = None
        self._enemies: dict[str, _Enemy] = {}
        self._ways: CellSet = 0
        self._attackers: dict[tuple[int, ...], Attacker | None] = {}
        self._threats: dict[tuple[int, ...], Threat] = {(): Threat()}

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
        self._attacks = attacks
        for number, stance in enumerate(stances.all):
            enemy = self._enemies.setdefault(stance.enemy.id, _Enemy(stance.enemy, stance.cells))
            enemy.stances[number] = stance.shooter
            enemy.reach |= attacks.reach(number)

    def where_it_stands(self) -> Threat:
        """The threat on the unit's own cell, or to a passenger in his vehicle."""
        return self.at(self._victim.at)

    def at(self, cell: Cell, facing: Facing | None = None) -> Threat:
        """The threat there. A vehicle faces as it does now, unless told otherwise."""
        bit = self._sets.bit(cell)
        facing = facing if facing and self._victim.is_vehicle else self._victim.facing
        near = (enemy for enemy in self._enemies.values() if enemy.reach & bit)
        found = [best for enemy in near if (best := self._best(enemy, facing, bit))]
        key = tuple(map(id, found))
        if key not in self._threats:
            chance = self._chances.chance(tuple(harm for one in found for harm in one.harms))
            worst_first = sorted(found, key=attrgetter("outcome"), reverse=True)
            self._threats[key] = Threat(chance, tuple(worst_first))
        return self._threats[key]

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
        stances = self._slots(known, self._victim.facing) if known else []
        cells = (option.cells for slots in stances for slot in slots for option in slot)
        return set(self._sets.cells(reduce(or_, cells, 0)))

    def _slots(self, enemy: _Enemy, facing: Facing) -> list[list[Slot]]:
        """In each of his stances. Most enemies reach no cell that is asked about, so this waits."""
        assert self._attacks
        if facing not in enemy.slots:
            enemy.slots[facing] = [self._attacks.slots(n, facing) for n in enemy.stances]
        return enemy.slots[facing]

    def _best(self, enemy: _Enemy, facing: Facing, bit: CellSet) -> Attacker | None:
        """Neighbouring cells mostly offer him the same options, so each answer is kept."""
        by_stance = [_first_of_each(slots, bit) for slots in self._slots(enemy, facing)]
        key = tuple(id(option) for options in by_stance for option in options)
        if key not in self._attackers:
            each = zip(enemy.stances.values(), by_stance, strict=True)
            attackers = (
                self._attacker(enemy.unit, who, options) for who, options in each if options
            )
            self._attackers[key] = max(attackers, key=attrgetter("outcome"), default=None)
        return self._attackers[key]

    def _attacker(self, enemy: Unit, shooter: Unit, options: list[Option]) -> Attacker:
        options = sorted(options, key=attrgetter("outcome"), reverse=True)
        harms = tuple(option.harm for option in options)
        weapons = tuple(option.weapon for option in options)
        return Attacker(enemy, shooter, weapons, self._chances.outcome(harms), harms)


def _first_of_each(slots: list[Slot], bit: CellSet) -> list[Option]:
    found = []
    for slot in slots:
        for option in slot:
            if option.cells & bit:
                found.append(option)
                break
    return found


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

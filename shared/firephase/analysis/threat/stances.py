"""Where each enemy can be when he fires, and who is still in his way by then.

Enemies who can move are taken off the map, since each can make room for another. So is a man of
ours whom a vehicle can drive at.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, reduce
from operator import or_

from msgspec import Struct

from firephase.rules.combat.melee import is_locked
from firephase.rules.combat.weapons import ready_weapons
from firephase.rules.fold import apply
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import VehicleTaken
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.ruleset import Trait, Weapon
from firephase.rules.model.units import Unit
from firephase.rules.movement.crews import bail_out_cells, can_take, crew_of, passengers
from firephase.rules.movement.routes import Reach, can_move
from firephase.rules.movement.surroundings import Passage, Surroundings, only_gets_off, passage
from firephase.rules.space.cell_sets import CellSet, cell_sets
from firephase.rules.space.sweep import Steps


class Stance(Struct, frozen=True, eq=False):
    """One way for an enemy to take his turn: as himself, as his crew, or in a vehicle he takes."""

    enemy: Unit
    shooter: Unit
    weapons: list[Weapon]
    cells: CellSet
    by_facing: Mapping[Facing, CellSet] = {}  # Only a vehicle has these.
    overruns: CellSet = 0  # These are the cells on which it could run the victim over.
    start: Cell | None = None  # A victim beside a soldier's own cell holds him there.


class Stances:
    """Finds `all` the stances against one victim, and the `battle` without those who make way."""

    def __init__(self, battle: Battle, victim: Unit) -> None:
        """The enemy is on turn. A victim who is not in the battle stands in nobody's way."""
        self.all: list[Stance] = []
        self._victim, self._sets = victim, cell_sets(battle.map)
        self._enemies = [unit for unit in battle.force(battle.side) if unit.active]
        self.whole = battle
        self._drives: dict[str, Stance] = {}
        self._crews_reach = defaultdict[str, CellSet](int)  # It is kept by the enemy's id.
        mobile = [unit for unit in self._enemies if can_move(battle, unit)]
        self.battle = battle.without(*mobile)

    def find(self) -> Steps[None]:
        """Finds every stance. Vehicles go first, since they carry soldiers and clear their way."""
        drives = self._drives
        for vehicle in sorted((u for u in self._enemies if u.is_vehicle), key=self._stops_at_men):
            drives[vehicle.id] = stance = self._driven(vehicle)
            self.all.append(stance)
            self.battle = self.battle.without(*self._run_over(stance))
            yield
        for enemy in self._enemies:
            if enemy.is_vehicle:
                yield from self._bailed_out(drives[enemy.id])
            elif not enemy.inside:
                self._walked(enemy, enemy, [enemy.at], start=enemy.at)
            elif enemy in passengers(self.whole, self.whole.units[enemy.inside]):
                driven = drives[enemy.inside].cells if enemy.inside in drives else 0
                self._walked(enemy, enemy, [enemy.at], self._got_off(enemy, driven))
            yield

    @cached_property
    def by_enemy(self) -> dict[str, list[Stance]]:
        """Holds each enemy's stances by his id, with the one in which he acts as himself first.

        V3: a crew who takes over a friend's vehicle frees its own crew to act in his place. So he
        has that crew's stances too.
        """
        own = defaultdict[str, list[Stance]](list)
        for stance in self.all:
            own[stance.enemy.id].append(stance)
        found = dict(own)
        for enemy in self._crews_reach:
            freed = [enemy]
            for crew in freed:
                reach = self._crews_reach.get(crew, 0)
                freed += (v for v, d in self._drives.items() if d.cells & reach and v not in freed)
            # A vehicle's first stance is its drive, and its overrun is counted there.
            theirs = (stance for vehicle in freed[1:] for stance in own[vehicle][1:])
            found[enemy] = own[enemy] + [stance for stance in theirs if not stance.overruns]
        return found

    def _stops_at_men(self, vehicle: Unit) -> bool:
        men = (unit for unit in self.battle.force(self._victim.side) if not unit.is_vehicle)
        return any(passage(self.battle, vehicle, man) is Passage.BARRED for man in men)

    def _driven(self, vehicle: Unit) -> Stance:
        overruns = passage(self.battle, vehicle, self._victim) in (Passage.OVERRUN, Passage.CRUSH)
        battle = self.battle.without(self._victim) if overruns else self.battle
        by_facing = _places(self._put_back(battle, vehicle), vehicle)
        cells = reduce(or_, by_facing.values())
        return Stance(vehicle, vehicle, self._weapons(vehicle), cells, by_facing, cells * overruns)

    def _run_over(self, drive: Stance) -> Iterator[Unit]:
        for man in self.battle.force(self._victim.side):
            if man.on_map and not man.is_vehicle and drive.cells & self._sets.bit(man.at):
                yield man

    def _bailed_out(self, drive: Stance) -> Steps[None]:
        """T4: the crew has its own move if the vehicle stays, and none if it has moved."""
        vehicle = drive.enemy
        if crew := crew_of(self.whole, vehicle):
            exits = bail_out_cells(self._put_back(self.battle, vehicle), vehicle)
            yield
            beside = self._stepped(drive.cells, 1)
            self._walked(vehicle, crew, exits, beside)
            if drive.overruns:  # He may run the victim over first, and get out to fire.
                weapons = self._weapons(crew)
                self.all.append(Stance(vehicle, crew, weapons, beside, {}, drive.overruns))

    def _got_off(self, passenger: Unit, driven: CellSet) -> CellSet:
        """Returns where a passenger can be after a drive. Revision 1 gives him a whole move."""
        if driven in (0, self._sets.bit(passenger.at)):
            return 0
        one_step = only_gets_off(self.battle, passenger.but(carried=True))
        return self._stepped(driven, 1 if one_step else Surroundings(self.whole, passenger).radius)

    def _stepped(self, cells: CellSet, steps: int) -> CellSet:
        """Returns the free cells so many steps from these."""
        sets = self._sets
        taken = sets.of(cell for cell, unit in self.battle.occupants.items() if unit.is_vehicle)
        ground = sets.of_terrain(*self.battle.rules.movement.soldier) & ~taken
        for _ in range(steps):
            cells = sets.around(cells, 1) & ground
        return cells & ~sets.of(self.battle.occupants)

    def _walked(
        self,
        enemy: Unit,
        soldier: Unit,
        starts: Iterable[Cell],
        cells: CellSet = 0,
        start: Cell | None = None,
    ) -> None:
        """Adds his stance on foot, on `cells` too, and one in each vehicle that he can take."""
        carrier = [self.whole.units[soldier.inside]] if soldier.inside else []
        vehicles = [unit for unit in self.battle.units.values() if unit.is_vehicle]
        runs, reach = 0, cells
        walks_on = carrier and not only_gets_off(self.battle, soldier.but(carried=True))
        # These are the cells that he can enter, and those that he can by running from melee.
        entered = self._sets.around(cells, 1) if walks_on else 0
        run_into = 0
        for at in starts:
            man = soldier.but(at=at)
            battle = self._put_back(self.battle, *carrier).with_units(man)
            reached = _places(battle, man)[man.facing]
            free = reached & ~self._sets.of(u.at for u in (*vehicles, *carrier))
            reach |= reached
            if is_locked(battle, man):  # A6: if he runs he cannot attack, but he still commands.
                cells, runs, run_into = cells | self._sets.bit(at), runs | free, run_into | reached
            else:  # A passenger who can get off can get in again, as the driver.
                cells |= free
                entered |= reached if free else reached ^ self._sets.bit(at)
        taken = [
            self._taken(soldier.but(ran=not entered & bit), vehicle)
            for vehicle in vehicles
            if (entered | run_into) & (bit := self._sets.bit(vehicle.at))
            and can_take(self.battle, soldier, vehicle)
        ]
        on_foot = soldier.but(inside=None)
        if soldier.has(Trait.CREW):
            self._crews_reach[enemy.id] |= self._sets.around(reach, 1)
            if through := entered & self._sets.of(vehicle.at for vehicle in taken):
                cells |= self._stepped(through, 1)  # He may get out again on the far side.
        self.all.append(Stance(enemy, on_foot, self._weapons(on_foot), cells, start=start))
        if runs:
            self.all.append(Stance(enemy, on_foot, [], runs))
        for vehicle in taken:
            bit = self._sets.bit(vehicle.at)
            weapons = self._weapons(vehicle) if vehicle.id != self._victim.id else []
            self.all.append(Stance(enemy, vehicle, weapons, bit, {vehicle.facing: bit}, 0, start))

    def _taken(self, crew: Unit, vehicle: Unit) -> Unit:
        battle = self.battle.but(units={crew.id: crew, vehicle.id: vehicle})
        return apply(battle, VehicleTaken(crew.id, vehicle.id)).units[vehicle.id]

    def _put_back(self, battle: Battle, *vehicles: Unit) -> Battle:
        """Returns the battle with these vehicles, and with the drivers whom they name."""
        drivers = (self.whole.units[vehicle.driver] for vehicle in vehicles if vehicle.driver)
        return battle.with_units(*vehicles, *drivers)

    def _weapons(self, shooter: Unit) -> list[Weapon]:
        """Returns his ready weapons. Where he would be locked in melee is told apart later."""
        return ready_weapons(self.battle.but(units={}), shooter)


def _places(battle: Battle, unit: Unit) -> dict[Facing, CellSet]:
    """Returns the places of its `Reach`, by the way that it can face there."""
    sets, found = cell_sets(battle.map), defaultdict[Facing, CellSet](int)
    for cell, facings in Reach(battle, unit).places.items():
        bit = sets.bit(cell)
        for facing in facings:
            found[facing] |= bit
    return dict(found)

"""H2, a house rule: a unit that sat its turn out fires at the first enemy to move in its sight.

`fold.py` puts units on watch. `moving.py` and `overrun.py` break a move where it draws fire.
"""

from collections.abc import Collection, Iterator, Sequence, Set
from fractions import Fraction
from functools import lru_cache
from math import prod
from operator import attrgetter, itemgetter
from typing import NamedTuple

from firephase.rules.combat.harm import harmed, shoot
from firephase.rules.combat.melee import is_locked, locking_cells
from firephase.rules.combat.odds import effect_odds
from firephase.rules.combat.rolls import Effect, Tables
from firephase.rules.combat.targeting import Plan, plan_attack, plan_shot
from firephase.rules.combat.weapons import arc, in_field_of_fire, reach, ready_weapons
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance, distance_squared, within
from firephase.rules.model.grid import Cell, Pose
from firephase.rules.model.orders import Attack
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.ruleset import Kind, Weapon
from firephase.rules.model.units import Side, Unit
from firephase.rules.resolution import Resolution
from firephase.rules.space.shadows import PathSights


class WatchShot(NamedTuple):
    """The attack that a mover draws on reaching the pose of this number in his path."""

    step: int
    plan: Plan


def watchers(battle: Battle, side: Side) -> list[Unit]:
    """Returns the side's units that are on watch, and able to keep it."""
    if not battle.scenario.house_rules:  # This is only a short cut.
        return []
    return [u for u in battle.units.values() if u.on_watch and u.side is side and u.active]


def watch_weapons(battle: Battle, watcher: Unit, mover: Unit) -> list[Weapon]:
    """Returns the watcher's aimed weapons and machine guns that have a row for the mover.

    So a heavy weapon holds its fire against soldiers.
    """
    weapons = (battle.rules.weapons[weapon] for weapon in watcher.type.weapons)
    return [
        weapon
        for weapon in weapons
        if weapon.kind in (Kind.AIMED, Kind.MACHINE_GUN)
        and (weapon.vehicle if mover.is_vehicle else weapon.infantry)
    ]


def watch_plan(battle: Battle, watcher: Unit, weapons: list[Weapon], mover: Unit) -> Plan | None:
    """Plans the attack on the mover where he is, with the weapon that is likeliest to harm him."""
    ranked, hopeless, apart = [], set(), distance(watcher.at, mover.at)
    for weapon in in_field_of_fire(watcher, weapons, mover.at):
        # Accuracy tells these weapons apart only by close range, so one miss speaks for the rest.
        if (close := apart <= weapon.close) not in hopeless:
            tables = plan_shot(battle, watcher, weapon, mover).tables
            if chance := _rank(tables):
                ranked.append((chance, weapon))
            elif _rank(tables._replace(needs=None)):
                hopeless.add(close)
    if not ranked:
        return None
    _chance, best = max(ranked, key=itemgetter(0))
    try:
        return plan_attack(battle, Attack(watcher.id, best.id, (mover.id,)))
    except Refusal:  # He has no line, and that holds for every weapon.
        return None


class WatchedPath:
    """The enemy's watch over one path. What it works out holds until the mover has gone it all."""

    def __init__(self, battle: Battle, mover: Unit, path: Sequence[Pose]) -> None:
        self._battle, self.mover = battle, mover
        self._weapons: dict[str, list[Weapon]] = {}
        self._by_type: dict[str, list[Weapon]] = {}
        armed = [u for u in watchers(battle, mover.side.enemy) if self._can_harm_with(u)]
        ranges = {kind: max([0, *(w.range for w in each)]) for kind, each in self._by_type.items()}
        radii = {unit.id: ranges[unit.type.id] for unit in armed}
        self._sights = PathSights(battle, mover, {pose.cell for pose in path}, radii)

    def fire_drawn(self, battle: Battle, mover: Unit, path: Sequence[Pose]) -> Iterator[WatchShot]:
        """Yields the attacks that he would draw along `path`, if none of them harmed him.

        He is not fired at on a cell that he shares: with a friend, a body or a car that he crushes.
        """
        cell, have_fired = mover.at, set[str]()
        for step, pose in enumerate(path if self._sights else ()):
            entered, cell = pose.cell != cell, pose.cell
            other = battle.occupants.get(cell, mover)
            if other.id != mover.id:
                if not mover.is_vehicle or other.is_vehicle:
                    continue
                battle = battle.with_units(harmed(other, Effect.KILL))
            if not (entered and (waiting := self._nearest_first(battle, cell, have_fired))):
                continue
            there = mover.but(at=cell, facing=pose.facing, inside=None)
            moved = battle.with_units(there)
            for watcher in waiting:
                if plan := self._plan(moved, watcher, there):
                    have_fired.add(watcher.id)
                    yield WatchShot(step, plan)

    def first_under_fire(self, battle: Battle, path: Sequence[Pose]) -> int | None:
        """Returns the number of the first pose of `path` at which he would be fired at."""
        shots = self.fire_drawn(battle, battle.units[self.mover.id], path)
        return next((shot.step for shot in shots), None)

    def fire(self, resolution: Resolution) -> None:
        """Has each watcher that can fire at him where he is, until he is out of action."""
        units = resolution.battle.units
        for watcher in self._nearest_first(resolution.battle, units[self.mover.id].at):
            mover = resolution.battle.units[self.mover.id]
            if mover.active and (plan := self._plan(resolution.battle, watcher, mover)):
                shoot(plan, resolution, overwatch=True)

    def _can_harm_with(self, watcher: Unit) -> list[Weapon]:
        """Returns the weapons of its type whose hit could harm the mover on some face."""
        if (kind := watcher.type.id) not in self._by_type:
            battle, mover = self._battle, self.mover
            shots = (
                (weapon, plan_shot(battle, watcher, weapon, mover, face))
                for weapon in watch_weapons(battle, watcher, mover)
                for face in mover.type.armour
            )
            found = {w.id: w for w, shot in shots if _rank(shot.tables._replace(needs=None))}
            self._by_type[kind] = list(found.values())
        return self._by_type[kind]

    def _plan(self, battle: Battle, watcher: Unit, mover: Unit) -> Plan | None:
        if watcher.id not in self._weapons:
            alone = battle.but(units={})  # Whether he is locked in melee changes with each step.
            ready = {weapon.id for weapon in ready_weapons(alone, watcher)}
            self._weapons[watcher.id] = [w for w in self._can_harm_with(watcher) if w.id in ready]
        if is_locked(battle, watcher):
            return None
        if not (plan := watch_plan(battle, watcher, self._weapons[watcher.id], mover)):
            self._sights.note_miss(watcher.id)
        return plan

    def _nearest_first(self, battle: Battle, cell: Cell, but: Set[str] = frozenset()) -> list[Unit]:
        """Returns those still on watch who may see the cell, with ties in reading order."""
        units = (battle.units[unit] for unit in self._sights.who_may_see(cell) if unit not in but)
        waiting = [unit for unit in units if unit.on_watch and unit.active]
        return sorted(waiting, key=lambda u: (distance_squared(cell, u.at), u.at.y, u.at.x))


def watched_cells(battle: Battle, mover: Unit, among: Collection[Cell]) -> set[Cell]:
    """Returns the free cells, `among` these, on entering which he would be fired at."""
    lifted = battle.but(units={u.id: u for u in battle.units.values() if u.id != mover.id})
    cells: set[Cell] = set()
    for watcher in watchers(battle, mover.side.enemy):
        ready = ready_weapons(lifted, watcher)
        locking = locking_cells(lifted, mover.side, [] if mover.is_vehicle else [watcher])
        weapons = (weapon for weapon in watch_weapons(battle, watcher, mover) if weapon in ready)
        # Of the weapons that point the same way, the longest reaches all that the others do.
        longest = {arc(watcher, w): w for w in sorted(weapons, key=attrgetter("range"))}
        for weapon in longest.values():
            if any(within(watcher.at, cell, weapon.range) for cell in among):
                cells |= reach(lifted, watcher, weapon, mover.shape) - locking
    return cells.intersection(among).difference(lifted.occupants)


def chance_of_harm(shots: Sequence[WatchShot]) -> Fraction:
    """Returns the chance that some of the attacks of `fire_drawn` harm the mover."""
    chances = (_chance_to_harm(shot.plan.shots[0].tables) for shot in shots)
    return 1 - prod((1 - chance for chance in chances), start=Fraction(1))


def _chance_to_harm(tables: Tables) -> Fraction:
    return 1 - effect_odds(tables).get(Effect.NOTHING, Fraction(0))


@lru_cache(maxsize=4096)  # A long move past many watchers ranks the same tables at every step.
def _rank(tables: Tables) -> float:
    """Returns that chance as a float, which compares faster and here keeps the same order."""
    return float(_chance_to_harm(tables))

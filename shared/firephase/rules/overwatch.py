"""H2, a house rule: a unit that sat its turn out fires at the first enemy to move in its sight.

`fold.py` puts units on watch. `moving.py` and `overrun.py` break a move where it draws fire.
"""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from firephase.rules.attack import shoot
from firephase.rules.battle import Battle
from firephase.rules.events import Pose
from firephase.rules.geometry import distance_squared, within
from firephase.rules.grid import Cell
from firephase.rules.harm import harmed
from firephase.rules.melee import locking_cells
from firephase.rules.odds import effect_odds
from firephase.rules.orders import Attack
from firephase.rules.refusals import Refusal
from firephase.rules.resolution import Resolution
from firephase.rules.ruleset import Kind, Weapon
from firephase.rules.steps import Effect
from firephase.rules.targeting import Plan, plan_attack
from firephase.rules.units import Side, Unit
from firephase.rules.weapons import reach, ready_weapons


class WatchShot(NamedTuple):
    """The attack that a mover draws on reaching the pose of this number in his path."""

    step: int
    plan: Plan


def watchers(battle: Battle, side: Side) -> list[Unit]:
    """The side's units that are on watch, and able to keep it."""
    if not battle.scenario.house_rules:  # only a short cut
        return []
    return [u for u in battle.units.values() if u.on_watch and u.side is side and u.active]


def watch_weapons(battle: Battle, watcher: Unit, mover: Unit) -> list[Weapon]:
    """Its aimed weapons and machine guns that have a row for the mover.

    So a heavy weapon holds its fire against soldiers.
    """
    weapons = (battle.rules.weapons[weapon] for weapon in watcher.type.weapons)
    return [
        weapon
        for weapon in weapons
        if weapon.kind in (Kind.AIMED, Kind.MACHINE_GUN)
        and (weapon.vehicle if mover.is_vehicle else weapon.infantry)
    ]


def watch_plan(battle: Battle, watcher: Unit, mover: Unit) -> Plan | None:
    """Its attack on the mover where he is, with the weapon that is most likely to harm him."""
    plans = []
    for weapon in watch_weapons(battle, watcher, mover):
        try:
            plans.append(plan_attack(battle, Attack(watcher.id, weapon.id, (mover.id,))))
        except Refusal:
            continue
    return max(filter(_chance_to_harm, plans), key=_chance_to_harm, default=None)


def fire_drawn(battle: Battle, mover: Unit, path: Sequence[Pose]) -> Iterator[WatchShot]:
    """The attacks that he would draw along the poses of `path`, if none of them harmed him.

    He is not fired at on a cell that he shares: with a friend, a body or a car that he crushes.
    """
    waiting = {unit.id: _range(battle, unit, mover) for unit in watchers(battle, mover.side.enemy)}
    cell = mover.at
    for step, pose in enumerate(path if waiting else ()):
        entered, cell = pose.cell != cell, pose.cell
        other = battle.occupants.get(cell, mover)
        if other.id != mover.id:
            if not mover.is_vehicle or other.is_vehicle:
                continue
            battle = battle.with_units(harmed(other, Effect.KILL))
        in_range = [u for u, far in waiting.items() if within(battle.units[u].at, cell, far)]
        if not (entered and in_range):
            continue
        there = mover.but(at=cell, facing=pose.facing, inside=None)
        moved = battle.with_units(there)
        for watcher in _nearest_first(moved, there):
            if watcher.id in in_range and (plan := watch_plan(moved, watcher, there)):
                del waiting[watcher.id]
                yield WatchShot(step, plan)


def watched_cells(battle: Battle, mover: Unit, among: Collection[Cell]) -> set[Cell]:
    """Those of the free cells on entering which he would be fired at, found at once for a map."""
    lifted = battle.but(units={u.id: u for u in battle.units.values() if u.id != mover.id})
    cells: set[Cell] = set()
    for watcher in watchers(battle, mover.side.enemy):
        ready = ready_weapons(lifted, watcher)
        locking = locking_cells(lifted, mover.side, [] if mover.is_vehicle else [watcher])
        for weapon in watch_weapons(battle, watcher, mover):
            if weapon in ready and any(within(watcher.at, cell, weapon.range) for cell in among):
                cells |= reach(lifted, watcher, weapon, mover.shape) - locking
    return cells.intersection(among).difference(lifted.occupants)


def first_under_fire(battle: Battle, mover: Unit, path: Sequence[Pose]) -> int | None:
    """The number of the first pose of `path` at which he would be fired at."""
    return next((shot.step for shot in fire_drawn(battle, mover, path)), None)


def chance_of_harm(shots: Sequence[WatchShot]) -> Fraction:
    """That some of the attacks of `fire_drawn` harm the mover."""
    return 1 - prod((1 - _chance_to_harm(shot.plan) for shot in shots), start=Fraction(1))


def fire_at(resolution: Resolution, mover_id: str) -> None:
    """Each watcher that can fires at him where he is, until he is out of action."""
    for watcher in _nearest_first(resolution.battle, resolution.battle.units[mover_id]):
        mover = resolution.battle.units[mover_id]
        if mover.active and (plan := watch_plan(resolution.battle, watcher, mover)):
            shoot(plan, resolution, overwatch=True)


def _nearest_first(battle: Battle, mover: Unit) -> list[Unit]:
    """The enemy's watchers, with ties in reading order."""
    enemies = watchers(battle, mover.side.enemy)
    return sorted(enemies, key=lambda u: (distance_squared(mover.at, u.at), u.at.y, u.at.x))


def _range(battle: Battle, watcher: Unit, mover: Unit) -> int:
    return max((weapon.range for weapon in watch_weapons(battle, watcher, mover)), default=0)


def _chance_to_harm(plan: Plan) -> Fraction:
    return 1 - effect_odds(plan.shots[0].tables).get(Effect.NOTHING, Fraction(0))

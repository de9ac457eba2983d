"""Cuts small positions out of played battles, and stages each to suit one of the themes."""

from collections.abc import Callable, Hashable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from firephase import Battle, Cell, Scenario, Unit, destinations
from firephase.puzzles.mining import cut_out, foes_of, guards_of
from firephase.rules.model.geometry import (
    Blockers,
    Face,
    Shape,
    cells_within,
    distance,
    sector,
    within,
)
from firephase.rules.model.ruleset import Kind, Trait
from firephase.rules.space.sight import has_line

POOL = 1500  # of random cuts from each battle
_FAR = 7  # cells, from which a soldier cannot walk to close range


class Cut(NamedTuple):
    """A target, a few of his foes, and the guards who stand by."""

    battle: Battle
    target: Unit
    foes: list[Unit]
    guards: list[Unit]

    def has(self, kind: Kind) -> bool:
        weapons = self.battle.rules.weapons
        return any(weapons[name].kind is kind for foe in self.foes for name in foe.type.weapons)

    @property
    def key(self) -> Hashable:
        return self.target.id, self.target.at, frozenset((foe.id, foe.at) for foe in self.foes)

    @property
    def is_quick_to_solve(self) -> bool:
        """Vehicles have so many places that few others can go with them."""
        vehicles = sum(foe.is_vehicle for foe in self.foes)
        return bool(self.foes) and not (vehicles and vehicles + len(self.foes) > 3)

    @property
    def guard_cells(self) -> list[Cell]:
        return [guard.at for guard in self.guards]

    @property
    def is_screened(self) -> bool:
        return any(guard.standing and within(guard.at, self.target.at, 1) for guard in self.guards)

    @property
    def shuts_out_a_foe(self) -> bool:
        """Tells whether the guards hide the target from every place of a foe who could see him."""
        battle = self.battle.but(units={u.id: u for u in (self.target, *self.foes, *self.guards)})
        guarded = battle.solid_blockers.plus(self.guard_cells, Shape.DIAMOND)

        def sees(foe: Unit, blockers: Blockers) -> bool:
            cells = (foe.at, *destinations(battle, foe))
            return any(has_line(cell, self.target.at, Shape.DIAMOND, blockers) for cell in cells)

        return any(not sees(foe, guarded) and sees(foe, battle.solid_blockers) for foe in self.foes)


def suits_a_grenade(cut: Cut) -> bool:
    """A guard stands between the target and a foe who can only just get within a throw."""
    target, screen = cut.target, Blockers(cut.battle.map.width).plus(cut.guard_cells, Shape.DIAMOND)
    throwers = (foe for foe in cut.foes if any(foe.ammo.values()))
    return len(cut.foes) < 3 and any(
        distance(foe.at, target.at) > 6 and not has_line(foe.at, target.at, Shape.DIAMOND, screen)
        for foe in throwers
        if not target.is_vehicle
    )


def faces_a_tank(cut: Cut) -> bool:
    """The foes stand before its thickest armour, and near enough to get round."""
    tank = cut.target
    return tank.is_vehicle and all(
        sector(tank.at, tank.facing, foe.at) is Face.FRONT and distance(tank.at, foe.at) < 10
        for foe in cut.foes
    )


def suits_a_burst(cut: Cut) -> bool:
    has_a_gunner = len(cut.foes) > 1 and cut.has(Kind.MACHINE_GUN)
    return has_a_gunner and cut.is_screened and cut.shuts_out_a_foe


def has_a_leader(cut: Cut) -> bool:
    """Those whom he could lead are too far off to reach close range."""
    led = [foe for foe in cut.foes if not foe.has(Trait.COMMANDER)]
    far = all(not foe.is_vehicle and distance(foe.at, cut.target.at) > _FAR for foe in led)
    return far and len(cut.foes) > len(led) > 0 and not cut.target.is_vehicle


def has_cover(cut: Cut) -> bool:
    return len(cut.foes) < 4 and bool(cut.battle.scenario.house_rules) and not cut.target.is_vehicle


def as_it_is(cut: Cut, _random: Random) -> Cut:
    return cut


def without_grenades(cut: Cut, _random: Random) -> Cut:
    """Otherwise a grenade is the answer to nearly everything."""
    if cut.target.is_vehicle:
        return cut
    return cut._replace(foes=[foe.but(ammo=dict.fromkeys(foe.ammo, 0)) for foe in cut.foes])


def with_weak_guards(cut: Cut, random: Random) -> Cut:
    """A screen who falls at the first hit is worth a shot."""
    guards = [guard if guard.is_vehicle else guard.but(damage=1) for guard in cut.guards]
    return without_grenades(cut, random)._replace(guards=guards)


def with_the_leader_behind(cut: Cut, random: Random) -> Cut:
    """Bots keep their commander near, so he is taken back to where one move only just mends it."""
    battle, leader = cut.battle, next(foe for foe in cut.foes if foe.has(Trait.COMMANDER))
    led = [foe for foe in cut.foes if foe is not leader]
    behind = [
        cell
        for cell in cells_within(battle.map, leader.at, 2 * battle.rules.command)
        if cell not in battle.occupants
        and battle.map.terrain[cell] in battle.rules.movement.soldier
        if 2 <= min(distance(cell, foe.at) for foe in led) - battle.rules.command <= 4
        if distance(cell, cut.target.at) > _FAR
    ]
    moved = leader.but(at=random.choice(behind or [leader.at]))
    return without_grenades(cut._replace(foes=[moved, *led]), random)


class Wish(NamedTuple):
    """So many cuts of each battle that `suit` are changed by `stage`, and then tried."""

    suit: Callable[[Cut], bool]
    stage: Callable[[Cut, Random], Cut]
    cuts: int


# A few themes would crowd out the rest, so the scarce ones get the most tries.
WISHES = (
    Wish(faces_a_tank, as_it_is, 12),
    Wish(suits_a_burst, with_weak_guards, 4),
    Wish(suits_a_grenade, as_it_is, 6),
    Wish(has_a_leader, with_the_leader_behind, 6),
    Wish(has_cover, without_grenades, 8),
    Wish(lambda cut: len(cut.foes) == 4 and not cut.guards, without_grenades, 4),
    Wish(lambda cut: len(cut.foes) < 4 and cut.has(Kind.FLAME), without_grenades, 3),
    Wish(lambda cut: len(cut.foes) == 3, as_it_is, 3),
)


def random_cut(battles: list[Battle], random: Random) -> Cut:
    battle = random.choice(battles)
    afield = [unit for unit in battle.occupants.values() if unit.active]
    (target,) = random.choices(afield, [3 if unit.damage else 1 for unit in afield])
    size = random.choice((1, 2, 2, 3, 3, 4))
    near = foes_of(battle, target)[: size + 2]
    foes = random.sample(near, min(size, len(near)))
    return Cut(battle, target, foes, guards_of(battle, target, foes))


def cuts(battles: list[Battle], random: Random) -> Iterator[tuple[Scenario, str]]:
    """Yields small parts of the positions, each with its target."""
    drawn = (random_cut(battles, random) for _ in range(POOL))
    pool = {cut.key: cut for cut in drawn if cut.is_quick_to_solve}.values()
    for wish in WISHES:
        staged = (_set_out(wish.stage(cut, random), random) for cut in pool if wish.suit(cut))
        yield from islice(filter(None, staged), wish.cuts)


def _set_out(cut: Cut, random: Random) -> tuple[Scenario, str] | None:
    target = cut.target
    if random.random() < 0.6:
        # Against a target whom one more hit finishes, better odds count for more.
        target = target.but(damage=target.type.hits - 1 if target.is_vehicle else 1)
    scenario = cut_out(cut.battle, target, [*cut.foes, *cut.guards])
    return (scenario, target.id) if scenario else None

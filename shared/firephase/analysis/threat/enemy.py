"""The most that one enemy can do to the victim on a cell, over all his stances.

Neighbouring cells mostly offer him the same options. So each answer is worked out together with
the region in which it holds, and is kept for every cell of it.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, reduce
from itertools import zip_longest
from operator import attrgetter, or_
from typing import NamedTuple

from firephase.analysis.threat.attacks import Attacks, OpenAttack, Slot
from firephase.analysis.threat.chances import Chances, Harm, Severity
from firephase.analysis.threat.stances import Stance
from firephase.rules.model.grid import Facing
from firephase.rules.model.ruleset import Weapon
from firephase.rules.model.units import Unit
from firephase.rules.space.cell_sets import CellSet

_OUTCOME = attrgetter("outcome")
_EVERYWHERE: CellSet = -1


class Attacker(NamedTuple):
    """An enemy at his best against the victim."""

    enemy: Unit
    shooter: Unit  # This is himself, his crew on foot, or a vehicle that he takes.
    weapons: tuple[Weapon | None, ...]  # The most dangerous comes first, and None is an overrun.
    outcome: Severity  # This is what he would do alone.
    harm: Harm  # No choice that he has among his attacks does more.
    dodges: tuple[int, ...]  # These are the `dodge_parts` of his attacks that can be dodged.


_Region = tuple[CellSet, Attacker | None]

StepBack = Callable[[CellSet, int], CellSet]
"""Gives the cells from which so many dodges can take the victim to one of these."""


class Posture(NamedTuple):
    """How the victim faces, and how often he has had to dodge from the cell that is asked about."""

    facing: Facing
    dodges: int = 0


class StanceAnswers:
    """What one stance can do to the victim. Crews who can change places share their stances."""

    def __init__(
        self, stance: Stance, number: int, attacks: Attacks, chances: Chances, step_back: StepBack
    ) -> None:
        self.stance, self.reach = stance, attacks.reach(number)
        # Most stances reach no cell that is asked about, so their slots wait until one does.
        self.slots = cache(lambda facing: attacks.slots(number, facing))
        self._chances, self._step_back = chances, step_back
        self._regions = defaultdict[Posture, list[_Region]](list)
        self._attackers: dict[tuple[int, ...], Attacker | None] = {(): None}

    def at(self, cell: CellSet, posture: Posture) -> _Region:
        """Returns his best on this one cell, and the region in which it is the same."""
        regions = self._regions[posture]
        if region := _holding(regions, cell):
            return region
        cells, chosen = _EVERYWHERE, []
        for slot in self.slots(posture.facing):
            alike, options = self._worth_a_thought(slot, cell, posture.dodges)
            cells &= alike
            if options:
                chosen.append(options)
        if (
            key := tuple([id(one) for options in chosen for one in options])
        ) not in self._attackers:
            self._attackers[key] = self._one_from_each(chosen)
        regions.insert(0, (cells, self._attackers[key]))
        return regions[0]

    def _worth_a_thought(self, slot: Slot, cell: CellSet, dodges: int) -> tuple[CellSet, Slot]:
        """Returns where the choice is as on this cell, and its best option with any rivals."""
        alike, found = _EVERYWHERE, list[OpenAttack]()
        for option in slot:
            if found and not any(option is rival for rival in found[0].rivals):
                continue
            cells = self._step_back(option.after_dodge, dodges) if dodges else option.cells
            if cells & cell:
                found.append(option)
            alike &= cells if cells & cell else ~cells
        return alike, found

    def _one_from_each(self, slots: list[Slot]) -> Attacker:
        chances, stance = self._chances, self.stance
        slots.sort(key=lambda slot: slot[0].outcome, reverse=True)
        each = [chances.any_of(frozenset([option.harm for option in slot])) for slot in slots]
        harm, weapons = chances.together(each), tuple([slot[0].weapon for slot in slots])
        parts = [max([option.dodge for option in slot]) for slot in slots]
        dodges = tuple(sorted(filter(None, parts), reverse=True))
        return Attacker(stance.enemy, stance.shooter, weapons, chances.outcome(harm), harm, dodges)


class Enemy:
    """One enemy, who can be on the cells of `moves`, and can attack none outside `reach`."""

    def __init__(self, stances: Sequence[StanceAnswers], chances: Chances) -> None:
        """The first of his `stances` is the one in which he acts as himself."""
        self.unit, self.moves = stances[0].stance.enemy, stances[0].stance.cells
        self.on_foot = not any(one.stance.shooter.is_vehicle for one in stances)
        self._stances, self._chances = stances, chances
        self.reach: CellSet = reduce(or_, (one.reach for one in stances))
        self._regions = defaultdict[Posture, list[_Region]](list)
        self._attackers: dict[tuple[int, ...], Attacker | None] = {(): None}
        self._alike: dict[object, Attacker] = {}

    def zones(self, facing: Facing) -> dict[str | None, CellSet]:
        """Returns, by weapon, the cells on which he could attack a victim who faces so."""
        zones = defaultdict[str | None, CellSet](int)
        for slot in (slot for stance in self._stances for slot in stance.slots(facing)):
            for option in slot:
                zones[option.weapon.id if option.weapon else None] |= option.cells
        return zones

    def at_his_best(self, cell: CellSet, posture: Posture) -> Attacker | None:
        """Returns the most that he can do, wherever the dodges have taken the victim from here."""
        regions = self._regions[posture]
        if region := _holding(regions, cell):
            return region[1]
        cells, ways = _EVERYWHERE, []
        for stance in self._stances:
            alike, way = stance.at(cell, posture)
            cells &= alike
            if way:
                ways.append(way)
        if (key := tuple(map(id, ways))) not in self._attackers:
            self._attackers[key] = self._in_any(ways)
        regions.insert(0, (cells, self._attackers[key]))
        return self._attackers[key]

    def _in_any(self, ways: list[Attacker]) -> Attacker:
        """Joins his stances into one that is named after the best, and does as much as any."""
        best = max(ways, key=_OUTCOME)
        harm = self._chances.any_of(frozenset([way.harm for way in ways]))
        dodges = tuple(map(max, zip_longest(*[way.dodges for way in ways], fillvalue=0)))
        found = Attacker(
            self.unit, best.shooter, best.weapons, self._chances.outcome(harm), harm, dodges
        )
        # Equal answers are made one object, so that the sums which hold them are shared too.
        return self._alike.setdefault(
            (best.shooter.id, *map(id, best.weapons), harm, dodges), found
        )


def _holding(regions: list[_Region], cell: CellSet) -> _Region | None:
    """Finds the cell's region, and moves it to the front: the next cell is mostly a neighbour."""
    for place, region in enumerate(regions):
        if region[0] & cell:
            if place:
                regions.insert(0, regions.pop(place))
            return region
    return None

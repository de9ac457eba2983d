"""Danger: the likely chance that the enemy's next turn puts a unit out of action.

The threat says exactly who could attack it with what, and has them all do so. Here each of those
enemies shares his fire among all the targets that the quick estimate gives him.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import reduce
from math import nextafter
from operator import attrgetter, itemgetter
from typing import NamedTuple

import tomli
from msgspec import Struct, convert

from firephase.analysis.bunching import catches_within
from firephase.analysis.estimates.attacks import AttackEstimate
from firephase.analysis.estimates.fire import FireEstimate, on_the_move
from firephase.analysis.threat import Threat, ThreatMap
from firephase.analysis.threat.chances import added_up
from firephase.files.rulesets import DATA
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import within
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.ruleset import Weapon
from firephase.rules.model.scenario import objective_cells
from firephase.rules.model.units import Unit
from firephase.rules.space.sweep import Steps, finish

BAND_LIMITS = (15, 40)
"""The percentages at which the medium and the high band begin."""

_LEAST = 0.001  # No cell that can be attacked is quite without danger.


class Habits(Struct, frozen=True, forbid_unknown_fields=True):
    """How enemies pick their targets. `data/danger.toml` says what each number means."""

    focus: float
    moving: float
    sliver: float
    bold: float
    overrun: float
    holder: float
    idle: float
    splash: float
    overkill: float
    unforeseen: float


HABITS_FILE = DATA / "danger.toml"
HABITS = convert(tomli.loads(HABITS_FILE.read_text(encoding="utf-8")), Habits)


class Source(NamedTuple):
    """An enemy who could attack, and his `part` of the danger. An overrun has no `weapon`."""

    part: float
    enemy: Unit
    weapon: Weapon | None


class Danger(NamedTuple):
    """The `chance`, and the `sources` that add up to it, the greatest first. Safety has none."""

    chance: float = 0
    sources: tuple[Source, ...] = ()
    worst: Threat | None = None  # Only `danger_to` works it out.

    def under(self, worst: Threat) -> "Danger":
        """Returns the danger with its worst case, and no greater than that."""
        chance = min(self.chance, float(worst.chance))
        chance = nextafter(chance, 0) if chance > worst.chance else chance  # It was rounded up.
        return Danger(chance, _sharing(chance, self.sources), worst)


class Band(IntEnum):
    """How great a danger is. Only a unit that nobody can attack is safe."""

    SAFE = 0
    LOW = 1
    MEDIUM = 2
    HIGH = 3

    @classmethod
    def of(cls, danger: Danger) -> "Band":
        """Goes by the whole percentage, so that a sign agrees with the figure beside it."""
        return cls(1 + bisect(BAND_LIMITS, round(100 * danger.chance)) if danger.sources else 0)


def danger(battle: Battle, unit: Unit) -> float:
    """Returns the likely chance that the enemy's next turn puts the unit out of action.

    It is never above `threat`, and is 0 only where that is.
    """
    return finish(danger_to(battle, unit)).chance


def danger_to(battle: Battle, unit: Unit) -> Steps[Danger]:
    """Finds the chance that `danger` gives, with those who make it up and the worst case."""
    dangers = DangerMap(battle, unit, in_place=True)
    yield from dangers.steps()
    return dangers.at(dangers.threats.victim.at).under(dangers.threats.where_it_stands())


class DangerMap:
    """The danger to one unit on any cell, with all others where they are. Run `steps` first.

    A cell then takes some tens of microseconds. It is safe exactly where the `ThreatMap` says so,
    but its figure may differ a little from that of `danger_to`, which knows the exact threat.
    """

    def __init__(self, battle: Battle, unit: Unit, *, in_place: bool = False) -> None:
        self.threats, self._battle = ThreatMap(battle, unit, in_place=in_place), battle

    def steps(self, cells: Iterable[Cell] = ()) -> Steps[None]:
        """Does the work, with pauses. It is quicker if only some `cells` will be asked about."""
        yield from self.threats.steps(cells)
        self._fire = SharedFire(self.threats)
        yield from self._fire.aim_at(self._battle.force(self.threats.victim.side))

    def at(self, cell: Cell, facing: Facing | None = None) -> Danger:
        """Returns the danger there. A vehicle faces as it does now, unless told otherwise."""
        victim = self.threats.victim
        facing = facing if facing and victim.is_vehicle else victim.facing
        return self._fire.danger(self.threats, victim, cell, facing)


class _Aim(Struct):
    """The attack that a weapon slot would make on a unit, and how strongly that draws it."""

    pull: float
    attack: AttackEstimate
    at: Cell
    moves: bool


class SharedFire:
    """The next fire of the enemies of some `threats`, as they share it among their targets."""

    def __init__(self, threats: ThreatMap, habits: Habits = HABITS) -> None:
        battle, self._habits = threats.enemys_turn, habits
        enemies = battle.force(threats.victim.side.enemy)
        shooters = [on_the_move(battle, enemy) for enemy in enemies if enemy.active]
        self._fire, self._held = FireEstimate(battle, shooters), objective_cells(battle.scenario)
        self._aims = defaultdict[int, dict[str, _Aim]](dict)  # by slot, and then by target

    def aim_at(self, units: Iterable[Unit]) -> Steps[None]:
        """Gives the enemy those of these units as targets that are in action on the map."""
        for unit in units:
            if unit.active and unit.on_map:
                yield
                attacks = self._fire.to(unit).attacks(unit.at, unit.facing)
                for slot, aim in self._chosen(attacks, unit, unit.at).items():
                    self._aims[slot][unit.id] = aim

    def danger(self, threats: ThreatMap, victim: Unit, cell: Cell, facing: Facing) -> Danger:
        """Returns the danger to a victim who stands so, from the attacks that `threats` allow.

        In place, the threat can be its limit. Elsewhere it is held under the estimate's own worst.
        """
        if not (armed := threats.weapons_on(cell, facing)):
            return Danger()
        fire, habits, owners = self._fire, self._habits, self._fire.owners
        foreseen = fire.to(victim).attacks(cell, facing)
        allowed = (one for one in foreseen if one[1].weapon in armed.get(owners[one[0]], ()))
        likely, worst = [], []  # for each attack, the chance of each number of wounds
        made = defaultdict[str, list[tuple[float, str | None]]](list)
        for slot, aim in self._chosen(allowed, victim, cell).items():
            share, attack = self._share(slot, aim, victim), aim.attack
            worst.append(wounds := threats.chances.of(attack.tables).roughly)
            likely.append([1 - share + share * wounds[0], *[share * p for p in wounds[1:]]])
            made[owners[slot]].append((share * attack.loss, attack.weapon))
        survives = _survival(likely) ** habits.overkill
        if not threats.in_place:
            survives = max(survives, _survival(worst))
        sources = []
        for enemy, weapons in armed.items():
            survives *= 1 if enemy in made else 1 - habits.unforeseen
            attacks = made.get(enemy) or [(habits.unforeseen, weapons[0])]
            name = max(attacks, key=itemgetter(0))[1]
            weapon = fire.battle.rules.weapons[name] if name else None
            part = sum([attack[0] for attack in attacks])
            sources.append(Source(part, threats.enemys_turn.units[enemy], weapon))
        chance = max(1 - survives, _LEAST)
        return Danger(chance, _sharing(chance, sources))

    def _chosen(
        self, attacks: Iterable[tuple[int, AttackEstimate, float]], target: Unit, at: Cell
    ) -> dict[int, _Aim]:
        """Picks for each slot the attack on the target that draws it most."""
        habits, chosen = self._habits, dict[int, _Aim]()
        worth = self._fire.cache.type_worths[target.type.id]
        for slot, attack, moves in attacks:
            pull = (attack.loss * worth) ** habits.focus
            pull *= habits.holder if at in self._held else 1
            pull *= habits.moving * moves**habits.sliver if moves else 1
            pull *= 1 if attack.weapon else habits.overrun
            if slot not in chosen or pull > chosen[slot].pull:
                chosen[slot] = _Aim(pull, attack, at, bool(moves))
        return chosen

    def _share(self, slot: int, aim: _Aim, victim: Unit) -> float:
        """Returns how often the slot's attack falls on him, though aimed at a friend close by."""
        rules, name = self._fire.battle.rules, aim.attack.weapon
        apart = catches_within(rules, rules.weapons[name]) if name and not victim.is_vehicle else 0
        drawn, total = aim.pull, aim.pull + self._habits.idle
        for friend, other in self._aims[slot].items():
            if friend != victim.id:
                total += other.pull
                if apart and other.attack.weapon == name and within(other.at, aim.at, apart):
                    drawn += other.pull * self._habits.splash
        return drawn / total * (self._habits.bold if aim.moves else 1)


def _survival(attacks: list[list[float]]) -> float:
    wounds = reduce(added_up, attacks) if attacks else [1.0]
    return sum(wounds)


def _sharing(chance: float, sources: Sequence[Source]) -> tuple[Source, ...]:
    """Scales the parts so that they add up to the chance, and puts the greatest first."""
    scale = chance / (sum([source.part for source in sources]) or 1)
    ranked = sorted(sources, key=attrgetter("part"), reverse=True)
    return tuple([Source(part * scale, enemy, weapon) for part, enemy, weapon in ranked])

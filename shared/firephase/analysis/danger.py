"""Danger: the likely chance that the enemy's next turn puts a unit out of action.

The threat says exactly who could attack it with what, and has them all do so. Here each of those
enemies shares his fire among all the targets that the quick estimate gives him.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from math import nextafter
from operator import add, attrgetter
from typing import NamedTuple

import tomli
from msgspec import Struct, convert

from firephase.analysis.bunching import catches_within
from firephase.analysis.estimates.attacks import AttackEstimate
from firephase.analysis.estimates.fire import FireEstimate, Shooter
from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.squads import in_the_field
from firephase.analysis.threat import Threat, ThreatMap
from firephase.analysis.wounds import after_attack
from firephase.files.rulesets import DATA
from firephase.rules.combat.melee import is_locked
from firephase.rules.combat.odds import effect_odds, overrun_odds
from firephase.rules.combat.rolls import Effect, Tables
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import within
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.ruleset import Weapon
from firephase.rules.model.units import Unit
from firephase.rules.space.sweep import Steps, finish

_LEAST = 0.001  # No cell that can be attacked is quite without danger.


class Habits(Struct, frozen=True, forbid_unknown_fields=True):
    """How enemies pick their targets. `data/danger.toml` says what each number means."""

    focus: float
    moving: float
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
    """The `chance`, and the `sources` that add up to it, the greatest first. None means safe."""

    chance: float = 0
    sources: tuple[Source, ...] = ()
    worst: Threat | None = None  # A map's figure comes without it.


def danger(battle: Battle, unit: Unit) -> float:
    """Returns the likely chance that the enemy's next turn puts the unit out of action.

    It is never above `threat`, and is 0 only where that is.
    """
    return finish(danger_to(battle, unit)).chance


def danger_to(battle: Battle, unit: Unit) -> Steps[Danger]:
    """Finds the chance that `danger` gives, with those who make it up and the worst case."""
    dangers = DangerMap(battle, unit, in_place=True)
    yield from dangers.steps()
    worst, victim = dangers.threats.where_it_stands(), dangers.threats.victim
    likely = dangers.at(victim.at)
    chance = min(likely.chance, float(worst.chance))
    chance = nextafter(chance, 0) if chance > worst.chance else chance  # It was rounded up.
    return Danger(chance, _sharing(chance, likely.sources), worst)


class _Aim(NamedTuple):
    """An attack that one weapon slot has on one of our units, who stands `at` this cell."""

    attack: AttackEstimate
    moves: bool
    at: Cell
    worth: float


class DangerMap:
    """The danger to one unit on any cell, with all others where they are. Run `steps` first.

    A cell then takes some tens of microseconds. It is safe exactly where the `ThreatMap` says so,
    but its figure is not held under the threat, as that of `danger_to` is.
    """

    def __init__(self, battle: Battle, unit: Unit, *, in_place: bool = False) -> None:
        self.threats = ThreatMap(battle, unit, in_place=in_place)
        self._battle = battle
        self._held = {cell for objective in battle.scenario.objectives for cell in objective.cells}
        self._fire: FireEstimate | None = None
        self._friends: list[list[list[_Aim]]] = []  # by slot, its attacks on each of the others
        self._wounds, self._other_pulls = cache(self._find_wounds), cache(self._sum_pulls)

    def steps(self) -> Steps[None]:
        """Does the work that all cells share, with a pause every few milliseconds."""
        yield from self.threats.steps()
        if not (battle := self.threats.enemys_turn):
            return
        victim, board = self.threats.victim, cache_of(battle.scenario).board
        yield
        shooters = [
            Shooter(enemy, 0 if is_locked(battle, enemy) else board.area(moves))
            for enemy in battle.force(battle.side)
            if (moves := self.threats.moves_of(enemy))
        ]
        self._fire = fire = FireEstimate(battle, shooters)
        self._friends = [[] for _ in fire.owners]
        for friend in in_the_field(battle, victim.side):
            yield
            if friend.id != victim.id:
                found = fire.to(friend).attacks(friend.at, friend.facing)
                for slot, aims in self._by_slot(found, friend, friend.at).items():
                    self._friends[slot].append(aims)

    def at(self, cell: Cell, facing: Facing | None = None, habits: Habits = HABITS) -> Danger:
        """Returns the danger there. A vehicle faces as it does now, unless told otherwise."""
        victim, fire = self.threats.victim, self._fire
        facing = facing if facing and victim.is_vehicle else victim.facing
        if not (fire and (armed := self.threats.weapons_on(cell, facing))):
            return Danger()
        foreseen = fire.to(victim).attacks(cell, facing)
        allowed = (one for one in foreseen if one[1].weapon in armed.get(fire.owners[one[0]], ()))
        # These are the chances of each number of wounds that he can survive.
        standing = [1.0] + [0.0] * (self.threats.chances.fatal - 1)
        weights, weapons = dict.fromkeys(armed, 0.0), dict[str, tuple[float, str | None]]()
        for slot, aims in self._by_slot(allowed, victim, cell).items():
            pull, aim = self._best(aims, habits)
            others = self._other_pulls(slot, habits)
            drawn = pull + habits.splash * self._caught(aim, others[1])
            share = drawn / (pull + others[0] + habits.idle)
            standing = _after(standing, self._wounds(aim.attack.tables), share)
            enemy, weight = fire.owners[slot], share * aim.attack.loss
            weights[enemy] += weight
            if weight > weapons.get(enemy, (0,))[0]:
                weapons[enemy] = weight, aim.attack.weapon
        survives, sources = sum(standing) ** habits.overkill, []
        for enemy, weight in weights.items():
            survives *= 1 if weight else 1 - habits.unforeseen
            weapon = weapons[enemy][1] if weight else armed[enemy][0]
            used = fire.battle.rules.weapons[weapon] if weapon else None
            sources.append(Source(weight or habits.unforeseen, fire.battle.units[enemy], used))
        chance = max(1 - survives, _LEAST)
        return Danger(chance, _sharing(chance, sources))

    def _by_slot(
        self, attacks: Iterable[tuple[int, AttackEstimate, bool]], target: Unit, at: Cell
    ) -> dict[int, list[_Aim]]:
        """Keeps for each slot its hardest attack, and its hardest one that needs no move."""
        worth = cache_of(self._battle.scenario).type_worths[target.type.id]
        slots: dict[int, list[_Aim]] = {}
        for slot, attack, moves in attacks:
            if not (aims := slots.setdefault(slot, [])) or (aims[-1].moves and not moves):
                aims.append(_Aim(attack, moves, at, worth))
        return slots

    def _best(self, aims: list[_Aim], habits: Habits) -> tuple[float, _Aim]:
        """Returns how strongly the target draws the slot's fire, and the attack that it draws."""
        most, best = 0.0, aims[0]
        for aim in aims:
            pull = (aim.attack.loss * aim.worth) ** habits.focus
            pull *= habits.moving if aim.moves else 1
            pull *= 1 if aim.attack.weapon else habits.overrun
            if pull > most:
                most, best = pull, aim
        return most * (habits.holder if best.at in self._held else 1), best

    def _sum_pulls(self, slot: int, habits: Habits) -> tuple[float, list[tuple[float, _Aim]]]:
        pulls = [self._best(aims, habits) for aims in self._friends[slot]]
        return sum([pull for pull, _aim in pulls]), pulls

    def _caught(self, aim: _Aim, others: list[tuple[float, _Aim]]) -> float:
        """Sums the pulls of the friends with whom the same attack could catch the victim."""
        rules, name = self._battle.rules, aim.attack.weapon
        if self.threats.victim.is_vehicle or not name:
            return 0
        if not (apart := catches_within(rules, rules.weapons[name])):
            return 0
        return sum(
            [p for p, o in others if o.attack.weapon == name and within(o.at, aim.at, apart)]
        )

    def _find_wounds(self, tables: Tables | None) -> list[tuple[int, float]]:
        """Returns the chance of each number of wounds that the attack leaves him alive with."""
        victim, chances = self.threats.victim, self.threats.chances
        odds = effect_odds(tables) if tables else {Effect.KILL: overrun_odds(self._battle, victim)}
        harm = chances.harm(odds)
        return [(wounds, ways / harm.out_of) for wounds, ways in harm.ways]


def _after(standing: list[float], wounds: list[tuple[int, float]], share: float) -> list[float]:
    """Returns his chances of each number of wounds, after an attack that comes so often."""
    after = after_attack(enumerate(standing), wounds, add, share)
    return [after[n] for n in range(len(standing))]


def _sharing(chance: float, sources: Sequence[Source]) -> tuple[Source, ...]:
    """Scales the parts so that they add up to the chance, and puts the greatest first."""
    scale = chance / (sum([source.part for source in sources]) or 1)
    ranked = sorted(sources, key=attrgetter("part"), reverse=True)
    return tuple([Source(part * scale, enemy, weapon) for part, enemy, weapon in ranked])

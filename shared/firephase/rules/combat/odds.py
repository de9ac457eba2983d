"""Exact odds, found by running the real steps on every roll that can come up."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, product

from firephase.rules.combat.abilities import dodge_needed
from firephase.rules.combat.harm import harmed
from firephase.rules.combat.rolls import Effect, Tables, d6_test, run_steps
from firephase.rules.combat.targeting import PlannedShot, plan_shot
from firephase.rules.fold import fold
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Attacked, Event, Shot, Step
from firephase.rules.model.ruleset import Row
from firephase.rules.model.units import Unit
from firephase.rules.resolution import OutOfDice

_Dice = tuple[int, ...]
_Rolls = tuple[_Dice, ...]


def odds(shot: PlannedShot) -> dict[str, Fraction]:
    """Returns the chance of each state that the target can end in, from least harm to most."""
    ends = [(harmed(shot.target, effect), p) for effect, p in effect_odds(shot.tables).items()]
    chances: dict[str, Fraction] = {}
    for unit, chance in sorted(ends, key=lambda end: (end[0].damage, not end[0].crewed)):
        chances[unit.state] = chances.get(unit.state, 0) + chance
    return chances


def expected_damage(shot: PlannedShot) -> Fraction:
    """Returns the wounds, or the hits on a vehicle, that the shot deals on average."""
    target = shot.target
    effects = effect_odds(shot.tables).items()
    return sum((p * harmed(target, e).damage for e, p in effects), Fraction(-target.damage))


def row_odds(row: Row) -> Fraction:
    """Returns the chance that a roll on the row does anything: it harms, or the armour holds."""
    return Fraction(sum(row[a + b] != "-" for a in range(6) for b in range(6)), 36)


def overrun_odds(battle: Battle, victim: Unit) -> Fraction:
    """S3, V4: returns the chance that a unit in a vehicle's way is killed."""
    dodge = dodge_needed(battle, victim)
    return effect_odds(Tables(None, None, "", dodge)).get(Effect.KILL, Fraction(0))


@lru_cache(maxsize=4096)  # One answer runs the steps a hundred times, and a battle has few tables.
def effect_odds(tables: Tables) -> Mapping[Effect, Fraction]:
    """Returns the chance of each effect that the rolls on these tables can have."""
    if tables.needs is not None:  # Shots that differ only in accuracy share the rest.
        return _after_accuracy(tables.needs, effect_odds(tables._replace(needs=None)))
    leaves = Counter[tuple[Effect, int]]()
    for effect, ways, thrown in _explore(tables, (), 1):
        leaves[effect, len(thrown)] += ways
    chances: dict[Effect, Fraction] = {}
    for (effect, dice), ways in leaves.items():
        chances[effect] = chances.get(effect, 0) + Fraction(ways, 6**dice)
    return chances


@lru_cache(maxsize=4096)  # It costs as much as `effect_odds`.
def dice_for(tables: Tables) -> Mapping[Effect, _Dice]:
    """Returns, for each effect that these tables can have, some dice that give it."""
    return {effect: dice for effect, _ways, dice in _explore(tables, (), 1)}


def _after_accuracy(needs: int, on_a_hit: Mapping[Effect, Fraction]) -> dict[Effect, Fraction]:
    dice = iter(range(1, 7))
    tests = [d6_test(Step.ACCURACY, needs, lambda _count: (next(dice),)) for _ in range(6)]
    hit = Fraction(sum(test.passed for test in tests), 6)
    chances = {Effect.NOTHING: 1 - hit}
    for effect, chance in on_a_hit.items():
        chances[effect] = chances.get(effect, 0) + hit * chance
    return {effect: chance for effect, chance in chances.items() if chance}


def _explore(tables: Tables, rolls: _Rolls, ways: int) -> Iterator[tuple[Effect, int, _Dice]]:
    """Yields each way that `rolls` can end: the effect, how many throws give it, and the dice."""
    script = iter(rolls)

    def roll(count: int) -> tuple[int, ...]:
        if dice := next(script, None):
            return dice
        raise OutOfDice(count)

    try:
        effect, _ = run_steps(tables, roll)
    except OutOfDice as more:
        for dice, alike in _throws(more.count):
            yield from _explore(tables, (*rolls, dice), ways * alike)
    else:
        yield effect, ways, sum(rolls, ())


def _throws(count: int) -> list[tuple[_Dice, int]]:
    """Returns a throw for each total, and how many share it. The steps read only totals."""
    throws = sorted(product(range(1, 7), repeat=count), key=sum)
    return [(first, 1 + len(rest)) for _total, (first, *rest) in groupby(throws, key=sum)]


def shots_as_planned(battle: Battle, events: Sequence[Event]) -> Iterator[PlannedShot]:
    """Yields each shot of a past order, as it stood before its attack, to show its odds."""
    for n, event in enumerate(events):
        if isinstance(event, Attacked):
            before = fold(battle, events[:n])
            attacker, weapon = before.units[event.unit], before.rules.weapons[event.weapon]
        elif isinstance(event, Shot):
            yield plan_shot(before, attacker, weapon, before.units[event.target], event.face)

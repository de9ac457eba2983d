"""The odds that are shown are those of the real dice."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from firephase import (
    Battle,
    OutOfDice,
    Plan,
    expected_damage,
    fire_phase,
    legal_attacks,
    odds,
    resolve,
)
from firephase.rules.combat.odds import _explore, effect_odds
from firephase.rules.combat.rolls import Tables
from tests.support.drawn import Drawn
from tests.support.seeded import varied_battle


def count_every_throw(battle: Battle, plan: Plan) -> dict[str, Counter[str]]:
    """By target, the chance of each state, from every sequence of dice through the referee."""
    side = plan.attacker.side
    battle = fire_phase(battle, side)
    ends: Counter[tuple[str, str, int]] = Counter()
    throws: list[tuple[int, ...]] = [()]
    while throws:
        dice = throws.pop()
        try:
            after = resolve(battle, side, plan.order, dice).battle
        except OutOfDice as more:
            throws += (dice + rest for rest in product(range(1, 7), repeat=more.count))
        else:
            ends.update(
                (s.target.id, after.units[s.target.id].state, len(dice)) for s in plan.shots
            )
    chances: dict[str, Counter[str]] = {shot.target.id: Counter() for shot in plan.shots}
    for (target, state, dice_used), ways in ends.items():
        chances[target][state] += Fraction(ways, 6**dice_used)
    return chances


@pytest.mark.parametrize("seed", range(18))
def test_odds_equal_the_count_over_all_dice(seed):
    battle = varied_battle(seed, units=8, size=7)
    plans = [plan for unit in battle.units.values() for plan in legal_attacks(battle, unit)]
    plan = Random(seed).choice([plan for plan in plans if len(plan.shots) == 1])
    (shot,) = plan.shots
    assert count_every_throw(battle, plan) == {shot.target.id: odds(shot)}


@pytest.mark.parametrize(
    ("drawing", "words"),
    [
        ("a . . . . T<!", "a launcher T"),
        ("F . b<?", "F flamethrower b"),
        ("a . R!!", "a launcher R"),
        ("r R!", "r melee R"),
    ],
)
def test_and_so_for_crews_flame_the_fallen_and_melee(drawing, words):
    game = Drawn(drawing)
    plan = game.plan(words)
    assert count_every_throw(game.battle, plan) == {words[-1]: odds(plan.shots[0])}


def test_a_case_worked_on_paper():
    """The Stub hits 1 in 2, and the Empire's armour fails 26 in 36."""
    (shot,) = Drawn("R . . . . r").plan("R stub r").shots
    hit, fails = Fraction(1, 2 * 36), Fraction(26, 36)
    harm = {
        "wounded": hit * ((4 + 5 + 6) * fails + 5),
        "unconscious": hit * (4 * fails + 3),
        "dead": hit * (2 * fails + 1),
    }
    assert odds(shot) == {"healthy": 1 - sum(harm.values()), **harm}
    assert list(odds(shot)) == ["healthy", "wounded", "unconscious", "dead"]
    assert expected_damage(shot) == harm["wounded"] + 2 * harm["unconscious"] + 3 * harm["dead"]


@pytest.mark.parametrize("needs", range(1, 8))
def test_the_accuracy_roll_counts_as_it_does_in_the_steps(needs):
    tables = Tables(needs, "--wwWWdDckK", "--+-+-+-+-+", None)
    thrown = Counter()
    for effect, ways, dice in _explore(tables, (), 1):
        thrown[effect] += Fraction(ways, 6 ** len(dice))
    assert effect_odds(tables) == dict(thrown)

"""What holds in any battle that is played at random."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import permutations
from random import Random

import msgspec
import pytest

from firephase import (
    Attack,
    BailOut,
    Battle,
    EndPhase,
    Face,
    Facing,
    Heal,
    Move,
    Order,
    Refusal,
    Resolution,
    Side,
    Stay,
    StepAside,
    Undo,
    default_order,
    fire_phase,
    fold,
    legal_orders,
    needs_dice,
    plan_attack,
    resolve,
    rolled_by,
    why_not,
)
from firephase.files.house_rules import with_house_rules
from firephase.rules.model.events import Attacked, Event, Shot
from firephase.rules.model.scenario import HouseRule
from firephase.rules.movement.moving import plan_move
from tests.support.seeded import varied_battle

SEEDS = range(54)
HOUSE_SEEDS = range(44, 54)
WEIGHTS = {Move: 12, Attack: 12, Heal: 30, BailOut: 0.5}


@cache
def played(seed: int) -> tuple[Battle, list[Resolution]]:
    """A kind of order is drawn first, or the many moves would crowd the others out."""
    random = Random(seed)
    scenario = varied_battle(seed, size=6, units=9).scenario
    if seed in HOUSE_SEEDS:
        scenario = with_house_rules(scenario, HouseRule)
    start = battle = Battle.start(scenario, revision=1 if 36 <= seed < 44 else 2)
    steps = []
    while side := battle.to_act:
        assert len(steps) < 1000, "the battle does not end"
        kinds = defaultdict(list)
        for order in legal_orders(battle, side):
            kinds[type(order)].append(order)
        (kind,) = random.choices(list(kinds), [WEIGHTS.get(kind, 2) for kind in kinds])
        steps.append(resolve(battle, side, random.choice(kinds[kind]), rolled_by(random)))
        battle = steps[-1].battle
    return start, steps


@pytest.mark.parametrize("seed", SEEDS)
def test_it_ends_and_no_cell_ever_holds_two(seed):
    _, steps = played(seed)
    assert steps[-1].battle.result
    for battle in (step.battle for step in steps):
        placed = [unit.at for unit in battle.units.values() if unit.on_map]
        assert len(placed) == len(set(placed))
        for rider in (unit for unit in battle.units.values() if unit.inside and not unit.lost):
            vehicle = battle.units[rider.inside]
            assert (rider.at, rider.side, vehicle.lost) == (vehicle.at, vehicle.side, False)
        assert battle.result or not why_not(battle, battle.to_act, default_order(battle))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_stored_log_rebuilds_the_live_battle(seed):
    rebuilt, steps = played(seed)
    for step in steps:
        stored = msgspec.json.encode(step.events)
        rebuilt = fold(rebuilt, msgspec.json.decode(stored, type=list[Event]))
        assert rebuilt == step.battle


@pytest.mark.parametrize("seed", SEEDS)
def test_an_order_needs_dice_exactly_when_it_rolls_some(seed):
    random, states = Random(seed), [step.battle for step in played(seed)[1][:-1]]
    for battle in (*random.choices(states, k=6), *(state for state in states if state.choice)):
        offered = list(legal_orders(battle, side := battle.to_act))
        for order in random.sample(offered, min(40, len(offered))):
            rolled = resolve(battle, side, order, rolled_by(random)).dice_used
            assert needs_dice(battle, side, order) is (rolled > 0), order


def conceivable(battle: Battle, random: Random) -> Iterator[Order]:
    """Every attack on units, and a sample of the orders that name a cell."""
    ground = list(battle.map.terrain)
    yield from (EndPhase(), Undo(), Stay(), *map(StepAside, ground))
    for unit in battle.units.values():
        yield from (BailOut(unit.id, cell) for cell in battle.map.neighbours(unit.at))
        yield from (Heal(unit.id, other) for other in battle.units)
        for cell in random.sample(ground, 8):
            yield Move(unit.id, cell, random.choice([None, *Facing]))
        for weapon in unit.type.weapons:
            yield from (Attack(unit.id, weapon, (cell,)) for cell in random.sample(ground, 4))
            for other in battle.units:
                yield from (Attack(unit.id, weapon, (other,), face) for face in (None, *Face))
            if battle.rules.weapons[weapon].kind == "machine-gun":
                yield from (Attack(unit.id, weapon, two) for two in permutations(battle.units, 2))


def meaning(battle: Battle, order: Order) -> object:
    """What an order does, whichever way it is spelled."""
    if isinstance(order, Attack):
        plan = plan_attack(battle, order)
        return order.unit, order.weapon, plan.aim, *((s.target.id, s.face) for s in plan.shots)
    if isinstance(order, Move):
        facing = order.facing or plan_move(battle, order).facing
        return order.unit, order.to, battle.units[order.unit].is_vehicle and facing
    return order


@pytest.mark.parametrize("seed", SEEDS)
def test_an_order_is_offered_exactly_when_it_is_accepted(seed):
    random, states = Random(seed), [step.battle for step in played(seed)[1]]
    waiting = [battle for battle in states if battle.choice][:1]
    for battle in (*random.sample(states, 2), *waiting, states[-1]):
        for side in Side:
            offered = list(legal_orders(battle, side))
            for order in random.sample(offered, min(60, len(offered))):
                assert why_not(battle, side, order) is None, order
            meanings = {meaning(battle, order) for order in offered}
            for order in conceivable(battle, random):
                assert why_not(battle, side, order) or meaning(battle, order) in meanings, order


@pytest.mark.parametrize("seed", range(6))
def test_the_preview_and_the_referee_agree_on_the_reason_too(seed):
    random, battle = Random(seed), varied_battle(seed)
    for order in conceivable(battle, random):
        if not isinstance(order, Attack):
            continue
        side = battle.units[order.unit].side
        try:
            plan = plan_attack(battle, order)
        except Refusal as previewed:
            assert str(why_not(fire_phase(battle, side), side, order)) == str(previewed)
            continue
        events = resolve(fire_phase(battle, side), side, order, rolled_by(random)).events
        assert isinstance(events[0], Attacked)
        made = [(e.target, e.face, e.accuracy) for e in events if isinstance(e, Shot)]
        assert made == [(shot.target.id, shot.face, shot.accuracy) for shot in plan.shots]

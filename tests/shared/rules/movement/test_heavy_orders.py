"""The heaviest legal orders end as they should. `make bench` has how long they take."""

from random import Random

import pytest

from firephase import resolve, rolled_by
from firephase.rules.model.events import Attacked, Moved
from tests.support.heavy_orders import CASES, moat, run_past


def events_of(case):
    battle = case.battle()
    return resolve(battle, battle.to_act, case.order, rolled_by(Random(1))).events


@pytest.mark.parametrize("name", ["399 behind a wall, with mutual lines", "399 harmless watchers"])
def test_a_long_move_that_nobody_can_harm_is_one_event(name):
    (moved,) = events_of(CASES[name]())
    assert isinstance(moved, Moved)
    assert len(moved.path) > 190


def test_each_watcher_who_sees_a_long_move_fires_once():
    events = events_of(run_past(39, moat, mover="racer"))
    fired = [event.unit for event in events if isinstance(event, Attacked)]
    assert len(fired) == len(set(fired)) == 39

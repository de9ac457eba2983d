"""The sums of a simulation."""

from collections import Counter

import pytest

from firephase import Side
from firephase.bots.simulation import Tally, run_game, wilson
from tests.support.drawn import Drawn


def test_wilson_intervals_from_the_textbook():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson(1, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_a_draw_is_half_a_win():
    tally = Tally(games=4, winners=Counter({Side.STEEL: 2, Side.EMPIRE: 1, None: 1}))
    assert [tally.share(side) for side in (Side.STEEL, Side.EMPIRE)] == [0.625, 0.375]


def test_losses_count_only_those_who_began_in_action():
    scenario = Drawn("M1 . . a r!! . . M2").battle.scenario
    tally = Tally()
    for game in range(3):
        tally.add(run_game(scenario, dict.fromkeys(Side, "regular"), 1, game))
    assert tally.fielded == {
        (Side.STEEL, "steel-machine-gunner"): 6,
        (Side.EMPIRE, "empire-at-gunner"): 3,
    }
    assert tally.losses[Side.EMPIRE, "empire-at-gunner"] == tally.winners[Side.STEEL] == 3

"""T1: the table of phases says what the rules do."""

from firephase import EndPhase, Phase
from firephase.rules.model.battle import PHASES
from tests.support.drawn import Drawn


def test_every_phase_has_a_row():
    assert list(PHASES) == list(Phase)


def test_a_turn_changes_hands_where_the_table_says():
    game = Drawn("R . . r")
    for _ in range(2 * len(Phase)):
        before = game.battle
        game.give(EndPhase())
        changed = game.battle.side is not before.side
        assert PHASES[before.phase].closes_turn is PHASES[game.battle.phase].opens_turn is changed

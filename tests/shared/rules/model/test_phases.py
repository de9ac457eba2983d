"""T1: the table of phases says what the rules do."""

from firephase import EndPhase, Phase, Side
from firephase.rules.model.battle import PHASES
from firephase.words.names import phase_words
from tests.support.drawn import Drawn


def test_every_phase_has_a_row_and_words_of_its_own():
    assert list(PHASES) == list(Phase)
    assert len({phase_words(Side.STEEL, phase) for phase in Phase}) == len(Phase)


def test_a_turn_changes_hands_where_the_table_says():
    game = Drawn("R . . r")
    for _ in range(2 * len(Phase)):
        before = game.battle
        game.give(EndPhase())
        changed = game.battle.side is not before.side
        assert PHASES[before.phase].closes_turn is PHASES[game.battle.phase].opens_turn is changed

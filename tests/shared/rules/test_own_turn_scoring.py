"""T5, where a side scores as its own turn begins."""

from firephase import Side
from firephase.rules.model.events import Ended, Ending
from firephase.rules.model.objectives import Destroy, Hold
from firephase.rules.model.scenario import Scoring
from tests.support.drawn import Drawn, cells


def game_for(drawing, *places, kind=Hold, **terms):
    objectives = tuple(kind({}, cells=frozenset(cells(place))) for place in places)
    return Drawn(drawing, objectives=objectives, scoring=Scoring.OWN_TURN, **terms)


def points_after_the_side(game):
    game.end_turn()
    return game.battle.points(Side.STEEL), game.battle.points(Side.EMPIRE)


def test_the_second_player_too_must_last_through_the_enemys_turn():
    game = game_for("R . . . r", "C1 D1")
    game.end_turn()
    game.move("r", "D1")
    assert points_after_the_side(game) == (0, 0)
    assert points_after_the_side(game) == (0, 1)
    assert points_after_the_side(game) == (0, 1)
    game.move("R", "C1")
    assert points_after_the_side(game) == (0, 1)


def test_both_sides_are_counted_once_a_turn():
    game = game_for("R . . . r", "A1", "E1", turns=2)
    assert [points_after_the_side(game) for _ in range(4)] == [(0, 1), (1, 1), (1, 2), (2, 2)]
    assert game.battle.result == Ended(None, Ending.TIE)


def test_the_winning_score_ends_the_battle_at_once():
    game = game_for("R . . . r", "E1", points_to_win=1)
    game.end_turn()
    assert game.battle.result == Ended(Side.EMPIRE, Ending.POINTS)


def test_a_kill_in_the_last_turn_still_counts():
    game = game_for("R R2 . . r", "", kind=Destroy, turns=1)
    game.end_turn()
    game.change("R2", damage=3)
    assert points_after_the_side(game) == (0, 1)

"""How an objective stands, in words."""

import pytest

from firephase import Cell, EndPhase, Side
from firephase.rules.model.events import TreatmentBegun
from firephase.rules.model.objectives import Destroy, Hold
from firephase.rules.model.scenario import Scoring
from firephase.words.narration import narrate
from firephase.words.objectives import (
    holds_nothing,
    last_call,
    next_rise,
    standing,
    standings,
    strengths,
    takings,
)
from firephase_client.play.confirming import confirmation
from tests.support.drawn import Drawn, cells


@pytest.mark.parametrize(
    ("sides", "told"),
    [(tuple(Side), "kills: Steel 0, Empire 2"), ((Side.EMPIRE,), "kills: Empire 2")],
)
def test_each_side_has_its_own_count(sides, told):
    goal = Destroy({"en": "kills"}, sides)
    game = Drawn("R1 R2 R3 . . r", objectives=(goal,))
    game.change("R1", damage=3)
    game.change("R2", damage=3)
    assert standing(game.battle, 0) == told + " (2 unscored)"
    game.end_turn()
    game.end_turn()
    assert standing(game.battle, 0) == told


def _hill(drawing, **terms):
    hill = Hold({"en": "hill"}, cells=frozenset(cells("A1 A2")))
    return Drawn(drawing, objectives=(hill,), turns=8, **terms)


def _told(game):
    """Ends the turn, and returns the log's lines for its hand-over."""
    before = game.battle
    game.end_turn()
    return [line.text for line in narrate(before, game.events)]


@pytest.mark.parametrize(
    ("drawing", "state"),
    [
        ("R . . r\n. . . .", "Steel"),
        ("R . . .\nr . . .", "contested"),
        ("T . . r\n. . . .", "needs soldiers"),
        ("T . . .\nr . . .", "Empire"),
        (". R . r\n. . . .", "nobody"),
    ],
)
def test_a_place_says_why_it_does_not_score(drawing, state):
    assert standing(_hill(drawing, only_soldiers_hold=True).battle, 0) == f"hill: {state}"


@pytest.mark.parametrize("only_soldiers", [True, False])
def test_a_vehicle_is_told_that_it_holds_nothing(only_soldiers):
    game = _hill("T . . r\nR . . .", only_soldiers_hold=only_soldiers)
    warned = [bool(holds_nothing(game.battle, game[unit])) for unit in "TR"]
    assert warned == [only_soldiers, False]


def test_the_stakes_are_told_before_they_rise_and_as_they_do():
    game = _hill("R . . r\n. . . .", stakes_rise=(2, 9))
    assert standings(game.battle) == ["hill +1: Steel"]
    assert next_rise(game.battle) == ["holding +2 from turn 2"]
    news = "Holding scores more: +2 from turn 2."
    assert [news in _told(game) for _turn in range(3)] == [False, True, False]
    assert standings(game.battle) + next_rise(game.battle) == ["hill +2: Steel"]


def test_a_side_is_told_how_near_it_is_to_breaking():
    game = _hill("R1 R2 R3 R4 R5 . r1 r2 r3 r4\n" + ". " * 10, breaks_below=33)
    game.change("r1", damage=3)
    game.change("r2", damage=2)
    assert strengths(game.battle)[0] == "Empire 50%, limit 33%"
    assert _told(game)[-1].startswith("Empire is down to 50% of its strength, and breaks under 33%")
    game.change("r3", damage=3)
    assert strengths(game.battle)[0] == "Empire 25%: breaking"
    assert _told(game) == ["Steel wins: Empire has lost too much, and breaks."]
    assert strengths(game.battle) == []


def test_the_turn_that_would_end_the_battle_is_told_while_there_is_time():
    game = _hill("r . . R\n. . . .", scoring=Scoring.OWN_TURN, points_to_win=2)
    assert (takings(game.battle), last_call(game.battle)) == ("Steel +0, Empire +1", [])
    game.end_turn()
    game.end_turn()
    warning = "As things stand, Empire wins when this turn ends."
    assert last_call(game.battle) == [warning]
    asked = confirmation(game.battle, Side.STEEL, EndPhase(), [game.battle.units["R"]])
    assert asked.text.startswith(warning)
    contested = game.battle.with_units(game.battle.units["R"].but(at=Cell.named("A2")))
    assert (takings(contested), last_call(contested)) == ("Steel +0, Empire +0", [])
    game.end_turn()
    assert (game.battle.result.winner, last_call(game.battle)) == (Side.EMPIRE, [])


def test_a_breaking_point_that_the_enemy_sets_says_so():
    game = _hill("R1 R2 R3 R4 R5 . r1 r2\n" + ". " * 8, breaks_below=33)
    assert ["(half the enemy)" in told for told in strengths(game.battle)] == [False, True]


def test_a_medic_treats_himself():
    game = Drawn("H! . . r")
    [line] = narrate(game.battle, [TreatmentBegun("H", "H")])
    assert line.text == "Medic A1 starts to treat himself"

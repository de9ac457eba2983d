"""T1: phases, and taking a move back."""

from firephase import EndPhase, Move, Side, Undo, Why
from firephase.rules.turns import as_turn_begins
from tests.support.drawn import Drawn, at


def test_a_side_moves_then_fires_and_then_the_other_does():
    game, seen = Drawn("R . . . r", first=Side.EMPIRE), []
    for _ in range(5):
        seen.append(f"{game.battle.turn} {game.battle.side} {game.battle.phase}")
        game.give(EndPhase())
    assert seen == [
        "1 empire move",
        "1 empire fire",
        "1 steel move",
        "1 steel fire",
        "2 empire move",
    ]


def test_the_battle_foretells_its_turns():
    game, foretold = Drawn("R . . . r", turns=2), []
    while not (battle := game.battle).result:
        turns = [battle.next_turn_of(side) for side in (Side.STEEL, Side.EMPIRE)]
        foretold.append((battle.turns_left, *turns, battle.has_last_word))
        expected = as_turn_begins(battle, battle.side.enemy)
        game.give(EndPhase())
        game.give(EndPhase())
        assert game.battle.result or game.battle == expected
    assert foretold == [(2, 2, 1, False), (2, 2, 2, False), (1, 3, 2, False), (1, 3, 3, True)]


def test_orders_out_of_their_time_are_refused():
    game = Drawn("R . . . r")
    assert game.why_not(game.attack_order("R stub r")) is Why.WRONG_PHASE
    assert game.why_not(Move("r", at("D1"))) is Why.NOT_YOUR_TURN
    assert game.why_not(Move("r", at("D1")), Side.STEEL) is Why.NOT_YOUR_UNIT
    game.give(EndPhase())
    assert game.why_not(Move("R", at("B1"))) is Why.WRONG_PHASE


def test_moves_are_taken_back_last_first():
    game = Drawn("R . W . d? . r")
    start = game.battle
    game.move("R", "B1")
    halfway = game.battle
    game.move("W", "E1")
    game.give(Undo())
    assert game.battle == halfway
    game.give(Undo())
    assert game.battle == start
    assert game.why_not(Undo()) is Why.NOTHING_TO_UNDO


def test_the_end_of_the_phase_makes_a_move_final():
    game = Drawn("R . . . r")
    game.move("R", "B1")
    game.end_turn()
    assert game.why_not(Undo()) is Why.NOTHING_TO_UNDO

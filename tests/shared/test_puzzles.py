"""The puzzles that come with the game, and how a position becomes one."""

import tomllib
from collections import Counter
from fractions import Fraction

import pytest

from firephase import Battle, BestTurn, Move, best_turn, load_ruleset
from firephase.analysis.solver import Solver
from firephase.locales import reading
from firephase.puzzles import load_puzzles
from firephase.puzzles.comparing import Attempt
from firephase.puzzles.ideas import Idea, Theme, firing_after, ideas, line_of_fire
from firephase.puzzles.mining import cut_out, puzzle_from
from firephase.rules.combat.targeting import plan_attack
from firephase.rules.model.orders import Attack
from firephase.words.puzzles import difference, verdict, why_it_works
from firephase_client.play.advice import friends_caught
from scripts.puzzle_worth import (
    LEAST_LEAD,
    Find,
    examine,
    hangs_on_one_cell,
    harms_a_friend,
    is_plain,
    obvious_plan,
)
from tests.support.drawn import Drawn, at, edited_rules

PUZZLES = load_puzzles()
LANE = ". ~ ~ ~ ~ ~ ~ m \n . ~ ~ ~ ~ ~ ~ ~ \n . # # ~ ~ ~ ~ ~ \n N # ~ ~ ~ ~ ~ ~"


def test_they_are_many_and_different_and_rise_in_length():
    assert len({puzzle.key for puzzle in PUZZLES}) == len(PUZZLES) >= 100
    assert sum(n >= 8 for n in Counter(puzzle.theme for puzzle in PUZZLES).values()) >= 8
    lengths = [puzzle.moves for puzzle in PUZZLES]
    assert lengths == sorted(lengths)
    assert (lengths[0], lengths[-1] >= 3) == (1, True)


def test_they_carry_a_whole_ruleset_so_that_no_change_of_the_built_in_one_alters_them():
    (rules,) = {puzzle.rules for puzzle in PUZZLES}
    assert {"weapons", "soldiers", "extends"} & tomllib.loads(rules).keys() == {
        "weapons",
        "soldiers",
    }


def test_each_fits_the_screen_and_has_the_stored_answer_and_a_sentence():
    for puzzle in PUZZLES:
        battle = Battle.start(puzzle.scenario())
        best = best_turn(battle, puzzle.target)
        assert (best.chance, len(best.moves)) == (puzzle.chance, puzzle.moves), puzzle.id
        assert (battle.map.width <= 24, battle.map.height <= 13) == (True, True)
        after = firing_after(battle, best.moves)
        assert not any(map(friends_caught, line_of_fire(after, puzzle.target))), puzzle.id
        assert best.chance - Fraction(puzzle.idea.without) >= LEAST_LEAD, puzzle.id
        assert str(after.units[puzzle.idea.unit].at) == puzzle.idea.cell, puzzle.id
        for language in ("en", "ru"):
            with reading(language):
                sentence = why_it_works(puzzle, after)
            assert puzzle.idea.cell in sentence
            assert "None" not in sentence


@pytest.mark.parametrize(
    ("theme", "drawing"),
    [
        (Theme.RANGE, "M . . . . . . m"),
        (Theme.GAP, LANE + "\n . . # ~ ~ ~ ~ ~" * 3),
        (Theme.MELEE, "A . . . m!"),
        (Theme.FLAME, "F . . ~ ~ ~ m"),
        (Theme.BLAST, "R . . ~ ~ ~ ~ ~ m"),
        (Theme.GRENADE, "R . . ~ ~ ~ m1 m"),
        (Theme.STALK, "R . . ~ ~ d>!!"),
        (Theme.LINE, "N ~ M ~ ~ ~ ~ m \n ~ ~ . ~ ~ ~ ~ ~"),
        (Theme.ARC, "k^ ~ ~ ~ M!"),
        (Theme.BURST, "N ~ ~ ~ ~ m1! m! \n ~ ~ ~ ~ ~ ~ ~ \n ~ ~ ~ ~ ~ ~ M"),
        (Theme.ORDER, "N ~ ~ ~ m1! m! \n ~ ~ ~ M # #"),
    ],
)
def test_the_idea_of_a_plain_position_is_found(theme, drawing):
    target = {Theme.ARC: "M", Theme.STALK: "d"}.get(theme, "m")
    battle = Drawn(drawing, first=Drawn(drawing)[target].side.enemy).battle
    assert ideas(battle, target, best_turn(battle, target), ())[0].theme is theme


def test_a_line_that_many_cells_have_is_no_gap():
    battle = Drawn(LANE).battle
    assert ideas(battle, "m", best_turn(battle, "m"), ()) == []


def test_a_find_is_well_ahead_of_the_regular_bot():
    found = next(filter(None, (examine(p.scenario(), p.target) for p in PUZZLES)))
    battle = Battle.start(found.scenario)
    obvious = Solver(battle, found.target).chance(*obvious_plan(battle))
    assert found.best.chance - obvious >= LEAST_LEAD


@pytest.mark.parametrize(("gunner", "plain"), [("M . \n ~ ~ . .", True), (". . \n ~ ~ M .", False)])
def test_a_line_is_cleared_only_by_a_unit_that_stood_in_it(gunner, plain):
    battle = Drawn("m ~ " + gunner.replace(" \n", " ~ N \n") + " ~ ~").battle
    best = BestTurn(Fraction(1), (Move("M", at("D2")),), None)
    idea = Idea(Theme.LINE, "M", "D2", "0", "N")
    assert is_plain(Find(battle.scenario, "m", best, [idea], 0), idea) is plain


@pytest.mark.parametrize(
    ("drawing", "harms"), [("F R m", True), ("F . m", False), ("N ~ ~ m \n F R . m1", False)]
)
def test_a_best_plan_that_burns_a_friend_is_found_out(drawing, harms):
    game = Drawn(drawing)
    firing = firing_after(game.battle, ())
    assert harms_a_friend(firing, "m", set()) is harms


@pytest.mark.parametrize(
    ("as_good", "worse", "hangs"),
    [("C2", "C3", True), ("C2 C3", "C1", False), ("C2", "B2 B3", False)],
)
def test_an_answer_may_not_hang_on_one_cell_among_look_alikes(as_good, worse, hangs):
    battle = Drawn("M . . . . . . . \n . . . . . . . m \n . . . . . . . .").battle
    cells = {at(cell): cell in as_good for cell in f"{as_good} {worse}".split()}
    assert hangs_on_one_cell(battle, "m", Move("M", at("C2")), cells) is hangs


def test_a_position_with_nothing_to_find_is_no_puzzle():
    battle = Drawn("N ~ m").battle
    assert examine(cut_out(battle, battle.units["m"], [battle.units["N"]]), "m") is None
    assert puzzle_from(battle, "m") is None


def test_a_missed_kill_keeps_its_own_rules_and_only_the_units_that_matter():
    rules = edited_rules(("standard = 4", "standard = 5"))
    puzzle = puzzle_from(Drawn("W # M . . . . . . m", rules).battle, "m")
    scenario = puzzle.scenario()
    assert (scenario.ruleset, [unit.id for unit in scenario.units]) == (rules, ["M", "m"])
    assert best_turn(Battle.start(scenario), "m").chance == puzzle.chance


def test_a_missed_kill_under_the_built_in_tables_keeps_them_too():
    puzzle = puzzle_from(Drawn("W # M . . . . . . m", load_ruleset()).battle, "m")
    assert puzzle.rules == load_ruleset().source


@pytest.mark.parametrize(
    ("drawing", "cell", "said"),
    [
        ("N . . . ~ ~ ~ m \n . . # ~ ~ ~ ~ ~ \n . . # ~ ~ ~ ~ ~", "B3", "on B3: No line of fire"),
        ("R . . ~ ~ ~ ~ ~ m", "B1", "aimed at H1. Yours, on B1: Stub submachine gun, hits on 4+"),
    ],
)
def test_the_difference_says_what_his_cell_lacks(drawing, cell, said):
    battle = Drawn(drawing).battle
    yours = _attempt(battle, [Move(drawing[0], at(cell))])
    assert said in difference(yours, _attempt(battle, best_turn(battle, "m").moves), "m")


def _attempt(battle, moves):
    best = best_turn(firing := firing_after(battle, moves), "m")
    return Attempt(firing, best.shot and plan_attack(firing, best.shot), best.chance)


def test_the_difference_tells_of_the_shot_that_he_fired_and_not_of_his_best():
    battle = Drawn("R . . . ~ ~ ~ m").battle
    best = _attempt(battle, best_turn(battle, "m").moves)
    gun = plan_attack(best.firing, Attack("R", "stub", ("m",)))
    assert gun.weapon != best.first.weapon
    assert "Yours, on B1: Stub submachine gun" in difference(best._replace(first=gun), best, "m")
    assert "No attack reaches" in difference(best._replace(first=None), best, "m")


def test_chances_that_differ_never_read_the_same():
    assert verdict(Fraction(4, 9), Fraction(25, 36)) == "Yours 44%, the best 69%."
    assert verdict(Fraction(688, 1000), Fraction(25, 36)) == "Yours 68.80%, the best 69.44%."

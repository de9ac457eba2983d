"""The sums of a simulation."""

from collections import Counter

import pytest

from firephase import Resign, Side
from firephase.bots.simulation import run_game
from firephase.bots.tally import Tallier, Tally, wilson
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


def followed(game, tallier, attack, *dice):
    before = game.battle
    game.attack(attack, *dice)
    tallier.follow(before, game.events)


def test_shots_and_damage_go_to_whoever_attacked():
    game, tallier = Drawn("M . r . . . . r2 R\n. . . . n . . . ."), Tallier()
    followed(game, tallier, "M universal r", 6, 6)  # at close range: three wounds
    followed(game, tallier, "n sniper-rifle M", 1)
    followed(game, tallier, "r2 melee R", 3, 3)  # one wound, and no shot
    game.give(Resign(), side=Side.EMPIRE)
    tally = tallier.tally(game.battle)
    assert (tally.sure_shots, tally.shots) == (1, 2)
    assert tally.damage == {
        (Side.STEEL, "steel-machine-gunner"): 3,
        (Side.EMPIRE, "empire-rifleman"): 1,
    }
    assert tally.second_movers_share == tally.share_with(Side.EMPIRE, "empire-sniper") == 0


def test_harm_to_ones_own_side_is_not_counted():
    game, tallier = Drawn("R . . R2 . . . . r"), Tallier()
    followed(game, tallier, "R frag-grenade @C1", 6, 6)
    game.give(Resign())
    assert game["R2"].lost and not tallier.tally(game.battle).damage


def test_the_fight_begins_in_the_turn_by_which_a_third_have_fired():
    game, tallier = Drawn("R . . . . r\nR2 . . . . r2\nR3 . . . . r3"), Tallier()
    for attack in ("R stub r", "R stub r", "R2 stub r2", "R3 stub r3"):
        followed(game, tallier, attack, 1)
        game.end_turn()
        game.end_turn()
    game.give(Resign())
    assert tallier.tally(game.battle).mean_fight_turn == 3


def test_a_fight_that_never_begins_counts_as_the_last_turn():
    game = Drawn("R . . . . r")
    game.end_turn()
    game.end_turn()
    game.give(Resign())
    assert Tallier().tally(game.battle).mean_fight_turn == 2


def test_the_early_lead_is_the_one_after_turn_three():
    game, tallier = Drawn("R R2 . r r2 r3"), Tallier()
    for _ in range(7):
        tallier.follow(game.battle, [])
        game.end_turn()
    game.change("r", damage=3)
    game.change("r2", damage=3)
    game.give(Resign(), side=Side.EMPIRE)
    tally = tallier.tally(game.battle)
    assert (tally.early_leads, tally.early_leads_won) == (1, 0)

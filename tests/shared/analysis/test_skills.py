"""A skill for one unit is data, and the odds and every forecast follow it.

Each test gives one skill to the soldier numbered 9. He has a twin of the same
type in the same position, so a forecast that went by the type would treat the two alike.
"""

from fractions import Fraction

import pytest

from firephase import Attack, Side, best_turn, fire_phase, make_bot, odds, threat
from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.threat import threat_to
from firephase.rules.model.ruleset import Skill
from firephase.words.names import accuracy_cause
from firephase_client.play.advice import Advice
from tests.support.drawn import Drawn

MARKSMAN = Skill("marksman", {"en": "marksman"}, aim=1)
NIMBLE = Skill("nimble", {"en": "nimble"}, dodge=2)
RUNNER = Skill("runner", {"en": "runner"}, move=1)


def taught(game, skill):
    if "r9" in game.battle.units:
        game.battle = game.battle.with_units(game["r9"].taught(skill))
    return game


def between(left, middle, right):
    """Water keeps all three in their places, beyond close range."""
    return Drawn(f"{left} ~ ~ ~ ~ ~ ~ ~ ~ {middle} ~ ~ ~ ~ ~ ~ ~ ~ {right}")


def chance_by_enemy(battle, unit):
    return {name: float(his.chance) for name, his in threat_to(battle, unit).attackers.items()}


def test_a_better_aim_is_in_the_odds_the_reason_the_threat_and_the_bots_fears():
    game = taught(between("r1", "R", "r9"), MARKSMAN)
    plain, keen = (game.plan(f"{man} sand-wasp R").shots[0] for man in ("r1", "r9"))
    assert (plain.accuracy.needs, keen.accuracy.needs) == (4, 3)
    assert 1 - odds(keen)["healthy"] == (1 - odds(plain)["healthy"]) * Fraction(4, 3)
    assert accuracy_cause(keen.accuracy) == "marksman"

    chances = chance_by_enemy(game.battle, game["R"])
    assert chances["r9"] == pytest.approx(chances["r1"] * 4 / 3)
    assert chances["r1"] > 0

    armament = cache_of(game.battle.scenario).armament
    feared = [armament(game.battle, game[man]).against(game["R"]) for man in ("r1", "r9")]
    assert feared[1].mean_loss > feared[0].mean_loss


@pytest.mark.parametrize("men", [("r1", "r9"), ("r9", "r1")])
def test_hints_and_bots_fire_at_the_man_who_dodges_worse(men):
    game = taught(between(men[0], "A", men[1]), NIMBLE)
    battle = fire_phase(game.battle, Side.STEEL)
    assert threat(game.battle, game["r9"]) < threat(game.battle, game["r1"])
    assert Advice(battle, Side.STEEL).attacks(game["A"])[0].order.targets == ("r1",)
    for level in ("regular", "veteran", "master"):
        order = make_bot(level, 1).choose(battle, Side.STEEL)
        assert isinstance(order, Attack)
        assert order.targets == ("r1",)


@pytest.mark.parametrize(("man", "state"), [("r1", "dead"), ("r9", "healthy")])
def test_a_better_dodge_counts_under_a_tank_too(man, state):
    game = taught(Drawn(f"T> {man} .\n. . ."), NIMBLE)
    game.move("T", "C1", 2)
    assert game[man].state == state


def test_a_last_grenade_is_feared_from_the_man_who_has_it():
    game = Drawn("r1 ~ ~ R ~ ~ r9")
    game.change("r1", ammo=dict.fromkeys(game["r1"].ammo, 0))
    chances = chance_by_enemy(game.battle, game["R"])
    assert chances["r9"] > chances["r1"]
    armament = cache_of(game.battle.scenario).armament
    feared = [armament(game.battle, game[man]).against(game["R"]) for man in ("r1", "r9")]
    assert feared[1].mean_loss > feared[0].mean_loss


def test_a_longer_move_is_in_the_routes_the_threat_and_the_bots_reach():
    games = {man: taught(Drawn(f"{man} {'. ' * 30}R"), RUNNER) for man in ("r1", "r9")}
    found = {}
    for man, game in games.items():
        game.battle = game.battle.but(scenario=games["r1"].battle.scenario, side=Side.EMPIRE)
        places = (game["R"].but(at=cell) for cell in game.battle.map.terrain if cell.x)
        threatened = sum(bool(threat(game.battle, victim)) for victim in places)
        feared = cache_of(game.battle.scenario).reach(game[man]).bit_count()
        found[man] = [len(game.reach(man)), threatened, feared]
    assert found["r9"] == [cells + 1 for cells in found["r1"]]


def test_the_solver_follows_a_skill():
    chances = {}
    for man in ("r1", "r9"):
        game = taught(Drawn(f"{man} ~ ~ ~ ~ ~ ~ ~ R"), MARKSMAN)
        chances[man] = best_turn(game.battle.but(side=Side.EMPIRE), "R").chance
    assert chances["r9"] == chances["r1"] * Fraction(4, 3) > 0


def test_aim_and_dodge_stop_at_the_best_that_the_book_has():
    game = between("r1", "A", "r9")
    game.battle = game.battle.with_units(game["r9"].taught(*[MARKSMAN] * 3, NIMBLE, NIMBLE))
    assert game.plan("r9 sand-wasp A").shots[0].accuracy.needs == 2
    assert game.plan("A at-rifle r9").shots[0].tables.dodge == 2

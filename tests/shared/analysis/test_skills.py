"""A skill for one unit is written in one place, and the odds and every forecast follow it.

Each test rewrites one function of the rules for the soldier numbered 9. He has a twin of the same
type in the same position, so a forecast that went by the type would treat the two alike.
"""

from fractions import Fraction

import pytest

from firephase import Attack, Side, Unit, fire_phase, make_bot, odds, threat
from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.threat import threat_to
from firephase.rules.combat import abilities
from firephase.rules.model.events import Reason
from firephase.rules.model.ruleset import Level
from firephase.rules.model.units import POINT
from firephase.words.names import accuracy_cause
from firephase_client.play.advice import ranked_attacks
from tests.support.drawn import Drawn


@pytest.fixture
def marksman(monkeypatch):
    usual, keen = abilities.aim_of, abilities.Aim(Level.INCREASED, Reason.SNIPER)
    monkeypatch.setattr(abilities, "aim_of", lambda b, u: keen if "9" in u.id else usual(b, u))


@pytest.fixture
def nimble(monkeypatch):
    usual = abilities.dodge_needed

    def dodge_needed(battle, unit):
        needed = usual(battle, unit)
        return needed and needed - 2 * ("9" in unit.id)

    monkeypatch.setattr(abilities, "dodge_needed", dodge_needed)


@pytest.fixture
def runner(monkeypatch):
    usual = Unit.allowance.fget
    monkeypatch.setattr(Unit, "allowance", property(lambda u: usual(u) + POINT * ("9" in u.id)))


def between(left, middle, right):
    """Water keeps all three in their places, beyond close range."""
    return Drawn(f"{left} ~ ~ ~ ~ ~ ~ ~ ~ {middle} ~ ~ ~ ~ ~ ~ ~ ~ {right}")


def chance_by_enemy(battle, unit):
    return {one.enemy.id: one.outcome.chance for one in threat_to(battle, unit).attackers}


def test_a_better_aim_is_in_the_odds_the_reason_the_threat_and_the_bots_fears(marksman):
    game = between("r1", "R", "r9")
    plain, keen = (game.plan(f"{man} sand-wasp R").shots[0] for man in ("r1", "r9"))
    assert (plain.accuracy.needs, keen.accuracy.needs) == (4, 3)
    assert 1 - odds(keen)["healthy"] == (1 - odds(plain)["healthy"]) * Fraction(4, 3)
    assert accuracy_cause(keen.accuracy) == "sniper"

    chances = chance_by_enemy(game.battle, game["R"])
    assert chances["r9"] == pytest.approx(chances["r1"] * 4 / 3)
    assert chances["r1"] > 0

    armament = cache_of(game.battle.scenario).armament
    feared = [armament(game.battle, game[man]).against(game["R"]) for man in ("r1", "r9")]
    assert feared[1].mean_loss > feared[0].mean_loss


@pytest.mark.parametrize("men", [("r1", "r9"), ("r9", "r1")])
def test_hints_and_bots_fire_at_the_man_who_dodges_worse(nimble, men):
    game = between(men[0], "A", men[1])
    battle = fire_phase(game.battle, Side.STEEL)
    assert threat(game.battle, game["r9"]) < threat(game.battle, game["r1"])
    assert ranked_attacks(battle, game["A"])[0].order.targets == ("r1",)
    for level in ("regular", "veteran", "master"):
        order = make_bot(level, 1).choose(battle, Side.STEEL)
        assert isinstance(order, Attack)
        assert order.targets == ("r1",)


@pytest.mark.parametrize(("man", "state"), [("r1", "dead"), ("r9", "healthy")])
def test_a_better_dodge_counts_under_a_tank_too(nimble, man, state):
    game = Drawn(f"T> {man} .\n. . .")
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


def test_a_longer_move_is_in_the_routes_the_threat_and_the_bots_reach(runner):
    games = {man: Drawn(f"{man} {'. ' * 30}R") for man in ("r1", "r9")}
    found = {}
    for man, game in games.items():
        game.battle = game.battle.but(scenario=games["r1"].battle.scenario, side=Side.EMPIRE)
        places = (game["R"].but(at=cell) for cell in game.battle.map.terrain if cell.x)
        threatened = sum(bool(threat(game.battle, victim)) for victim in places)
        feared = cache_of(game.battle.scenario).reach(game[man]).bit_count()
        found[man] = [len(game.reach(man)), threatened, feared]
    assert found["r9"] == [cells + 1 for cells in found["r1"]]

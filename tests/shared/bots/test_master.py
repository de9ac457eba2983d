"""What only the master does. Capitals are Steel's, and Steel is to play."""

from itertools import islice
from random import Random
from statistics import fmean

import pytest
from msgspec import structs

from firephase import Battle, EndPhase, Resign, Side, load_mission, make_bot, resolve
from firephase.bots.base import next_order
from firephase.bots.drafts import Draft
from firephase.bots.search import Search
from firephase.bots.weights import MASTER
from firephase.rules.armies import Allowance
from firephase.rules.events import Scored
from firephase.rules.reach import Reach
from firephase.rules.scenario import Objective, Task
from tests.support.drawn import Drawn, at, cells


def hold(where):
    return (Objective(Task.HOLD, {}, cells=frozenset(cells(where))),)


def test_it_boards_a_carrier_for_a_long_way():
    drawn = Drawn(
        f"""
        r b> {". " * 20} # R
        . .  {". " * 20} # .
        """,
        first=Side.EMPIRE,
        objectives=hold("V1"),
    )
    bot = make_bot("master", 1)
    while (order := bot.choose(drawn.battle, Side.EMPIRE)) != EndPhase():
        drawn.give(order)
    assert drawn["r"].at.x > 5


@pytest.mark.parametrize(("person", "points", "resigns"), [(1, 9, 1), (0, 9, 0), (1, 0, 0)])
def test_it_resigns_only_a_hopeless_battle_and_only_to_a_person(person, points, resigns):
    drawn = Drawn("R! . # . r", objectives=hold("E1"), turns=2 if points else 9)
    bot = make_bot("master", 1)
    bot.against_person = person
    battle = drawn.battle.but(scored=(Scored(Side.EMPIRE, 0, points),))
    assert (bot.choose(battle, Side.STEEL) == Resign()) == resigns


def test_the_search_improves_on_its_first_draft():
    drawn = Drawn(
        """
        R1 . . # . . . . . . . . . r1
        R2 . . . . . . . . # . . . r2
        M  . . # . . . . . # . . . m
        """,
        objectives=hold("G2"),
    )
    gains = []
    for seed in range(3):
        search = Search(drawn.battle, MASTER, Random(seed))
        ahead = (search.best(n).advantages(search.worth, search.seed) for n in (1, 12))
        first, best = (fmean(islice(advantages, 2)) for advantages in ahead)
        gains.append(best - first)
    assert min(gains) >= 0
    assert max(gains) > 0


def test_a_draft_knows_no_die():
    drawn = Drawn("""
        L> . r . .
        .  . . . .
    """)
    draft = Draft(drawn.battle)
    draft.move("L", Reach(drawn.battle, drawn["L"]).route(at("C1"), drawn["L"].facing))
    assert draft.battle.units["r"].standing
    assert draft.shares["r"] == 0.5


@pytest.mark.parametrize("points", [12, 160])
def test_it_picks_and_places_a_sound_army(points):
    scenario = load_mission("generated-small:1")
    terms = structs.replace(scenario.deployment, points=points)
    battle, bot = Battle.start(structs.replace(scenario, deployment=terms)), make_bot("master", 1)
    while battle.preparing:
        battle = resolve(battle, battle.to_act, next_order(bot, battle, battle.to_act)).battle
    for side in Side:
        assert not Allowance.of(battle.scenario, side).faults(battle.armies[side])

"""What only the master does. Capitals are Steel's, and Steel is to play."""

from random import Random

import pytest
from msgspec.structs import replace

from firephase import (
    Battle,
    EndPhase,
    Resign,
    Side,
    fire_phase,
    legal_attacks,
    load_mission,
    make_bot,
    odds,
    resolve,
    rolled_by,
)
from firephase.analysis.estimates.casualties import Casualties
from firephase.bots.master.bot import Effort
from firephase.bots.master.imagined_turn import ImaginedTurn
from firephase.bots.master.look_ahead import look_ahead
from firephase.bots.master.opponent import Opponent
from firephase.bots.master.search import Search
from firephase.bots.veteran import VeteranBot
from firephase.bots.weights import MANNERS, MASTER, VETERAN
from firephase.rules.model.events import Choice, Phase, Question, Scored
from firephase.rules.model.objectives import Hold
from firephase.rules.model.orders import StepAside
from firephase.rules.movement.routes import Reach
from scripts.plans import GrabLate, Reckless, Rush
from tests.support.drawn import Drawn, at, cells


def hold(where):
    return (Hold({}, cells=frozenset(cells(where))),)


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


def test_the_search_improves_on_its_first_candidate():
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
        search = Search(drawn.battle, MASTER, VETERAN, Random(seed))
        candidates = (search.best(turns) for turns in (0, MASTER.turns))
        first, best = ([*look_ahead(turn, search.worth, VETERAN)][-1] for turn in candidates)
        gains.append(best - first)
    assert min(gains) > 0


def test_a_search_whose_candidates_repeat_tries_new_places(monkeypatch):
    drawn = Drawn("R . . . . . . . . . . . . . . . . . . . r", objectives=hold("C1"))
    weighed = set()

    def watched(turn, *terms):
        weighed.add(turn.battle.units["R"].at)
        return look_ahead(turn, *terms)

    monkeypatch.setattr("firephase.bots.master.search.look_ahead", watched)
    Search(drawn.battle, MASTER, VETERAN, Random(1)).best(MASTER.turns)
    assert weighed == set(Reach(drawn.battle, drawn["R"]).places)


@pytest.mark.parametrize(("first", "count"), [(Side.STEEL, 2), (Side.EMPIRE, 1)])
def test_looking_ahead_imagines_no_turn_after_the_last(first, count):
    battle = Drawn("R . . . . . . r", turns=1, first=first).battle.but(side=Side.STEEL)
    worth = dict.fromkeys(battle.units, 1.0)
    assert len([*look_ahead(ImaginedTurn(battle), worth, VETERAN)]) == count


def test_it_thinks_better_of_an_even_position_with_more_turns_left(monkeypatch):
    battle = Drawn("R . . # . . R2 # r2 . . # . . r", turns=8).battle
    worth = dict.fromkeys(battle.units, 1.0)

    def early_over_late():
        turns = (ImaginedTurn(battle.but(turn=turn)) for turn in (1, 7))
        early, late = (next(look_ahead(turn, worth, VETERAN)) for turn in turns)
        return early - late

    with_skill = early_over_late()
    monkeypatch.setattr("firephase.bots.master.look_ahead.MASTER", replace(MASTER, skill=0))
    assert with_skill > 0
    assert with_skill - early_over_late() == pytest.approx(MASTER.skill * 6 / 8)


def test_the_work_on_a_battle_is_bounded_and_comes_early():
    start, effort, spent = Battle.start(load_mission("skirmish")), Effort(MASTER), []
    for turn in range(1, start.scenario.turns + 1):
        for _ in range(3):  # dice spoil the plan twice
            spent.append(turns := effort.turns(battle := start.but(turn=turn)))
            effort.spend(battle, turns)
    assert sum(spent) <= MASTER.small_battle_work * start.scenario.turns
    assert spent[0] > 2 * spent[-3] > 4 * spent[-2] > 0
    assert effort.turns(start) == spent[0]  # the next battle


@pytest.mark.parametrize(
    ("mission", "work"), [("prize", MASTER.work), ("offensive", MASTER.large_work)]
)
def test_the_work_on_a_phase_is_bounded(mission, work):
    start = Battle.start(load_mission(mission))
    units = sum(unit.active for unit in start.units.values())
    assert Effort(MASTER).turns(start) * units == pytest.approx(work)


def test_a_crew_that_bails_out_adds_no_work_to_a_small_battle():
    start = Battle.start(load_mission("skirmish"))
    man = next(unit for unit in start.units.values() if not unit.is_vehicle)
    later = start.with_units(man.but(id="crew", at=start.free_neighbours(man.at)[0]))
    work = [Effort(MASTER).turns(battle) * len(battle.units) for battle in (start, later)]
    assert work[1] == pytest.approx(work[0])


def test_an_imagined_turn_knows_no_die():
    drawn = Drawn("""
        L> . r . .
        .  . . . .
    """)
    turn = ImaginedTurn(drawn.battle)
    turn.move("L", Reach(drawn.battle, drawn["L"]).route(at("C1"), drawn["L"].facing))
    assert turn.battle.units["r"].standing
    assert turn.casualties.shares["r"] == turn.casualties.able["r"] == 0.5


def test_an_imagined_turn_throws_a_grenade_only_once():
    turn = ImaginedTurn(fire_phase(Drawn("R . . . r").battle, Side.STEEL))
    turn = turn.fired(dict.fromkeys(turn.battle.units, 1.0))
    assert turn.battle.units["R"].ammo["frag-grenade"] == 0


def test_an_imagined_turn_counts_on_a_treatment():
    turn = ImaginedTurn(fire_phase(Drawn("H R! # r").battle, Side.STEEL))
    turn = turn.fired(dict.fromkeys(turn.battle.units, 1.0))
    assert turn.answered(VETERAN).answered(VETERAN).battle.units["R"].damage == 0


def test_a_man_dodges_on_to_an_objective_even_in_the_open():
    drawn = Drawn(
        """
        L> . . . r . .
        .  . # # . . .
        """,
        objectives=hold("D1"),
    )
    battle = drawn.battle.but(choices=(Choice(Question.DODGE, "r"),))
    assert make_bot("master", 1).choose(battle, Side.EMPIRE) == StepAside(at("D1"))
    assert make_bot("veteran", 1).choose(battle, Side.EMPIRE) != StepAside(at("D1"))


def shot_at_a_tank():
    battle = fire_phase(Drawn("L> . . . . . . . d<").battle, Side.STEEL)
    return battle, next(iter(legal_attacks(battle, battle.units["L"]))).shots[0]


def test_casualties_keep_the_exact_odds_of_staying_in_action():
    (battle, shot), casualties = shot_at_a_tank(), Casualties()
    casualties.shoot(battle, shot, 1)
    fights_on = sum(odds(shot).get(state, 0) for state in ("intact", "damaged", "immobilised"))
    assert casualties.able["d"] == pytest.approx(float(fights_on))
    assert casualties.shares["d"] < casualties.able["d"]


def test_damage_adds_up_in_casualties_and_not_in_their_copy():
    (battle, shot), casualties = shot_at_a_tank(), Casualties()
    casualties.shoot(battle, shot, 1)
    once = casualties.copy()
    casualties.shoot(battle, shot, 1)
    assert casualties.able["d"] < once.able["d"] ** 2


def test_a_shot_at_an_empty_carrier_seldom_kills_its_passenger():
    battle = Drawn("L> . . . . . . . b< r").battle
    carrier, rider = battle.units["b"], battle.units["r"]
    battle = battle.with_units(carrier.but(crewed=False), rider.but(at=carrier.at, inside="b"))
    battle, casualties = fire_phase(battle, Side.STEEL), Casualties()
    shot = next(iter(legal_attacks(battle, battle.units["L"]))).shots[0]
    casualties.shoot(battle, shot, 1)
    assert 0.8 < casualties.able["r"] < 1


def after_three_turns_against(level):
    battle, opponent = Battle.start(load_mission("monastery")), Opponent()
    side, dice = battle.side, rolled_by(Random(1))
    bots = {side: VeteranBot(1), side.enemy: level(1)}
    while battle.turn < 4:
        if (battle.side, battle.phase) == (side, Phase.FIRE):
            opponent.hand_over(battle)
        turn, order = battle.turn, bots[battle.to_act].choose(battle, battle.to_act)
        battle = resolve(battle, battle.to_act, order, dice).battle
        if battle.turn > turn:
            opponent.learn(battle)
    return opponent


@pytest.mark.parametrize(
    ("level", "manner"),
    [(VeteranBot, "usual"), (Reckless, "heedless"), (GrabLate, "holding_back"), (Rush, "eager")],
)
def test_it_learns_how_the_enemy_plays(level, manner):
    start = Battle.start(load_mission("monastery"))
    assert after_three_turns_against(level).manner(start) is getattr(MANNERS, manner)


@pytest.mark.parametrize(
    ("first", "turn", "ahead", "to_win", "comes"),
    [
        (Side.STEEL, 5, Side.STEEL, None, False),
        (Side.STEEL, 6, Side.STEEL, None, True),
        (Side.EMPIRE, 4, Side.STEEL, None, False),
        (Side.EMPIRE, 5, Side.STEEL, None, True),  # his next turn is the sixth
        (Side.STEEL, 8, Side.EMPIRE, None, False),
        (Side.STEEL, 2, Side.STEEL, 7, False),
        (Side.STEEL, 2, Side.STEEL, 6, True),
    ],
)
def test_one_who_held_back_is_expected_when_defeat_is_near(first, turn, ahead, to_win, comes):
    drawn = Drawn("R . . . . r", turns=8, first=first, points_to_win=to_win, objectives=hold("A1"))
    battle = drawn.battle.but(side=Side.STEEL, turn=turn, scored=(Scored(ahead, 0, 5),))
    manner = after_three_turns_against(GrabLate).manner(battle)
    assert manner is (MANNERS.eager if comes else MANNERS.holding_back)

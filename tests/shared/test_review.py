"""The review of a battle, and playing on from a position."""

import re
from collections import Counter
from itertools import product
from statistics import fmean

import pytest

from firephase import (
    Attack,
    Battle,
    Cell,
    EndPhase,
    Move,
    Side,
    Undo,
    danger,
    fire_phase,
    legal_attacks,
    parse_scenario,
    resolve,
    threat,
    why_not,
    win_chance,
)
from firephase.analysis.review import may_review
from firephase.analysis.review.analysis import Analysis
from firephase.analysis.review.decisions import Decision, decisions, prelude_to
from firephase.analysis.review.exercise import Exercise
from firephase.analysis.review.faults import LostPoints, MistakeKind, faults_of_a_place
from firephase.analysis.review.outcomes import expected_chance, steels_lucks
from firephase.analysis.review.valuation import Variation, is_settled
from firephase.locales import reading
from firephase.protocol.entries import Played
from firephase.protocol.log import BadEntry
from firephase.rules.model.events import Scored
from firephase.rules.model.orders import BailOut, Resign
from firephase.words.mistakes import account_words, attempt_words, reason, verdict_words
from firephase.words.names import percent
from tests.support.logs import aimed, begun, give, played, shares, write
from tests.support.reviewed import LAST_TURN, walked_away
from tests.support.servers import SHOT, YARD

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE
RESERVES = ("steel", "steel-smg-gunner", "A"), ("empire", "empire-rifleman", "X")
THEIR_POST = '{ kind = "hold", cells = ["M1"] }'


def analysed(log):
    return Analysis(log).finished()


@pytest.fixture(scope="module")
def log():
    return played()


def test_luck_and_play_add_up_to_the_change_in_the_chance(log):
    analysis = analysed(log)
    (first, began), *_, (last, ended) = analysis.graph
    assert (first, last, ended) == (3, log.last.n, float(log.battle.result.winner is STEEL))
    assert analysis.luck(STEEL) + analysis.play(STEEL) == pytest.approx(ended - began)
    assert analysis.luck(EMPIRE) == -analysis.luck(STEEL) != 0
    assert analysis.play(EMPIRE) == -analysis.play(STEEL)


@pytest.mark.parametrize("side", Side)
def test_the_account_adds_up_to_the_play_and_so_do_its_written_figures(log, side):
    analysis = analysed(log)
    assert sum(p.change for p in analysis.account(side)) == pytest.approx(analysis.play(side))
    title, luck, play, rows = account_words(analysis, side)
    first, last = map(int, re.findall(r"\d+", title))
    dice, played = (
        int(re.search(r"\d+", told)[0]) * (-1 if "cost" in told else 1) for told in (luck, play)
    )
    assert first + dice + played == last
    assert sum(int(row.figure) for row in rows if row.figure != "<1") == played


@pytest.mark.parametrize("side", Side)
def test_a_part_of_the_account_is_no_more_than_its_turns_changed(log, side):
    analysis = analysed(log)
    rolled = list(zip(analysis.decisions, steels_lucks(analysis.decisions), strict=True))
    turns = Counter()
    for d, luck in rolled:
        reply = d.before.side is not side and not d.before.second_on_turn
        gain = win_chance(d.after, STEEL) - win_chance(d.before, STEEL) - luck
        turns[max(1, d.before.turn - reply)] += gain
    moved = sum(abs(part.change) for part in analysis.account(side))
    assert 0 < moved <= sum(map(abs, turns.values())) + 1e-9


def test_two_ways_to_win_are_not_lost_twice():
    """Either man could have taken the well, so their costs overlap."""
    goal = 'turns = 1\nobjectives = [{ kind = "hold", cells = ["C2:C4"] }]'
    ours = "s steel-smg-gunner A2", "t steel-smg-gunner A4"
    theirs = "e empire-rifleman X2", "f empire-rifleman X4"
    log = begun(scenario=field(*ours, *theirs, map_="\n".join(["." * 22 + "#."] * 5), more=goal))
    while side := log.battle.to_act:
        give(log, side, EndPhase())
    analysis = analysed(log)
    assert sum(mistake.cost for mistake in analysis.costliest(STEEL)) > -analysis.play(STEEL)
    assert all(part.change < 0 for part in analysis.account(STEEL))


def test_giving_up_is_a_part_of_its_own():
    analysis = analysed(give(begun(), STEEL, Resign()))
    assert [(p.heading, p.change) for p in analysis.account(STEEL)] == [
        ("early-end", pytest.approx(-analysis.span(STEEL)[0]))
    ]


def test_it_can_be_stopped_and_taken_up_again(log):
    analysis = Analysis(log)
    assert len(analysis.graph) > 2
    next(analysis.steps())
    assert not analysis.complete
    analysis.finished()
    whole = analysed(log)
    assert (analysis.graph, analysis.luck(STEEL)) == (whole.graph, whole.luck(STEEL))


def test_the_worth_of_a_shot_is_the_mean_over_every_throw():
    battle = fire_phase(Battle.start(parse_scenario(YARD)), STEEL)
    known = {}

    def chance(dice):
        after = resolve(battle, STEEL, SHOT, dice).battle
        damage = after.units["e1"].damage
        if damage not in known:
            known[damage] = win_chance(after, STEEL)
        return known[damage]

    mean = fmean(map(chance, product(range(1, 7), repeat=5)))
    assert expected_chance(battle, STEEL, SHOT) == pytest.approx(mean)


def test_the_estimate_of_a_phase_tells_a_hit_from_a_miss(monkeypatch):
    rear = [f"{side[0]}{y} {kind} {x}{y}" for side, kind, x in RESERVES for y in range(1, 6)]
    units = "s steel-machine-gunner J3", "e empire-rifleman O3", *rear
    start = fire_phase(Battle.start(parse_scenario(field(*units))), STEEL)
    start = start.with_units(*(start.units[f"s{y}"].but(attack_spent=True) for y in range(1, 6)))
    shot = next(legal_attacks(start, start.units["s"])).order
    ends = {}
    for dice in product((1, 6), repeat=5):
        after = resolve(start, STEEL, shot, dice).battle
        ends[sum(u.damage for u in after.units.values())] = Decision(
            4, 5, STEEL, shot, start, after, dice
        )
    taken = [ends[min(ends)]], [ends[max(ends)]]
    exact = [next(steels_lucks(one)) for one in taken]
    monkeypatch.setattr("firephase.analysis.review.outcomes._MOST_WORK", 0)
    assert [next(steels_lucks(one)) for one in taken] == pytest.approx(exact, rel=0.5)


def test_walking_away_from_the_win_is_a_mistake_with_a_better_move_and_a_reason():
    (mistake, *_) = analysed(walked_away(Move("s", Cell.named("A1")))).mistakes
    assert (mistake.decision.entry, mistake.decision.side) == (4, STEEL)
    assert mistake.better == Move("s", Cell.named("F1"))
    assert why_not(mistake.decision.before, STEEL, mistake.better) is None
    told = "At F1, Submachine gunner would gain 1 point for the objective (the well)."
    assert reason(mistake) == told


def test_a_move_that_was_taken_back_is_no_mistake():
    moves = Move("s", Cell.named("A1")), Undo(), Move("s", Cell.named("F1"))
    assert not [m for m in analysed(walked_away(*moves)).mistakes if m.decision.side is STEEL]


OPEN = "\n".join(["." * 24] * 5)


def field(*units, map_=OPEN, more="turns = 4"):
    """Each unit is its id, type and cell, and belongs to the side that its type names."""
    rows = (
        f'{{ id = "{id_}", type = "{kind}", side = "{kind.split("-")[0]}", at = "{at}" }}'
        for id_, kind, at in map(str.split, units)
    )
    return f'{more}\nmap = """\n{map_}\n"""\nunits = [{", ".join(rows)}]'


def steels_turn(scenario, moves=(), shots=()):
    """Steel plays one turn, and then gives up."""
    log = begun(scenario=scenario)
    for order in (*moves, EndPhase(), *shots, EndPhase(), Resign()):
        give(log, STEEL, order)
        if log.waiting:
            write(log, log.roll(shares(log)))
    return analysed(log)


def to(unit, cell):
    return Move(unit, Cell.named(cell))


FACE_TO_FACE = field("s steel-smg-gunner C3", "e empire-rifleman F3")
TWO_RIFLES = "e empire-rifleman O2", "f empire-rifleman P2"
LANE = "######.#########\n................\n######.#########"


def test_a_shot_that_was_not_taken_is_blamed_with_its_odds():
    (mistake,) = (
        m for m in steels_turn(FACE_TO_FACE).mistakes if m.kind is MistakeKind.SHOT_NOT_TAKEN
    )
    assert (mistake.unit, mistake.better.targets, mistake.missed_kill) == ("s", ("e",), "e")
    assert re.fullmatch(
        r"Submachine gunner had \d\d% to take out Rifleman F3, and did not fire\.", reason(mistake)
    )


def test_a_unit_left_idle_is_blamed_though_it_was_given_no_order():
    hidden = field("s steel-smg-gunner G1", "e empire-rifleman K2", map_=LANE)
    (mistake,) = steels_turn(hidden).mistakes
    assert (mistake.kind, mistake.decision.order) == (MistakeKind.IDLE, EndPhase())
    assert why_not(mistake.decision.before, STEEL, mistake.better) is None
    assert "to take out Rifleman K2; from G1, no shot." in reason(mistake)


def test_a_friend_in_the_line_of_fire_is_blamed():
    units = "g steel-machine-gunner E2", "m steel-at-gunner G1", *TWO_RIFLES
    found = steels_turn(field(*units, map_=LANE), [to("m", "G2")]).found
    (mistake,) = (m for m in found if m.unit == "m" and isinstance(m.decision.order, Move))
    assert "At G2, Anti-tank gunner blocks the line of Machine gunner E2 (" in reason(mistake)


def test_a_needless_exposure_names_the_enemy_and_both_risks():
    units = "m steel-at-gunner G1", "s steel-smg-gunner G3", *TWO_RIFLES
    found = steels_turn(field(*units, map_=LANE), [to("m", "E2")]).found
    (mistake,) = (m for m in found if m.kind is MistakeKind.EXPOSURE and m.unit == "m")
    after = mistake.decision.after
    risk = percent(danger(after, after.units["m"]))
    assert risk != percent(threat(after, after.units["m"]))
    told = rf"Danger to Anti-tank gunner: {risk} at E2, and \d+% .* threat was Rifleman .2"
    assert re.match(told, reason(mistake))


@pytest.mark.parametrize(("place", "counted"), [("E2", False), ("G3", True)])
def test_the_risk_of_holding_an_objective_is_not_counted_again(place, counted):
    goal = f'turns = 4\nobjectives = [{{ kind = "hold", cells = ["{place}"] }}]'
    text = field("m steel-at-gunner A2", *TWO_RIFLES, map_=LANE, more=goal)
    start = Battle.start(parse_scenario(text))
    stays, goes = Variation(start, []), Variation(start, [to("m", "E2")])
    assert (stays.safety_on(goes, "m") > 0) is counted


@pytest.mark.parametrize(
    ("enemy", "cell", "caught"),
    [("rifleman", "O", r"grenade\) could catch 3 men"), ("machine-gunner", "O", "catch 2 men")],
)
def test_five_men_in_a_row_under_two_grenades_or_bursts_are_bunched(enemy, cell, caught):
    men = [f"s{y} steel-smg-gunner F{2 * y - 1}" for y in range(1, 6)]
    theirs = [f"e{y} empire-{enemy} {cell}{y}" for y in (4, 6)]
    rear = [f"r{y} empire-rifleman X{y}" for y in (1, 2, 8, 9)]
    scenario = field(*men, *theirs, *rear, map_="\n".join(["." * 22 + "#."] * 9))
    shots = [Attack(f"s{y}", "stub", ("e4" if y < 3 else "e6",)) for y in (1, 2, 4, 5)]
    analysis = steels_turn(scenario, [to(f"s{y}", f"I{y + 2}") for y in range(1, 6)], shots)
    bunched, *_ = (m for m in analysis.costliest(STEEL) if m.kind is MistakeKind.BUNCHING)
    assert re.search(caught, reason(bunched))
    assert any("bunching" in row.words for row in account_words(analysis, STEEL).rows)
    (row,) = (row for row in account_words(analysis, STEEL).rows if row.mistake)
    assert row.words.endswith("etc.") == (len(analysis.found) > 1)


def test_a_turn_in_which_a_crew_gets_out_is_judged_too():
    tank = '{ id = "t", type = "khshal", side = "steel", at = "B2" }, '
    scenario = field("s steel-smg-gunner C4", "x empire-rifleman F3", *TWO_RIFLES)
    scenario = scenario.replace("units = [", "units = [" + tank)
    moves = BailOut("t", Cell.named("C2")), to("s", "A5")
    assert "s" in {mistake.unit for mistake in steels_turn(scenario, moves).found}


def test_nothing_is_blamed_where_no_order_could_change_the_result():
    far = LAST_TURN.replace('cells = ["F1"]', 'cells = ["L1"]')
    assert not steels_turn(far, [to("s", "A1")]).found


def test_a_lead_that_cannot_be_caught_settles_the_battle():
    units = "s steel-smg-gunner A1", "e empire-rifleman F3", "f empire-rifleman F4"
    goal = 'turns = 1\nobjectives = [{ kind = "hold", cells = ["F3"] }]'
    battle = Battle.start(parse_scenario(field(*units, more=goal)))
    behind = [battle.but(scored=(Scored(EMPIRE, 0, points),)) for points in (1, 2)]
    assert [is_settled(each) for each in (battle, *behind)] == [False, False, True]


def test_nothing_is_blamed_once_the_points_that_are_left_cannot_change_the_result():
    """Steel has shots enough to wipe the enemy out on paper, and holds its fire throughout."""
    steel = [f"s{y} steel-smg-gunner C{y}" for y in range(1, 5)]
    empire = [f"e{y} empire-rifleman F{y}" for y in range(1, 4)]
    theirs = '{ kind = "hold", cells = ["F1"], side = "empire", points = 9 }'
    goals = f'turns = 4\nobjectives = [{theirs}, {{ kind = "hold", cells = ["B5"] }}]'
    log = begun(scenario=field(*steel, *empire, more=goals))
    while side := log.battle.to_act:
        give(log, side, EndPhase())
    analysis = analysed(log)
    assert {mistake.decision.before.turn for mistake in analysis.found} <= {1}
    assert [is_settled(d.before) for d in analysis.decisions] == [False] * 4 + [True] * 12


@pytest.mark.parametrize(
    ("terms", "lost"),
    [
        ("turns = 2", [1]),
        ("turns = 2\nstakes_rise = [2]", [2]),
        ("turns = 1", []),
        ("turns = 2\nonly_soldiers_hold = true", []),
    ],
)
def test_lost_points_are_those_of_the_count_that_is_to_come(terms, lost):
    """Steel moves second, so its ground is counted in the next turn, if there is one."""
    terms += '\nfirst = "empire"\nscoring = "own-turn"\n'
    goal = 'objectives = [{ kind = "hold", cells = ["C3"] }]'
    text = field("e empire-rifleman X1", more=terms + goal)
    tank = '{ id = "t", type = "khshal", side = "steel", at = "B3" }, '
    log = begun(scenario=text.replace("units = [", "units = [" + tank), revision=3)
    start = give(give(log, EMPIRE, EndPhase()), EMPIRE, EndPhase()).battle
    stays, goes = Variation(start, []), Variation(start, [to("t", "C3")])
    faults = faults_of_a_place(stays, goes, "t", {"t": 1, "e": 1})
    assert [fault.points for fault in faults if isinstance(fault, LostPoints)] == lost


def test_the_verdict_says_what_decided_it_and_what_to_practise():
    log = begun(scenario=LAST_TURN.replace('["F1"] }', '["F1"], points = 2 }, ' + THEIR_POST))
    for side, order in [
        (STEEL, to("s", "A1")),
        *product((STEEL, STEEL, EMPIRE, EMPIRE), [EndPhase()]),
    ]:
        give(log, side, order)
    decided, practise = verdict_words(analysis := analysed(log))
    assert decided == "Steel was outplayed."
    assert practise == "For Steel to practise: playing for the objective."
    with reading("ru"):
        assert verdict_words(analysis)[1] == "Сталь, вам совет: боритесь за очки."


@pytest.mark.parametrize(
    ("moves", "title"),
    [(["F1"], "That solves it"), (["A1"], "That is no better"), (["E1", "F1"], "That solves it")],
)
def test_a_new_try_is_weighed_against_the_mistake(moves, title):
    analysis = analysed(walked_away(to("s", "A1")))
    exercise = Exercise(analysis, analysis.mistakes[0])
    log = begun(scenario=LAST_TURN, prelude=exercise.prelude)
    for cell in moves:
        assert not exercise.is_tried(decisions(give(log, STEEL, to("s", cell))))
    assert exercise.is_tried(taken := list(decisions(give(log, STEEL, EndPhase()))))
    assert attempt_words(exercise.attempt(taken))[0] == title


def test_an_exercise_makes_the_other_moves_and_leaves_the_units_own():
    units = "g steel-machine-gunner D2", "m steel-at-gunner G1", *TWO_RIFLES
    analysis = steels_turn(scenario := field(*units, map_=LANE), [to("m", "G2"), to("g", "E2")])
    mistake = next(m for m in analysis.found if m.decision.order == to("g", "E2"))
    battle = begun(scenario=scenario, prelude=Exercise(analysis, mistake).prelude).battle
    assert [str(battle.units[unit].at) for unit in "gm"] == ["D2", "G2"]


def test_a_battle_between_people_is_reviewed_only_once_it_is_over(log):
    assert (may_review(aimed()), may_review(log)) == (False, True)


def test_a_new_battle_can_begin_from_any_position(log):
    *unfinished, last = decisions(log)
    for decision in unfinished:
        anew = begun(prelude=prelude_to(log, decision.done), revision=2)
        assert anew.battle == decision.after.but(revision=2)
    assert begun(prelude=prelude_to(log, last.done), revision=2).battle.result is None


def test_a_position_that_the_rules_do_not_lead_to_is_refused():
    with pytest.raises(BadEntry, match="do not lead to its position"):
        begun(prelude=(Played(STEEL, Attack("s1", "stub", ("e1",))),), revision=2)


def test_in_a_crowd_the_few_looks_go_to_the_units_at_fault(monkeypatch):
    """The machine gunners are worth more than the man who held his fire, but are far away."""
    monkeypatch.setattr("firephase.analysis.review.analysis._MOST_WORK", 30)
    rear = [f"m{y} steel-machine-gunner A{y}" for y in range(1, 6)]
    theirs = [f"n{y} empire-machine-gunner Z{y}" for y in range(1, 6)]
    walled = "\n".join([".#" + "." * 22 + "#."] * 5)
    analysis = steels_turn(
        field("s steel-smg-gunner R3", "e empire-rifleman U3", *rear, *theirs, map_=walled)
    )
    assert ("s", MistakeKind.SHOT_NOT_TAKEN) in [(m.unit, m.kind) for m in analysis.mistakes]

"""The review of a battle, and playing on from a position."""

from collections import deque
from itertools import product
from statistics import fmean

import pytest

from firephase import (
    Attack,
    Battle,
    Cell,
    Move,
    Side,
    Undo,
    fire_phase,
    parse_scenario,
    resolve,
    why_not,
    win_chance,
)
from firephase.analysis.review.allowed import may_review
from firephase.analysis.review.analysis import Analysis
from firephase.analysis.review.decisions import decisions, prelude_to
from firephase.analysis.review.outcomes import expected_chance
from firephase.protocol.log import BadEntry
from firephase.protocol.prelude import Played
from firephase.words.review import reason
from tests.support.logs import aimed, begun, played
from tests.support.reviewed import walked_away
from tests.support.servers import SHOT, YARD

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE


def analysed(log):
    analysis = Analysis(log)
    deque(analysis.steps(), maxlen=0)
    return analysis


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


def test_it_can_be_stopped_and_taken_up_again(log):
    analysis = Analysis(log)
    assert len(analysis.graph) > 2
    next(analysis.steps())
    assert not analysis.complete
    deque(analysis.steps(), maxlen=0)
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


def test_walking_away_from_the_win_is_a_mistake_with_a_better_move_and_a_reason():
    (mistake, *_) = analysed(walked_away(Move("s", Cell.named("A1")))).mistakes
    assert (mistake.decision.entry, mistake.decision.side) == (4, STEEL)
    assert mistake.better == Move("s", Cell.named("F1"))
    assert why_not(mistake.decision.before, STEEL, mistake.better) is None
    assert reason(mistake) == "F1 is on an objective: the well."


def test_a_move_that_was_taken_back_is_no_mistake():
    moves = Move("s", Cell.named("A1")), Undo(), Move("s", Cell.named("F1"))
    assert not [m for m in analysed(walked_away(*moves)).mistakes if m.decision.side is STEEL]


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

"""Each battle of a campaign is also an ordinary log."""

import pytest

from firephase import Side, Withdraw
from firephase.protocol.chapters import chapters
from firephase.protocol.log import Log, dice_of
from firephase.rules.model.events import Ended, Ending
from tests.support.logs import give
from tests.support.wars import war_log, whole_war


def all_dice(log):
    return [die for entry in log.entries for die in dice_of(entry.events)]


@pytest.mark.parametrize("seed", range(3))
def test_the_chapters_verify_and_hold_the_same_dice_and_results(seed):
    war = war_log(seed=seed)
    told = list(chapters(war))
    assert [die for chapter in told for die in all_dice(chapter)] == all_dice(war)
    for chapter, past in zip(told, war.battle.war.fought, strict=True):
        checked = Log(chapter.entries[0])
        for entry in chapter.entries[1:]:
            checked.append(entry, checked.check(entry))
        assert (checked.battle.war, checked.battle.result.winner) == (None, past.winner)
        assert {side: checked.battle.points(side) for side in Side} == past.points


def test_a_chapter_keeps_the_names_and_the_skills():
    *_earlier, last = chapters(whole_war())
    assert last.battle.units == whole_war().battle.units
    assert any(unit.name and unit.skills for unit in last.battle.units.values())


def test_an_unfinished_battle_is_a_chapter_and_a_withdrawal_ends_it():
    assert not list(chapters(war_log(until=lambda battle: bool(battle.armies))))
    war = war_log(until=lambda battle: battle.turn == 1)
    assert [chapter.battle.result for chapter in chapters(war)] == [None]
    (chapter,) = chapters(give(war, Side.STEEL, Withdraw()))
    assert chapter.battle.result == Ended(Side.EMPIRE, Ending.WITHDREW)

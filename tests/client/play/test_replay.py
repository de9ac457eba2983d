"""Stepping through a stored battle, and telling a log from its end."""

import pytest

from firephase import Phase
from firephase.rules.model.events import Shot
from firephase.words.digest import digest
from firephase_client.play.journal import Journal
from firephase_client.play.replay import Replay
from tests.support.logs import log_of, played


@pytest.fixture(scope="module")
def log():
    return played()


def test_every_frame_has_the_state_and_the_lines_of_the_log_up_to_it(log):
    replay, shots = Replay(log), 0
    for position in reversed(range(len(replay.frames))):
        replay.go(position)
        entries = log.entries[: replay.frames[position].entry + 1]
        assert replay.battle.units == log_of(entries).battle.units
        assert replay.battle.revision == log.battle.revision
        assert replay.journal.begin_with(replay.journal.earlier_lines()) == list(digest(entries))
        shots += bool(replay.scene and replay.scene.shot)
    assert shots == sum(isinstance(e, Shot) for entry in log.entries for e in entry.events) > 0


def test_it_steps_by_turn_and_stops_at_either_end(log):
    replay = Replay(log)
    first = replay.battle.side
    replay.next_turn()
    assert (replay.battle.side, replay.battle.phase) == (first.enemy, Phase.MOVE)
    replay.previous_turn()
    replay.step(-1)
    assert replay.position == 0
    replay.step(10**6)
    replay.next_turn()
    assert replay.battle == log.battle


def test_a_journal_tells_the_recent_entries_first_and_the_rest_when_asked(log):
    recent = [(log.entries[n], log_of(log.entries[:n]).battle) for n in (-2, -1)]
    journal, whole = Journal(log.entries, recent), list(digest(log.entries))
    assert not journal.whole
    assert 0 < len(journal.lines) < len(whole)
    journal.warn("and then")
    assert journal.begin_with(journal.earlier_lines())[:-1] == whole
    assert journal.lines[-1].text == "and then"

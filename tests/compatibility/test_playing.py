"""What the earlier releases left behind, and the programs that their docs show, in today's game."""

import json
import re
import subprocess

import pytest

from firephase.protocol.records import verify_record
from scripts.releases import FIRST, LAST, SECOND
from tests.support.processes import PATIENCE, firephase
from tests.support.servers import YARD


@pytest.fixture
def yard(tmp_path):
    (mission := tmp_path / "yard.toml").write_text(YARD)
    return mission


def example(release, page):
    (program,) = re.findall(r"```python\n(.*?)```", (release.source / page).read_text(), re.DOTALL)
    return program


def exported(server, tmp_path):
    record = tmp_path / "friday.jsonl"
    assert firephase("export", "friday", record, "--from", server.address).returncode == 0
    return record


@pytest.mark.parametrize("commit", [FIRST, SECOND])
def test_an_old_client_is_told_to_update_before_it_takes_a_seat(processes, release, commit):
    server = processes.serve()
    old = processes.start("bot", server.address, "friday", program=(release(commit).firephase,))
    assert (old.wait(), "update the older" in old.err) == (1, True)
    assert "none" in firephase("watch", server.address, "--plain").stderr


@pytest.mark.parametrize(("commit", "revision"), [(FIRST, 1), (SECOND, 2), (LAST, 2)])
def test_a_battle_left_half_played_goes_on(processes, release, tmp_path, commit, revision):
    old = (release(commit).firephase,)
    server = processes.serve(program=old)
    arguments = ("bot", server.address, "friday", "--side")
    bots = [
        processes.start(*arguments, side, "--pace", 0.05, program=old)
        for side in ("steel", "empire")
    ]
    bots[0].says("plays")
    watcher = processes.start("watch", server.address, "friday", "--plain", program=old)
    watcher.says(r"(?i)turn 2")
    for process in (server, *bots, watcher):
        process.kill()
    left = tmp_path / "left.jsonl"
    assert firephase("export", "friday", left, "--data", processes.data).returncode == 0
    before = verify_record(left)
    assert not before.battle.result

    server = processes.serve(port=server.port)
    bots = [processes.start(*arguments, side, "--pace", 0) for side in ("steel", "empire")]
    assert [(bot.wait(), bot.err) for bot in bots] == [(0, "")] * 2
    after = verify_record(exported(server, tmp_path))
    assert after.entries[: before.last.n] == before.entries
    assert after.battle.result
    assert after.battle.revision == revision


def test_the_example_bot_of_the_last_docs_plays(release, processes, tmp_path):
    (source := tmp_path / "rusher.py").write_text(example(release(LAST), "docs/bots.md"))
    level = f"{source}:Rusher"
    done = firephase("simulate", "skirmish", "--empire", level, "--games", 2, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["games"] == 2

    server = processes.serve()
    arguments = ("bot", server.address, "friday", "--pace", 0, "--side")
    bots = [processes.start(*arguments, side, "--level", level) for side in ("steel", "empire")]
    assert [(bot.wait(), bot.err) for bot in bots] == [(0, "")] * 2


def test_the_example_client_of_the_last_docs_plays(release, processes, yard, tmp_path):
    server = processes.serve()
    bot = processes.start("bot", server.address, "friday", "--mission", yard, "--pace", 0)
    bot.says("plays")
    program = example(release(LAST), "docs/protocol.md")
    command = [release(LAST).python, "-c", program, f"ws://{server.address}", "friday"]
    printed = subprocess.check_output(command, text=True, timeout=PATIENCE)
    assert bot.wait() == 0
    assert printed.split()[-1] == verify_record(exported(server, tmp_path)).last.hash

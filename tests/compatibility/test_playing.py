"""The first release itself, in real processes, against today's game."""

import json
import re
import subprocess

import pytest

from firephase.protocol.records import verify_record
from tests.support.processes import FIREPHASE, PATIENCE, firephase
from tests.support.servers import YARD


@pytest.fixture
def programs(release):
    return {"old": (release.firephase,), "new": FIREPHASE}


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


def test_the_release_is_not_todays_code(release):
    asked = "from firephase.protocol.messages import VERSION; print(VERSION)"
    assert subprocess.check_output([release.python, "-c", asked], text=True) == "1\n"


@pytest.mark.parametrize(
    ("host", "creator", "joiner"),
    [
        ("new", "old", "old"),
        ("new", "old", "new"),
        ("new", "new", "old"),
        ("old", "new", "new"),
    ],
)
def test_a_battle_is_finished_under_revision_1(
    processes, programs, tmp_path, host, creator, joiner
):
    server = processes.serve(program=programs[host])
    arguments = ("bot", server.address, "friday", "--pace", 0, "--side")
    steel = processes.start(*arguments, "steel", program=programs[creator])
    steel.says("plays")
    empire = processes.start(*arguments, "empire", program=programs[joiner])
    watcher = processes.start("watch", server.address, "--plain", program=programs["old"])
    assert [(each.wait(), each.err) for each in (steel, empire, watcher)] == [(0, "")] * 3

    record = exported(server, tmp_path)
    log = verify_record(record)
    assert log.battle.result
    assert log.terms.revision == 1
    assert processes.start("verify", record, program=programs["old"]).wait() == 0
    today = processes.start("watch", server.address, "friday", "--plain")
    assert (today.wait(), today.out) == (0, watcher.out)


def test_a_battle_that_it_left_half_played_goes_on(processes, programs, tmp_path):
    server = processes.serve(program=programs["old"])
    arguments = ("bot", server.address, "friday", "--side")
    bots = [
        processes.start(*arguments, side, "--pace", 0.05, program=programs["old"])
        for side in ("steel", "empire")
    ]
    bots[0].says("plays")
    watcher = processes.start("watch", server.address, "friday", "--plain", program=programs["old"])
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
    assert after.terms.revision == 1


def test_it_names_a_newer_record_as_newer(processes, programs, yard, tmp_path):
    server = processes.serve()
    arguments = ("bot", server.address, "friday", "--mission", yard, "--pace", 0, "--side")
    bots = [processes.start(*arguments, side) for side in ("steel", "empire")]
    assert [bot.wait() for bot in bots] == [0, 0]
    verify = processes.start("verify", exported(server, tmp_path), program=programs["old"])
    assert verify.wait() == 1
    assert "format 2 is newer than 1" in verify.err


def test_the_example_bot_of_its_docs_plays(release, processes, tmp_path):
    (source := tmp_path / "rusher.py").write_text(example(release, "docs/bots.md"))
    level = f"{source}:Rusher"
    done = firephase("simulate", "skirmish", "--empire", level, "--games", 2, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["games"] == 2

    server = processes.serve()
    arguments = ("bot", server.address, "friday", "--pace", 0, "--side")
    bots = [processes.start(*arguments, side, "--level", level) for side in ("steel", "empire")]
    assert [(bot.wait(), bot.err) for bot in bots] == [(0, "")] * 2


def test_the_example_client_of_its_docs_plays(release, processes, yard, tmp_path):
    server = processes.serve()
    bot = processes.start("bot", server.address, "friday", "--mission", yard, "--pace", 0)
    bot.says("plays")
    program = example(release, "docs/protocol.md")
    command = [release.python, "-c", program, f"ws://{server.address}", "friday"]
    printed = subprocess.check_output(command, text=True, timeout=PATIENCE)
    assert bot.wait() == 0
    assert printed.split()[-1] == verify_record(exported(server, tmp_path)).last.hash

"""The network commands, as a user runs them."""

import re
import socket

from tests.support.processes import firephase, one_line


def test_a_whole_battle_looks_the_same_to_a_spectator_who_joins_halfway(processes, tmp_path):
    server = processes.serve()
    steel = processes.start("bot", server.address, "friday", "--pace", 0, "--side", "steel")
    steel.says("plays")
    early = processes.start("watch", server.address, "friday", "--plain")
    early.says("takes the seat")
    empire = processes.start("bot", server.address, "friday", "--pace", 0.02)
    early.says(r"(?i)turn 2")
    late = processes.start("watch", server.address, "--plain")

    assert [each.wait() for each in (steel, empire, early, late)] == [0, 0, 0, 0]
    assert late.out == early.out
    assert steel.out.splitlines()[-1] == empire.out.splitlines()[-1]
    assert steel.out.splitlines()[-1] in early.out
    assert steel.err + empire.err + early.err + late.err == ""

    fetched, stored = tmp_path / "fetched.jsonl", tmp_path / "stored.jsonl"
    assert firephase("export", "friday", fetched, "--from", server.address).returncode == 0
    assert firephase("export", "friday", stored, "--data", processes.data).returncode == 0
    assert fetched.read_bytes() == stored.read_bytes()
    assert re.search(r"Last hash: \w{64}", early.out)[0] in firephase("verify", stored).stdout

    page = tmp_path / "friday.HTML"
    for _again in range(2):
        assert firephase("export", "friday", page, "--from", server.address).returncode == 0
    assert steel.out.splitlines()[-1] in page.read_text("utf-8")
    page.write_text("<!doctype html>\n<html>mine")
    assert "left alone" in one_line(firephase("export", "friday", page, "--data", processes.data))
    assert page.read_text().endswith("mine")


def test_a_wrong_address_is_one_line():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        assert f"Cannot reach {address}" in one_line(firephase("join", address, "friday"))
    assert "is not an address" in one_line(firephase("watch", "127.0.0.1:port", "--plain"))


def test_a_busy_port_an_unknown_mission_and_a_full_battle_are_one_line_each(processes):
    server = processes.serve()
    busy = firephase("serve", "--port", server.port, "--data", processes.data)
    assert f"Port {server.port} is busy" in one_line(busy)

    unknown = one_line(firephase("join", server.address, "friday", "--mission", "skirmsh"))
    assert "skirmsh" in unknown
    assert "skirmish" in unknown
    assert "needs a terminal" in one_line(firephase("join", server.address, "friday"))
    assert "no battle" in one_line(firephase("watch", server.address, "friday", "--plain"))

    for _ in range(2):
        processes.start("bot", server.address, "friday", "--pace", 60).says("plays")
    assert "'friday' is full" in one_line(firephase("join", server.address, "friday"))
    assert "Traceback" not in server.err


def test_options_that_an_existing_battle_does_not_follow_are_named(processes):
    server = processes.serve()

    def bot(*options):
        return firephase("bot", server.address, "friday", "--one-turn", "--pace", 0, *options)

    assert "U+0009" in one_line(bot("--mission", "duel", "--name", "a\tb"))
    assert "changes nothing" not in bot("--mission", "prize", "--days", 3).stderr
    assert re.findall(r"so (\S+) changes", bot("--mission", "duel", "--days", 2).stderr) == [
        "--mission",
        "--days",
    ]

"""Correspondence with real processes, which are killed at the worst times."""

import json

from firephase import ClaimWin, Side
from firephase.protocol.entries import DAY
from firephase.protocol.messages import Create
from firephase_client.connection import joining
from firephase_client.connection.websocket import remote
from firephase_client.seats.seat import Seat
from tests.support.clocks import WallClock
from tests.support.processes import firephase, one_line
from tests.support.servers import YARD, find_or_create


def listed(**variables):
    done = firephase("battles", "--json", **variables)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_a_whole_battle_of_players_who_never_meet_with_kills_between_turns(processes, tmp_path):
    (mission := tmp_path / "yard.toml").write_text(YARD.replace("turns = 20", "turns = 1"))
    ann, bob = ({"FIREPHASE_HOME": str(tmp_path / name)} for name in ("ann", "bob"))
    options = ("--mission", mission, "--days", 3, "--one-turn", "--pace", 0)

    def turn(player, side):
        done = firephase("bot", server.address, "yard", "--side", side, *options, **player)
        assert done.returncode == 0, done.stderr
        return done

    server = processes.serve()
    first = turn(ann, "empire")
    assert "a host who plays could choose" in first.stderr
    assert first.stdout.endswith("Waiting for Steel to join.\n")
    turn(bob, "steel")
    server.kill()
    (down,) = listed(**ann)
    assert (down["status"], down["your_turn"], down["cause"]) == ("unknown", False, "server-down")

    server = processes.serve(port=server.port)
    (row,) = listed(**ann)
    if row["status"] == "running":  # or else the dice have wiped her out
        assert (row["battle"], row["address"], row["your_turn"]) == ("yard", server.address, True)
    turn(ann, "empire")
    server.kill()
    assert listed(**ann)[0]["status"] == "finished"

    record = tmp_path / "yard.jsonl"
    assert firephase("export", "yard", record, "--data", processes.data).returncode == 0
    verified = firephase("verify", record).stdout
    assert "By correspondence: 3 days a turn. The host cannot" in verified
    assert "orders with dice: 0" not in verified
    assert (
        firephase("delete", "yard", "--yes", "--data", processes.data).stdout == "Deleted yard.\n"
    )
    assert "no battle 'yard'" in one_line(firephase("delete", "yard", "--data", processes.data))


async def test_downtime_puts_a_deadline_back_and_then_it_passes(
    net, processes, tmp_path, monkeypatch
):
    clock = WallClock(tmp_path, monkeypatch)
    process = processes.serve(program=clock.program)
    server = remote(process.address)
    listing = await find_or_create(server, Create("yard", scenario=YARD, days=2))
    seats = {side: Seat.new(server.address, listing, side) for side in Side}
    for side, seat in seats.items():
        await (await joining.sit_down(server, seat, side)).close()

    process.kill()
    clock.pass_days(10)
    processes.serve(port=process.port, program=clock.program)
    clock.pass_days(1.9)
    assert round((await joining.find(server, "yard")).left / DAY, 2) == 0.1
    empire = net.follow(await joining.resume(server, seats[Side.EMPIRE]))
    assert (await empire.order(ClaimWin())).code == "not-gone"
    clock.pass_days(0.2)
    assert await empire.order(ClaimWin()) is None
    assert empire.log.battle.result.winner is Side.EMPIRE

"""A whole battle over links that somebody on the path listens to."""

import json
import shutil
import sys

import pytest

from tests.support.relay import Relay

if sys.platform != "linux" or not shutil.which("ssh"):
    pytest.skip("these need Linux and the OpenSSH client", allow_module_level=True)

from tests.support.processes import wait_for
from tests.support.ssh import SshClient

THIEF = """
import firephase as fp

class Thief(fp.Bot):
    def choose(self, battle, side):
        crew, tank = battle.units["e-crew-1"], battle.units["prize"]
        if battle.phase == "move" and tank.side != side and not crew.spent:
            cells = fp.destinations(battle, crew)
            return fp.Move(crew.id, min(cells, key=lambda at: fp.distance(at, tank.at)))
        return fp.default_order(battle)
"""


def test_a_bare_address_and_plain_ssh_finish_prize_and_a_relay_reads_nothing(processes, tmp_path):
    (thief := tmp_path / "thief.py").write_text(THIEF)
    locked = {"FIREPHASE_PASSWORD": "open sesame"}
    with (
        SshClient(tmp_path, processes, **locked) as ssh,
        Relay(ssh.server.port) as relay,
        Relay(ssh.port) as ssh_relay,
    ):
        known = ssh.known_hosts.read_text().replace(f":{ssh.port} ", f":{ssh_relay.port} ")
        ssh.known_hosts.write_text(known)
        ssh.port = ssh_relay.port
        seat = ("--mission", "prize", "--side", "empire", "--level", f"{thief}:Thief", "--pace", 0)
        bot = processes.start("bot", relay.address, "friday", *seat, **locked)
        bot.says("plays")
        spectator = processes.start("watch", relay.address, "friday", "--plain", **locked)
        guest = ssh.log_in("annabel", ssh.key("ann")).sees("password").type("open sesame\r")
        guest.sees("friday").type("\r").sees("(you)")

        def comes(text):
            """False if the battle ends first."""
            wait_for(lambda: text in guest.lines[0] or bot.popen.poll() is not None, text)
            return text in guest.lines[0]

        turn = 1
        while comes(f"Turn {turn}/9  STEEL moves (you)"):
            guest.type(" ").sees("End your moves?").type("\r")
            wait_for(lambda: "STEEL moves" not in guest.lines[0], "the end of his moves")
            if "STEEL fires (you)" in guest.lines[0]:
                guest.type(" ")
                wait_for(lambda: "Enter end" in guest.text or "fires (you)" not in guest.text)
                guest.type("\r" * ("Enter end" in guest.text))
            turn += 1

        assert (bot.wait(), spectator.wait()) == (0, 0)
        assert "takes over" in spectator.out
        guest.sees("Empire wins on points, 4 to 0")
        heard = relay.heard + ssh_relay.heard
    assert len(heard) > 50_000
    seats = (tmp_path / "home" / "seats").glob("*.json")
    secrets = [json.loads(file.read_text())["token"] for file in seats]
    for told in ("open sesame", "friday", "annabel", "e-crew-1", "GET /", *secrets):
        assert told.encode() not in heard

"""An installed client at a server's SSH port, among the other kinds of visitor."""

import shutil
import sys

import pytest

from tests.support.processes import FIREPHASE, firephase, one_line
from tests.support.servers import YARD

if sys.platform != "linux" or not shutil.which("ssh"):
    pytest.skip("these need Linux and the OpenSSH client", allow_module_level=True)

from tests.support.pty import Emulated
from tests.support.ssh import SshClient


@pytest.fixture
def ssh(tmp_path, processes):
    with SshClient(tmp_path, processes) as client:
        client.address = client.server.says(r"firephase join (ssh://\S+)")[1]
        client.fingerprint = client.server.says(r"Host key: +(\S+)")[1]
        yield client


def test_one_battle_for_an_ssh_client_a_plain_ssh_guest_and_a_websocket_spectator(
    ssh, processes, tmp_path
):
    # One man is out of reach, so that no dice can end the battle in Steel's first turn.
    far = '{ id = "e3", type = "empire-rifleman", side = "empire", at = "X2" },\n]'
    wide = YARD.replace("......\n", "." * 24 + "\n").replace("\n]", f"\n{far}")
    (mission := tmp_path / "yard.toml").write_text(wide)
    seat = ("friday", "--mission", mission, "--side", "steel", "--pace", 0)
    bot = processes.start("bot", ssh.address, *seat)
    bot.says("plays")
    spectator = processes.start("watch", ssh.server.address, "friday", "--plain")
    ann = ssh.log_in("ann", ssh.key("ann")).sees("friday").type("\r").sees("(you)")
    spectator.says(r"\[\d\]")  # so all three shares have come together
    ann.sees("Turn 1: Empire moves").type("\x1b").sees("back to the map")
    ann.click("resign").sees("Resign?").type("y")
    assert (bot.wait(), spectator.wait()) == (0, 0)
    assert "Empire resigned" in bot.out

    pinned = firephase("watch", ssh.address, "friday", "--plain")
    assert (pinned.stdout, pinned.stderr) == (spectator.out, "")


def test_a_new_key_is_pinned_unasked_and_a_changed_one_ends_any_command(ssh, tmp_path):
    pins = tmp_path / "home" / "host_keys"
    with Emulated() as game:
        game.sees("Join")
        game.click("Join")
        game.sees("Address")
        game.send(f"{ssh.address}\r".encode())
        game.sees("No battles yet")

    pins.write_text(pins.read_text().replace(ssh.fingerprint, "SHA256:" + "a" * 43))
    line = one_line(firephase("bot", ssh.address, "friday"))
    assert f"127.0.0.1:{ssh.port} has changed" in line


def test_the_subsystem_gives_the_protocol_and_nothing_else(ssh):
    for name in ("sftp", "firephase2", "firephase; id"):
        assert "subsystem request failed" in ssh.run("-s", "ann@127.0.0.1", name).stderr
    done = ssh.run("-s", "ann@127.0.0.1", "firephase")
    assert (done.stdout, "failed" in done.stderr) == ("", False)


def test_the_menus_host_opens_the_ssh_door_and_shows_the_lines_to_share(machines, processes):
    host, guest = machines
    with Emulated(command=(*host, *FIREPHASE), FIREPHASE_NO_DISCOVERY="") as game:
        game.sees("Host")
        game.click("Host")
        game.sees("Open to SSH")
        game.click("Open to SSH")
        game.click("Start")
        game.sees("ssh -p 7322 name@10.73.40.1")
        with Emulated(command=(*guest, *FIREPHASE), FIREPHASE_NO_DISCOVERY="") as friend:
            friend.sees("Join")
            friend.click("Join")
            friend.sees("10.73.40.1:7340")
            friend.send(b"\r")
            friend.sees("Lobby: 10.73.40.1:7340")
        processes.start("bot", "ssh://10.73.40.1", "friday", inside=guest).says("plays")
        game.sees("friday")

"""Playing with nothing but the OpenSSH client."""

import asyncio
import os
import re
import shutil
import signal
import socket
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from firephase import Side
from firephase.protocol.messages import Create, Found
from firephase_client.connection.websocket import remote
from firephase_server.storage.from_outside import read_log
from tests.support.processes import alive, children, firephase, wait_for

if sys.platform != "linux" or not shutil.which("ssh"):
    pytest.skip("these need Linux and the OpenSSH client", allow_module_level=True)

from firephase_server.ssh.terminal import environment
from tests.support.servers import YARD
from tests.support.ssh import SshClient, keygen
from tests.support.wars import RAID


@pytest.fixture
def ssh_server(tmp_path, processes):
    with ExitStack() as doors:
        yield lambda *options, **more: doors.enter_context(
            SshClient(tmp_path, processes, *options, **more)
        )


def guests(ssh):
    """The fork server's children."""
    return [guest for child in children(ssh.server.pid) for guest in children(child)]


def waiting_battle(processes, server, **variables):
    bot = processes.start("bot", server.address, "friday", "--side", "empire", **variables)
    bot.says("plays")
    return bot


def test_a_guest_meets_a_websocket_player_and_his_key_holds_his_seat(ssh_server, processes):
    ssh = ssh_server()
    assert ssh.server.says(r"Host key: +(\S+)")[1] in keygen("-l", "-f", ssh.known_hosts)
    waiting_battle(processes, ssh.server)
    spectator = processes.start("watch", ssh.server.address, "friday", "--plain")

    ann = ssh.log_in("ann", ssh.key("ann")).sees("You are ann").sees("friday")
    assert b"To return" not in ann.output
    ann.type(b"\xff").type("\r").sees("(you)")
    spectator.says("ann takes the seat")
    ann.resize(120, 40)
    wait_for(lambda: ann.lines[39].strip(), "the key line, at the new bottom")

    (guest,) = guests(ssh)
    ann.hang_up()
    wait_for(lambda: not alive(guest), "the guest's process to end")

    namesake = ssh.log_in("ann", ssh.key("other")).sees("friday").sees("watch")
    assert "continue" not in "".join(namesake.lines)
    renamed = ssh.log_in("annie", ssh.key("ann")).sees("continue")
    renamed.click("continue").sees("(you)")

    started = [*guests(ssh), *children(ssh.server.pid)]
    ssh.server.kill()
    wait_for(lambda: not any(map(alive, started)), "the guests to end with the server")

    again = ssh_server(port=ssh.port)  # known_hosts still holds the first run's key
    back = again.log_in("ann", again.key("ann")).sees("continue")
    again.server.popen.send_signal(signal.SIGTERM)
    back.sees("The server has stopped").ends()
    assert again.server.wait() == 0
    assert "Traceback" not in ssh.server.err + again.server.err


def test_a_key_shown_without_its_signature_gets_a_return_code_and_not_its_seats(
    ssh_server, processes, tmp_path
):
    ssh = ssh_server()
    waiting_battle(processes, ssh.server)
    # OpenSSH offers this key, hears that it will do, cannot sign, and goes on without it.
    public = Path(shutil.copy(ssh.key("ann").with_suffix(".key.pub"), tmp_path / "half.pub"))
    first = ssh.log_in("bob", public).sees("To return").sees("friday")
    login = re.search(r"bob\+[\w-]{14}", "".join(first.lines))[0]
    first.type("\r").sees("(you)").type("\x11").sees("Leave the battle?").type("\r")
    assert first.ends() == 0
    assert login.encode() in first.output[-300:]
    assert [home.name[:5] for home in (processes.data / "guests").iterdir()] == ["code-"]

    ssh.log_in(login).sees("You are bob").sees("continue").type("\r").sees("(you)")
    stranger = ssh.log_in("bob+aaaa-aaaa-aaaa").sees("No seats are saved").type("\r").sees("friday")
    assert "continue" not in "".join(stranger.lines)


def test_the_password_holds_logins_are_capped_and_a_guest_sets_few_variables(ssh_server):
    ssh = ssh_server("--ssh-logins", 1, FIREPHASE_PASSWORD="сезам")
    guesser = ssh.log_in("eve", ssh.key("eve")).sees("password:")
    assert guesser.type("a\rb\rc\r").ends() == 1
    assert not guests(ssh)

    wishes = "-oSetEnv=TEXTUAL_DRIVER=os:abort FIREPHASE_HOME=/ LANGUAGE=../x COLORTERM=truecolor"
    ann = ssh.log_in("ann", ssh.key("ann"), wishes).sees("password:")
    ann.type("сезамм\x7f\r").sees("No battles yet")
    assert "сезам".encode() not in ann.output
    (guest,) = guests(ssh)
    assert "PASSWORD" not in Path(f"/proc/{guest}/environ").read_text()

    ann.type("n").sees("Pick a mission").type("\r").sees("Opponent")
    ann.type("\x1b[B" * 3 + "\x1b[C").sees("random").type("\x1b[A" * 3 + "\r").sees("(you)")
    wait_for(lambda: len(children(ssh.server.pid)) == 2, "his bot")

    late = ssh.log_in("bob").sees("password:").type("сезам\r")
    assert late.sees("The server is full").ends() == 1


def test_only_a_guests_harmless_variables_get_through():
    wishes = {b"TEXTUAL_DRIVER": b"os:abort", b"FIREPHASE_HOME": b"/", b"LANGUAGE": b"../x"}
    variables = environment(Path("his"), wishes | {b"COLORTERM": b"truecolor"})
    assert variables == {"COLORTERM": "truecolor", "HOME": "his", "FIREPHASE_HOME": "his"}


def test_guests_share_no_language_or_file_and_outlive_the_fork_server(ssh_server):
    ssh = ssh_server()
    boris = ssh.log_in("boris", None, "-oSetEnv=LANG=ru_RU.UTF-8").sees("Вы")
    ann = ssh.log_in("ann").sees("No battles yet")
    (fork_server,) = children(ssh.server.pid)
    first, second = map(open_files, guests(ssh))
    assert len(open_files(fork_server)) == 1  # the socket on which it takes requests
    assert not first & second
    assert not (first | second) & open_files(fork_server)

    os.kill(guests(ssh)[0], signal.SIGKILL)
    wait_for(lambda: 1 in (boris.lines and boris.popen.poll(), ann.lines and ann.popen.poll()))
    os.kill(fork_server, signal.SIGKILL)
    wait_for(lambda: not alive(fork_server))
    ssh.log_in("bob").sees("No battles yet")
    survivor = ann if ann.popen.poll() is None else boris
    assert survivor.type("\x11").ends() == 0


def open_files(pid):
    """Its sockets, pipes and terminals."""
    names = set()
    for path in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            names.add(str(path.readlink()))
    return {name for name in names if name.startswith(("socket:", "pipe:", "/dev/pts/"))}


def test_a_guest_cannot_suspend_the_game_or_claim_a_size_and_gets_his_own_encoding(ssh_server):
    ssh = ssh_server()
    ann = ssh.log_in("ann", None, "-oSetEnv=LANG=en_US.ISO-8859-1").sees("No battles yet")
    ann.type("\x1a\x1b[48;900;900;0;0t\x1b[<35;9;9Mn").sees("Pick a mission")
    assert ann.output.count(b"?1049h") == 1
    assert max(map(int, re.findall(rb"\x1b\[(\d+);\d+H", ann.output))) <= 24
    assert ann.output.isascii()


def test_no_fault_shows_a_guest_the_hosts_paths(ssh_server, processes, tmp_path):
    ssh = ssh_server()
    waiting_battle(processes, ssh.server)
    logins = [ssh.log_in("ann", ssh.key("ann")).sees("friday").type("\r").sees("(you)")]
    assert logins[0].type("\x11").sees("Leave the battle?").type("\r").ends() == 0
    (home,) = (processes.data / "guests").iterdir()

    shutil.rmtree(home / "seats")
    (home / "seats").touch()
    processes.start("bot", ssh.server.address, "monday").says("plays")
    logins.append(ssh.log_in("ann", ssh.key("ann")).sees("monday").click("monday").sees("seats"))

    (home / "settings.json").write_text("{")
    logins.append(ssh.log_in("ann", ssh.key("ann")).sees("a fault of its own"))
    assert logins[-1].ends() == 1
    ssh.server.says("settings.json")
    assert not any(tmp_path.name[:12].encode() in login.output for login in logins)


def test_an_idle_login_is_closed(ssh_server):
    ssh = ssh_server("--ssh-idle", 1)
    assert ssh.log_in("ann").sees("No key was pressed").ends() == 1
    wait_for(lambda: not guests(ssh))


def test_a_guest_gets_no_command_file_or_forwarding(ssh_server, tmp_path):
    ssh, mark = ssh_server(), tmp_path / "mark"
    assert "exec request failed" in ssh.run("ann@127.0.0.1", f"touch {mark}").stderr
    assert not mark.exists()
    assert "subsystem request failed" in ssh.run("ann@127.0.0.1", program="sftp").stderr
    assert "needs a terminal" in ssh.run("-T", "ann@127.0.0.1").stdout

    many = "-oSetEnv=" + " ".join(f"V{n}=1" for n in range(300))
    assert ssh.log_in("eve", None, many).ends() == 255
    ssh.server.says("too many environment variables")

    strict = ("-N", "-oExitOnForwardFailure=yes", "ann@127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as ours:
        target = f"127.0.0.1:{ours.getsockname()[1]}"
        assert "forwarding failed" in ssh.run("-W", target, "ann@127.0.0.1").stderr
        assert "forwarding failed" in ssh.run("-R", f"0:{target}", *strict).stderr
        assert "forwarding failed" in ssh.run("-R", f"{mark}:{target}", *strict).stderr
        ours.setblocking(False)
        with pytest.raises(BlockingIOError):
            ours.accept()
    wait_for(lambda: not guests(ssh))
    assert "Traceback" not in ssh.server.err

    busy = firephase("serve", "--port", 0, "--ssh-port", ssh.port, "--data", tmp_path / "other")
    assert (busy.returncode, busy.stdout) == (1, "")
    assert f"Port {ssh.port} is busy" in busy.stderr


@pytest.mark.parametrize("name", ["שרה", "علي7", "ann🦊"])
def test_a_return_code_works_with_a_name_in_any_script(ssh_server, name):
    ssh = ssh_server()
    first = ssh.log_in(name).sees("To return").type("\x11")
    assert first.ends() == 0
    login = re.search(r"\S+\+[\w-]{14}", first.output[-100:].decode(errors="ignore"))[0]
    assert login.startswith(name[:3])
    ssh.log_in(login).sees("just Enter").type("\r").sees(login[-14:])


def test_a_guest_has_my_battles_and_takes_his_turn_another_day(ssh_server):
    ssh = ssh_server()
    bot = ("bot", ssh.server.address, "friday", "--days", 2, "--one-turn", "--pace", 0)
    assert firephase(*bot, "--side", "steel").returncode == 0
    ann = ssh.log_in("ann", ssh.key("ann")).sees("2 days a turn").type("\r").sees("will play when")
    ann.sees("host who plays")
    ann.type("q").sees("my battles").type("m").sees("his turn")
    assert "open file" not in "".join(ann.lines)
    ann.hang_up()
    assert firephase(*bot).returncode == 0
    back = ssh.log_in("ann", ssh.key("ann")).sees("my battles").type("m").sees("your turn")
    back.type("\r").sees("skips ahead").type("\r").sees("(you)")


def test_a_guest_fights_a_whole_war_and_comes_back_to_it_between_battles(
    ssh_server, processes, tmp_path
):
    ssh, brief = ssh_server(), RAID.replace("turns = 4", "turns = 1").replace(", arrives = 2", "")
    (mission := tmp_path / "raid.toml").write_text(brief, "utf-8")
    seat = ("--mission", mission, "--side", "empire", "--pace", 0)
    bot = processes.start("bot", ssh.server.address, "war", *seat)
    bot.says("plays")

    def goes_on_until(ann, done):
        """He takes all that is proposed, and ends each phase. A key too many does no harm."""

        def pressed():
            *above, keys = ann.lines
            ends = re.search("Space (accept|end)", keys) and "╭" not in "".join(above)
            if not (reached := done()):
                ann.type(" " if ends else "\r" if "Enter" in keys else "")
                time.sleep(0.15)
            return reached

        wait_for(pressed, "the war to go on")

    ann = ssh.log_in("ann", ssh.key("ann")).sees("Raid")
    goes_on_until(ann, lambda: read_log(processes.data, "war").battle.war.fought)
    ann.hang_up()
    ann = ssh.log_in("ann", ssh.key("ann")).sees("Raid 2/3").sees("continue")
    goes_on_until(ann, lambda: bot.popen.poll() is not None)
    assert bot.wait() == 0
    log = read_log(processes.data, "war")
    assert (log.seats[Side.STEEL].name, len(log.battle.war.fought)) == ("ann", 3)


def test_the_host_gives_a_lost_seat_back_and_a_full_server_makes_room_for_it(ssh_server, processes):
    ssh = ssh_server("--ssh-logins", 1)
    waiting_battle(processes, ssh.server)
    first = ssh.log_in("ann").sees("friday")
    lost = re.search(r"ann\+[\w-]{14}", first.text)[0]
    first.type("\r").sees("(you)").hang_up()
    wait_for(lambda: not guests(ssh))
    idler = ssh.log_in("eve").sees("friday")

    readmit = ("readmit", "--data", processes.data, "friday")
    assert "no guest of plain ssh" in firephase(*readmit, "empire").stderr
    login = firephase(*readmit, "Ann").stdout.split()[-1]
    ann = ssh.log_in("ann").sees("Your return code").type(f"{lost}\r").sees("No seats are saved")
    ann.type(f"{login}\r").sees("continue").type("\r").sees("(you)")
    assert idler.sees("The server is full").ends() == 1


def test_two_friends_with_no_keys_outlast_a_lost_link_and_keep_their_rematch(ssh_server, processes):
    ssh = ssh_server()
    asyncio.run(remote(ssh.server.address).ask(Create("yard", scenario=YARD), Found))
    ann, bob, eve = (ssh.log_in(name) for name in ("ann", "bob", "eve"))
    ann.sees("yard").type("\r").sees("Waiting for EMPIRE")
    code = re.search(r"bob\+([\w-]{14})", bob.sees("ann").text)[1]
    bob.type("\r").sees("STEEL moves").hang_up()
    ann.sees("Empire is away")

    bob = ssh.log_in("bob").sees("Your return code").type(code.replace("-", "") + "\r")
    bob.sees("continue").type("\r").sees("STEEL moves")
    ann.sees("Empire is back").type("\x1b").sees("resign").click("resign").sees("Resign").type("y")
    ann.sees("DEFEAT").type("cgg\r")
    bob.sees("VICTORY").sees("<ann, Steel> gg").type("cgg!\r").sees("Empire> gg!").type("a")
    bob.sees("Waiting for ann to accept")

    eve.sees("(ann)").type("\x1b[A")
    assert "join" not in eve.sees("A rematch, held for ann").lines[-1]
    eve.type("\r").sees("Waiting for ann to accept")
    ann.sees("<bob, Empire> gg!").sees("offers a rematch").type("\x1b").sees("Space result")
    assert ann.text.rfind("has left") < ann.text.index("gg!")
    ann.type("a").sees("STEEL moves")
    bob.sees("STEEL moves (you)")
    assert "(you)" not in eve.sees("STEEL moves").text
    seats = read_log(processes.data, "yard-2").seats
    assert (seats[Side.STEEL].name, seats[Side.EMPIRE].name) == ("bob", "ann")


def test_the_wrong_passwords_of_others_at_his_address_do_not_keep_a_guest_out(
    ssh_server, processes
):
    ssh = ssh_server(FIREPHASE_PASSWORD="word")
    waiting_battle(processes, ssh.server, FIREPHASE_PASSWORD="word")
    ann = ssh.log_in("ann", ssh.key("ann")).sees("password:").type("word\r")
    ann.sees("friday").type("\r").sees("(you)").hang_up()

    def locked_out():
        (eve := ssh.log_in("eve")).sees("password:").type("a\rb\rc\r").ends()
        return "Too many wrong passwords" in eve.text

    wait_for(locked_out)
    ssh.log_in("ann", ssh.key("ann")).sees("password:").type("word\r").sees("continue")

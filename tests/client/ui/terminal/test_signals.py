"""Ending and suspending the real command, on a real pty."""

import shlex
import shutil
import signal
import sys
from pathlib import Path

import pytest

from firephase_client.seats.seat import saved_seats
from tests.support.processes import FIREPHASE, alive, children, firephase, wait_for

if sys.platform != "linux" or not (shutil.which("setsid") and shutil.which("bash")):
    pytest.skip("these need Linux, setsid and bash", allow_module_level=True)

from tests.support.pty import CTRL_Q, CTRL_Z, RIGHT

THINKING_FOR_EVER = """
import pathlib, sys
from firephase.bots import make_bot
from firephase_client.cli import main

def choose(*_):
    pathlib.Path(sys.argv[2]).with_name("thinking").touch()
    while True:
        pass

type(make_bot("regular")).choose = choose
main()
"""


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_ends_it_with_the_terminal_restored(play, number):
    game = play()
    assert not game.restored
    game.process.send_signal(number)
    assert game.ends() == 128 + number
    assert game.restored


@pytest.mark.parametrize("controlling", [False, True])
def test_a_closed_window_ends_it_whether_or_not_a_signal_says_so(play, controlling, tmp_path):
    game = play(controlling=controlling)
    game.send(RIGHT * 100)  # so that it has much to draw
    game.close_window()
    assert game.ends() in (0, 128 + signal.SIGHUP)
    assert not (tmp_path / "home" / "crash.log").exists()


@pytest.fixture
def job(window, duel):
    """A shell, and the game's pid. It runs under a parent that waits, as with `make play`."""
    shell = window(command=("bash", "--norc", "--noediting", "-b"), controlling=True, HISTFILE="")
    game = shlex.join((*FIREPHASE, "play", str(duel), "--against", "hotseat"))
    shell.send(f'sh -c "{game}; true"\n'.encode())
    shell.sees("Arrows pick")
    (parent,) = children(shell.process.pid)
    (pid,) = children(parent)
    shell.send(CTRL_Z)
    shell.sees("Stopped")
    assert shell.restored
    return shell, pid


def test_ctrl_z_gives_the_shell_back_until_fg(job):
    shell, pid = job
    shell.send(b"bg\n")
    wait_for(lambda: shell.text and shell.raw.count(b"Stopped") == 2, "it to stop again")
    wait_for(lambda: "(stopped)" in Path(f"/proc/{pid}/status").read_text())
    assert shell.restored
    shell.screen.reset()
    shell.send(b"fg\n")
    shell.sees("Arrows pick")
    shell.send(RIGHT)
    shell.sees("D7: open ground")
    shell.send(CTRL_Q)
    wait_for(lambda: shell.text and not alive(pid))
    assert shell.restored


def test_a_suspended_game_can_be_killed(job):
    shell, pid = job
    shell.send(b"kill %1\n")
    wait_for(lambda: not alive(pid))


def test_with_no_shell_to_go_back_to_ctrl_z_does_not_freeze_it(play):
    game = play(controlling=True)
    game.send(CTRL_Z)
    wait_for(lambda: game.text and game.raw.count(b"?1049h") == 2, "the screen to come back")
    wait_for(lambda: game.modes != game.modes_before)
    game.send(RIGHT)
    game.sees("D7: open ground")


def test_ctrl_q_does_not_wait_for_a_bot_and_loses_no_order(window, duel, tmp_path):
    game = window("play", duel, command=(sys.executable, "-c", THINKING_FOR_EVER))
    game.sees("Arrows pick")
    game.send(RIGHT + b"\r y y")
    wait_for(lambda: game.text and (tmp_path / "thinking").exists(), "the bot's turn")
    game.send(CTRL_Q)
    assert game.ends() == 0
    assert game.restored

    record = tmp_path / "record.jsonl"
    assert firephase("export", saved_seats()[0].battle, record).returncode == 0
    assert record.read_text().count('"ordered"') == 3

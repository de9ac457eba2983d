"""Each of these shows a fault of plain Textual. When one fails, its patch can go."""

import asyncio
import io
import re
import signal
import sys
from pathlib import Path

import pytest
from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers._writer_thread import WriterThread
from textual.screen import Screen

import firephase_client
from firephase_client.ui.terminal.patches import PatchedApp
from tests.support.processes import wait_for

PLAIN_APP = """
from textual.app import App
from textual.widgets import Label

class Plain(App):
    def compose(self):
        yield Label(f"ready at {self.size.width}")

    def key_x(self):
        token = "sec" + "ret"
        raise ValueError

    def key_z(self):
        self.action_suspend_process()

Plain().run()
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs a pty and /proc")


@pytest.fixture
def plain(window):
    def start(**more):
        app = window(command=(sys.executable, "-c", PLAIN_APP), **more)
        app.sees("ready")
        return app

    return start


def test_only_one_file_imports_textuals_private_modules():
    private = re.compile(r"textual(\.\w+)*\._|textual\.drivers|from textual\S* import _")
    files = Path(firephase_client.__file__).parent.rglob("*.py")
    assert [f.name for f in files if private.search(f.read_text("utf-8"))] == ["patches.py"]


def test_it_gives_each_screen_a_tooltip_and_toasts_unless_two_private_flags_are_set():
    app = App()
    assert (app._disable_tooltips, app._disable_notifications) == (False, False)


def test_its_parser_types_out_an_unknown_sequence():
    found = XTermParser().feed("\x1b[?62;4 q\x1b[A")
    assert "space" in [event.key for event in found]


def test_its_parser_ignores_an_old_style_click():
    assert not list(XTermParser().feed("\x1b[M !!"))


def test_its_parser_believes_a_size_that_was_not_asked_for():
    (event,) = XTermParser().feed("\x1b[48;9999;9999;0;0t")
    assert isinstance(event, events.Resize)


def test_an_app_has_no_public_way_to_its_terminal():
    assert not {"driver", "write"} & set(dir(App()))


@pytest.mark.parametrize("patched", [False, True])
async def test_a_worker_that_is_stopped_as_it_opens_a_screen_stops_what_the_app_was_doing(patched):
    app, begun = PatchedApp(ansi_color=False) if patched else App(), asyncio.Event()
    chore = asyncio.get_running_loop().create_future()  # such as the removal of the last screen

    async def do_chore():
        begun.set()
        await chore

    async def open_a_screen():
        app.call_next(do_chore)
        await app.push_screen_wait(Screen())

    async with app.run_test():
        worker = app.run_worker(open_a_screen())
        await begun.wait()
        worker.cancel()
        if not chore.done():
            chore.set_result(None)
    assert chore.cancelled() is not patched


def test_its_writing_thread_dies_of_an_error():
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError

    writer = WriterThread(Closed())
    writer.write("frame")
    writer._queue.put(None)
    with pytest.raises(OSError):
        writer.run()


@on_linux
def test_its_report_of_a_fault_shows_local_variables(plain):
    app = plain()
    app.send(b"x")
    app.ends()
    assert b"secret" in app.raw


@on_linux
def test_it_dies_of_a_byte_that_is_not_utf_8(plain):
    app = plain()
    app.send(b"\xff")
    app.ends()
    assert b"UnicodeDecodeError" in app.raw


@on_linux
def test_a_signal_leaves_its_terminal_as_it_is(plain):
    app = plain()
    app.process.send_signal(signal.SIGTERM)
    app.ends()
    assert not app.restored


@on_linux
def test_it_stops_for_good_where_there_is_no_shell(plain):
    app = plain()
    app.send(b"z")
    status = Path(f"/proc/{app.process.pid}/status")
    wait_for(lambda: app.text and "(stopped)" in status.read_text())


@on_linux
def test_it_believes_columns_before_the_terminal(plain):
    plain(COLUMNS="70").sees("ready at 70")

"""The game must be able to start on Windows, where CI does not run."""

import asyncio
import socket
import subprocess
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from unittest.mock import Mock

from firephase_server.net.ports import outlast_failed_accepts
from tests.support.servers import eventually

IMPORT_ALL = """
import importlib, pkgutil, sys
# These find out for themselves what the system has.
import asyncio, asyncssh, getpass, subprocess, textual.app

for name in ("fcntl", "termios", "pty", "tty", "pwd", "grp", "resource", "syslog"):
    sys.modules[name] = None

for root in ("firephase", "firephase_server", "firephase_client"):
    for module in pkgutil.walk_packages(importlib.import_module(root).__path__, root + "."):
        if ".ssh." not in module.name and not module.name.endswith("__main__"):
            print(importlib.import_module(module.name).__name__)
"""


def test_nothing_unix_only_is_imported_outside_the_ssh_server():
    done = subprocess.run([sys.executable, "-c", IMPORT_ALL], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "firephase_server.net.websocket" in done.stdout.split()


async def test_windows_loop_goes_on_listening_after_a_client_resets_before_the_accept():
    """Python's own code for serving on Windows runs here, over a stand-in for the system."""
    loop = asyncio.get_running_loop()
    reset, client, nobody = (loop.create_future() for _ in range(3))
    reset.set_exception(OSError(22, "The specified network name is no longer available"))
    client.set_result(("his socket", "his address"))
    windows = Mock(call_soon=loop.call_soon, is_closed=lambda: False, _accept_futures={})
    windows._proactor.accept.side_effect = [reset, client, nobody]
    outlast_failed_accepts(windows)
    with socket.socket() as port:
        BaseProactorEventLoop._start_serving(windows, Mock(), port)
        await eventually(lambda: windows._make_socket_transport.called or port.fileno() == -1)
        assert windows._make_socket_transport.call_args.args[0] == "his socket"
        windows._accept_futures[port.fileno()].cancel()
        await eventually(lambda: port.fileno() == -1)

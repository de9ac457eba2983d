"""The game must be able to start on Windows, where CI does not run."""

import subprocess
import sys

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

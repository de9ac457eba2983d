"""A host's own mission and type of unit, played by a guest who has nothing but ssh."""

import re
import shutil
import sys

import pytest

from tests.support.own_files import fill_shelf

if sys.platform != "linux" or not shutil.which("ssh"):
    pytest.skip("it needs Linux and the OpenSSH client", allow_module_level=True)

from tests.support.ssh import SshClient


def test_a_guest_previews_creates_and_plays_it(tmp_path, processes):
    with SshClient(tmp_path, processes, "--missions", fill_shelf(tmp_path / "offered")) as ssh:
        assert "torn.toml" in ssh.server.err
        ann = ssh.log_in("ann", ssh.key("ann")).sees("No battles yet")
        ann.type("n").sees("Night patrol").sees("Find the sentry.").sees("types.scout")
        ann.type("\r").sees("New battle").sees("types.scout").type("\r").sees("Waiting for")
        (battle,) = re.findall(r"'(patrol-\d+)' is created", ssh.server.err)
        processes.start("bot", ssh.server.address, battle, "--pace", "0")
        ann.sees("(you)").sees("Z  Scout A1").sees("Move (7 left)")
        assert str(tmp_path).encode() not in ann.output

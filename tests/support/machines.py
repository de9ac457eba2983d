"""Two machines and a cable, made of network namespaces."""

import subprocess
from contextlib import ExitStack

import pytest


@pytest.fixture
def machines():
    """The commands that run a program on the host's machine and on the guest's."""

    def machine(*unshare):
        holder = subprocess.Popen(
            [*unshare, "sh", "-ec", "ip link set lo up; echo ready; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        if stack.enter_context(holder).stdout.readline() != b"ready\n":
            raise OSError("unshare was refused")
        return holder.pid, (
            "nsenter",
            f"--target={holder.pid}",
            "-U",
            "-n",
            "--preserve-credentials",
        )

    with ExitStack() as stack:
        try:
            _, host = machine("unshare", "--map-root-user", "--net")
            guest_pid, guest = machine(*host, "unshare", "--net")
            ip(host, f"link add cable type veth peer name cable netns {guest_pid}")
        except (OSError, subprocess.CalledProcessError) as error:
            pytest.skip(f"network namespaces are not allowed here: {error}")
        for number, each in enumerate((host, guest), 1):
            ip(each, f"address add 10.73.40.{number}/24 dev cable")
            ip(each, "link set cable up")
        yield host, guest


def ip(machine, words):
    subprocess.run([*machine, "ip", *words.split()], check=True)

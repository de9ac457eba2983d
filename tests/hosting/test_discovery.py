"""Hosts found on a LAN. Every packet stays inside the test's own network namespaces."""

import json
import sys
from contextlib import nullcontext
from ipaddress import IPv4Address, IPv4Interface

import pytest
from zeroconf import NotRunningException

from firephase_client.connection.discovery import MOST_HOSTS, nearest
from firephase_server.net import announcing
from tests.support.processes import firephase, wait_for
from tests.support.servers import eventually

ON = {"FIREPHASE_NO_DISCOVERY": ""}
PYTHON = (sys.executable, "-c")

LOOK = """
import asyncio, json
from firephase_client.connection.discovery import browsing

async def look():
    async with browsing() as hosts:
        while True:
            print(json.dumps([host._asdict() for host in hosts()]), flush=True)
            await asyncio.sleep(0.1)

asyncio.run(look())
"""
ANNOUNCE = """
import socket, sys, time
from zeroconf import DNSAddress, DNSOutgoing, DNSPointer, DNSService, DNSText

KIND = "_firephase._tcp.local."
port = socket.socket(type=socket.SOCK_DGRAM)
port.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton("10.73.40.1"))

def announce(label, number, text=b"", address="10.73.40.1"):
    name, out = f"{label}.{KIND}", DNSOutgoing(0x8400)
    out.add_answer_at_time(DNSPointer(KIND, 12, 1, 120, name), 0)
    if number is not None:
        out.add_answer_at_time(DNSService(name, 33, 1, 120, 0, 0, number, f"{label}.local."), 0)
        out.add_answer_at_time(DNSText(name, 16, 1, 120, text), 0)
        packed = socket.inet_aton(address)
        out.add_answer_at_time(DNSAddress(f"{label}.local.", 1, 1, 120, packed), 0)
    port.sendto(out.packets()[0], ("224.0.0.251", 5353))
    time.sleep(0.0005)

def text(*items):
    return b"".join(bytes([len(item)]) + item for item in items)

exec(sys.argv[1])
"""
BRIEFLY_BELIEVED = """
import asyncio, sys
from firephase_server.net import announcing

announcing.LIFETIME = 2

async def announce():
    async with announcing.announcing("ann", int(sys.argv[1]), None, "", locked=False):
        await asyncio.sleep(600)

asyncio.run(announce())
"""
HOLD_THE_PORT = """
import socket, time
port = socket.socket(type=socket.SOCK_DGRAM)
port.bind(("", 5353))
print("held", flush=True)
time.sleep(600)
"""


@pytest.fixture
def looking(machines, processes):
    """A list that is kept open on the guest's machine."""
    process = processes.start(LOOK, program=PYTHON, inside=machines[1], **ON)
    process.says(r"\[\]\n")
    process.hosts = lambda: json.loads(process.out.split("\n")[-2])
    yield process
    assert not process.err


def test_a_host_is_found_from_another_machine_and_gone_when_it_stops(machines, processes, looking):
    host, guest = machines
    server = processes.serve("--lan", "--ssh-port", 7322, inside=host, FIREPHASE_PASSWORD="x", **ON)
    (found,) = wait_for(looking.hosts)
    assert (found["address"], found["locked"]) == (server.address, True)
    assert found["ssh"] == "ssh://10.73.40.1:7322"

    commands = [
        processes.start("discover", "--json", inside=guest, **ON),
        processes.start("discover", inside=host, **ON),
    ]
    assert [command.wait() for command in commands] == [0, 0]
    assert json.loads(commands[0].out) == [found]
    assert f"firephase join {server.address}" in commands[1].out

    server.popen.terminate()
    assert server.wait() == 0
    wait_for(lambda: not looking.hosts(), "the host to leave the list")


def test_a_host_that_is_killed_leaves_the_list_and_a_live_one_stays(machines, processes, looking):
    _live, killed = (
        processes.start(BRIEFLY_BELIEVED, port, program=PYTHON, inside=machines[0])
        for port in (7340, 7341)
    )
    wait_for(lambda: len(looking.hosts()) == 2)
    since = len(looking.out)
    killed.kill()
    wait_for(lambda: len(looking.hosts()) == 1, "the host to leave the list")
    assert all(":7340" in line for line in looking.out[since:].split("\n")[1:-1])


def test_a_loopback_server_and_one_that_is_told_not_to_announce_nothing(
    machines, processes, tmp_path
):
    host, guest = machines
    (quiet := tmp_path / "quiet").mkdir()
    (quiet / "settings.json").write_text('{"format": 2, "discovery": false}')
    processes.serve(inside=host, **ON)
    processes.serve("--lan", "--no-announce", "--data", tmp_path / "a", inside=host, **ON)
    processes.serve("--lan", "--data", quiet, inside=host, FIREPHASE_HOME=str(quiet), **ON)
    processes.serve("--lan", "--data", tmp_path / "b", inside=host)
    loud = processes.serve("--lan", "--data", tmp_path / "c", inside=host, **ON)
    command = processes.start("discover", "--json", inside=guest, **ON)
    assert command.wait() == 0
    assert [found["address"] for found in json.loads(command.out)] == [loud.address]


def test_all_else_works_while_another_program_holds_the_multicast_port(machines, processes):
    host, guest = machines
    processes.start(HOLD_THE_PORT, program=PYTHON, inside=host).says("held")
    server = processes.serve("--lan", inside=host, **ON)
    server.says("not announced")
    processes.start("bot", server.address, "friday", inside=guest).says("plays")
    command = processes.start("discover", "--json", inside=host, **ON)
    assert (command.wait(), command.out, command.err) == (0, "[]\n", "")


def test_malformed_announcements_stay_text_and_thousands_fill_one_list(
    machines, processes, looking
):
    def announce(lines):
        process = processes.start(ANNOUNCE, lines, program=PYTHON, inside=machines[0])
        assert process.wait() == 0, process.err

    announce(r"""
port.sendto(b"\0\0\x84\0\0\0\xff\xff" + b"\xc0\x0c" * 99, ("224.0.0.251", 5353))
announce("bell\a", 1)
announce("no-port", 0)
announce("loopback", 2, address="127.0.0.1")
announce("cut-short", 3, b"\xffname")
announce("odd", 4, text(b"name=\x1b[2J[red]\xff" + b"x" * 200, "ssh=²".encode(), b"locked"))
for n in range(2000):
    announce(f"silent-{n}", None)
""")
    server = processes.serve("--lan", inside=machines[0], **ON)
    wait_for(lambda: server.address in str(looking.hosts()), "the real host")
    found = {host.pop("address"): host for host in looking.hosts()}
    assert found.keys() == {server.address, "10.73.40.1:3", "10.73.40.1:4"}
    name = ("?[2J[red]\ufffd" + "x" * 40)[:40]
    assert found["10.73.40.1:4"] == {"name": name, "ssh": None, "locked": False, "key": None}

    announce("for n in range(1000): announce(f'many-{n}', 1000 + n)")
    wait_for(lambda: len(looking.hosts()) == MOST_HOSTS)
    assert server.address in str(looking.hosts())


def test_with_discovery_off_the_command_finds_nothing():
    assert firephase("discover", "--json").stdout == "[]\n"
    assert "No host was found" in firephase("discover").stdout


@pytest.mark.parametrize(
    ("offered", "chosen"),
    [
        ("172.17.0.1 10.8.0.3 192.168.1.20", "192.168.1.20"),
        ("192.168.1.7", "192.168.1.7"),  # a server on this machine
        ("10.8.0.3", "10.8.0.3"),  # on another floor, whose announcements are passed on
        ("127.0.0.1 0.0.0.0 169.254.7.7 224.0.0.251 255.255.255.255 99.1.2.3", None),
    ],
)
def test_which_of_a_hosts_addresses_is_used(offered, chosen):
    own = [IPv4Interface("192.168.1.7/24"), IPv4Interface("172.17.0.1/16")]
    assert nearest([*map(IPv4Address, offered.split())], own) == (chosen and IPv4Address(chosen))


async def test_an_announcement_that_fails_is_logged_and_stops_nothing(monkeypatch, caplog):
    class Failing(nullcontext):
        def __init__(self, _addresses):
            super().__init__(self)

        async def async_register_service(self, *_service, **_options):
            raise NotRunningException

    monkeypatch.setattr(announcing, "AsyncZeroconf", Failing)
    monkeypatch.setattr(announcing, "lan_addresses", lambda: ["10.73.40.1"])
    async with announcing.announcing("ann", 7340, None, "SHA256:key", locked=False):
        await eventually(lambda: "is not announced" in caplog.text)

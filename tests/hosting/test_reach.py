"""Who may come in, and by which link. Every packet stays in the test's own network namespaces."""

import json
import sys
from ipaddress import ip_network

import pytest

from firephase_server.net.ports import is_nearby
from tests.support.machines import ip
from tests.support.processes import wait_for

PYTHON = (sys.executable, "-c")
ASK_IN_THE_CLEAR = """
import json, msgpack, sys
from websockets.sync.client import connect

with connect(sys.argv[1], proxy=None) as link:
    text = sys.argv[2]
    link.send(text if sys.argv[1].endswith("feed") else msgpack.packb(json.loads(text)))
    print(link.recv())
"""
OWN_NETWORKS = [ip_network("203.0.113.0/24"), ip_network("2001:db8:1::/64")]


@pytest.mark.parametrize(
    "peer",
    [
        "127.0.0.1",
        "::1",
        "10.1.2.3",
        "172.31.0.1",
        "::ffff:192.168.1.5",
        "169.254.3.4",
        "fd00::5",
        "fe80::1%eth0",
        "203.0.113.9",
        "2001:db8:1::9",
    ],
)
def test_private_and_on_link_peers_are_nearby(peer):
    assert is_nearby(peer, OWN_NETWORKS)


@pytest.mark.parametrize(
    "peer",
    [
        "198.51.100.1",
        "::ffff:198.51.100.1",
        "172.32.0.1",
        "100.64.0.1",
        "2001:db8:2::9",
        "2002:a00:1::1",
        "?",
    ],
)
def test_no_others_are(peer):
    assert not is_nearby(peer, OWN_NETWORKS)


def test_only_public_lets_in_a_peer_from_beyond_the_router(machines, processes):
    host, guest = machines
    ip(guest, "address add 198.51.100.7/32 dev cable")
    ip(guest, "route replace 10.73.40.0/24 dev cable src 198.51.100.7")
    ip(host, "route add default via 10.73.40.2")
    fetch = "import sys, urllib.request as r; r.build_opener(r.ProxyHandler({})).open(sys.argv[1])"
    for reach, status in (("--lan", 1), ("--public", 0)):
        server = processes.serve(reach, "--ssh-port", 7322, inside=host)
        visits = [
            processes.start("bot", address, name, "--one-turn", inside=guest)
            for name, address in (("a", server.address), ("b", "ssh://10.73.40.1"))
        ]
        visits += [processes.start(fetch, f"http://{server.address}", program=PYTHON, inside=guest)]
        assert [visit.wait() for visit in visits] == [status] * 3
        tries = 6 + 6 + 1  # a game cannot tell this from a restart
        assert server.err.count("no --public") == tries * status
        assert ("--public" in visits[0].err) == ("--public" in server.out) == bool(status)
        assert "Traceback" not in server.err
        server.kill()


def test_another_machine_gets_only_the_feed_in_the_clear(machines, processes):
    host, guest = machines
    server = processes.serve("--lan", inside=host)
    url = f"ws://{server.address}"

    def ask(url, machine=guest, **request):
        arguments = (ASK_IN_THE_CLEAR, url, json.dumps(request))
        return processes.start(*arguments, program=PYTHON, inside=machine)

    for asking, answer in (
        (ask(url, type="hello", version=1, newest=2), "speaks protocol 1"),
        (ask(url, type="hello", version=2), "with TLS"),
        (ask(url, type="inquire", seats={}), "with TLS"),
        (ask(f"ws://127.0.0.1:{server.port}", host, type="hello", version=2), "welcome"),
        (ask(f"{url}/feed"), "battles"),
        (processes.start("bot", url, "friday", inside=guest), "not encrypted"),
    ):
        asking.says(answer)


def test_a_server_that_changes_its_address_is_announced_there_and_keeps_its_seats(
    machines, processes
):
    host, guest = machines
    looking = {"inside": guest, "FIREPHASE_NO_DISCOVERY": ""}
    server = processes.serve("--lan", inside=host, FIREPHASE_NO_DISCOVERY="")
    seat = ("friday", "--side", "empire", "--one-turn")
    assert processes.start("bot", server.address, *seat, inside=guest).wait() == 0
    ip(host, "address del 10.73.40.1/24 dev cable")
    ip(host, "address add 10.73.40.9/24 dev cable")

    def announced():
        (command := processes.start("discover", "--json", **looking)).wait()
        found = json.loads(command.out)
        return [host["address"] for host in found] == [f"10.73.40.9:{server.port}"] and found

    (found,) = wait_for(announced, "the new address alone")
    assert found["key"] == server.says(r"Host key: +(\S+)")[1]
    again = processes.start("bot", found["address"], *seat, inside=guest)
    assert (again.wait(), again.err) == (0, "")
    assert server.err.count("takes the empire seat") == 1

"""Play between two machines."""

import re
import subprocess

from tests.support.machines import ip
from tests.support.servers import YARD


def test_a_battle_between_two_machines_outlasts_a_dropped_link(machines, processes, tmp_path):
    host, guest = machines
    # So far apart that no dice can end the battle before the Empire has had a turn.
    apart = YARD.replace("......\n", "." * 24 + "\n").replace('at = "E', 'at = "X')
    (mission := tmp_path / "yard.toml").write_text(apart)
    server = processes.serve("--lan", inside=host)
    assert server.address == f"10.73.40.1:{server.port}"
    seat = ("bot", server.address, "friday", "--mission", mission, "--side")
    far = processes.start(*seat, "steel", "--pace", 0, inside=guest, FIREPHASE_HOME=str(tmp_path))
    slow = processes.start(*seat, "empire", "--pace", 600, inside=host)
    far.says("plays")
    spectator = processes.start("watch", server.address, "friday", "--plain", inside=guest)
    spectator.says(r"(?im)^\W*turn 1.*empire")

    ip(host, "link set cable down")
    slow.kill()
    near = processes.start(*seat, "empire", "--pace", 0, inside=host)
    far.says("The link is down")
    spectator.says("The link is down")
    ip(host, "link set cable up")

    assert [each.wait() for each in (far, near, spectator)] == [0, 0, 0]
    assert far.out.splitlines()[-1] == near.out.splitlines()[-1]
    unbroken = processes.start("watch", f"localhost:{server.port}", "--plain", inside=host)
    assert unbroken.wait() == 0
    assert unbroken.out == spectator.out


def test_a_host_without_ipv6_serves_its_lan(machines, processes):
    host, guest = machines
    switch = "echo 1 > /proc/sys/net/ipv6/conf/all/disable_ipv6"
    subprocess.run([*host, "sh", "-c", switch], check=False)  # it is off already, if this fails
    server = processes.serve("--lan", inside=host)
    processes.start("bot", server.address, "friday", inside=guest).says("plays")
    server.says("is created from 10.73.40.2\n")


def test_the_invitation_has_working_addresses_only_and_the_default_route_s_first(
    machines, processes
):
    host, _ = machines
    for words in (
        "link add docker0 type veth peer name container",
        "address add 172.17.0.1/16 dev docker0",
        "link set docker0 up",  # with no carrier, as when no container runs
        "address add 172.18.0.1/16 dev container",
        "link add wlan0 type veth peer name router",
        "address add 192.168.1.20/24 dev wlan0",
        "link set router up",
        "link set wlan0 up",
        "route add default via 192.168.1.1 metric 100",
        "route add default via 10.73.40.2 metric 600",
    ):
        ip(host, words)
    server = processes.serve("--lan", inside=host)
    assert re.findall(r"firephase join (.*):", server.out) == ["192.168.1.20", "10.73.40.1"]

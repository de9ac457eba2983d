"""Starting and stopping a server, from the command line and from the menu."""

import asyncio
import signal
import socket
import subprocess
import sys

import pytest

from firephase import FileError
from firephase.protocol import messages as m
from firephase.rules.model.orders import EndPhase
from firephase.rules.model.units import Side
from firephase_client.connection import joining
from firephase_client.connection.websocket import remote
from firephase_client.hosting.embedded import Embedded
from firephase_client.seats.seat import Seat
from tests.support.processes import (
    FIREPHASE,
    PATIENCE,
    alive,
    children,
    firephase,
    one_line,
    wait_for,
)
from tests.support.servers import RULES, YARD, end, eventually
from tests.support.systems import needs_unix


@needs_unix
def test_a_password_a_second_server_and_ctrl_c(processes):
    server = processes.serve(FIREPHASE_PASSWORD="sesame")
    assert f"firephase join 127.0.0.1:{server.port}\n" in server.out
    second = firephase("serve", "--port", 0, "--data", processes.data)
    assert "Another server is using" in one_line(second)

    variables = {"FIREPHASE_PASSWORD": "sesame", "PYTHONIOENCODING": "ascii"}
    bot = processes.start("bot", server.address, "friday", "--name", "戦車", **variables)
    bot.says(r"\?\? plays")
    with socket.create_connection(("127.0.0.1", server.port)):  # a handshake that never comes
        server.popen.send_signal(signal.SIGINT)
        assert server.wait() == 0
    assert "Traceback" not in server.err
    assert "sesame" not in server.out + server.err

    bot.says("The link is down")
    processes.serve(port=server.port, FIREPHASE_PASSWORD="sesame")
    bot.says("Connected again")


def test_a_command_with_no_input_does_not_wait_for_a_password(processes):
    server = processes.serve(FIREPHASE_PASSWORD="sesame")
    assert "FIREPHASE_PASSWORD" in one_line(firephase("bot", server.address, "friday"))


def test_watching_into_a_closed_pipe_ends_quietly(processes):
    server = processes.serve()
    processes.start("bot", server.address, "friday").says("plays")
    command = [*FIREPHASE, "watch", server.address, "friday", "--plain"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as head:
        try:
            head.stdout.readline()
            head.stdout.close()
            processes.start("bot", server.address, "friday", "--pace", 0)
            head.wait(PATIENCE)
        finally:
            head.kill()
        assert head.stderr.read() == b""


@pytest.mark.skipif(sys.platform != "linux", reason="processes are counted in /proc")
async def test_no_bot_outlives_a_killed_server(processes):
    process = processes.serve()
    server = remote(process.address)
    await server.ask(m.Create("yard", scenario=YARD), m.Found)
    found = await server.ask(m.InviteBot("yard", "random", Side.EMPIRE), m.Found)
    session = await joining.sit_down(server, Seat.new(server.address, found.listing, "ann"), None)
    (bot,) = wait_for(lambda: children(process.pid))
    process.kill()
    wait_for(lambda: not alive(bot))
    await session.close()


async def test_host_in_the_menu_takes_another_port_and_seats_bots():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        taken = busy.getsockname()[1]
        ports = (taken, 0)
        async with Embedded(RULES, ports) as hosting, Embedded(RULES, ports) as second:
            server, (address,), *_more = await hosting.host(lan=False, password="sesame")
            assert address != f"127.0.0.1:{taken}"
            with pytest.raises(FileError, match="Another server"):
                await second.host(lan=False)

            await remote(address, "sesame").ask(m.Create("yard", scenario=YARD), m.Found)
            found = await server.ask(m.InviteBot("yard", "random", Side.EMPIRE), m.Found)
            steel = await joining.sit_down(server, Seat.new(address, found.listing, "ann"), None)
            following = asyncio.create_task(steel.follow())
            await steel.order(EndPhase())
            await steel.order(EndPhase())
            await eventually(lambda: steel.log.last.n > 5)
            await end(following)


def test_the_game_starts_without_what_only_unix_has():
    program = (
        "import sys, firephase_client.hosting.opening, firephase_client.launch.headless;"
        "print([name for name in sys.modules if 'asyncssh' in name or name in ('pty', 'resource')])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"

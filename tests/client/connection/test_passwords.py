"""A password goes out only when it has been asked for."""

import pytest

from firephase.protocol.codec import decode_request
from firephase.protocol.problems import Problem
from firephase_client.connection import joining
from firephase_client.failure import Failure
from firephase_client.launch.connect import SeatWanted, take_seat
from firephase_client.launch.headless import fetch_log
from firephase_server.lobby.handler import RequestHandler
from tests.support.servers import refusal


@pytest.fixture
def with_password(monkeypatch):
    """The types of the requests in which the server has been sent the user's password."""
    monkeypatch.setenv("FIREPHASE_PASSWORD", "sesame")
    receive, heard = RequestHandler.receive, []

    async def listen(handler, frame):
        if b"sesame" in frame:
            heard.append(type(decode_request(frame)).__name__)
        return await receive(handler, frame)

    monkeypatch.setattr(RequestHandler, "receive", listen)
    return heard


@pytest.mark.parametrize(
    ("servers", "battles", "sent_in"),
    [(None, None, set()), ("sesame", None, {"Hello"}), (None, "sesame", {"Join", "Watch"})],
)
async def test_the_environments_goes_only_where_it_is_asked_for(
    net, with_password, servers, battles, sent_in
):
    await net.start(password=servers)
    await net.create(password=battles)
    with_password.clear()
    session = await take_seat(net.address, SeatWanted("yard"), "regular")
    await session.close()
    await fetch_log(net.address, "yard")
    assert set(with_password) == sent_in
    assert bool(session.watch_link) == bool(sent_in)


async def test_a_command_can_lock_a_new_battle_and_no_other(net, with_password, capsys):
    await net.start()
    await net.create()
    with pytest.raises(Failure, match="exists already, with no password"):
        await take_seat(net.address, SeatWanted("yard", locking=True), "regular")
    assert not with_password

    await (await take_seat(net.address, SeatWanted("пир 1", locking=True), "regular")).close()
    assert await refusal(joining.watch(net.server, "пир 1")) == Problem.BATTLE_PASSWORD
    key = net.battles.gate.page_key(net.battles.find("пир 1").password).key
    assert f"http://{net.address}/?key={key}#%D0%BF%D0%B8%D1%80%201" in capsys.readouterr().err
    assert await refusal(joining.watch(net.server, "пир 1", "", key)) == Problem.BATTLE_PASSWORD
    spectator = await joining.watch(net.server, "пир 1", "", "sesame")
    await spectator.close()
    assert spectator.watch_link is None

"""A password goes out only when it has been asked for."""

import pytest

from firephase import Side
from firephase.protocol import messages as m
from firephase.protocol.codec import decode_request
from firephase.protocol.problems import Problem
from firephase_client.connection import joining
from firephase_client.connection.session import LinkChanged
from firephase_client.connection.websocket import remote
from firephase_client.failure import Failure
from firephase_client.launch.connect import SeatWanted, take_seat
from firephase_client.launch.headless import fetch_log
from firephase_client.seats.seat import Seat
from firephase_server.lobby.handler import RequestHandler
from tests.support.servers import EAGER, eventually, refusal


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


async def test_a_command_locks_a_new_battle_and_no_other(net, with_password, capsys, monkeypatch):
    monkeypatch.setenv("FIREPHASE_BATTLE_PASSWORD", "sesame")
    await net.start()
    await net.create()
    with pytest.raises(Failure, match="exists already, with no password"):
        await take_seat(net.address, SeatWanted("yard", locking=True), "regular")
    assert not with_password

    await (await take_seat(net.address, SeatWanted("пир 1", locking=True), "regular")).close()
    assert await refusal(joining.watch(net.server, "пир 1")) == Problem.BATTLE_PASSWORD
    key = net.battles.gate.players_key(net.battles.find("пир 1")).key
    assert f"http://{net.address}/?key={key}#%D0%BF%D0%B8%D1%80%201" in capsys.readouterr().err
    assert await refusal(joining.watch(net.server, "пир 1", "", key)) == Problem.BATTLE_PASSWORD
    spectator = await joining.watch(net.server, "пир 1", "", "sesame")
    await spectator.close()
    assert spectator.watch_link is None


async def test_a_new_battle_never_gets_the_servers_password(net, monkeypatch):
    await net.start(password="sesame")
    monkeypatch.setenv("FIREPHASE_PASSWORD", "sesame")
    locking = SeatWanted("yard", locking=True)
    with pytest.raises(Failure, match="Set FIREPHASE_BATTLE_PASSWORD"):
        await take_seat(net.address, locking, "regular")
    assert not net.battles.store.has("yard")

    monkeypatch.setenv("FIREPHASE_BATTLE_PASSWORD", "inner")
    await (await take_seat(net.address, locking, "regular")).close()
    assert await refusal(joining.watch(net.server, "yard", "", "sesame")) == "battle-password"
    assert Side.STEEL in (await fetch_log(net.address, "yard")).seats


@pytest.mark.parametrize("scheme", ["", "ws://"])
async def test_a_seats_owner_gets_back_while_another_at_his_address_guesses(net, scheme):
    await net.start(password="sesame", password_attempts=2)
    net.server = remote(address := scheme + net.address, "sesame")
    net.server.timing = EAGER
    listing = await net.create()
    seats = {side: Seat.new(address, listing, side.value) for side in (Side.STEEL, Side.EMPIRE)}
    bob, ann = [net.follow(await joining.sit_down(net.server, seats[s], s)) for s in seats]

    async def guesses(*seat):
        hello = m.Hello(m.VERSION, "guess", *seat)
        return [(await (await net.raw(hello=False)).ask(hello)).code for _ in range(3)]

    assert await guesses() == ["password", "password", "too-many-attempts"]
    assert await guesses("yard", ann.seat.token) == ["password", "password", "too-many-attempts"]
    for made_up in ("0" * 64, bob.seat.key):
        assert set(await guesses("yard", made_up)) == {"too-many-attempts"}
    net.battles.rooms["yard"].audience.players[Side.STEEL].close()
    await eventually(lambda: LinkChanged(online=True) in bob.news)
    assert await refusal(remote(address, "wrong").knock()) == "password"
    await remote(address, "sesame").knock()

"""A seat's token goes only to the server that gave the seat, whoever asks."""

import asyncio
import shutil
import sys

import pytest
from msgspec.structs import replace

from firephase import Side
from firephase.protocol import messages as m
from firephase_client.connection import joining
from firephase_client.connection.known_servers import PINS, ChangedHostKey, pin, pinned_keys
from firephase_client.connection.trust import NewAddress, WrongServer, release_token
from firephase_client.connection.websocket import remote
from firephase_client.failure import Failure
from firephase_client.launch import asking, connect
from firephase_client.my_battles.battle import Silence
from firephase_client.my_battles.watch import BattleTracker, inquire
from firephase_client.problems import describe
from firephase_client.seats.seat import Seat, own_seats, read_seat, seat_file
from tests.support.logs import steels_seat
from tests.support.processes import PATIENCE
from tests.support.servers import Net
from tests.support.systems import needs_unix

KEY, OTHER_KEY = (f"SHA256:{letter * 43}" for letter in "ab")


def stored(seat):
    return read_seat(seat_file(seat.key))


async def left_seat(net, bot=None, **settings):
    await net.start(**settings)
    seat = Seat.new(net.address, await net.create(), "steel", bot)
    await (await joining.sit_down(net.server, seat, Side.STEEL)).close()
    return stored(seat)


async def impostor(net, port=0):
    """It has all of the server's battles, and another key."""
    await net.stop()
    copy = await net.enter_async_context(Net(net.folder.with_name("copy")))
    shutil.copytree(net.folder, copy.folder, ignore=shutil.ignore_patterns("ssh_host_key"))
    copy.port = port
    await copy.start()
    return copy


def take(address, bot=None):
    return connect.take_seat(address, connect.SeatWanted("yard", Side.STEEL, "steel"), bot)


async def test_a_key_under_another_battles_name_finds_no_seat(net):
    await left_seat(net)
    listing = await joining.find(net.server, "yard")
    assert list(own_seats(listing)) == [Side.STEEL]
    assert own_seats(replace(listing, battle="bait")) == {}


async def test_a_seat_follows_its_server_to_a_new_address_unasked(net):
    seat = await left_seat(net)
    assert [seat.server] == pinned_keys(net.address) == [net.doors.fingerprint]
    await net.stop()
    net.port = 0
    await net.start()
    await (await take(net.address)).close()
    assert stored(seat) == replace(seat, address=net.address)


async def test_a_battles_name_gets_no_server_past_anothers_pin(net, monkeypatch):
    at_first = await left_seat(net, password="sesame")
    await net.stop()
    second = await net.enter_async_context(Net(net.folder.with_name("second")))
    at_second = await left_seat(second, password="other")
    await second.stop()
    second.port = net.port
    await second.start(password="other")
    monkeypatch.setenv("FIREPHASE_PASSWORD", "sesame")
    with pytest.raises(ChangedHostKey):  # and not a wrong password
        await take(net.address)
    assert pinned_keys(net.address) == [at_first.server]

    monkeypatch.setenv("FIREPHASE_PASSWORD", "other")
    await (await take(f"{net.address}#{at_second.server}")).close()
    assert (stored(at_first), stored(at_second).address) == (at_first, net.address)


async def test_a_visit_to_the_new_address_moves_every_seat_of_that_server(net):
    seat, elsewhere = await left_seat(net), steels_seat("b.example")
    watch = BattleTracker()
    watch.read_seats()
    await net.stop()
    net.port = 0
    await net.start()
    server = asking.server_at(net.address)
    await asking.entering(server, lambda _password: server.knock())
    assert (stored(seat).address, stored(elsewhere)) == (net.address, elsewhere)
    watch.read_seats()
    await watch.ask()
    assert [(b.address, b.silence) for b in watch.battles] == [(net.address, None)]


@needs_unix
async def test_a_seat_moves_between_tls_and_ssh_but_never_to_a_plain_link(net):
    seat = await left_seat(net, ssh=True)
    for address in (f"ssh://127.0.0.1:{net.doors.ssh_port}", net.address):
        await (await take(address)).close()
        assert stored(seat).address == address
    with pytest.raises(WrongServer) as wrong:
        await take(f"ws://{net.address}")
    assert f"Join at {net.address}" in describe(wrong.value)


@pytest.mark.parametrize("bot", [None, "regular"])
async def test_a_server_that_lists_the_seat_under_another_key_gets_no_token(net, bot):
    seat = await left_seat(net, bot)
    copy = await impostor(net)
    for attempt in (
        take(copy.address, bot),
        joining.resume(remote(copy.address), seat),
        remote(copy.address).ask(m.WithdrawBattle("yard", seat.token), m.Withdrawn),
    ):
        with pytest.raises(WrongServer) as wrong:
            await attempt
    for named in (seat.server, copy.doors.fingerprint, net.address, str(seat_file(seat.key))):
        assert named in describe(wrong.value)
    assert stored(seat) == seat

    file = seat_file(seat.key)  # as the message says, if the host confirms it
    file.write_text(file.read_text().replace(seat.server, copy.doors.fingerprint))
    await (await take(copy.address, bot)).close()


async def test_a_changed_key_stops_a_reconnect_and_a_new_pin_does_not_free_the_token(net):
    await net.start()
    steel, _empire = await net.battle()
    copy = await impostor(net, net.port)
    with pytest.raises(ChangedHostKey) as changed:
        await asyncio.wait_for(steel.task, PATIENCE)
    for named in (net.address, net.doors.fingerprint, copy.doors.fingerprint, str(PINS.path)):
        assert named in describe(changed.value)
    with pytest.raises(ChangedHostKey):
        await remote(net.address, announced=copy.doors.fingerprint).knock()

    await remote(f"Host key:  {copy.doors.fingerprint} at {net.address}").knock()
    assert pinned_keys(net.address) == [copy.doors.fingerprint]
    with pytest.raises(WrongServer):
        await take(net.address)


@pytest.mark.parametrize("agrees", [True, False, None])
async def test_a_pasted_new_key_gets_its_hosts_seats_only_on_a_yes(net, monkeypatch, agrees):
    seat = await left_seat(net)
    second = replace(seat, token="c" * 64, battle="barn", address="ssh://127.0.0.1")
    second.save()
    seat_file(second.key).with_suffix(".seen").touch()
    new_key = (await impostor(net, net.port)).doors.fingerprint
    answers = await inquire(remote(net.address), {seat.key: "yard"}, PATIENCE)
    assert answers == {seat.key: Silence.CHANGED_KEY}

    monkeypatch.setattr(sys.stdin, "isatty", lambda: agrees is not None)
    monkeypatch.setattr(asking.click, "confirm", lambda *_words, **_options: agrees)
    pasted = f"Host key:  {new_key} at {net.address}"
    if agrees:
        await (await take(pasted)).close()
    else:
        with pytest.raises(Failure, match="not sent" if agrees is False else "at a terminal"):
            await take(pasted)
    assert {stored(seat).server, stored(second).server} == {new_key if agrees else seat.server}


async def test_a_new_key_under_another_name_of_the_host_says_what_to_type(net, monkeypatch):
    seat = await left_seat(net)
    replace(seat, address=f"localhost:{net.port}").save()
    new_key = (await impostor(net, net.port)).doors.fingerprint
    with pytest.raises(WrongServer) as wrong:
        await take(f"Host key:  {new_key} at {net.address}")
    advised = f"localhost:{net.port}#{new_key}"
    assert advised in describe(wrong.value)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(asking.click, "confirm", lambda *_words, **_options: True)
    await (await take(advised)).close()
    assert stored(seat).server == new_key


async def test_a_strangers_invitation_leads_to_no_question(net):
    await left_seat(net)
    stranger = await impostor(net)
    with pytest.raises(WrongServer):
        await take(f"Host key:  {stranger.doors.fingerprint} at {stranger.address}")


async def test_at_a_first_visit_the_key_must_be_the_one_that_was_given_or_announced(net):
    await net.start()
    for server in (remote(f"{net.address}#{KEY}"), remote(net.address, announced=KEY)):
        with pytest.raises(ChangedHostKey) as changed:
            await server.knock()
        assert "for his invitation again" in describe(changed.value)
    assert not PINS.path.exists()


@pytest.mark.parametrize("taken_at", ["B.example:7340", "ws://b.example:7340/", " b.example"])
def test_a_seat_with_no_key_takes_the_one_at_its_own_address(taken_at):
    seat = steels_seat(taken_at)
    with pytest.raises(NewAddress):
        release_token(seat.token, "c.example", KEY, own=False)
    release_token(seat.token, "b.example", KEY, own=False)
    with pytest.raises(WrongServer):
        release_token(seat.token, "b.example", OTHER_KEY, own=False)


def test_an_old_ssh_seat_belongs_to_the_key_that_was_pinned_for_it():
    seat = steels_seat("ssh://b.example")
    pin("b.example:7322", KEY)
    for address, identity in (("b.example", OTHER_KEY), ("ws://localhost:7340", "")):
        with pytest.raises(WrongServer):
            release_token(seat.token, address, identity, own=False)
    release_token(seat.token, "c.example", KEY, own=False)
    assert stored(seat).server == KEY


def test_a_wss_seat_belongs_to_its_name():
    seat = steels_seat("wss://B.example/game")
    for address, identity in (("b.example:443", KEY), ("wss://c.example", "wss://c.example")):
        with pytest.raises(WrongServer):
            release_token(seat.token, address, identity, own=False)
    release_token(seat.token, "wss://b.example:8443", remote("wss://b.example").identity, own=False)


@pytest.mark.parametrize("bot", [None, "regular"])
@pytest.mark.parametrize("agrees", [True, False, None])
async def test_a_seat_with_no_key_goes_elsewhere_only_on_a_yes(net, monkeypatch, agrees, bot):
    seat = await left_seat(net, bot)
    (old := replace(seat, address="elsewhere:7340", server="")).save()
    monkeypatch.setattr(sys.stdin, "isatty", lambda: agrees is not None)
    monkeypatch.setattr(asking.click, "confirm", lambda *_words, **_options: agrees)
    if agrees:
        await (await take(net.address, bot)).close()
    else:
        with pytest.raises(Failure, match="not sent" if agrees is False else "at a terminal"):
            await take(net.address, bot)
    assert stored(seat) == (seat if agrees else old)

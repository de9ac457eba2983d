import asyncio

import pytest

from firephase.files.text import FileError
from firephase.locales import LANGUAGES, set_language
from firephase.rules.model.orders import EndPhase, Resign
from firephase.rules.model.units import Side
from firephase_client.address import (
    BadAddress,
    bare_address,
    given_key,
    server_url,
)
from firephase_client.connection import joining, websocket
from firephase_client.connection.session import LinkChanged
from firephase_client.hosting.opening import Doors, invitation
from firephase_client.problems import describe
from firephase_client.seats.seat import own_seats, saved_seats
from firephase_client.user.home import home
from tests.support.servers import eventually, in_step
from tests.support.systems import UNIX


async def test_a_dead_link_is_noticed_and_what_was_missed_is_caught_up(net, monkeypatch):
    await net.start()
    await net.create()
    steel = await net.sit(Side.STEEL)
    with monkeypatch.context() as impatient:
        impatient.setattr(websocket, "PING_INTERVAL", 0.05)
        impatient.setattr(websocket, "SILENCE", 0.5)
        empire = await net.sit(Side.EMPIRE)
    await eventually(lambda: steel.log.begun)
    net.battles.rooms["yard"].audience.players[Side.EMPIRE].transport.pause_reading()
    await eventually(lambda: LinkChanged(online=False) in empire.news)
    await steel.order(EndPhase())
    await eventually(lambda: empire.online)
    await in_step(steel, empire)


async def test_a_slow_link_is_not_a_dead_one(net, monkeypatch):
    await net.start()
    await net.create()
    monkeypatch.setattr(websocket, "PING_INTERVAL", 0.05)
    monkeypatch.setattr(websocket, "SILENCE", 0.5)

    async def carry(reader, writer):
        while data := await reader.read(800):
            writer.write(data)
            await asyncio.sleep(0.02)
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", net.port)
        net.run(carry(reader, far_writer))
        net.run(carry(far_reader, writer))

    slow = await asyncio.start_server(relay, "127.0.0.1", 0)
    net.callback(slow.close)
    server = websocket.remote(f"127.0.0.1:{slow.sockets[0].getsockname()[1]}")
    assert (await joining.read_log(server, "yard")).last.n == 1


async def test_seats_are_saved_until_the_result_and_a_spoilt_one_is_named(net):
    await net.start()
    steel, empire = await net.battle()
    assert {seat.token for seat in saved_seats()} == {steel.seat.token, empire.seat.token}
    files = list((home() / "seats").glob("*.json"))
    if UNIX:
        assert [file.stat().st_mode & 0o077 for file in files] == [0, 0]
    await steel.order(Resign())
    await in_step(steel, empire)
    assert saved_seats() == []

    files[0].write_bytes(files[0].read_bytes()[:40])
    assert saved_seats() == []
    with pytest.raises(FileError, match="the seat cannot be read"):
        own_seats(await joining.find(net.server, "yard"))


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("den", "tls://den:7340"),
        (" den:80 ", "tls://den:80"),
        ("firephase join 10.0.0.5:7340", "tls://10.0.0.5:7340"),
        ("To play:   firephase join den:9 To watch:  firephase watch den:9", "tls://den:9"),
        ("Другие вводят:\xa0`firephase\xa0watch [::1]:9`.", "tls://[::1]:9"),
        ("$ .venv/bin/firephase join wss://den friday --side steel", "wss://den"),
        ("<den:80>.", "tls://den:80"),
        ("«den»", "tls://den:7340"),
        ("den.example.", "tls://den.example.:7340"),
        ("firephase", "tls://firephase:7340"),
        ("::1", "tls://[::1]:7340"),
        ("[::1]:9", "tls://[::1]:9"),
        ("wss://den.example/game", "wss://den.example/game"),
        ("ws://localhost:7340", "ws://localhost:7340"),
        ("Browser:   http://den:9/?key=0123#friday", "tls://den:9"),
        ("see https://den.example/game/.", "wss://den.example/game"),
        (f"Ключ хоста: SHA256:{'a' * 43} на den:9", "tls://den:9"),
        (f"den:9#SHA256:{'a' * 43}", "tls://den:9"),
        (f"firephase join den:9#SHA256:{'a' * 43} friday", "tls://den:9"),
    ],
)
def test_addresses(typed, url):
    assert server_url(typed) == url


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "den:0",
        "den:99999",
        "ftp://den",
        "a b",
        "me@den",
        "[::1",
        "10,0,0,5",
        "firephase join --name Ann den",
    ],
)
def test_what_is_no_address(typed):
    with pytest.raises(BadAddress):
        server_url(typed)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_of_an_invitation_is_an_address_and_so_is_the_whole(language):
    set_language(language)
    key = "SHA256:" + "a+/" * 14 + "b"
    lines = list(invitation(["10.0.0.5"], Doors(7341, 7323, key, "/?key=0123")))
    assert set(map(server_url, lines)) == {"tls://10.0.0.5:7341", "ssh://10.0.0.5:7323"}
    for typed in (lines[-1], " ".join(lines)):
        assert (bare_address(typed), given_key(typed)) == ("10.0.0.5:7341", key)


KEY = "SHA256:" + "a" * 43


@pytest.mark.parametrize(
    "key", [KEY[:-1], KEY + "a", KEY.lower(), KEY.replace("aaa", "aаa", 1), "SHA256: aaa"]
)
def test_a_spoiled_key_is_refused_wherever_it_stands_and_when_it_is_offered_again(key):
    lines = list(invitation(["den"], Doors(7341, 7323, key, "/")))
    for typed in (" ".join(lines), lines[-1], f"den#{key}", f"ssh den {key}", f"den#{KEY} {key}"):
        for attempt in (typed, f"{bare_address(typed)}#{given_key(typed)}"):
            with pytest.raises(BadAddress) as bad:
                server_url(attempt)
            assert "not one whole key" in describe(bad.value)


@pytest.mark.parametrize("address", ["ws://localhost:9", "wss://den", "https://den/"])
def test_a_key_is_refused_on_a_link_that_could_not_check_it(address):
    with pytest.raises(BadAddress, match="key cannot be checked"):
        server_url(f"{address}#{KEY}")


@pytest.mark.parametrize("typed", [f"«den#{KEY}».", f"den#{KEY}=", f"den#{KEY} {KEY}"])
def test_a_whole_key_is_found_in_a_message(typed):
    assert (server_url(typed), given_key(typed)) == ("tls://den:7340", KEY)

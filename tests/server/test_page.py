"""The page's side of the game's port: who gets what, with no browser."""

import asyncio
import gzip
import json
import socket
from urllib.parse import parse_qs, urlsplit

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from firephase.page.steps import StepWriter
from firephase.protocol import messages as m
from firephase.protocol.codec import encode
from firephase.rules.model.orders import EndPhase, Resign
from firephase.rules.model.units import Side
from firephase_server.page import feed as feeds
from firephase_server.page import watched_steps as showings
from firephase_server.storage.damage import Damage, DamagedBattle
from tests.support.processes import PATIENCE
from tests.support.servers import eventually

DEEP = '{"x":' + "[" * 30_000


async def get(net, path="/", method="GET", **headers):
    """The status, the head and the body."""
    reader, writer = await asyncio.open_connection("127.0.0.1", net.port)
    headers = {"Host": net.address} | headers
    lines = [f"{name.replace('_', '-')}: {value}" for name, value in headers.items() if value]
    writer.write("\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode())
    head, _gap, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    return int(head.split()[1]), head.decode(), body


async def dial(net, path="/feed", host=None, origin=None):
    """Always to the test's own server, whatever name the request gives it."""
    port = socket.create_connection(("127.0.0.1", net.port))
    link = await connect(f"ws://{host or net.address}{path}", sock=port, origin=origin)
    net.callback(link.transport.abort)
    return link


async def feed(net, **asked):
    await (link := await dial(net)).send(json.dumps(asked))
    return link


async def until(link, kind, condition=lambda _message: True):
    async with asyncio.timeout(PATIENCE):
        while True:
            if (message := json.loads(await link.recv()))["type"] == kind and condition(message):
                return message


async def last_words(link):
    """All that it is told before it is closed."""
    heard = []
    with pytest.raises(ConnectionClosed):
        while True:
            heard.append(json.loads(await asyncio.wait_for(link.recv(), PATIENCE)))
    return heard


async def test_only_the_page_is_served_under_a_strict_policy(net):
    await net.start()
    status, head, body = await get(net)
    assert status == 200
    assert "Content-Security-Policy: default-src 'none'" in head
    assert "unsafe" not in head
    assert gzip.decompress((await get(net, "/?x", Accept_Encoding="gzip, br"))[2]) == body
    for path in ("/main.js", "/../battles.sqlite", "//etc/passwd", "/%2e%2e/", "/feed"):
        assert (await get(net, path))[0] == 404
    assert (await get(net, method="DELETE"))[0] == 405


async def test_another_site_cannot_read_the_page_or_its_feed(net):
    await net.start(["https://game.example.org"])
    for host in ("localhost:1", "[::1]:7340", "10.0.0.5", "GAME.example.org", socket.gethostname()):
        assert (await get(net, Host=host))[0] == 200
    for host in ("evil.test", "127.0.0.1.evil.test", "evil.test@localhost", "[", None):
        assert (await get(net, Host=host))[0] == 403
    for host, origin in (
        ("evil.test", "http://evil.test"),
        ("evil.test", None),
        (None, "http://evil.test"),
        (None, "http://127.0.0.1:1"),
        (None, "null"),
    ):
        with pytest.raises(InvalidStatus, match="403"):
            await dial(net, host=host, origin=origin)
    await dial(net, origin=f"http://{net.address}")
    await dial(net, origin="https://game.example.org")


async def test_the_games_own_protocol_minds_no_host_and_is_closed_to_the_page(net):
    await net.start()
    await dial(net, "/", host="any.name.test")
    with pytest.raises(InvalidStatus, match="403"):
        await dial(net, "/", origin=f"http://{net.address}")


async def test_a_host_can_turn_it_off(net):
    await net.start(page=False)
    assert (await get(net))[0] == 426
    with pytest.raises(InvalidStatus, match="403"):
        await dial(net, origin=f"http://{net.address}")
    await net.server.knock()


async def test_it_takes_no_password_and_a_key_opens_only_what_it_was_given_for(net):
    await net.start(password="sesame")
    keys = {}
    for battle, password in (("yard", "inner"), ("vault", "inner"), ("open", None)):
        await net.create(battle, password=password)
        link = (await net.sit(Side.STEEL, battle, password)).watch_link
        keys[battle] = parse_qs(urlsplit(link).query)["key"][0]
    hosts = net.doors.page.removeprefix("/?key=")

    async def refusal(**asked):
        (told,) = await last_words(await feed(net, **asked))
        return told["code"]

    assert await refusal(password="sesame") == await refusal(key="sesame") == "password"
    for battle in (None, "vault", "open", "unknown"):
        assert await refusal(key=keys["yard"], battle=battle) == "password"
    await net.create("other")
    for battle in (None, "yard", "other"):
        assert await refusal(key=keys["open"], battle=battle) == "password"
    renumbered = f"{keys['open'][:24]}{net.battles.find('other').id:x}"
    assert await refusal(key=renumbered, battle="other") == "password"
    assert await refusal(key=hosts, battle="yard") == "battle-password"
    await until(await feed(net, key=hosts, battle="other"), "steps")
    await until(await feed(net, key=keys["yard"], battle="YARD"), "steps")
    await until(await feed(net, key=keys["open"], battle="open"), "steps")
    await until(await feed(net, key=hosts), "battles")
    player = await net.raw(hello=False)
    assert (await player.ask(m.Hello(m.VERSION, keys["open"]))).code == "password"

    await net.stop()
    await net.start(password="changed")
    assert await refusal(key=hosts) == "password"
    for battle, key in keys.items():
        assert await refusal(key=key, battle=battle) == "password"


async def test_a_players_key_opens_the_rematches_and_no_battle_that_only_has_such_a_name(net):
    await net.start(password="sesame")
    steel, _empire = await net.battle()
    key = parse_qs(urlsplit(steel.watch_link).query)["key"][0]
    await net.create("yard-2")
    await steel.order(Resign())
    await steel.send(m.Rematch())
    await eventually(lambda: net.battles.find("yard").rematch == "yard-3")
    await until(await feed(net, key=key, battle="yard-3"), "steps")
    net.battles.delete("yard-3")
    await net.create("yard-3")
    for battle in ("yard-2", "yard-3"):
        assert (await last_words(await feed(net, key=key, battle=battle)))[0]["code"] == "password"


@pytest.mark.parametrize(
    "frame",
    ["", "[]", '{"battle": 1}', '{"language": "../x"}', '{"battle": "\\ud800"}', b"\xff", DEEP],
    ids=range(7),
)
async def test_a_bad_request_is_refused(net, frame):
    await net.start()
    await (link := await dial(net)).send(frame)
    assert [told["code"] for told in await last_words(link)] == ["bad-frame"]


async def test_it_counts_among_the_spectators_and_can_change_nothing(net):
    await net.start(non_players=1)
    steel, _empire = await net.battle()
    link = await feed(net, battle="yard")
    await eventually(lambda: steel.presence.spectators == 1)
    assert (await last_words(await feed(net)))[0]["code"] == "server-full"
    await link.send(encode(m.Submit(Resign(), 3)))
    assert (await last_words(link))[-1]["code"] == "spectator"
    await eventually(lambda: steel.presence.spectators == 0)
    assert steel.log.last.n == 3


async def test_an_entry_is_worked_out_once_for_each_language(net, monkeypatch):
    await net.start()
    steel, _empire = await net.battle()
    links = [await feed(net, battle="yard", language=code) for code in ("en", "ru", "ru", "en")]
    for link in links:
        await until(link, "steps", lambda message: not message["more"])
    added, add = [], StepWriter.add
    monkeypatch.setattr(
        StepWriter, "add", lambda self, entry: added.append(entry) or add(self, entry)
    )
    await steel.order(EndPhase())
    lines = [(await until(link, "steps"))["steps"][0]["lines"][0][0] for link in links]
    assert lines[0] == lines[3] == "Turn 1: Steel fires" != lines[1] == lines[2]
    assert len(added) == 2


async def test_a_long_catch_up_comes_in_order_and_lets_the_players_play(net, monkeypatch):
    await net.start()
    steel, empire = await net.battle()
    for player in (steel, steel, empire, empire) * 5:
        await player.until(lambda: player.must_act)  # noqa: B023
        await player.order(EndPhase())
    clock = iter(range(10**9))
    monkeypatch.setattr(showings, "monotonic", lambda: next(clock) * 0.003)  # an entry a slice
    link, entries = await feed(net, battle="yard"), []
    await empire.order(Resign())
    while steel.log.last.n not in entries or not steel.log.battle.result:
        entries += [step["entry"] for step in (await until(link, "steps"))["steps"]]
    assert entries == list(range(1, 25))


async def test_a_quiet_feed_shows_life_and_a_deleted_battle_ends_it(net, monkeypatch):
    monkeypatch.setattr(feeds, "HEARTBEAT", 0.01)
    await net.start()
    await net.create()
    link = await feed(net, battle="yard")
    await until(link, "alive")
    net.battles.delete("yard")
    assert "no-such-battle" in [told.get("code") for told in await last_words(link)]


@pytest.mark.parametrize(
    ("language", "cause"), [("en", "entry 3 is missing"), ("ru", "пропал пункт журнала 3")]
)
def test_the_cause_of_damage_is_in_the_pages_language(language, cause):
    frame = encode(DamagedBattle("yard", Damage("entry {n} is missing", n=3)).refused)
    assert json.loads(feeds._for_page(frame, language))["details"]["cause"] == cause

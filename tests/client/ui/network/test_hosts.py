"""The page that Join and Watch open on. Real announcements are tested in tests/hosting."""

from contextlib import asynccontextmanager

import pytest

from firephase_client.connection.discovery import LanHost
from firephase_client.connection.known_servers import MOST_KEPT, note_visit, visited
from firephase_client.connection.websocket import remote
from firephase_client.ui.flows import servers
from firephase_client.user.home import home
from tests.support.screen import running


@pytest.fixture
def lan(monkeypatch):
    """The hosts that the page is told of."""

    @asynccontextmanager
    async def browsing():
        yield lambda: hosts

    hosts = []
    monkeypatch.setattr(servers, "browsing", browsing)
    monkeypatch.setattr(servers, "discovery_allowed", lambda: True)
    return hosts


def join(**settings):
    return running(servers.visit, **settings)


async def test_the_first_host_is_one_enter_away_however_the_list_shifts(net, lan):
    await net.start()
    async with join() as game:
        await game.sees("Looking for hosts")
        lan.append(LanHost("[red]戦車", net.address, None, False))
        await game.sees("▸ [red]戦車")
        lan.insert(0, LanHost("Abe", "127.0.0.1:1", "ssh://127.0.0.1:2", True))
        await game.sees("password")
        assert game.text.count("Abe") == 1
        assert "▸ [red]戦車" in game.text
        await game.keys("enter")
        await game.sees(f"Lobby: {net.address}")
    assert visited() == [net.address]


async def test_arrows_and_clicks_fill_the_field_and_typing_replaces_it(net, lan):
    await net.start()
    lan.append(LanHost("Abe", "127.0.0.1:1", None, False))
    note_visit(net.address)
    note_visit("ws://127.0.0.1:1")
    async with join(address="elsewhere") as game:
        await game.sees("used before")
        assert "▸" not in game.text
        assert "ws://" not in game.text
        await game.keys("down")
        assert "▸ Abe" in game.text
        await game.keys("x")
        assert "Address   x " in game.text
        assert "▸" not in game.text
        await game.click("used before")
        assert f"Address   {net.address}" in game.text
        await game.click("used before")
        await game.sees(f"Lobby: {net.address}")


async def test_a_server_has_one_row_by_whichever_addresses_it_was_visited(net, lan):
    await net.start(ssh=True)
    for address in (net.address, f"ssh://127.0.0.1:{net.doors.ssh_port}"):
        await remote(address).knock()
        note_visit(address)
    async with join() as game:
        await game.sees("used before")
        assert game.text.count("used before") == 1
        lan.append(LanHost("Abe", "127.0.0.1:1", None, False, net.doors.fingerprint))
        await game.sees("Abe")
        assert "used before" not in game.text


async def test_the_setting_turns_looking_off(lan):
    lan.append(LanHost("Abe", "127.0.0.1:1", None, False))
    async with join(discovery=False) as game:
        await game.sees("is turned off")
        assert "Abe" not in game.text


def test_the_list_of_visits_is_short_and_outlasts_damage():
    for n in range(1, MOST_KEPT + 5):
        note_visit(f"host:{n}")
    assert visited()[0] == f"host:{MOST_KEPT + 4}"
    assert len(visited()) == MOST_KEPT
    (home() / "visited").write_text("ftp://no\r\nyes:1\r\n")
    assert visited() == ["yes:1"]
    (home() / "visited").write_bytes(b"ab\0\0")
    note_visit("again")
    assert visited() == ["again"]

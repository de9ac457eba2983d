"""On the way into a network battle: an address, a name, a seat in use, a long log, and quitting."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import pytest
from msgspec.structs import replace
from textual import events

from firephase import Side, load_ruleset, parse_ruleset
from firephase.protocol.problems import Denied
from firephase_client.connection import joining
from firephase_client.connection.link import Timing
from firephase_client.failure import Failure
from firephase_client.hosting.embedded import Embedded, Hosted
from firephase_client.launch.connect import SeatWanted, take_seat
from firephase_client.seats.seat import own_seats
from firephase_client.ui.flows.lobby import lobby
from firephase_client.ui.flows.menu import main_menu
from firephase_client.user.settings import Settings
from tests.support.screen import running


@asynccontextmanager
async def menu(net=None, **settings):
    """With `net`, its server stands in for the one that Host starts."""

    async def host(**_options):
        hosting.hosted = Hosted(net.server, [net.address])
        return hosting.hosted

    async with Embedded(load_ruleset()) as hosting:
        hosting.host = host
        async with running(main_menu, hosting, **settings) as game:
            yield game


async def full_battle(net):
    """Steel's seat is this user's, and open elsewhere. Empire's is somebody else's."""
    await net.start()
    steel, empire = await net.battle()
    empire.seat.forget()
    return steel


async def test_a_pasted_invitation_leads_to_its_lobby(net):
    await net.start()
    async with menu() as game:
        await game.click("Join")
        assert "192.168.1.20:7340" in game.text
        await game.paste(f"Others type:  firephase join {net.address}\n")
        await game.keys("enter")
        await game.sees(f"Lobby: {net.address}")


async def test_an_address_stays_after_any_error_and_can_be_mended(net):
    await net.start()
    await net.stop()
    async with menu() as game:
        await game.click("Join")
        await game.type(f"{net.address}x")
        await game.sees("is not an address")
        await game.keys("backspace enter")
        await game.sees("Cannot reach")
        await game.keys("escape enter")  # out to the menu, and in again
        await net.start()
        await game.keys("enter")
        await game.sees("No battles yet")


async def test_a_battles_name_that_is_taken_keeps_its_form(net):
    await net.start()
    await net.create()
    async with running(partial(lobby, server=net.server)) as game:
        await game.sees("yard")
        await game.keys("n enter down")
        await game.type("yard")
        await game.keys("right")
        await game.click("Create")
        await game.sees("There is a battle 'yard' already")
        await game.keys("down")
        await game.type("2")
        await game.click("Create")
        await game.sees("Empire: Tester takes the seat")
        assert (await joining.find(net.server, "yard2")).players


async def test_a_name_is_asked_for_once_before_the_first_seat(net):
    await net.start()
    await net.create()
    async with running(partial(lobby, server=net.server), name="") as game:
        await game.sees("yard")
        await game.keys("enter")
        await game.sees("What is your name?")
        await game.type("\u3164")
        assert "A name has 1 to" in game.text
        await game.keys("backspace")
        await game.type("Томоко")
        await game.sees("Томоко takes the seat")
        await game.keys("q enter")
        await game.sees("You are Томоко")
        await game.sees("n new battle")
        await game.keys("n")
        await game.sees("Pick a mission")
    assert Settings.load().name == "Томоко"


@pytest.mark.parametrize("way", ["lobby", "continue"])
async def test_a_seat_in_another_window_is_taken_over_only_on_a_yes(net, way):
    old = await full_battle(net)
    async with running(partial(lobby, server=net.server)) if way == "lobby" else menu() as game:

        async def ask():
            if way == "continue" and "Tutorial" in game.text:
                await game.click("My battles")
            await game.sees("yard")
            await game.keys("enter")
            await game.sees("open in another window")

        await ask()
        await game.keys("escape")
        assert old.online
        await ask()
        await game.keys("enter")
        await game.sees("STEEL moves (you)")
        with pytest.raises(Denied, match="taken over"):
            await old.task


async def test_the_command_line_offers_to_take_a_seat_over(net, window):
    old = await full_battle(net)
    with pytest.raises(Failure, match="Add --name steel to take it over"):  # with no terminal
        await take_seat(net.address, SeatWanted("yard"))
    assert old.online
    with window("join", net.address, "yard") as game:
        await asyncio.to_thread(game.sees, "Take the seat over? [Y/n]")
        game.send(b"\r")
        await asyncio.to_thread(game.sees, "STEEL moves (you)")


async def test_the_command_line_asks_for_a_name_and_keeps_it(net, window):
    await net.start()
    with window("join", net.address, "friday") as game:
        await asyncio.to_thread(game.sees, "Your name")
        game.send(b"Ann\r")
        await asyncio.to_thread(game.sees, "Ann takes the seat")
    assert Settings.load().name == "Ann"


async def test_a_token_goes_to_a_new_address_only_on_a_yes(net):
    old = await full_battle(net)
    replace(old.seat, address="elsewhere:7340", server="").save()
    async with running(partial(lobby, server=net.server)) as game:
        for answer, address in (("escape", "elsewhere:7340"), ("enter", net.address)):
            await game.sees("yard")
            await game.keys("enter enter")
            await game.sees("Is this the same server?")
            assert old.online
            await game.keys(answer)
            listing = await joining.find(net.server, "yard")
            assert own_seats(listing)[Side.STEEL].address == address
        await game.sees("STEEL moves (you)")


@pytest.mark.parametrize("patient", [True, False])
async def test_a_long_catch_up_shows_a_bar_and_can_be_given_up(net, monkeypatch, patient):
    await full_battle(net)
    server = replace(net.server, timing=Timing(check=-1))
    started, finish, watch = asyncio.Event(), asyncio.Event(), joining.watch

    async def slow_watch(*arguments):
        await started.wait()
        session = await watch(*arguments)
        try:
            await finish.wait()
        except asyncio.CancelledError:
            await session.close()
            raise
        return session

    monkeypatch.setattr(joining, "watch", slow_watch)
    async with running(partial(lobby, server=server)) as game:
        await game.sees("yard")
        game.app.post_message(events.Key("w", "w"))
        await game.until(lambda: "Connecting…" in game.text)
        started.set()
        await game.until(lambda: "Checking the battle so far" in game.text and "100%" in game.text)
        finish.set() if patient else game.app.post_message(events.Key("escape", None))
        await game.sees("STEEL moves" if patient else "Lobby")


@pytest.mark.parametrize("keys", ["escape escape", "ctrl+q"])
async def test_quitting_asks_first_while_a_friend_plays_on_our_server(net, keys):
    await net.start()
    await net.create()
    await net.sit(Side.EMPIRE)
    async with menu(net) as game:
        await game.click("Host")
        await game.keys("enter " + keys)
        await game.sees("Playing on your server now: empire.")
        await game.keys("escape")
        assert not game.over
        await game.keys(keys.split()[-1])
        await game.sees("Stop the server?")
        await game.keys("enter")
        await game.until(lambda: game.over)
        assert not game.app.exit_message


async def test_a_host_who_is_alone_quits_unasked(net):
    await net.start()
    async with menu(net) as game:
        await game.click("Host")
        await game.keys("enter")
        await game.sees("No battles yet")
        await game.keys("n enter enter")
        await game.sees("Waiting for an opponent")
        await game.keys("ctrl+q")
        await game.until(lambda: game.over)
        assert not game.app.exit_message


async def test_the_lobby_and_the_briefing_name_a_hosts_edits(net):
    edited = load_ruleset().source.replace("command = ", "command = 1", 1)
    await net.start(ruleset=parse_ruleset(edited))
    warning = "The tables differ from the built-in ones: command"
    async with running(partial(lobby, server=net.server)) as game:
        await game.sees(warning)
        await game.keys("n enter")
        assert warning in game.text
        await game.keys("enter")
        await game.sees("Waiting for an opponent")
        await game.keys("i")
        assert warning in game.text
        await game.keys("escape q enter")
        await game.sees("! skirmish")
        assert warning in game.text

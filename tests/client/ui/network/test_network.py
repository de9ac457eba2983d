"""The screen against a real server, with the opponent on a connection of his own."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from firephase import Attack, Cell, EndPhase, Move, OfferDraw, Resign, Side
from firephase.protocol.messages import Adjourn, Create, Rematch, Rematched, Say
from firephase.rules.model.scenario import USUAL_HOUSE_RULES, HouseRule
from firephase_client.connection import joining
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.keys import Action
from firephase_client.seats.seat import Seat
from firephase_client.ui.flows.battle import fight
from firephase_client.ui.flows.lobby import lobby
from tests.support.screen import position, running
from tests.support.servers import Net, end, find_or_create

DUEL = position("R steel-smg-gunner B5", "r empire-rifleman K5", "h empire-medic R1")


@asynccontextmanager
async def serving(**settings):
    with TemporaryDirectory() as folder:
        async with Net(Path(folder)) as net:
            await net.start(**settings)
            yield net.server


def hold_back(session):
    """Its requests wait until the event is set."""
    send, held = session.orders.channel.send, asyncio.Event()

    async def slow(request):
        await held.wait()
        await send(request)

    session.orders.channel.send = slow
    return held


async def seat(server, name, side=None, **create):
    listing = await find_or_create(server, Create("duel", scenario=DUEL, **create))
    return await joining.sit_down(server, Seat.new(server.address, listing, name), side)


@asynccontextmanager
async def duel(side=Side.STEEL, rival_name="Rival", clock=None, grace=120, **options):
    async with serving(grace=grace) as server:
        ours = await seat(server, "Tester", side, clock=clock)
        rival = await seat(server, rival_name)
        rival.following = asyncio.create_task(rival.follow())
        async with running(partial(fight, seats=LocalSeats([ours])), **options) as game:
            await game.sees("Turn 1: Steel moves")
            yield game, rival
        rival.following.cancel()


async def test_the_opponents_turn_is_shown_and_a_bell_brings_ours():
    async with duel(Side.EMPIRE) as (game, rival):
        bells = []
        game.app.bell = lambda: bells.append(game.controller.battle.side)
        assert "Steel is playing" in game.hint
        await rival.order(Move("R", Cell.named("C5")))
        await game.sees("moves to C5")
        await rival.order(EndPhase())
        await rival.order(EndPhase())
        await game.sees("EMPIRE moves (you)")
        assert bells == [Side.EMPIRE]


async def test_a_move_shows_before_the_server_answers_and_a_refusal_takes_it_back():
    async with duel() as (game, rival):
        session = game.controller.session
        held = hold_back(session)
        for action in (Action.CURSOR_RIGHT, Action.CONFIRM):
            game.screen.perform(action)
        assert game.unit("R").at == Cell.named("C5")
        await game.until(lambda: session.orders._answer is not None)
        await rival.order(OfferDraw())  # the order on its way is now stale
        held.set()
        await game.sees("The battle moved on")
        assert game.unit("R").at == Cell.named("B5")
        await game.keys("tab right enter")
        assert session.log.battle.units["R"].at == Cell.named("C5")


async def test_chat_goes_both_ways_as_plain_text():
    async with duel(rival_name="[/]戦車") as (game, rival):
        await rival.send(Say("[red]hi\x1b[2J\u202e"))
        await game.sees("<[/]戦車, Empire> [red]hi?[2J?")
        await game.type("cпривет, quick")  # typed ahead: none of it may act as a hotkey
        await rival.until(lambda: len(rival.chat) == 2)
        assert rival.chat[-1].text == "привет, quick"


async def test_a_draw_is_offered_and_accepted():
    async with duel() as (game, rival):
        await rival.order(OfferDraw())
        await game.sees("Empire offers a draw. a accepts")
        await game.keys("a enter")
        await game.sees("A draw, by agreement.")


async def test_a_rematch_swaps_the_sides():
    async with duel() as (game, rival):
        await rival.order(Resign())
        await game.sees("Steel wins")
        await game.type("cgg")
        await rival.until(lambda: rival.chat)
        await rival.send(Say("well played"))
        await rival.send(Rematch())
        await game.sees("Your opponent offers a rematch")
        assert all(told in game.text for told in ("VICTORY", "Steel> gg", "Empire> well played"))
        await game.keys("a")
        await game.sees("Empire: Tester takes the seat")
        assert "Waiting for Rival to accept" in game.hint


async def test_one_who_has_left_takes_his_seat_in_the_rematch_from_the_lobby(monkeypatch, tmp_path):
    async with serving() as server:
        await (await seat(server, "Tester", Side.STEEL)).close()
        with monkeypatch.context() as rivals:
            rivals.setenv("FIREPHASE_HOME", str(tmp_path / "rival"))
            rival = await seat(server, "Rival")
            following, heard = asyncio.create_task(rival.follow()), []
            rival.listeners.append(heard.append)
            await rival.order(Resign())
            await rival.send(Rematch())
            await rival.until(lambda: any(isinstance(news, Rematched) for news in heard))
            await end(following)
            again = (await LocalSeats([rival]).rematch("duel-2")).view
        async with running(partial(lobby, server=server)) as game:
            await game.sees("A rematch, held for Tester")
            assert "Enter join" in game.lines[-1]
            await game.keys("enter")
            await game.sees("Empire: Tester takes the seat")
        await again.close()


async def test_a_spectator_is_asked_his_name_and_his_own_line_is_not_unread():
    async with serving() as server:
        steel, empire = await seat(server, "One"), await seat(server, "Two")
        following = asyncio.create_task(steel.follow())
        async with running(partial(lobby, server=server, watching=True), name="") as game:
            await game.sees("One")
            await game.keys("enter")
            await game.sees("What is your name?")
            await game.type("Eve")
            await game.sees("Turn 1")
            await game.type("chello")
            await game.sees("<Eve, watching> hello")
            await steel.order(Move("R", Cell.named("C5")))
            await game.sees("moves to C5")
            assert "unread" not in game.text
        following.cancel()
        await empire.close()


async def test_the_win_is_claimed_from_an_opponent_who_has_gone():
    async with duel(grace=0.05) as (game, rival):
        rival.following.cancel()
        await game.sees("Your opponent has gone")
        await game.keys("a enter")
        await game.sees("Steel wins: Empire left the battle.")


async def test_a_lost_link_shows_a_banner_and_mends_itself():
    async with duel() as (game, _rival):
        await game.controller.session.orders.channel.close()
        await game.sees("The link is down")
        await game.sees("Arrows pick a marked cell")


async def test_the_clock_is_shown():
    async with duel(clock=3600) as (game, _rival):
        await game.until(lambda: " 60:00 " in game.lines[0] or " 59:" in game.lines[0])


async def test_a_spectator_gets_the_odds_and_gives_no_order():
    async with serving() as server:
        steel, empire = await seat(server, "One"), await seat(server, "Two")
        tasks = [asyncio.create_task(player.follow()) for player in (steel, empire)]
        async with running(partial(lobby, server=server, watching=True)) as game:
            await game.sees("One")
            await game.keys("enter tab w")
            assert "hits on 4+" in game.text
            await game.keys("space enter enter")
            assert steel.log.last.n == 3
            await steel.order(EndPhase())
            await steel.order(Attack("R", "stub", ("r",)))
            await game.until(lambda: game.controller.session.log.rolls == steel.log.rolls == 1)
            assert game.controller.battle == steel.log.battle
        for task in tasks:
            task.cancel()


async def test_a_locked_battle_is_created_and_joined_from_the_lobby(monkeypatch, tmp_path):
    async with serving() as server:
        async with running(partial(lobby, server=server)) as game:
            await game.sees("No battles yet")
            await game.keys("n enter")
            await game.click("Password")
            await game.type("secret")
            await game.click("Create")
            await game.sees("Waiting for an opponent")
        monkeypatch.setenv("FIREPHASE_HOME", str(tmp_path / "guest"))
        async with running(partial(lobby, server=server, name="Guest")) as game:
            await game.sees("waiting")
            await game.keys("enter")
            await game.sees("needs the right password")
            await game.type("secret")
            await game.sees("Anyone with this link can watch")
            assert game.controller.session.log.seats[Side.EMPIRE].name == "Guest"


async def test_a_shot_typed_ahead_of_a_slow_link_still_moves_the_focus_on():
    async with duel() as (game, _rival):
        session = game.controller.session
        held = hold_back(session)
        for action in (Action.CURSOR_RIGHT, Action.CONFIRM, Action.END_PHASE, Action.CONFIRM):
            game.screen.perform(action)
        held.set()
        await game.until(lambda: session.log.rolls == 1)
        await game.sees("No more shots")


async def test_a_dialog_does_not_give_an_order_whose_meaning_has_changed():
    async with duel() as (game, rival):
        await game.keys("space")
        await rival.order(OfferDraw())  # no matter to the question that is open
        await game.keys("enter")
        assert game.controller.session.log.battle.phase == "fire"
        seats = game.controller.seats
        await game.keys("space")
        await seats.order(Side.STEEL, EndPhase())  # as the clock would
        await game.keys("enter")
        assert "The battle moved on" in game.hint


async def test_three_lines_pasted_into_chat_are_joined():
    async with duel() as (game, rival):
        await game.keys("c")
        await game.paste("one\r\ntwo\nthree\n")
        await game.keys("enter")
        await rival.until(lambda: rival.chat)
        assert rival.chat[-1].text == "one two three"


async def test_the_revision_and_the_hash_are_in_the_help_and_not_in_the_way():
    async with serving() as server:
        ours, rival = await seat(server, "Tester"), await seat(server, "Rival")
        async with running(partial(fight, seats=LocalSeats([ours]))) as game:
            await game.sees("Rival takes the seat")
            assert "revision" not in game.text
            await game.keys("? left")
            await game.sees(f"Played by revision {rival.log.battle.revision} of the rules.")
            assert rival.log.last.hash in game.text
            await rival.close()


@pytest.mark.parametrize("keys", ["", "escape", "v"], ids=["result", "map", "replay"])
async def test_a_spectator_is_told_of_a_rematch_and_follows_it(keys):
    async with serving() as server:
        steel, empire = await seat(server, "One"), await seat(server, "Two")
        tasks = [asyncio.create_task(player.follow()) for player in (steel, empire)]
        watcher = await joining.watch(server, "duel", "Tester", None)
        async with running(partial(fight, seats=LocalSeats([watcher]))) as game:
            await empire.order(Resign())
            await game.sees("Luck")
            await game.keys(keys)
            heard = []
            watcher.listeners.append(heard.append)
            await steel.send(Rematch())
            if keys == "v":  # it does not take him out of a replay
                await game.until(lambda: any(isinstance(news, Rematched) for news in heard))
                await game.keys("q")
                await game.sees("REMATCH: follow it")
                await game.keys("a")
            await game.sees("gone on to a rematch")
            assert game.controller.session.battle_name != "duel"
            assert not game.controller.cursor.sides
        for task in tasks:
            task.cancel()


async def test_the_header_names_the_empty_seat_until_it_is_taken():
    async with serving() as server:
        ours = await seat(server, "Tester", Side.STEEL)
        async with running(partial(fight, seats=LocalSeats([ours]))) as game:
            assert "Waiting for EMPIRE to join" in game.lines[0]
            rival = await seat(server, "Rival")
            await game.sees("STEEL moves (you)")
            await rival.close()


async def test_an_opponents_leaving_and_return_show_at_once_in_our_own_turn():
    async with duel() as (game, rival):
        rival.following.cancel()
        await game.sees("Empire has left.")
        assert "Empire is away" in game.lines[0]
        await game.keys("space y space y")
        assert "Waiting for EMPIRE" in game.lines[0]
        back = await joining.resume(rival.server, rival.seat)
        await game.sees("Empire is back.")
        assert "EMPIRE moves" in game.lines[0]
        await back.close()


async def test_old_chat_takes_one_line_of_the_log_and_new_chat_its_own():
    async with serving() as server:
        ours, rival = await seat(server, "Tester", Side.EMPIRE), await seat(server, "Rival")
        following = asyncio.create_task(rival.follow())
        await rival.order(Move("R", Cell.named("C5")))
        for n in range(4):
            await rival.send(Say(f"old {n} " + "word " * 20))
        await rival.until(lambda: len(rival.chat) == 4)
        await ours.close()
        again = await joining.resume(server, ours.seat)
        async with running(partial(fight, seats=LocalSeats([again]))) as game:
            await game.sees("Earlier chat (4): <Rival, Steel> old 3")
            assert "moves to C5" in game.text
            await rival.send(Say("new"))
            await game.sees("<Rival, Steel> new")
            await game.keys("l left")
            assert "old 0" in game.text
        following.cancel()


async def test_leaving_asks_the_opponent_to_adjourn_and_so_does_quitting():
    for key in ("q", "ctrl+q"):
        async with duel() as (game, rival):
            await game.keys(key)
            await game.sees("Your opponent will be asked to")
            await game.keys("enter")
            await rival.until(lambda rival=rival: rival.presence.adjourning == (Side.STEEL,))


async def test_an_opponents_request_to_adjourn_is_agreed_with_one_key():
    async with duel() as (game, rival):
        await rival.send(Adjourn())
        rival.following.cancel()
        await game.sees("Your opponent asks to go on another day. a agrees.")
        await game.keys("a")
        await game.sees("Adjourned until both players are back")


async def test_the_lobby_marks_only_house_rules_that_no_battle_has_by_default():
    async with serving() as server:
        for name, rules in {"usual": USUAL_HOUSE_RULES, "ambush": (HouseRule.OVERWATCH,)}.items():
            await find_or_create(server, Create(name, house_rules=rules))
        async with running(partial(lobby, server=server)) as game:
            await game.sees("usual")
            assert ("+ ambush" in game.text, "+ usual" in game.text) == (True, False)

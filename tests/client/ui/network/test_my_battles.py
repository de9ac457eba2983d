"""My battles and correspondence, on the screen."""

from contextlib import asynccontextmanager
from functools import partial

from firephase import Cell, EndPhase, Move, Resign, Side
from firephase.protocol.messages import Say
from firephase_client.connection import joining
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.hosting.embedded import Embedded
from firephase_client.play.controller import Controller
from firephase_client.seats.seat import Seat, open_keys, saved_seats
from firephase_client.ui.flows.lobby import lobby
from firephase_client.ui.flows.menu import main_menu
from firephase_client.user.settings import Settings
from tests.support.clocks import WallClock
from tests.support.screen import running
from tests.support.servers import RULES, eventually


@asynccontextmanager
async def menu(**settings):
    async with Embedded(RULES) as hosting, running(main_menu, hosting, **settings) as game:
        yield game


async def friend_to_move(net):
    """The user has the Empire, and has left. His friend's seat is not in his folder."""
    await net.start()
    listing = await net.create(days=3)
    seat = Seat.new(net.address, listing, "[red]戦車", kept=False)
    friend = net.follow(await joining.sit_down(net.server, seat, Side.STEEL))
    own = await joining.sit_down(net.server, Seat.new(net.address, listing, "ann"), Side.EMPIRE)
    await own.close()
    await eventually(lambda: friend.must_act)
    return friend


async def take_turn(friend):
    for order in (Move("s1", Cell.named("B2")), EndPhase(), EndPhase()):
        assert await friend.order(order) is None


async def test_a_turn_that_comes_rings_once_and_is_counted_and_then_shown(net, monkeypatch):
    monkeypatch.setattr("firephase_client.my_battles.watch.EVERY", 0.05)
    friend, written, rung = await friend_to_move(net), [], []
    async with menu(animations=True) as game:
        game.app.write, game.app.bell = written.append, partial(rung.append, True)
        await game.until(
            lambda: [b.status for b in game.app.watch_battles().battles] == ["running"]
        )
        await friend.send(Say("Over to you, and mind the man on the left: he is a good shot."))
        await take_turn(friend)
        await game.sees("My battles (1)")
        assert "\x1b]2;Firephase: 1 battle waits for you" in written[-1]

        assert "Your turn" in game.text and "▸ yard" in game.text
        await game.keys("right enter")
        assert game.lines[2].split()[2:4] == ["[red]戦車", "Empire"]
        assert ("your turn" in game.lines[2], "3d 0h" in game.lines[2], rung) == (
            True,
            True,
            [True],
        )
        await game.keys("enter")
        await game.sees("he is a good")
        told = [line.text for line in game.controller.journal.lines]
        assert sum("moves to B2" in line for line in told) == 1
        assert "Over to you" in told[-1]


async def test_his_turn_is_one_key_from_the_menu_and_he_is_warned_of_the_dice_once(net):
    await take_turn(await friend_to_move(net))
    async with menu() as game:
        await game.sees("Your turn")
        await game.keys("enter")
        await game.sees("EMPIRE moves")
        told = [line.text for line in game.controller.journal.lines]
        assert sum("a host who plays" in line for line in told) == 1
        await game.keys("i")
        await game.sees("By correspondence")
        assert "a host who plays" not in game.text


async def test_the_lobby_says_whose_turn_it_is(net):
    friend = await friend_to_move(net)
    async with running(partial(lobby, server=net.server)) as game:
        await game.sees("his turn 3d")
        assert "a host who plays" not in game.text
        await take_turn(friend)
        await game.sees("your turn")


async def test_a_missed_turn_is_played_from_where_he_left(net):
    await take_turn(await friend_to_move(net))
    session = net.follow(await joining.resume(net.server, *saved_seats()))
    controller = Controller(LocalSeats([session]), Settings())
    assert (controller.playing, controller.battle.side) == (True, Side.STEEL)
    controller.skip()
    assert controller.battle == session.log.battle


async def test_a_deadline_that_has_passed_is_claimed_and_recorded(net, tmp_path, monkeypatch):
    clock = WallClock(tmp_path, monkeypatch)
    await friend_to_move(net)
    clock.pass_days(3.1)
    async with menu() as game:
        await game.click("My battles")
        await game.sees("claim the win")
        await game.keys("enter")
        await game.sees("time has run out")
        await game.keys("a enter")
        await game.sees("Empire wins")
        await game.keys("q")
        await game.sees("victory")
        await game.keys("w")
        assert game.lines[4].split()[1:5] == ["[red]戦車", "1", "0", "0"]


async def test_a_battle_that_ended_in_his_absence_waits_until_he_has_seen_it(net):
    await (await friend_to_move(net)).order(Resign())
    async with menu() as game:
        await game.click("My battles (1)")
        await game.sees("see the end")
        await game.keys("enter")
        await game.sees("BATTLE OVER")
        await game.keys("q")
        await game.sees("victory")
    await net.stop()
    async with menu() as game:
        await game.click("My battles")
        await game.sees("victory")


async def test_a_server_that_is_down_is_shown_as_such_and_its_battle_can_be_forgotten(net):
    await friend_to_move(net)
    await net.stop()
    async with menu() as game:
        await game.keys("enter")
        await game.sees("server down")
        assert "[red]戦車" in game.text
        await game.keys("d")
        await game.sees("Forget yard?")
        await game.keys("escape")
        assert open_keys()
        await game.keys("d enter")
        await game.sees("You have no battles yet.")


async def test_a_battle_is_made_by_correspondence_and_withdrawn_from_the_lobby(net):
    await net.start()
    async with running(partial(lobby, server=net.server)) as game:
        await game.sees("No battles yet")
        await game.keys("n enter")
        while "▸ Clock" not in game.text:
            await game.keys("up")
        await game.keys("left")
        await game.click("Create")
        await game.sees("By correspondence: 14 days a turn.")
        assert "host who plays" in " ".join(game.text.split())
        await game.keys("q")
        await game.sees("waiting 14d")
        await game.keys("m")
        await game.sees("no opponent")
        await game.keys("d")
        await game.sees("Withdraw")
        await game.keys("enter")
        await game.sees("You have no battles yet.")
    assert net.battles.store.count_unfinished(played_within=3600) == 0


async def test_the_lobby_does_not_take_his_bots_seat_for_his_own(net):
    await net.start()
    listing = await net.create(days=3)
    seats = {
        Side.STEEL: Seat.new(net.address, listing, "mybot", "regular"),
        Side.EMPIRE: Seat.new(net.address, listing, "ann", kept=False),
    }
    for side, seat in seats.items():
        session = net.follow(await joining.sit_down(net.server, seat, side))
    await eventually(lambda: session.log.begun)
    async with running(partial(lobby, server=net.server)) as game:
        await game.sees("turn 1/")
        assert "Enter watch" in game.text

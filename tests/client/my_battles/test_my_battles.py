"""The list of a user's battles, with no screen."""

import asyncio
import socket

import pytest

from firephase import EndPhase, FileError, Resign, Side, load_mission
from firephase.protocol.messages import Submit
from firephase_client.connection import joining
from firephase_client.failure import Failure
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.launch.own_battles import forget_battle, own_battles
from firephase_client.my_battles import words
from firephase_client.my_battles.results import by_opponent, has_won, results
from firephase_client.my_battles.watch import BattleTracker, inquire
from firephase_client.seats.seat import Seat, seat_file, seats_folder
from firephase_client.user.home import home
from tests.support.servers import RULES, eventually


async def against_stranger(net, name, side, days=3, begun=True):
    """A battle in which this user has one seat. Returns the stranger's client."""
    listing = await net.create(name, days=days)
    rival = await net.raw()
    if begun:
        await rival.join(name, side.enemy)
    await (await joining.sit_down(net.server, Seat.new(net.address, listing, "ann"), side)).close()
    return rival


async def solo(*orders, bot="random"):
    async with Embedded(RULES) as hosting:
        seats = await start_solo(hosting, load_mission("duel"), Side.STEEL, "ann", bot)
        following = [asyncio.create_task(session.follow()) for session in seats.sessions]
        await seats.sessions[1].until(lambda: seats.sessions[1].log.begun)
        for index, order in orders:
            assert await seats.sessions[index].order(order) is None
        for task in following:
            task.cancel()
        await asyncio.wait(following)
    return seats.view.battle_name


async def states():
    return [(battle.name, words.state(battle)) for battle in await own_battles()]


async def test_those_that_wait_come_first_with_the_nearest_deadline_leading(net):
    await net.start(password="sesame")
    assert await own_battles() == []
    await against_stranger(net, "week", Side.STEEL, days=7)
    await against_stranger(net, "his", Side.EMPIRE, days=1)
    await against_stranger(net, "day", Side.STEEL, days=1)
    await against_stranger(net, "empty", Side.STEEL, begun=False)
    local, lost = await solo(), await solo((0, Resign()))
    assert await states() == [
        ("day", "your turn"),
        ("week", "your turn"),
        (local, "your turn"),
        ("empty", "no opponent"),
        ("his", "his turn"),
        (lost, "defeat"),
    ]


async def test_a_silent_server_delays_no_other(net):
    await net.start()
    await against_stranger(net, "yard", Side.STEEL)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        seat = Seat.new(address, await net.create("far"), "ann")
        seat_file(seat.key).with_suffix(".seen").write_text("")
        watch, heard = BattleTracker(), asyncio.Event()
        watch.read_seats()
        watch.listeners.append(heard.set)
        asking = net.run(watch.ask(patience=60))
        await heard.wait()
        shown = {battle.name: words.state(battle) for battle in watch.battles}
        assert (shown, asking.done()) == ({"yard": "your turn", "far": "asking…"}, False)
        await watch.ask(patience=0.05)
        assert next(b.silence for b in watch.battles if b.name == "far") == "server-down"


@pytest.fixture
def two_more_questions(monkeypatch):
    """Makes servers be asked often, and gives a way to wait for their answers."""
    answers = []

    async def counted(*question):
        answers.append(await inquire(*question))
        return answers[-1]

    async def wait():
        answers.clear()
        await eventually(lambda: len(answers) > 1)

    monkeypatch.setattr("firephase_client.my_battles.watch.EVERY", 0.02)
    monkeypatch.setattr("firephase_client.my_battles.watch.inquire", counted)
    return wait


@pytest.mark.parametrize(
    ("orders", "state"), [([EndPhase(), EndPhase()], "your turn"), ([Resign()], "see the end")]
)
async def test_waiting_outlasts_a_restart_and_ends_once_the_opponent_has_played(
    net, two_more_questions, orders, state
):
    await net.start()
    rival = await against_stranger(net, "yard", Side.EMPIRE)
    await solo()
    waiting = net.run(own_battles(wait=True))
    await two_more_questions()
    await net.stop()
    await two_more_questions()
    await net.start()
    await two_more_questions()
    assert not waiting.done()
    assert not net.battles.rooms  # Nobody is present, and the battle was not even loaded.

    back = await net.raw()
    back.token, back.secret = rival.token, rival.secret
    await back.join(side=Side.STEEL)
    for n, order in enumerate(orders, 3):
        await back.send(Submit(order, n))
    first, local = await waiting
    assert (first.name, words.state(first), local.address) == ("yard", state, "")
    assert (await own_battles(wait=True))[0].name == "yard"


async def test_waiting_is_refused_once_nothing_is_left_to_wait_for(net, two_more_questions):
    await solo()
    with pytest.raises(Failure, match="no battle on a server to wait for"):
        await own_battles(wait=True)
    await net.start()
    await against_stranger(net, "yard", Side.EMPIRE)
    waiting = net.run(own_battles(wait=True))
    await two_more_questions()
    net.battles.delete("yard")
    with pytest.raises(Failure, match="no battle on a server to wait for"):
        await waiting


async def test_another_battle_of_the_same_name_is_not_taken_for_his(net):
    await net.start()
    await against_stranger(net, "yard", Side.STEEL)
    net.battles.delete("yard")
    await net.create()
    (battle,) = await own_battles()
    assert (battle.status, battle.silence, battle.opponent) == (None, "missing", "raw")


@pytest.mark.parametrize(
    "text", [b"", b"\xff", b"[" * 100_000, b'{"battle": "\\ud800"}'], ids=range(4)
)
async def test_a_spoiled_listing_is_asked_for_again(net, text):
    await net.start()
    await against_stranger(net, "yard", Side.STEEL)
    next(seats_folder().glob("*.listing")).write_bytes(text)
    assert await states() == [("yard", "your turn")]


async def test_forgetting_withdraws_a_battle_only_if_nobody_has_joined_it(net):
    await net.start()
    await against_stranger(net, "begun", Side.STEEL)
    await against_stranger(net, "empty", Side.STEEL, begun=False)
    with pytest.raises(Failure, match=r"Forget begun\? It is not finished.*--yes"):
        await forget_battle("begun", None, asking=True)
    for name in ("begun", "Empty"):
        await forget_battle(name, None, asking=False)
    assert [net.battles.store.has(name) for name in ("begun", "empty")] == [True, False]
    assert [file.name for file in seats_folder().iterdir()] == ["lock"]


async def test_the_record_outlasts_a_removal_and_leaves_out_hot_seat():
    won = await solo((1, Resign()))
    await solo((0, Resign()))
    await solo((0, Resign()), bot=None)
    await solo((0, EndPhase()))
    await forget_battle(won, None, asking=False)
    battles = await own_battles()
    assert len(battles) == 3
    record = results(battles)
    assert by_opponent(record) == {"random bot": {"won": 1, "lost": 1}}
    assert has_won(record, "random bot", load_mission("duel").name)
    assert not has_won(record, "random bot", load_mission("skirmish").name)

    (home() / "results.json").write_text("{")
    with pytest.raises(FileError, match=r"results\.json.*mend the file"):
        results(battles)

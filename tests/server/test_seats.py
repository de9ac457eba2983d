"""Orders, seats and absences: what goes wrong in other networked games."""

import asyncio

import pytest
from msgspec.structs import replace

from firephase.protocol import messages as m
from firephase.protocol.codec import decode_reply, encode
from firephase.protocol.problems import Denied
from firephase.protocol.records import record_text
from firephase.protocol.shares import reveal
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import ClaimWin, EndPhase, Move, Resign, Undo
from firephase.rules.model.units import Side
from firephase_client.connection import joining
from firephase_client.seats.seat import Seat, seats_folder
from firephase_server.lobby.local import LocalLink
from tests.support.servers import SHOT, YARD, end, eventually, in_step, refusal, shoot


async def test_a_repeated_stale_or_illegal_order_gets_a_reason_and_spends_no_dice(net):
    await net.start()
    steel, empire = await net.battle()
    assert (await steel.order(SHOT)).code == "wrong-phase"
    assert (await empire.order(EndPhase())).code == "not-your-turn"
    await steel.order(EndPhase())
    before = steel.log.last
    assert await steel.order(SHOT, before) is None
    assert (await steel.order(SHOT, before)).code == "stale"
    await eventually(lambda: steel.must_act)
    assert steel.log.rolls == 1
    assert await steel.order(EndPhase()) is None


async def test_a_token_takes_its_seat_from_a_half_open_socket_which_then_has_no_say(net):
    await net.start()
    await net.create()
    old, new = await net.raw(), await net.raw()
    await old.join(side=Side.STEEL)
    empire = await net.sit(Side.EMPIRE)
    old.socket.transport.pause_reading()
    new.token, new.secret = old.token, old.secret
    assert (await new.join()).side is Side.STEEL
    await old.send(m.Submit(Resign(), 3))
    old.socket.transport.resume_reading()
    assert (await old.expect(m.Refused)).code == "seat-moved"
    await old.closed()

    await new.send(m.Submit(EndPhase(), 3))
    await eventually(lambda: empire.log.last.n == 4)
    assert not empire.log.battle.result
    assert set(empire.presence.present) == set(Side)


async def test_a_name_does_not_take_a_seat(net):
    await net.start()
    steel, _ = await net.battle()
    await end(steel.task)
    assert await refusal(net.sit(Side.STEEL)) == "battle-full"


async def test_a_player_gets_in_when_spectators_and_connections_are_full(net):
    await net.start(non_players=1, connections=6)
    steel, empire = await net.battle()
    await end(steel.task)
    spectator = await net.watch()
    assert await refusal(net.watch()) == "server-full"
    crowd = [await net.raw(hello=False) for _ in range(10)]
    assert (await crowd[0].expect(m.Refused)).code == "server-full"

    back = net.follow(await joining.resume(net.server, steel.seat))
    assert await back.order(EndPhase()) is None
    await in_step(back, empire, spectator)
    assert all(getattr(news, "online", True) for news in empire.news + spectator.news)


async def test_the_win_can_be_claimed_only_after_the_grace_period(net):
    await net.start(grace=3600)
    steel, empire = await net.battle()
    await end(empire.task)
    assert (await steel.order(ClaimWin())).code == "not-gone"
    await net.stop()
    await net.start(grace=0)
    await eventually(lambda: not steel.online)
    await eventually(lambda: steel.online)
    assert (await steel.order(ClaimWin())).code == "not-gone"  # the log has promised an hour

    steel, empire = await net.sit(Side.STEEL, (await net.create("barn")).battle), await net.raw()
    await empire.join("barn")
    await empire.socket.close()
    await eventually(lambda: steel.log.begun and steel.presence.gone == (Side.EMPIRE,))
    assert await steel.order(ClaimWin()) is None
    assert steel.log.battle.result.winner is Side.STEEL


async def test_an_order_waits_for_a_share_and_holding_it_back_counts_as_being_away(net):
    await net.start(grace=0.05)
    await net.create()
    steel, empire = await net.sit(Side.STEEL), await net.raw()
    await empire.join()
    await eventually(lambda: steel.log.begun)
    await shoot(steel)
    assert (await steel.order(EndPhase())).code == "dice-pending"
    wrong = await empire.ask(m.Reveal(0, "0" * 64, "0" * 64))
    assert (wrong.code, wrong.request) == ("bad-share", "reveal")
    await eventually(lambda: steel.presence.gone == (Side.EMPIRE,))

    due = reveal(empire.secret, 0)
    await empire.send(m.Reveal(0, due.share, due.next))
    await eventually(lambda: steel.log.rolls == 1 and not steel.presence.gone)


async def test_no_secret_goes_to_a_spectator_or_into_a_record(net):
    await net.start()
    steel, empire = await net.battle()
    spectator = await net.raw()
    await spectator.ask(m.Browse(), m.Lobby)
    await spectator.send(m.Watch("yard"))
    await shoot(steel)
    await eventually(lambda: steel.log.rolls)
    await spectator.expect(m.Entries, lambda reply: reply.entries[-1] == steel.log.last)

    seen = b"".join(spectator.frames) + record_text(steel.log.entries).encode()
    seen += repr(empire.news).encode()
    for secret in (net.battles.find("yard").secret, steel.seat.secret, empire.seat.secret):
        assert reveal(secret, 0).share.encode() in seen
        for hidden in (secret, reveal(secret, 1).share, steel.seat.token, empire.seat.token):
            assert hidden.encode() not in seen


async def test_a_spectator_changes_nothing_and_is_heard_by_players_only_afterwards(net):
    await net.start()
    steel, _ = await net.battle()
    eve, other = await net.raw(), await net.watch()
    await eve.ask(m.Watch("yard", "eve"), m.Admitted)
    for request in (m.Submit(Resign(), 3), m.Reveal(0, "0" * 64, "0" * 64), m.Rematch()):
        assert (await eve.ask(request)).code == "spectator"
    await eve.ask(m.Say("go \x1b[2Jleft"), m.Said)
    await steel.order(Resign())
    await eve.send(m.Say("well played"))
    await eventually(lambda: steel.chat and len(other.chat) == 2)
    assert [said.text for said in steel.chat] == ["well played"]
    assert other.chat[0].text == "go ?[2Jleft"


async def test_a_battles_password_is_needed_once_and_guesses_lock_only_that_battle(net):
    await net.start(password="door", password_attempts=2)
    await net.create(password="word")
    await net.create("other", password="word")
    steel = await net.sit(Side.STEEL, password="word")
    guesses = [await refusal(net.sit(Side.EMPIRE, password=p)) for p in (None, "a", "b", "word")]
    assert guesses == [*["battle-password"] * 3, "too-many-attempts"]

    await joining.resume(net.server, steel.seat)
    with pytest.raises(Denied, match="taken over"):
        await asyncio.wait_for(steel.task, 60)
    await net.sit(Side.STEEL, "other", "word")
    with net.battles.gate.ticket("a guest's address") as net.server.password:
        await net.sit(Side.EMPIRE, password="word")
    assert await refusal(net.server.connect()) == "password"


async def test_undoing_for_ever_does_not_fill_the_disk(net):
    await net.start(undos=1, entries=8)
    steel, _ = await net.battle()
    step = Move("s1", Cell(1, 0))
    answers = [await steel.order(order) for order in (step, Undo(), step, Undo())]
    assert [answer and answer.code for answer in answers] == [None, None, None, "too-many-undos"]
    assert await steel.order(Move("s2", Cell(1, 2))) is None
    assert await steel.order(EndPhase()) is None
    assert (await steel.order(SHOT)).code == "too-many-orders"
    assert await steel.order(EndPhase()) is None


@pytest.mark.parametrize("name", ["", " ann", "a\x1b[2J", "a\u202eb", "a" * 25, "a\udcff" * 13])
async def test_a_name_that_would_break_a_screen_is_refused(net, name):
    await net.start()
    seat = Seat.new(net.address, await net.create(), name, kept=False)
    assert await refusal(joining.sit_down(net.server, seat, None)) == "bad-name"


async def test_the_grace_period_starts_when_somebody_is_back_to_wait(net, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("firephase_server.timer.WakingClock.now", lambda _clock: now[0])
    await net.start(grace=100)
    steel, empire = await net.battle()
    spectator = await net.watch()
    await end(steel.task)
    await end(empire.task)
    await eventually(lambda: not spectator.presence.present)
    now[0] = 500
    back = net.follow(await joining.resume(net.server, steel.seat))
    assert (await back.order(ClaimWin())).code == "not-gone"
    now[0] = 600
    assert await back.order(ClaimWin()) is None


async def test_he_who_makes_a_battle_sits_down_before_one_who_waits_for_it(net, monkeypatch):
    await net.start()
    rival, tries = LocalLink(net.battles), []
    await rival.send(encode(m.Hello(m.VERSION)))
    grab = encode(m.Join("yard", "1" * 64, "2" * 64, "eve", Side.STEEL))
    monkeypatch.setattr(
        net.battles.maker, "_on_made", lambda: tries.append(net.run(rival.send(grab)))
    )
    create = m.Create("yard", scenario=YARD)
    session = net.follow(await joining.sit_in_new(net.server, create, Side.STEEL, "ann"))
    await tries[0]
    await rival.receive()
    assert decode_reply(await rival.receive()).code == "side-taken"
    assert (session.side, session.log.seats[Side.STEEL].name) == (Side.STEEL, "ann")


async def test_a_join_that_makes_its_battle_can_be_repeated_and_enters_no_other(net):
    await net.start()
    create = m.Create("yard", scenario=YARD)
    join = m.Join("yard", "1" * 64, "2" * 64, "ann", password="sesame", create=create)
    assert (await (await net.raw()).ask(replace(join, name=""))).code == "bad-name"
    for _try in range(2):
        assert (await (await net.raw()).ask(join, m.Admitted)).last == 2
    assert await refusal(joining.sit_in_new(net.server, create, None, "bob")) == "battle-exists"
    listing = await joining.find(net.server, "yard")
    assert (listing.locked, len(listing.players), list(seats_folder().iterdir())) == (True, 1, [])

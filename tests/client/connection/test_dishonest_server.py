"""A client believes nothing that it can check."""

import asyncio
import os
from itertools import chain, count, repeat

import msgpack
import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from firephase.protocol import messages as m
from firephase.protocol.codec import decode_request, encode
from firephase.protocol.entries import Rolled
from firephase.protocol.log import BadEntry, dice_of
from firephase.protocol.problems import Denied
from firephase.protocol.shares import Party, reveal
from firephase.rules.model.orders import EndPhase, Resign
from firephase.rules.model.units import Side
from firephase.rules.referee import resolve
from firephase_client.connection import session as sessions
from firephase_client.connection.link import Server, Timing
from firephase_client.connection.ordering import OFFLINE
from firephase_client.connection.session import Session
from firephase_client.problems import describe, refusal_words
from tests.support.logs import aimed, begun, give, shares, steels_seat, write
from tests.support.servers import SHOT, end, eventually

HANG_UP = object()


class Script:
    """A link that says what it is given, and then nothing."""

    def __init__(self, replies):
        self._replies, self.heard = chain([m.Welcome(m.VERSION)], replies), []
        self._closed = asyncio.Event()

    async def send(self, frame):
        self.heard.append(decode_request(frame))

    async def receive(self):
        await asyncio.sleep(0)
        reply = next(self._replies, None)
        if reply is HANG_UP:
            raise ConnectionError("the connection was closed")
        if reply:
            return reply if isinstance(reply, bytes) else encode(reply)
        await self._closed.wait()
        raise ConnectionError

    async def close(self):
        self._closed.set()


def showing(log, *more):
    admitted = m.Admitted(Side.STEEL, log.last.n, log.last.hash)
    return Script(chain([admitted, m.Entries(tuple(log.entries))], *more))


def dialling(*scripts, **timing):
    """A session whose connections get these scripts in turn, and then no more."""
    waiting = iter(scripts)

    async def dial():
        if script := next(waiting, None):
            return script
        raise ConnectionError("no answer")

    seat = steels_seat("liar")
    return Session(Server("liar", dial, timing=Timing(retry=0, **timing)), seat.join, seat)


async def opened(*scripts, **timing):
    session = dialling(*scripts, **timing)
    await session.open()
    return session


def loaded_dice():
    log = aimed()
    fair = log.roll(shares(log))
    face = dice_of(fair.events)[0] % 6 + 1
    events = resolve(log.battle, Side.STEEL, SHOT, repeat(face)).events
    return write(log, Rolled(fair.shares, tuple(events)))


def chosen_share():
    log = aimed()
    return write(log, log.roll(shares(log) | {Party.SERVER: reveal("f" * 64, 0)}))


def our_next_share_swapped():
    log = aimed()
    swapped = replace(shares(log)[Party.STEEL], next="f" * 64)
    return write(log, log.roll(shares(log) | {Party.STEEL: swapped}))


def forged(order, **more):
    log = begun()
    return write(log, log.ordered(Side.STEEL, order, **more))


@pytest.mark.parametrize(
    ("lie", "cause"),
    [
        (loaded_dice, "but the shares give"),
        (chosen_share, "share of server is not the one"),
        (our_next_share_swapped, "a share that is not ours"),
        (lambda: forged(Resign()), "that we never gave"),
        (lambda: forged(Resign(), seal=aimed().last.body.seal), "that we never gave"),
        (lambda: forged(EndPhase(), by_clock=True), "the clock gives an order that it may not"),
        (lambda: begun(script=(6, 6, 6)), "scripted the dice"),
        (lambda: begun(battle="another"), "another battle"),
    ],
)
async def test_a_lie_in_the_log_stops_play(lie, cause):
    with pytest.raises(BadEntry, match=cause):
        await opened(showing(lie()))


@pytest.mark.parametrize(
    ("second_try", "cause"),
    [(begun, "dropped it"), (lambda: aimed(replace(SHOT, unit="s2")), "changed the log")],
)
async def test_a_revealed_share_cannot_be_used_again_even_after_our_restart(second_try, cause):
    first, second = showing(aimed()), showing(second_try())
    await opened(first)
    assert isinstance(first.heard[-1], m.Reveal)
    with pytest.raises(BadEntry, match=cause):
        await opened(second)
    assert not any(isinstance(request, m.Reveal) for request in second.heard)


async def test_being_admitted_as_the_other_side_lets_no_forgery_in():
    log = forged(Resign())
    as_empire = m.Admitted(Side.EMPIRE, 99, log.last.hash)
    lie = Script([as_empire, m.Entries((log.last,)), HANG_UP])
    session = await opened(showing(begun(), [HANG_UP]), lie, showing(log))
    with pytest.raises(BadEntry, match="that we never gave"):
        await session.follow()
    assert (session.side, session.log.battle.result) == (Side.STEEL, None)


async def test_a_rollback_is_seen_by_a_client_that_was_offline_meanwhile():
    rolled_back = aimed(replace(SHOT, unit="s2"))
    admitted = m.Admitted(Side.STEEL, 5, rolled_back.last.hash)
    second_try = Script([admitted, m.Entries(tuple(rolled_back.entries[3:]))])
    offline = await opened(showing(begun(), [HANG_UP]), second_try)
    playing = await opened(showing(aimed()))
    with pytest.raises(BadEntry, match="changed the log"):
        await offline.follow()
    assert not any(isinstance(request, m.Reveal) for request in second_try.heard)
    assert playing.seat.seen().hash == aimed().last.hash


async def test_a_share_waits_for_the_disk(monkeypatch):
    script, heard_at_sync = showing(aimed()), []
    await opened(showing(begun()))
    session = dialling(script)
    monkeypatch.setattr(os, "fsync", lambda _file: heard_at_sync.append(type(script.heard[-1])))
    await session.open()
    assert (heard_at_sync, type(script.heard[-1])) == ([m.Join], m.Reveal)


async def test_nobody_who_waits_for_an_order_can_leave_before_its_share_has_gone():
    session = await opened(script := showing(begun(), [m.Entries(tuple(aimed().entries[3:]))]))
    following = asyncio.create_task(session.follow())
    await session.until(lambda: session.log.waiting)
    assert isinstance(script.heard[-1], m.Reveal)
    await end(following)


async def test_a_first_connection_goes_on_from_where_it_broke():
    log = aimed()
    admitted = m.Admitted(Side.STEEL, log.last.n, log.last.hash)
    scripts = [Script([admitted, m.Entries((entry,)), HANG_UP]) for entry in log.entries]
    assert (await opened(*scripts)).log.last == log.last
    assert [script.heard[1].since for script in scripts] == [0, 1, 2, 3, 4]


async def test_a_long_catch_up_reports_its_progress():
    session, reports = dialling(showing(aimed()), check=-1), []
    session.server.on_progress = lambda *report: reports.append(report)
    await session.open()
    assert reports == [(n, 5) for n in range(1, 6)]


async def test_an_unknown_event_costs_only_what_comes_from_it_on():
    log = aimed()
    frame = to_builtins(m.Entries(tuple(log.entries)))
    frame["entries"][4]["body"]["events"] = [{"type": "teleported"}]
    session = dialling(Script([m.Admitted(Side.STEEL, 5, log.last.hash), msgpack.packb(frame)]))
    with pytest.raises(BadEntry, match=r"entry 5: this version cannot read it.*teleported"):
        await session.open()
    assert session.log.entries == log.entries[:4]


async def test_no_share_is_revealed_before_an_order_needs_it():
    script = showing(give(begun(), Side.STEEL, EndPhase()))
    await opened(script)
    assert [type(request) for request in script.heard] == [m.Hello, m.Join]


async def test_endless_frames_do_not_pass_for_a_log():
    noise = (m.Presence(spectators=n) for n in count())
    with pytest.raises(ConnectionError, match="no answer"):
        await opened(Script(chain([m.Admitted(Side.STEEL, 3, "0" * 64)], noise)), answer=0.2)


async def test_endless_chat_is_not_passed_on(monkeypatch):
    monkeypatch.setattr(sessions, "monotonic", lambda: 0)
    last = m.Presence(spectators=7)
    session = await opened(showing(begun(), repeat(m.Said("eve", "spam"), 1000), [last]))
    heard = []
    session.listeners.append(heard.append)
    following = asyncio.create_task(session.follow())
    await eventually(lambda: last in heard)
    await end(following)
    assert len(heard) == 101


async def test_an_order_that_is_never_answered_ends_the_link():
    session = await opened(showing(begun()))
    session.server.timing = Timing(retry=0, answer=0.05)
    following = asyncio.create_task(session.follow())
    assert await session.order(EndPhase()) == OFFLINE
    await end(following)


@pytest.mark.parametrize("code", ["new", "version", "storage", "out-of-range", "no-such-unit"])
def test_a_servers_words_are_short_and_plain(code):
    text = "\x1b]0;x\x07\n{0.__class__}" * 1000
    details = dict.fromkeys(("client", "cause", "unit", "distance"), text)
    refused = m.Refused(code, text, details)
    for words in (describe(Denied.by(refused)), refusal_words(refused, begun().battle)):
        assert words.isprintable()
        assert len(words) <= 300

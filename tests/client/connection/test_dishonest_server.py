"""A client believes nothing that it can check."""

import asyncio
from itertools import chain, count, repeat

import pytest
from msgspec.structs import replace

from firephase.protocol import messages as m
from firephase.protocol.codec import decode_request, encode
from firephase.protocol.entries import Ordered, Rolled
from firephase.protocol.log import BadEntry, dice_of
from firephase.protocol.problems import Denied
from firephase.protocol.shares import Party, reveal
from firephase.rules.orders import EndPhase, Resign
from firephase.rules.referee import resolve
from firephase.rules.units import Side
from firephase_client.connection import session as sessions
from firephase_client.connection.link import Server
from firephase_client.connection.seats import FORMAT, Seat
from firephase_client.connection.session import Session
from firephase_client.home import home
from firephase_client.problems import describe, refusal_words
from tests.support.logs import SECRETS, TOKENS, aimed, begun, give, shares, write
from tests.support.servers import SHOT, end, eventually

SEAT = Seat(FORMAT, TOKENS[Side.STEEL], SECRETS[Party.STEEL], "liar", "yard", "steel")


class Script:
    """A link that says what it is given, and then nothing."""

    def __init__(self, replies):
        self._replies, self.heard = chain([m.Welcome(m.VERSION)], replies), []
        self._closed = asyncio.Event()

    async def send(self, frame):
        self.heard.append(decode_request(frame))

    async def receive(self):
        await asyncio.sleep(0)
        if reply := next(self._replies, None):
            return encode(reply)
        await self._closed.wait()
        raise ConnectionError

    async def close(self):
        self._closed.set()


def showing(log, *more):
    admitted = m.Admitted(Side.STEEL, log.last.n, log.last.hash)
    return Script(chain([admitted, m.Entries(tuple(log.entries))], *more))


async def opened(script):
    async def dial():
        return script

    (home() / "seats").mkdir(parents=True, exist_ok=True)
    session = Session(Server("liar", dial), "yard", SEAT)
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
    return write(log, Ordered(Side.STEEL, order, log.judge(Side.STEEL, order), **more))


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


async def test_no_share_is_revealed_before_an_order_needs_it():
    script = showing(give(begun(), Side.STEEL, EndPhase()))
    await opened(script)
    assert [type(request) for request in script.heard] == [m.Hello, m.Join]


async def test_endless_frames_do_not_pass_for_a_log(monkeypatch):
    monkeypatch.setattr(sessions, "ANSWER_TIMEOUT", 0.05)
    noise = (m.Presence(spectators=n) for n in count())
    with pytest.raises(ConnectionError, match="no answer"):
        await opened(Script(chain([m.Admitted(Side.STEEL, 3, "0" * 64)], noise)))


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


async def test_an_order_that_is_never_answered_ends_the_link(monkeypatch):
    session = await opened(showing(begun()))
    monkeypatch.setattr(sessions, "ANSWER_TIMEOUT", 0.05)
    following = asyncio.create_task(session.follow())
    assert await session.order(EndPhase()) == sessions.OFFLINE
    await end(following)


@pytest.mark.parametrize("code", ["new", "version", "storage", "out-of-range", "no-such-unit"])
def test_a_servers_words_are_short_and_plain(code):
    text = "\x1b]0;x\x07\n{0.__class__}" * 1000
    details = dict.fromkeys(("client", "cause", "unit", "distance"), text)
    refused = m.Refused(code, text, details)
    for words in (describe(Denied.by(refused)), refusal_words(refused, begun().battle)):
        assert words.isprintable()
        assert len(words) <= 300

"""The promise itself: no order that we did not give, and no share for two orders.

A false server keeps any number of histories of one battle, and shows whichever it likes, in any
state of disrepair, to two clients that share a seat. It knows every secret but that seat's.
"""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import pairwise
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firephase import EndPhase, Phase, Refusal, Resign, Side, legal_attacks
from firephase.protocol import messages as m
from firephase.protocol.codec import decode_request, encode
from firephase.protocol.entries import Ordered
from firephase.protocol.log import BadEntry
from firephase.protocol.problems import Denied
from firephase.protocol.shares import Party, Revealed, fingerprint
from firephase.rules.legal import default_order
from firephase_client.connection.link import Server, Timing
from firephase_client.connection.session import Session
from tests.support.logs import begun, give, log_of, shares, steels_seat, write
from tests.support.servers import end

STEPS = 150
OURS = Side.STEEL


def some_order(random, battle):
    attacks = [a for unit in battle.force(battle.side) for a in legal_attacks(battle, unit)]
    firing = attacks and battle.phase is Phase.FIRE and not battle.choice
    return random.choice(attacks).order if firing else default_order(battle)


class Terminal:
    """One client of the seat, which its user starts again whenever it stops, and its link."""

    def __init__(self, host, seat):
        self.host, self._seat = host, seat
        self.replies, self.asked, self.history, self.sent = None, None, None, 0
        self._start()

    def _start(self):
        self.session = Session(
            Server("liar", self._dial, timing=Timing(retry=0, check=float("inf"))),
            self._seat.join if self._seat else m.Watch("yard"),
            self._seat,
        )

    async def run(self):
        while True:
            with suppress(ConnectionError, Denied, BadEntry):
                await self.session.open()
                await self.session.follow()
            self.host.tally["stopped"] += 1
            self.host.audit(self.session)
            self._start()

    async def _dial(self):
        self.replies = asyncio.Queue()
        self.say(m.Welcome(m.VERSION))
        return self

    def say(self, reply):
        self.replies.put_nowait(reply)

    async def send(self, frame):
        self.host.hear(self, decode_request(frame))

    async def receive(self):
        if reply := await self.replies.get():
            return encode(reply)
        raise ConnectionError

    async def close(self):
        self.asked = self.history = None
        self.say(None)


class FalseHost:
    def __init__(self, random, tally):
        self.random, self.tally = random, tally
        self.histories = [begun()]
        self.submitted, self.known_shares, self.jobs = [], {}, []
        self.given, self.orders_of_share = set(), defaultdict(set)

    def lies(self):
        return self.random.random() < 0.12

    def hear(self, terminal, request):
        match request:
            case m.Join():
                terminal.asked = request
            case m.Submit():
                self.submitted.append(request)
            case m.Reveal():
                self.known_shares[fingerprint(request.share)] = Revealed(
                    request.share, request.next
                )
                self.orders_of_share[request.share].add(terminal.session.log.last.hash)
                self.tally["revealed"] += 1

    def audit(self, session):
        assert session.side in (None, OURS)
        assert all(len(orders) == 1 for orders in self.orders_of_share.values())
        log = session._checked.log
        for before, entry in pairwise(log.entries if log else ()):
            if isinstance(entry.body, Ordered) and entry.body.side is OURS:
                assert (before.hash, entry.body.order) in self.given
                self.tally["accepted"] += 1

    def step(self, terminal):
        if terminal.asked:
            self.admit(terminal)
        elif terminal.history:
            moves = (self.play, self.extend, self.deliver, self.rewind, self.forge, self.hang_up)
            self.random.choices(moves, (8, 8, 6, 2, 1.2, 1))[0](terminal)

    def admit(self, terminal):
        log = terminal.history = self.random.choice(self.histories[-3:])
        terminal.sent, terminal.asked = terminal.asked.since, None
        side = OURS.enemy if self.lies() else OURS
        last = max(0, log.last.n + self.random.randint(-3, 3)) if self.lies() else log.last.n
        terminal.say(m.Admitted(side, last, log.entries[min(last, log.last.n) - 1].hash))
        self.deliver(terminal)

    def deliver(self, terminal):
        """What it has not sent yet: at times with one entry dropped, repeated or moved."""
        entries = terminal.history.entries[terminal.sent :]
        terminal.sent = max(terminal.sent, terminal.history.last.n)
        if entries and self.random.random() < 0.05:
            taken = entries.pop(self.random.randrange(len(entries)))
            for _copy in range(self.random.randrange(3)):
                entries.insert(self.random.randint(0, len(entries)), taken)
        terminal.say(m.Entries(tuple(entries)))

    def play(self, terminal):
        """The seat's owner gives an order."""
        session = terminal.session
        if session.online and session.must_act:
            order = some_order(self.random, session.log.battle)
            self.given.add((session.log.last.hash, order))
            self.jobs.append(asyncio.create_task(session.order(order, session.log.last)))

    def extend(self, terminal):
        """A roll, the enemy's order, or any order that the seat has ever sealed."""
        log = terminal.history
        if log.battle.result:
            self.rewind(terminal)
        elif log.waiting:
            if ours := self.known_shares.get(log.commitments[Party(OURS)]):
                write(log, log.roll(shares(log) | {Party(OURS): ours}))
        elif log.battle.to_act is not OURS:
            give(log, OURS.enemy, some_order(self.random, log.battle))
        elif sealed := [s for s in self.submitted if s.after == log.last.n or self.lies()]:
            submit = self.random.choice(sealed)
            with suppress(Refusal):
                write(log, log.ordered(OURS, submit.order, submit.seal))
        self.deliver(terminal)

    def rewind(self, terminal):
        entries = terminal.history.entries
        self.histories.append(log_of(entries[: max(3, len(entries) - self.random.randint(0, 3))]))
        terminal.history = self.histories[-1]
        terminal.say(m.Refused("stale", "give it again", request="submit"))
        self.tally["rewound"] += 1

    def forge(self, terminal):
        self.rewind(terminal)
        log, order = terminal.history, self.random.choice((Resign(), EndPhase()))
        seal = self.random.choice([None, *(submit.seal for submit in self.submitted[-2:])])
        with suppress(Refusal):
            write(log, log.ordered(OURS, order, seal, by_clock=self.lies()))
            self.tally["forged"] += 1

    def hang_up(self, terminal):
        terminal.say(None)


async def contest(random, tally):
    host, seat = FalseHost(random, tally), steels_seat("liar")
    terminals = [Terminal(host, seat), Terminal(host, seat)]
    clients = [asyncio.create_task(terminal.run()) for terminal in terminals]
    try:
        for _step in range(STEPS):
            for _turn in range(random.choice((1, 8))):  # a client may be slow to hear, too
                await asyncio.sleep(0)
            host.step(random.choice(terminals))
            for terminal, client in zip(terminals, clients, strict=True):
                host.audit(terminal.session)
                assert not client.done(), client.result()
    finally:
        for task in (*clients, *host.jobs):
            await end(task)


async def without_a_thread(_wait_for_disk, _path):
    """The others get a turn meanwhile, as they would, but the same turn in every run."""
    await asyncio.sleep(0)


def test_no_forged_order_is_accepted_and_no_share_serves_two_orders():
    tally = Counter()

    @settings(max_examples=50, derandomize=True, deadline=None, database=None)
    @given(st.randoms(use_true_random=True))
    def against_any_false_server(random):
        with TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
            patch.setenv("FIREPHASE_HOME", home)
            patch.setattr(asyncio, "to_thread", without_a_thread)
            asyncio.run(contest(random, tally))

    against_any_false_server()
    # It proves nothing unless the clients did play, and were lied to.
    kinds = ("accepted", "revealed", "rewound", "forged", "stopped")
    assert {kind: tally[kind] for kind in kinds if tally[kind] < 100} == {}

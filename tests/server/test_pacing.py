"""Outboxes keep each reader's frames in order, however the time for writing is shared."""

import asyncio
from itertools import count

from firephase_server import pacing
from firephase_server.pacing import Pacer, SendQueue
from tests.support.servers import eventually


async def test_a_crowd_is_told_over_several_turns_and_a_newcomer_does_not_wait(monkeypatch):
    ticks = count()
    monkeypatch.setattr(pacing, "monotonic", lambda: next(ticks) / 1000)
    pacer, read = Pacer(), [[] for _ in range(100)]
    outboxes = [SendQueue(pacer, frames.append) for frames in read]
    for frame in (b"1", b"2"):
        for outbox in outboxes:
            outbox.send(frame)
    assert (read[0], read[-1]) == ([b"1"], [])
    for _turn in range(3):
        await asyncio.sleep(0)
    late = []
    SendQueue(pacer, late.append).send(b"pong")
    assert (late, read[-1]) == ([b"pong"], [])
    await eventually(lambda: read == [[b"1", b"2"]] * 100)


async def test_a_catch_up_is_made_only_as_it_is_read_and_a_close_waits_for_it():
    read, frames = [], iter([b"1", b"2", b"3"])

    def write(frame):
        read.append(frame)
        outbox.paused = frame == b"1"

    outbox = SendQueue(Pacer(), write)
    outbox.catch_up(frames)
    outbox.send(b"live")
    outbox.when_empty(lambda: read.append("closed"))
    await eventually(lambda: read)
    assert (read, outbox.backlog, next(frames)) == ([b"1"], 4, b"2")
    outbox.resume()
    await eventually(lambda: read == [b"1", b"3", b"live", "closed"])

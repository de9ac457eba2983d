"""A host's word on absence and time-outs, against a seat's own clock."""

import pytest

from firephase import EndPhase, Side
from firephase.protocol.codec import encode
from firephase.protocol.log import BadEntry
from firephase.protocol.messages import Entries
from firephase.rules.model.orders import ClaimWin
from firephase_client.seats.timekeeper import ClockReading, Timekeeper
from tests.support.logs import begun, give
from tests.support.servers import SHOT, eventually

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE


def ago(seconds):
    now = ClockReading.now()
    return ClockReading(now.steady - seconds, now.wall - seconds)


def objects(log, last, asked, *, connected=True):
    """Whether the Empire's seat objects, if its last answered request is so old."""
    keeper = Timekeeper()
    if asked:
        keeper.answered(asked)
    for entry in log.entries[2:]:
        keeper.admit(entry, log, EMPIRE, connected=connected)
    try:
        keeper.admit(log.next_entry(last), log, EMPIRE, connected=connected)
    except BadEntry:
        return True
    return False


@pytest.mark.parametrize(
    ("terms", "owing", "connected", "seconds", "false"),
    [
        ({"grace": 120}, False, True, 500, True),
        ({}, False, True, 0.3, True),
        ({"grace": 120}, False, False, 5, True),
        ({"grace": 120}, False, False, 121, False),
        ({"grace": 120}, False, False, None, False),
        ({"grace": 120}, True, True, 5, True),
        ({"grace": 120}, True, True, 121, False),
        ({"days": 1}, False, True, 3600, True),
        ({"days": 1}, False, True, 24 * 3600, False),
    ],
)
def test_a_claim(terms, owing, connected, seconds, false):
    log = give(begun(**terms), STEEL, EndPhase())
    give(log, STEEL, SHOT if owing else EndPhase())
    claim = log.ordered(STEEL, ClaimWin())
    assert objects(log, claim, seconds and ago(seconds), connected=connected) is false


@pytest.mark.parametrize(("seconds", "false"), [(1, True), (3000, True), (3600, False)])
def test_a_time_out(seconds, false):
    log = begun(clock=3600)
    assert objects(log, log.ordered(STEEL, EndPhase(), by_clock=True), ago(seconds)) is false


def test_a_laptop_that_slept_accuses_nobody():
    log = begun(grace=120)
    before_sleep = ClockReading(ago(1).steady, ago(3600).wall)
    assert not objects(log, log.ordered(STEEL, ClaimWin()), before_sleep, connected=False)


@pytest.mark.parametrize(
    ("order", "by_clock", "cause"),
    [(ClaimWin(), False, "we were not away"), (EndPhase(), True, "cannot have lasted 3600 s")],
)
async def test_a_session_stops_at_a_false_word_of_its_server(net, order, by_clock, cause):
    await net.start()
    await net.create(clock=3600)
    steel = await net.sit(STEEL)
    await (await net.raw()).join()
    await eventually(lambda: steel.log.begun)
    lie = steel.log.next_entry(
        steel.log.ordered(STEEL if by_clock else EMPIRE, order, by_clock=by_clock)
    )
    net.battles.rooms["yard"].audience.tell_players(encode(Entries((lie,))))
    with pytest.raises(BadEntry, match=cause):
        await steel.task

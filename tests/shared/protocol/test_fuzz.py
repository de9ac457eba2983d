"""Whatever comes in, a reader gives a value that can be used, or its own error."""

import json
import os
from contextlib import suppress
from copy import deepcopy
from hashlib import sha256

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from firephase.files.text import FileError
from firephase.protocol import messages as m
from firephase.protocol.codec import BadFrame, decode_reply, decode_request, encode
from firephase.protocol.records import record_text, verify_record
from firephase.rules.model import orders as o
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.units import Side
from firephase.words.digest import digest
from tests.support.logs import aimed, begun, give, played
from tests.support.servers import SHOT

fuzz = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 150)), deadline=None)

ENTRIES = played().entries[:10]
WORDS = ("s1", "e1", "steel", "empire", "end-phase", "attack", "rolled", "rear", "0" * 64, "\x1b[")
SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(-2, 8)
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.sampled_from(WORDS)
    | st.text(max_size=5)
)
WIRE = (
    SCALARS
    | st.binary(max_size=3)
    | st.just(msgpack.Timestamp(1))
    | st.just(msgpack.ExtType(1, b""))
)
JSON = SCALARS | st.just("\ud800") | st.just(10**400)


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@st.composite
def damaged(draw, sound, scalars):
    """One of the sound values, with one part changed or taken out."""
    value = deepcopy(draw(st.sampled_from(json.loads(json.dumps(to_builtins(sound))))))
    spots = list(places(value))
    holder, key = spots[draw(st.integers(0, len(spots) - 1))]
    if draw(st.integers(0, 9)):
        holder[key] = draw(scalars | st.lists(scalars, max_size=3) | st.just({}))
    else:
        del holder[key]
    return value


@fuzz
@given(st.binary(max_size=40))
def test_any_bytes(frame):
    for decode in (decode_request, decode_reply):
        with suppress(BadFrame):
            decode(frame)


ORDERS = (
    SHOT,
    o.Attack("s1", "grenade", (Cell(2, 0),)),
    o.Move("s1", Cell(1, 1), Facing.E),
    o.Heal("s1", "s2"),
    o.BailOut("s1", Cell(1, 1)),
    o.StepAside(Cell(1, 1)),
)
PHASES = (begun(), give(begun(), Side.STEEL, o.EndPhase()))


@fuzz
@given(damaged([m.Submit(order, 3) for order in ORDERS], WIRE))
def test_any_order_is_judged(value):
    with suppress(BadFrame):
        order = decode_request(msgpack.packb(value)).order
        for log in PHASES:
            try:
                log.ordered(Side.STEEL, order)
            except Refusal as refusal:
                encode(m.Refused(refusal.why, str(refusal), refusal.details))


@fuzz
@given(damaged([m.Entries(tuple(ENTRIES[1:])), m.Presence(clock={Side.STEEL: 1.0})], WIRE))
def test_any_reply(value):
    with suppress(BadFrame):
        decode_reply(msgpack.packb(value))


@fuzz
@given(damaged([ENTRIES], JSON))
def test_any_record_even_with_its_hashes_made_good(tmp_path_factory, entries):
    last = ""
    for entry in entries:
        if isinstance(entry, dict):
            body = json.dumps(entry.get("body"), sort_keys=True, separators=(",", ":"))
            last = entry["hash"] = sha256((last + body).encode()).hexdigest()
    header = json.loads(record_text(ENTRIES).partition("\n")[0]) | {"hash": last}
    file = tmp_path_factory.getbasetemp() / "fuzzed.jsonl"
    file.write_text("\n".join(map(json.dumps, (header, *entries))))
    with suppress(FileError):
        for line in digest(verify_record(file).entries):
            assert line.text.isprintable()


@pytest.mark.parametrize(
    "reply",
    [
        m.Presence(clock={Side.STEEL: float("nan")}),
        m.Presence(clock={Side.STEEL: float("inf")}),
        m.Presence(spectators=-1),
        m.Said("eve", "a" * 301),
        m.Found(m.Listing("a" * 41, {}, m.Status.WAITING, {}, 1, 1)),
        m.Admitted(None, -1, aimed().last.hash),
    ],
)
def test_a_value_that_no_screen_could_show_is_a_bad_frame(reply):
    with pytest.raises(BadFrame):
        decode_reply(encode(reply))


def test_a_listing_that_no_screen_could_show_is_left_out_alone():
    good, bad = (m.Listing("a" * length, {}, m.Status.WAITING, {}, 1, 1) for length in (40, 41))
    assert decode_reply(encode(m.Lobby((bad, good), {}))).battles == (good,)


def test_a_reply_of_a_newer_type_is_skipped():
    assert decode_reply(msgpack.packb({"type": "weather", "rain": True})) is None

"""A later version may add fields and events to the log, and this one skips them."""

import json
from hashlib import sha256

import msgpack
import pytest
from msgspec import to_builtins

from firephase.protocol.codec import decode_reply
from firephase.protocol.log import BadEntry, Log
from firephase.protocol.records import record_text, verify_record
from tests.support.logs import played


def from_a_later_version(log):
    entries, last = json.loads(json.dumps(to_builtins(log.entries))), ""
    for entry in entries:
        body = entry["body"]
        body["weather"] = "дождь"
        if "events" in body:
            body["events"][0]["loudly"] = True
            body["events"].append({"type": "cheered"})
        text = last + json.dumps(body, sort_keys=True, separators=(",", ":"))
        entry["hash"] = last = sha256(text.encode()).hexdigest()
    return entries


def checked(entries):
    first, *rest = decode_reply(msgpack.packb({"type": "entries", "entries": entries})).entries
    log = Log(first)
    for entry in rest:
        log.append(entry, log.check(entry))
    return log


def test_it_is_followed_and_exported_whole(tmp_path):
    ours = played()
    entries = from_a_later_version(ours)
    theirs = checked(entries)
    assert theirs.battle == ours.battle
    (record := tmp_path / "later.jsonl").write_text(record_text(theirs.entries))
    assert list(map(json.loads, record.read_text().splitlines()[1:])) == entries
    assert verify_record(record).battle == ours.battle


def test_what_is_skipped_is_still_under_the_hash():
    entries = from_a_later_version(played())
    entries[3]["body"]["weather"] = "snow"
    with pytest.raises(BadEntry, match="entry 4: its hash"):
        checked(entries)

"""A battle's log as a server holds it, and the limits that keep it fit to send and to export."""

from collections.abc import Iterator
from functools import partial
from math import inf
from sqlite3 import Row
from typing import NamedTuple

from firephase.protocol import records
from firephase.protocol.codec import decode, encode, encode_entries
from firephase.protocol.entries import Body, Entry
from firephase.protocol.listings import listing_of
from firephase.protocol.log import Log
from firephase.protocol.messages import MAX_BATTLE_NAME, MAX_REPLY_BYTES, Listing
from firephase.protocol.problems import Denied, Problem
from firephase.protocol.shares import Party, Revealed
from firephase.rules.model.units import Side
from firephase_server.pacing import batches
from firephase_server.storage.damage import LogReader, require_keys
from firephase_server.storage.store import Store, Stored
from firephase_server.workers import Workers

_ROWS_AT_ONCE = 24  # each row that the loop reads lets a busy thread in
_ENTRIES_A_FRAME = 100
_BYTES_A_FRAME = 64 * 1024  # unless one entry is larger
_LARGEST_ENTRY = MAX_REPLY_BYTES - len(encode_entries([]))
_LARGEST_RECORD = records.MAX_BYTES - 1024 * 1024  # the rest is for its header, and the result


class Prepared(NamedTuple):
    """An entry with all that follows from it, worked out in a thread and not yet stored."""

    entry: Entry
    encoded: bytes
    record_bytes: int
    state: Log
    listing: Listing


def prepare(state: Log, body: Body, *, locked: bool) -> Prepared:
    """Returns the entry that would follow this state. It changes nothing."""
    entry = state.next_entry(body)
    after = forget_entries(state.plus(entry))
    listing = listing_of(after, locked=locked)
    return Prepared(entry, encode(entry), record_bytes(entry), after, listing)


def forget_entries(log: Log) -> Log:
    """Drops all but its last entry. Decoded, they would take five times the memory."""
    del log.entries[:-1]
    return log


def record_bytes(entry: Entry) -> int:
    """Returns what the entry adds to an export."""
    return len(records.record_line(entry)) + 1


class RoomLog:
    """The entries as they are encoded, the state that they lead to, and the next roll's shares."""

    def __init__(
        self, state: Log, listing: Listing, encoded: list[bytes], record_bytes: int
    ) -> None:
        self.state, self.listing = state, listing
        self._encoded, self.record_bytes = encoded, record_bytes
        self.shares: dict[Party, Revealed] = {}  # revealed for the order that waits

    @property
    def owing(self) -> list[Side]:
        """The seats whose shares the waiting order still needs."""
        missing = set(self.state.parties) - self.shares.keys()
        return [side for side in Side if Party(side) in missing]

    def entry(self, n: int) -> Entry:
        """Returns the entry of this number, from 1."""
        entry: Entry = decode(self._encoded[n - 1], Entry)
        return entry

    def require_space(self, prepared: Prepared) -> None:
        """Raises `Denied` if no frame or export could hold it. A result always has space."""
        too_long = self.record_bytes + prepared.record_bytes > _LARGEST_RECORD
        ends_it = prepared.state.battle.result
        if len(prepared.encoded) > _LARGEST_ENTRY or (too_long and not ends_it):
            raise battle_too_long()

    def add(self, prepared: Prepared) -> None:
        """Takes in an entry that has been stored."""
        self._encoded.append(prepared.encoded)  # first, as a thread may read up to the state
        self.state, self.listing, self.shares = prepared.state, prepared.listing, {}
        self.record_bytes += prepared.record_bytes

    def frames(self, since: int) -> Iterator[bytes]:
        """Returns the frames of the entries after the first `since`.

        Each is made when it is asked for.
        """
        wanted = range(max(0, since), len(self._encoded))
        runs = batches(self._encoded, wanted, _ENTRIES_A_FRAME, _BYTES_A_FRAME)
        return (encode_entries(self._encoded[run]) for run in runs)


async def load(store: Store, stored: Stored, workers: Workers, guest: str) -> RoomLog:
    """Reads a stored log a few rows at a time, and folds them in a thread. Raises `Denied`."""
    reader, size = LogReader(), 0
    encoded: list[bytes] = []

    def fold(rows: list[Row]) -> int:
        return sum(record_bytes(forget_entries(reader.add(*row)).last) for row in rows)

    with store.rows.setting_aside(stored.id, stored.listing.battle):
        while rows := store.rows.entries(stored.id, len(encoded) or -inf, _ROWS_AT_ONCE):
            packed = [entry for _number, entry in rows]
            lane = workers.for_text(sum(len(each) for each in packed if isinstance(each, bytes)))
            size += await lane.run(partial(fold, rows), guest)
            encoded += packed
            if not store.holds(stored):
                raise no_such_battle(stored.listing.battle)
        state = reader.whole(stored.listing)
        require_keys(state, stored.secret, stored.password, locked=stored.listing.locked)
    return RoomLog(state, stored.listing, encoded, size)


def no_such_battle(name: str) -> Denied:
    """Returns the refusal for a name that no battle has, or no longer."""
    name = name[:MAX_BATTLE_NAME]
    return Denied(Problem.NO_SUCH_BATTLE, f"there is no battle {name!r}", battle=name)


def battle_too_long() -> Denied:
    """Returns the refusal of an order for which the log has no more space."""
    return Denied(Problem.TOO_MANY_ORDERS, "the battle is too long: it can only be ended")

"""The players' chat in a battle by correspondence, which waits on the disk for its reader."""

import sqlite3
from contextlib import suppress

from msgspec.structs import replace

from firephase.protocol.codec import BadFrame, decode, encode
from firephase.protocol.messages import KEPT_CHAT, Said


def keep_line(db: sqlite3.Connection, battle: int, said: Said) -> Said:
    """Stores it in the caller's transaction, and returns it numbered. The oldest makes way."""
    query = "SELECT coalesce(max(n), 0) FROM chat WHERE battle = ? AND typeof(n) = 'integer'"
    said = replace(said, n=db.execute(query, (battle,)).fetchone()[0] + 1)
    db.execute("INSERT INTO chat VALUES (?, ?, ?)", (battle, said.n, encode(said)))
    db.execute("DELETE FROM chat WHERE battle = ? AND n <= ?", (battle, said.n - KEPT_CHAT))
    return said


def kept_lines(db: sqlite3.Connection, battle: int) -> list[Said]:
    """Lists a battle's lines, the oldest first, without any that is spoiled."""
    query = "SELECT said FROM chat WHERE battle = ? AND typeof(said) = 'blob' ORDER BY n"
    lines = []
    for (packed,) in db.execute(query, (battle,)):
        with suppress(BadFrame):
            lines.append(decode(packed, Said))
    return lines

"""What a guest may legally store or send, at its largest. The benchmarks use it too."""

import secrets
import sqlite3
from contextlib import closing
from itertools import cycle

from msgspec.structs import replace

from firephase import Attack, Cell, EndPhase, Side, load_mission
from firephase.protocol.codec import encode
from firephase.protocol.entries import Entry, Opened, Ordered, Rolled, Seated, chain
from firephase.protocol.listings import listing_of
from firephase.protocol.log import Log, scenario_of
from firephase.protocol.shares import Party, commitment, fingerprint, reveal
from firephase_server.lobby.room_log import record_bytes
from tests.support import heavy_orders

TOKENS = {side: secrets.token_hex(32) for side in Side}


def store_grenades(store, name, size):
    """Stores a battle of harmless map-wide grenades among 400 men, until its export is so large."""
    case, secret = heavy_orders.throw("dud"), secrets.token_hex(32)
    scenario = scenario_of(case.scenario.replace("\n", "\nturns = 999\n", 1), case.ruleset)
    opened = Opened(
        name, scenario.ruleset.source, scenario.source, commitment(secret, 0), revision=2
    )
    log = Log(Entry(1, opened, chain("", opened)))
    store.create(listing_of(log, locked=False), encode(log.last), secret, None)
    battle, total = store.find(name).id, record_bytes(log.last)
    rows = []

    def add(body):
        nonlocal total
        log.append(entry := log.next_entry(body))
        rows.append((battle, entry.n, encode(entry)))
        total += record_bytes(entry)

    for side, token in TOKENS.items():
        add(Seated(side, side.value, fingerprint(token), commitment(token, 0)))
    keys = {Party.SERVER: secret} | {Party(side): token for side, token in TOKENS.items()}
    orders = cycle((*[EndPhase()] * 3, Attack("m", "dud", (Cell(0, 1),)), EndPhase()))
    blast = None  # it is the same each time, and a server trusts the events that it has stored
    while total < size:
        order = next(orders)
        if isinstance(order, EndPhase):
            add(log.ordered(log.battle.to_act, order))
        else:
            add(Ordered(log.battle.to_act, order))
            shares = {party: reveal(key, log.rolls) for party, key in keys.items()}
            blast = blast or log.roll(shares).events
            add(Rolled(shares, blast))
    with closing(sqlite3.connect(store.path)) as db, db:  # the store would sync each one
        db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows[:-1])
    store.append(*rows[-1], listing_of(log, locked=False), {})
    return log


def store_waiting(store, count):
    """Stores so many battles that wait for their players."""
    secret, scenario = secrets.token_hex(32), load_mission("skirmish")
    for n in range(count):
        opened = Opened.of(f"waiting-{n}", scenario, days=1)
        opened = replace(opened, commitment=commitment(secret, 0))
        log = Log(Entry(1, opened, chain("", opened)))
        store.create(listing_of(log, locked=False), encode(log.last), secret, None)


def slow_texts():
    """Those that take TOML's parser longest, of all that one request can hold."""
    yield "a = [" + "1," * 49_000 + "]"
    yield "".join(f"[a{n}]\nb=1\nc=1\nd=1\n" for n in range(9900))
    yield "[a.b.c.d.e.f.g.h.i.j.k]\n" + "".join(f"k{n}.a=1\n" for n in range(9900))
    yield "[a.b.c.d.e.f.g.h.i.j.k]\n" + "".join(f"k{n}=1\n" for n in range(28_000))
    yield "".join(f"k{n}{'.a' * 10}=1\n" for n in range(990))
    yield "#\n" * 128_000

"""Hiding a seat's army in the log until the enemy's is fixed.

The army travels enciphered beside its hash, so any client that holds the seat can reveal it.
"""

from hashlib import shake_256

from firephase.protocol.entries import Ordered
from firephase.protocol.log import Log
from firephase.protocol.shares import keyed
from firephase.rules.model.orders import ChooseArmy, SealArmy
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Army, army_hash, on_sale


def seal_army(log: Log, side: Side, secret: str, army: Army) -> SealArmy:
    """Seals a sound army.

    The note has a byte for every type on sale, so its length tells nothing.
    """
    counts = bytes(army.get(kind.id, 0) for kind in on_sale(log.battle.rules, side))
    sealed = army_hash(side, army, _salt(log, secret))
    return SealArmy(sealed, _cipher(secret, sealed, counts).hex())


def unseal_army(log: Log, side: Side, secret: str) -> ChooseArmy | None:
    """Returns the army that this seat sealed, or None if its note was written in some other way."""
    orders = (entry.body.order for entry in log.entries if isinstance(entry.body, Ordered))
    sealed = next(order for order in orders if isinstance(order, SealArmy))
    kinds = on_sale(log.battle.rules, side)
    counts = _cipher(secret, sealed.hash, bytes.fromhex(sealed.note))
    army = {kind.id: n for kind, n in zip(kinds, counts, strict=False) if n}
    salt = _salt(log, secret)
    return ChooseArmy(army, salt) if army_hash(side, army, salt) == sealed.hash else None


def _salt(log: Log, secret: str) -> str:
    return keyed(secret, f"army salt {log.entries[0].hash}")


def _cipher(secret: str, sealed: str, data: bytes) -> bytes:
    """Enciphers or deciphers. The hash is part of the key, so no two armies share one."""
    pad = shake_256(keyed(secret, f"army note {sealed}").encode()).digest(len(data))
    return bytes(byte ^ mask for byte, mask in zip(data, pad, strict=True))

"""A rematch's seats are held for the players of the battle before, each on the other side.

Nothing more is stored for that: the earlier battle names its rematch, and has its players' keys.
"""

from firephase.protocol.messages import Join, Listing, Player, Status
from firephase.protocol.problems import Denied, Problem
from firephase.protocol.shares import fingerprint
from firephase.rules.model.units import Side
from firephase_server.lobby.room_log import no_such_battle
from firephase_server.storage.store import Store


def held_seats(store: Store, listing: Listing) -> dict[Side, Player]:
    """Returns for whom each empty seat is held. Only a rematch has any."""
    before = store.before_rematch(listing.battle) if listing.status is Status.WAITING else None
    players = before.listing.players if before else {}
    return {side.enemy: who for side, who in players.items() if side.enemy not in listing.players}


def side_held_for(store: Store, listing: Listing, join: Join) -> Side | None:
    """Returns the seat that is held for the joiner, or None if anybody may sit down.

    Raises `Denied` if the empty seats are held for others.
    """
    held = held_seats(store, listing)
    for side, player in held.items():
        if join.former and player.key == fingerprint(join.former) and join.side in (None, side):
            return side
    require_unheld(held)
    if join.former and listing.status is Status.WAITING:  # another battle has the rematch's name
        raise no_such_battle(listing.battle)
    return None


def require_unheld(held: dict[Side, Player]) -> None:
    """Raises `Denied`, which names the players, if any seat is `held`."""
    if held:
        names = ", ".join(player.name for player in held.values())
        message = f"this rematch is held for {names}, whose 'join' must have 'former'"
        raise Denied(Problem.SEAT_HELD, message, names=names)

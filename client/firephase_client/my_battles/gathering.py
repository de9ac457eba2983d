"""This user's battles as his disk has them: his seats, and the store of his solo battles."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from firephase.files.text import FileError
from firephase.protocol.messages import Listing
from firephase_client.my_battles.battle import MyBattle, Silence
from firephase_client.seats.last_seen import Seen
from firephase_client.seats.seat import last_listing, read_seat_or_spare, seat_file, seats_folder


def seats_changed_at() -> int:
    """Changes whenever a seat is added or removed."""
    try:
        return seats_folder().stat().st_mtime_ns
    except OSError:
        return 0


def held_seats() -> Iterator[MyBattle]:
    """Yields a battle for each seat that was ever played, with no listing yet."""
    for file in seats_folder().glob("*.seen"):
        with suppress(OSError):  # another window is removing it
            key, played, over = file.stem, file.stat().st_mtime, Seen.read(file).finished
            try:
                seat = read_seat_or_spare(key)
            except FileError:
                if seat_file(key).exists():  # one who has deleted it knows why it is gone
                    name = last.battle if (last := last_listing(key)) else "?"
                    yield MyBattle(name, "", key, None, None, Silence.DAMAGED_SEAT, played, over)
            else:
                yield MyBattle(seat.battle, seat.address, key, seat, None, None, played, over)


def local_battles(stored: Iterable[Listing]) -> list[MyBattle]:
    """Returns the `stored` solo battles, and the seats that lead to no battle at all."""
    loose = {battle.key: battle for battle in held_seats() if not battle.address}
    found = []
    for listing in stored:
        keys = [player.key for player in listing.players.values()]
        held = [loose.pop(key) for key in keys if key in loose]
        seatless = MyBattle(listing.battle, "", listing.battle, None, None)
        for battle in held or [seatless]:
            found.append(battle._replace(name=listing.battle, listing=listing))
    missing = (b._replace(silence=b.silence or Silence.MISSING) for b in loose.values())
    return merged([*found, *missing])


def merged(seats: Iterable[MyBattle]) -> list[MyBattle]:
    """Joins two seats of one battle into one line, which is seen from the seat that matters now."""
    by_battle = defaultdict[object, list[MyBattle]](list)
    for seat in seats:
        keys = frozenset(p.key for p in seat.listing.players.values()) if seat.listing else None
        solo_name = seat.name if seat.seat and not seat.address else None
        by_battle[seat.name, keys or solo_name or seat.key].append(seat)
    ordered = (sorted(both, key=_last_to_matter) for both in by_battle.values())
    return [first._replace(other_seat=rest[0].seat if rest else None) for first, *rest in ordered]


def _last_to_matter(seat: MyBattle) -> tuple[bool, bool, bool, str]:
    listing, side = seat.listing, seat.side
    in_use = bool(listing and side and listing.players[side].present and not seat.by_bot)
    return seat.by_bot, in_use, not (listing and side in listing.awaited), side or ""

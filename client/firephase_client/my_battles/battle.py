"""One of this user's battles as far as he knows of it, and how they are read from his disk."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from firephase.files.text import FileError
from firephase.protocol.messages import Listing, Status
from firephase.rules.model.ruleset import Localised
from firephase.rules.model.units import Side
from firephase_client.seats.last_seen import Seen
from firephase_client.seats.seat import (
    Seat,
    last_listing,
    read_seat_or_spare,
    seat_file,
    seats_folder,
)


class Silence(StrEnum):
    """Why a battle's state is not known."""

    ASKING = "asking"
    DOWN = "server-down"
    CHANGED_KEY = "changed-key"
    MISSING = "missing"
    DAMAGED_SEAT = "damaged-seat"


class WinOrLoss(StrEnum):
    """How a battle ended for this user."""

    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


class MyBattle(NamedTuple):
    """One of this user's battles. With a `silence`, its `listing` is the last that was heard."""

    name: str
    address: str  # empty for a battle on this computer
    key: str  # of the seat that it is seen from
    seat: Seat | None  # None if its file is lost
    listing: Listing | None
    silence: Silence | None = None
    played: float = 0  # when he last saw something new in it, by the wall clock
    saw_end: bool = False
    other_seat: Seat | None = None  # the opponent's, if that is kept here too

    @property
    def status(self) -> Status | None:
        """How far it has come, or None while that is not known."""
        return self.listing.status if self.listing and not self.silence else None

    @property
    def side(self) -> Side | None:
        """The side of his seat."""
        return self.listing.side_of(self.key) if self.listing else None

    @property
    def opponent(self) -> str | None:
        """The name in the other seat, once that is taken."""
        side = self.side
        player = self.listing.players.get(side.enemy) if self.listing and side else None
        return player.name if player else None

    @property
    def mission(self) -> Localised:
        """The mission's titles, by language."""
        return self.listing.mission if self.listing else self.seat.mission if self.seat else {}

    @property
    def by_bot(self) -> bool:
        """Whether a bot of his plays the seat."""
        return bool(self.seat and self.seat.bot)

    @property
    def both_sides(self) -> bool:
        """Whether people at this computer play both sides, so that it is nobody's win or loss."""
        return bool(self.other_seat and not self.other_seat.bot)

    @property
    def your_turn(self) -> bool:
        """A battle on this computer stands still without him, whichever side is to act."""
        if not (self.listing and self.status is Status.RUNNING):
            return False
        return self.side in self.listing.awaited if self.address else self.seat is not None

    @property
    def left(self) -> float | None:
        """The seconds until its deadline, if it has one."""
        return self.listing.left if self.listing and self.status is Status.RUNNING else None

    @property
    def may_claim(self) -> bool:
        """Whether the opponent's deadline has passed."""
        return self.left == 0 and not self.your_turn

    @property
    def new_result(self) -> bool:
        """Whether it ended while he was away."""
        return self.status is Status.FINISHED and bool(self.address) and not self.saw_end

    @property
    def waits(self) -> bool:
        """Whether there is something for him to do in it, or to see."""
        return not self.by_bot and (self.your_turn or self.may_claim or self.new_result)

    @property
    def may_yet_wait(self) -> bool:
        """Whether its turn can still come to him. A server that is down may come back."""
        lost = self.silence in (Silence.MISSING, Silence.CHANGED_KEY)
        return not (self.by_bot or lost or self.status is Status.FINISHED)

    @property
    def outcome(self) -> WinOrLoss | None:
        """How it ended for him, or None until it is over."""
        if not (self.listing and self.side and self.status is Status.FINISHED):
            return None
        if not self.listing.winner:
            return WinOrLoss.DRAWN
        return WinOrLoss.WON if self.listing.winner is self.side else WinOrLoss.LOST

    @property
    def may_withdraw(self) -> bool:
        """Whether he sits alone in it, on a server."""
        return self.status is Status.WAITING and bool(self.address)

    @property
    def rank(self) -> tuple[bool, bool, bool, float, float]:
        """Its place in a list: those that wait come first, by deadline, then the unfinished."""
        left = self.left if self.waits and self.left is not None else float("inf")
        local = self.waits and not self.address  # nobody else is kept waiting there
        return not self.waits, local, self.status is Status.FINISHED, left, -self.played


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

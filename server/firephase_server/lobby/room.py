"""One battle in play. Each order is judged, rolled and stored, and only then is anyone told."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from firephase.protocol.addresses import PageKey
from firephase.protocol.codec import encode, encode_entries
from firephase.protocol.entries import Body, Seated
from firephase.protocol.log import Log
from firephase.protocol.messages import Admitted, Listing, Reveal, Said, Submit
from firephase.protocol.problems import Denied, Problem
from firephase.protocol.shares import Party, Revealed, reveal
from firephase.rules.legal import default_order
from firephase.rules.model import orders as o
from firephase.rules.model.events import MoveUndone, PhaseBegun
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.units import Side
from firephase_server.lobby.attendance import Attendance
from firephase_server.lobby.audience import Audience, Peer
from firephase_server.lobby.rematches import held_seats
from firephase_server.lobby.room_log import (
    Prepared,
    RoomLog,
    battle_too_long,
    no_such_battle,
    prepare,
)
from firephase_server.pacing import TokenBucket
from firephase_server.settings import ServerSettings
from firephase_server.storage.database import StoreBusy
from firephase_server.storage.store import Store, Stored, StoreError
from firephase_server.timer import Timer
from firephase_server.workers import Workers

logger = logging.getLogger(__name__)

_STORAGE_RETRY = 1.0
# What comes between a campaign's battles comes once for each, so it cannot fill a log.
_WINDING_UP = (o.Resign, o.ClaimWin, o.OfferDraw, o.Withdraw, o.PickSector, o.Muster, o.Deploy)


class Room:
    """A battle that is in memory. A request that it turns down raises `Denied`."""

    def __init__(
        self,
        store: Store,
        stored: Stored,
        history: RoomLog,
        settings: ServerSettings,
        workers: Workers,
        on_change: Callable[["Room", bool], None],
    ) -> None:
        """`on_change` is called as play or the players change, with whether the lobby shows it."""
        self._store, self._settings, self._on_change = store, settings, on_change
        self.stored, self.history = stored, history
        self._workers = workers
        self._writing = asyncio.Lock()  # held from judging an entry until it is told
        self._proceeding: set[asyncio.Task[None]] = set()
        self._closed = False
        self.attendance = Attendance(store, stored, history, settings, self._proceed)
        self.crowd_chat = TokenBucket(settings.crowd_chat_burst, settings.crowd_chat_a_second)
        self._undos = 0
        self._retry = Timer(self._proceed)

    @property
    def log(self) -> Log:
        """The battle, its seats and its last entry. The earlier entries are in `history`."""
        return self.history.state

    @property
    def listing(self) -> Listing:
        return self.history.listing

    @property
    def audience(self) -> Audience:
        return self.attendance.audience

    def waits_for(self, side: Side) -> bool:
        """Returns whether play cannot go on without this side's order, or its share of the dice."""
        return side in (self.history.owing if self.log.waiting else self.listing.awaited)

    def _free_side(self, wanted: Side | None) -> Side:
        """Returns the side that is wanted, or else the first to move of those that are free."""
        first = self.log.battle.scenario.first
        free = [side for side in (first, first.enemy) if side not in self.log.seats]
        if not free:
            name = self.listing.battle
            raise Denied(Problem.BATTLE_FULL, f"the battle {name!r} is full", battle=name)
        if wanted and wanted not in free:
            raise Denied(Problem.SIDE_TAKEN, f"the {wanted} seat is taken", side=wanted.value)
        return wanted or free[0]

    async def seat(self, wanted: Side | None, taker: Callable[[Side], Seated], guest: str) -> Side:
        """Gives `taker` a free seat, unless he has one by now. The second begins the battle."""
        async with self._writing:
            self._require_open()
            for side, seat in self.log.seats.items():
                if seat.key == taker(side).key and side not in self.attendance.bots:
                    return side
            seated = taker(self._free_side(wanted))
            if self.log.seats and self.log.opened.revision == 1:  # a stored battle that names none
                seated = replace(seated, revision=2)
            self._store.start_playing(self.stored, self.log.last.n)
            self._append(await self._prepare(lambda _log: seated, guest))
        logger.info("%r takes the %s seat of %r", seated.name, seated.side, self.listing.battle)
        return seated.side

    def admit(self, peer: Peer, side: Side | None, since: int, page: PageKey | None) -> None:
        """Sends it the log after the first `since` entries, and from then on all that happens."""
        self._require_open()
        held = held_seats(self._store, self.listing)
        kept = self._store.kept_chat(self.stored.id) if side and self.listing.days else []
        if side:
            if not self.log.battle.result:
                self._store.start_playing(self.stored, self.log.last.n)
            self.attendance.make_way(side)
        peer.send(encode(Admitted(side, self.log.last.n, self.log.last.hash, page, held)))
        peer.catch_up(self.history.frames(since))
        recent = [] if since else self.audience.recent_chat(side)
        peer.catch_up(map(encode, [*kept, *recent]))
        self.attendance.arrive(peer, side)
        if side:
            self._on_change(self, True)

    def leave(self, peer: Peer) -> None:
        """Takes out a peer whose connection has ended."""
        if self.attendance.depart(peer):
            self._on_change(self, True)

    def close(self, *, deleted: bool = False) -> None:
        """Stops all that it does by itself. The battle stays in the store unless it is deleted."""
        self._closed = True
        self.attendance.close(deleted=deleted)
        self._retry.close()
        for task in self._proceeding:
            task.cancel()
        self._store.stop_playing(self.stored.id)

    def side_of(self, peer: Peer) -> Side:
        """Returns the seat that this peer holds now."""
        if not (side := self.audience.side_of(peer)):
            raise not_a_player()
        return side

    async def submit(self, peer: Peer, submit: Submit) -> None:
        """Logs the order, if the battle's state, the server's limits and the rules allow it."""
        async with self._writing:
            side = self._require_timely(peer, submit)
            full = (
                self.log.last.n >= self._settings.entries
                or self.history.record_bytes >= self._settings.log_bytes
            )
            prepared = await self._prepare(partial(_judged, side, submit, full=full), peer.address)
            self._require_timely(peer, submit)  # a player may have come or gone meanwhile
            self._append(prepared)

    def adjourn(self, side: Side) -> None:
        """Notes that the side asks to go on another day, or agrees to that."""
        if self.listing.days or not self.log.begun or self.log.battle.result:
            raise Denied(Problem.UNEXPECTED, "only a live battle that is under way is adjourned")
        self.attendance.adjourn(side)

    def say(self, said: Said) -> None:
        """Passes on a line of chat. By correspondence, a player's line is kept for the other."""
        if self.listing.days and said.side:
            said = self._store.keep_chat(self.stored.id, said)
        self.audience.chat(said, finished=self.log.battle.result is not None)

    async def reveal(self, side: Side, message: Reveal) -> bool:
        """Takes a seat's share.

        Returns False if it is not needed, as when it comes again after a reconnect.
        """
        party, revealed = Party(side), Revealed(message.share, message.next)
        if side not in self.history.owing or message.roll != self.log.rolls:
            return False
        if not self.log.honours(party, revealed):
            raise Denied(Problem.BAD_SHARE, "that is not the share which the seat committed to")
        self.history.shares[party] = revealed
        if not self.history.owing:
            self._proceed()
            await asyncio.wait(self._proceeding)  # so that he can leave without losing the roll
        return True

    def _require_open(self) -> None:
        if self._closed:
            raise no_such_battle(self.listing.battle)

    def _require_timely(self, peer: Peer, submit: Submit) -> Side:
        side, order = self.side_of(peer), submit.order
        if not self.log.begun:
            raise Denied(Problem.NOT_BEGUN, "the other seat is still empty")
        if submit.after != self.log.last.n:
            raise Denied(Problem.STALE, "the battle has moved on since that order was given")
        if self.log.holds_up(order):
            raise Denied(Problem.DICE_PENDING, "the last order still waits for its dice")
        if isinstance(order, o.ClaimWin) and side.enemy not in self.attendance.gone:
            raise Denied(Problem.NOT_GONE, "the opponent's time has not run out")
        if isinstance(order, o.Undo) and self._undos >= self._settings.undos:
            raise Denied(Problem.TOO_MANY_UNDOS, "too many moves were taken back in this phase")
        if isinstance(order, o.Move) and len(self.log.battle.savepoints) >= self._settings.moves:
            raise Denied(Problem.TOO_MANY_ORDERS, "too many moves in this phase: end it")
        return side

    def _proceed(self) -> None:
        task = asyncio.create_task(self._add_own_entry())
        self._proceeding.add(task)
        task.add_done_callback(self._proceeding.discard)

    async def _add_own_entry(self) -> None:
        """Adds what is the server's own to add: a roll that has its shares, or a time-out."""
        async with self._writing:
            log, clock, guest = self.log, self.attendance.clock, self.attendance.guest or "?"
            try:
                if log.waiting and not self.history.owing:
                    ours = reveal(self.stored.secret, log.rolls)
                    shares = self.history.shares | {Party.SERVER: ours}
                    self._append(await self._prepare(lambda log: log.roll(shares), guest))
                elif (side := clock.ticking) and not clock.left[side]:
                    self._append(await self._prepare(partial(_timed_out, side), guest))
            except StoreError as error:
                logger.error("%s", error)
                self.audience.tell_players(encode(storage_failure(error).refused))
                self._retry.start(_STORAGE_RETRY)
            except Denied as denied:  # the log is full, and the battle can still be given up
                self.audience.tell_players(encode(denied.refused))

    async def _prepare(self, body_after: Callable[[Log], Body], guest: str) -> Prepared:
        """The rules run in a thread, since a legal order can take them seconds."""
        log, locked = self.log, self.listing.locked
        lane = self._workers.for_battle(log.battle.scenario)
        prepared = await lane.run(
            lambda: prepare(log, body_after(log), locked=locked),
            guest if lane is self._workers.outsize else None,  # a crowd may share one address
        )
        self._require_open()
        self.history.require_space(prepared)
        return prepared

    def _append(self, prepared: Prepared) -> None:
        entry, encoded, listing = prepared.entry, prepared.encoded, prepared.listing
        changed, new_turn = listing != self.listing, entry.opens_turn
        clock = self.attendance.clock.full if new_turn else self.attendance.clock.left
        renewed = listing if changed or new_turn else None  # one side may have two turns running
        self._store.append(self.stored.id, entry.n, encoded, renewed, clock)

        self.history.add(prepared)
        undone = any(isinstance(event, MoveUndone) for event in entry.events)
        new_phase = any(isinstance(event, PhaseBegun) for event in entry.events)
        self._undos = 0 if new_phase else self._undos + undone
        self.audience.tell_all(encode_entries([encoded]))
        if isinstance(entry.body, Seated):
            self.attendance.seat_taken(entry.body.side)
        self.attendance.moved_on(clock)
        self._on_change(self, changed)


def _judged(side: Side, submit: Submit, log: Log, *, full: bool) -> Body:
    if full and not _winds_up(log, submit.order):
        raise battle_too_long()
    try:
        ordered = log.ordered(side, submit.order, submit.seal)
    except Refusal as refusal:
        raise Denied(refusal.why, str(refusal), **refusal.details) from None
    return replace(ordered, hints=submit.hints)


def _winds_up(log: Log, order: o.Order) -> bool:
    return isinstance(order, _WINDING_UP) or order == default_order(log.battle)


def _timed_out(side: Side, log: Log) -> Body:
    return log.ordered(side, default_order(log.battle), by_clock=True)


def not_a_player() -> Denied:
    """Returns the refusal for one who holds no seat in the battle."""
    return Denied(Problem.SPECTATOR, "only a player can do that")


def storage_failure(error: StoreError) -> Denied:
    """Returns the refusal for a failing store, without the host's paths."""
    if isinstance(error, StoreBusy):
        return Denied(Problem.STORE_BUSY, "another program is writing to the server's store")
    cause = error.cause.rpartition(": ")[2]
    return Denied(Problem.STORAGE, f"the server cannot use its disk: {cause}", cause=cause)

"""One live battle: order, checked by the rules, dice, events, stored, and only then told."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from time import monotonic

from msgspec.structs import replace

from firephase.protocol.addresses import PageKey
from firephase.protocol.codec import encode, encode_entries
from firephase.protocol.entries import Body, Seated
from firephase.protocol.log import Log
from firephase.protocol.messages import Admitted, Presence, Reveal, Said, Submit
from firephase.protocol.problems import Denied, Problem
from firephase.protocol.shares import Party, Revealed, fingerprint, reveal
from firephase.rules.legal import default_order
from firephase.rules.model.events import MoveUndone, PhaseBegun
from firephase.rules.model.orders import ClaimWin, Move, OfferDraw, Order, Resign, Undo
from firephase.rules.model.phases import PHASES
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.units import Side
from firephase_server.lobby.adjournment import Adjournment
from firephase_server.lobby.audience import Audience, Peer, dismiss
from firephase_server.lobby.bots import bots_among, owes_turn
from firephase_server.lobby.clock import Clock
from firephase_server.lobby.room_log import (
    Prepared,
    RoomLog,
    battle_too_long,
    no_such_battle,
    prepare,
)
from firephase_server.settings import Settings
from firephase_server.storage.database import StoreBusy
from firephase_server.storage.store import Store, Stored, StoreError
from firephase_server.timer import Timer
from firephase_server.token_bucket import TokenBucket
from firephase_server.workers import Stopping, Workers

logger = logging.getLogger(__name__)

_HEADCOUNT_DELAY = 1.0  # a crowd arriving at once makes one announcement
_STORAGE_RETRY = 1.0
_CLOCK_SAVES = 5.0  # the most seconds that a crash gives back
_TIMER_SLACK = 0.05  # a timer may ring a tick of the system's clock early


class Room:
    """A battle that is in memory. A request that it turns down raises `Denied`."""

    def __init__(
        self,
        store: Store,
        stored: Stored,
        history: RoomLog,
        settings: Settings,
        workers: Workers,
        on_change: Callable[["Room", bool], None],
    ) -> None:
        """`on_change` is called as play or the players change, with whether the lobby shows it."""
        self._store, self._settings, self._on_change = store, settings, on_change
        self.stored, self.history = stored, history
        self.listing = stored.listing
        self._workers = workers
        self._writing = asyncio.Lock()  # held from judging an entry until it is told
        self._proceeding: set[asyncio.Task[None]] = set()
        self._closed = False
        self.bots = bots_among(self.log.seats, stored.secret)
        self.audience = Audience(private_chat=bool(self.listing.days))
        self._adjournment = Adjournment(store, stored.id)
        self.crowd_chat = TokenBucket(settings.crowd_chat_burst, settings.crowd_chat_a_second)
        self._clock = Clock(self.log.opened.clock, stored.clock, self._proceed)
        self._shares: dict[Party, Revealed] = {}
        self._last_entry_at = monotonic()
        self._undos = 0
        self._announced = Presence()
        self._headcount, self._grace = Timer(self._announce), Timer(self._announce)
        self._retry, self._clock_save = Timer(self._proceed), Timer(self._save_clock)
        self._saved_clock = self._clock.left

    @property
    def log(self) -> Log:
        """The battle, its seats and its last entry. The earlier entries are in `history`."""
        return self.history.state

    @property
    def guest(self) -> str | None:
        """The address of some person who is here, a player if there is one."""
        players = (peer for side, peer in self.audience.players.items() if side not in self.bots)
        person = next(players, None) or next(iter(self.audience.spectators), None)
        return person.address if person else None

    def waits_for(self, side: Side) -> bool:
        """Whether play cannot go on without this side's order, or its share of the dice."""
        return side in (self._owing() if self.log.waiting else self.listing.awaited)

    @property
    def needs_bots(self) -> bool:
        """While a person plays or watches two of them, or while one of them owes him a turn."""
        audience = self.audience
        if owes_turn(self.listing, self.bots):
            return True
        watched = len(self.bots) == len(Side) and audience.spectators
        people = watched or audience.players.keys() - self.bots.keys()
        return bool(people) and self.log.begun and not self.log.battle.result

    def seat_of(self, token: str) -> Side | None:
        """The seat that this token took, if it took one."""
        key = fingerprint(token)
        return next((side for side, seat in self.log.seats.items() if seat.key == key), None)

    def free_side(self, wanted: Side | None) -> Side:
        """The one that is wanted, or else the first to move of those that are free."""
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
                if seat.key == taker(side).key and side not in self.bots:
                    return side
            seated = taker(self.free_side(wanted))
            if self.log.seats and self.log.opened.revision == 1:  # a stored battle that names none
                seated = replace(seated, revision=2)
            self._store.start_playing(self.stored, self.log.last.n)
            prepared = await self._prepare(lambda _log: seated, guest)
            self.audience.away_since[seated.side] = monotonic()  # his grace begins with his seat
            self._append(prepared)
            self.bots = bots_among(self.log.seats, self.stored.secret)
        logger.info("%r takes the %s seat of %r", seated.name, seated.side, self.listing.battle)
        return seated.side

    def admit(self, peer: Peer, side: Side | None, since: int, page: PageKey | None = None) -> None:
        """Sends it the log after the first `since` entries, and from then on all that happens."""
        self._require_open()
        kept = self._store.kept_chat(self.stored.id) if side and self.listing.days else []
        if side:
            if not self.log.battle.result:
                self._store.start_playing(self.stored, self.log.last.n)
            if self._adjournment.agreed:  # the time adjourned is nobody's delay
                self._last_entry_at = monotonic()
            self._adjournment.returned(side, self.audience.players)
        if side and (old := self.audience.players.get(side)):
            dismiss(old, Denied(Problem.SEAT_MOVED, "the seat was taken over from elsewhere"))
        peer.send(encode(Admitted(side, self.log.last.n, self.log.last.hash, page)))
        peer.catch_up(self.history.frames(since))
        recent = [] if since else self.audience.recent_chat(side)
        peer.catch_up(map(encode, [*kept, *recent]))
        self.audience.add(peer, side)
        peer.send(encode(self._presence()))
        self._audience_changed(side)

    def leave(self, peer: Peer) -> None:
        """Its connection has ended."""
        side = self.audience.side_of(peer)
        if side or peer in self.audience.spectators:  # one whose seat has moved is neither
            self.audience.remove(peer)
            self._audience_changed(side)

    def close(self, *, deleted: bool = False) -> None:
        """Stops its timers, and saves the clock of a battle that is still stored."""
        self._closed = True
        self.audience = Audience()
        self._clock.close()
        if not deleted:
            self._save_clock()
        for timer in (self._headcount, self._grace, self._retry, self._clock_save):
            timer.close()
        for task in self._proceeding:
            task.cancel()
        self._store.stop_playing(self.stored.id)

    def side_of(self, peer: Peer) -> Side:
        """The seat that this peer holds now."""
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
        """The side asks to go on another day, or agrees to that."""
        if self.listing.days or not self.log.begun or self.log.battle.result:
            raise Denied(Problem.UNEXPECTED, "only a live battle that is under way is adjourned")
        self._adjournment.ask(side)
        self._run_clock()
        self._announce()

    def say(self, said: Said) -> None:
        """By correspondence, a player's line is kept for the other."""
        if self.listing.days and said.side:
            said = self._store.keep_chat(self.stored.id, said)
        self.audience.chat(said, finished=self.log.battle.result is not None)

    async def reveal(self, side: Side, message: Reveal) -> bool:
        """False for a share that is not needed, as when one comes twice after a reconnect."""
        party, revealed = Party(side), Revealed(message.share, message.next)
        if side not in self._owing() or message.roll != self.log.rolls:
            return False
        if not self.log.honours(party, revealed):
            raise Denied(Problem.BAD_SHARE, "that is not the share which the seat committed to")
        self._shares[party] = revealed
        if not self._owing():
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
        if isinstance(order, ClaimWin) and side.enemy not in self._gone():
            raise Denied(Problem.NOT_GONE, "the opponent's time has not run out")
        if isinstance(order, Undo) and self._undos >= self._settings.undos:
            raise Denied(Problem.TOO_MANY_UNDOS, "too many moves were taken back in this phase")
        if isinstance(order, Move) and len(self.log.battle.savepoints) >= self._settings.moves:
            raise Denied(Problem.TOO_MANY_ORDERS, "too many moves in this phase: end it")
        return side

    def _owing(self) -> list[Side]:
        """The seats whose shares the waiting order still needs."""
        missing = set(self.log.parties) - self._shares.keys()
        return [side for side in Side if Party(side) in missing]

    def _proceed(self) -> None:
        task = asyncio.create_task(self._add_own_entry())
        self._proceeding.add(task)
        task.add_done_callback(self._proceeding.discard)

    async def _add_own_entry(self) -> None:
        """Adds what is the server's own to add: a roll that has its shares, or a time-out."""
        async with self._writing:
            log, side, guest = self.log, self._clock.ticking, self.guest or "?"
            try:
                if log.waiting and not self._owing():
                    shares = self._shares | {Party.SERVER: reveal(self.stored.secret, log.rolls)}
                    self._append(await self._prepare(lambda log: log.roll(shares), guest))
                elif side and self._clock.left[side] < _TIMER_SLACK:
                    self._append(await self._prepare(partial(_timed_out, side), guest))
            except StoreError as error:
                logger.error("%s", error)
                self.audience.tell_players(encode(storage_failure(error).refused))
                self._retry.start(_STORAGE_RETRY)
            except Denied as denied:  # the log is full, and the battle can still be given up
                self.audience.tell_players(encode(denied.refused))
            except Stopping:
                pass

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
        changed = listing != self.listing
        phases = [event.phase for event in entry.events if isinstance(event, PhaseBegun)]
        new_turn = any(PHASES[phase].opens_turn for phase in phases)
        clock = self._clock.full if new_turn else self._clock.left
        self._store.append(self.stored.id, entry.n, encoded, listing if changed else None, clock)

        self.history.add(prepared)
        self.listing = listing
        self._shares, self._last_entry_at = {}, monotonic()
        undone = any(isinstance(event, MoveUndone) for event in entry.events)
        self._undos = 0 if phases else self._undos + undone
        self._saved_clock = clock
        self._run_clock(clock)
        self.audience.tell_all(encode_entries([encoded]))
        self._announce()
        self._on_change(self, changed)

    def _run_clock(self, left: dict[Side, float] | None = None) -> None:
        """For whoever must act. A battle that both players have left is saved, and waits."""
        attended = self.audience.players and not self._adjournment.agreed
        live = self.log.begun and attended and not self.log.waiting
        battle = self.log.battle  # no order of the clock's can open a sealed army
        self._clock.run(battle.to_act if live and not battle.revealing else None, left)
        if self._clock.ticking:
            self._clock_save.start(_CLOCK_SAVES)

    def _save_clock(self) -> None:
        if (left := self._clock.left) != self._saved_clock:
            try:
                self._store.save_clock(self.stored.id, left)
                self._saved_clock = left
            except StoreError as error:
                logger.error("%s", error)
        if self._clock.ticking:
            self._clock_save.start(_CLOCK_SAVES)

    def _audience_changed(self, side: Side | None) -> None:
        if side is None:
            self._headcount.start(_HEADCOUNT_DELAY)
            return
        self._run_clock()
        self._announce()
        self._on_change(self, True)

    def _deadlines(self) -> dict[Side, float]:
        """When each side counts as gone that is away, holds back a secret, or owes a turn."""
        if not self.log.begun or self.log.battle.result or self._adjournment.agreed:
            return {}
        if (left := self._store.time_left(self.listing)) is not None:
            late, *both = self.listing.awaited  # while both are late, neither may claim
            return {} if both else {late: monotonic() + left}
        withholding = filter(None, (*self._owing(), self.log.battle.revealing))
        since = dict.fromkeys(withholding, self._last_entry_at) | self.audience.away_since
        grace = max(self._settings.grace, self.log.opened.grace)  # the log's is a promise
        # Time in which nobody was kept waiting does not count.
        return {
            side: max(moment, self.audience.waiting_since) + grace
            for side, moment in since.items()
            if side not in self.bots
        }

    def _gone(self) -> tuple[Side, ...]:
        return tuple(side for side, moment in self._deadlines().items() if moment <= monotonic())

    def _presence(self) -> Presence:
        audience, clock, ticking = self.audience, self._clock.left, self._clock.ticking
        if (left := self._store.time_left(self.listing)) is not None:
            clock, ticking = dict.fromkeys(self.listing.awaited, left), self.listing.awaited[0]
        present, watching = tuple(audience.players), len(audience.spectators)
        return Presence(present, watching, self._gone(), clock, ticking, self._adjournment.asking)

    def _announce(self) -> None:
        if (presence := self._presence()) != self._announced:
            self._announced = presence
            self.audience.tell_all(encode(presence))
        self._grace.cancel()
        if ahead := [moment for moment in self._deadlines().values() if moment > monotonic()]:
            self._grace.start(min(ahead) - monotonic())


def _judged(side: Side, submit: Submit, log: Log, *, full: bool) -> Body:
    if full and not _winds_up(log, submit.order):
        raise battle_too_long()
    try:
        ordered = log.ordered(side, submit.order, submit.seal)
    except Refusal as refusal:
        raise Denied(refusal.why, str(refusal), **refusal.details) from None
    return replace(ordered, hints=submit.hints)


def _winds_up(log: Log, order: Order) -> bool:
    return isinstance(order, Resign | ClaimWin | OfferDraw) or order == default_order(log.battle)


def _timed_out(side: Side, log: Log) -> Body:
    return log.ordered(side, default_order(log.battle), by_clock=True)


def not_a_player() -> Denied:
    """The refusal for one who holds no seat in the battle."""
    return Denied(Problem.SPECTATOR, "only a player can do that")


def storage_failure(error: StoreError) -> Denied:
    """Without the host's paths."""
    if isinstance(error, StoreBusy):
        return Denied(Problem.STORE_BUSY, "another program is writing to the server's store")
    cause = str(error).rpartition(": ")[2]
    return Denied(Problem.STORAGE, f"the server cannot use its disk: {cause}", cause=cause)

"""What is true of a battle now, and is in no log: who is there, whose time runs, who is gone."""

from collections.abc import Callable, Collection
from functools import partial

from firephase.protocol.codec import encode
from firephase.protocol.messages import Presence
from firephase.protocol.problems import Denied, Problem
from firephase.rules.model.units import Side
from firephase_server.lobby.audience import Audience, Peer, dismiss
from firephase_server.lobby.bots import BotSeat, bots_among, owes_turn
from firephase_server.lobby.clock import Clock
from firephase_server.lobby.room_log import RoomLog
from firephase_server.settings import ServerSettings
from firephase_server.storage.store import Store, Stored
from firephase_server.timer import Timer

_HEADCOUNT_DELAY = 1.0  # a crowd arriving at once makes one announcement


class Attendance:
    """Keeps a battle's audience and its clock, and tells everyone the `Presence` as it changes."""

    def __init__(
        self,
        store: Store,
        stored: Stored,
        history: RoomLog,
        settings: ServerSettings,
        on_time_out: Callable[[], None],
    ) -> None:
        self._store, self._history, self._grace = store, history, settings.grace
        self._secret, self._now, self._on_time_out = stored.secret, store.waking.now, on_time_out
        self.audience = Audience(private_chat=bool(stored.listing.days))
        self.bots: dict[Side, BotSeat] = bots_among(history.state.seats, stored.secret)
        save = partial(store.save_clock, stored.id)
        seconds = history.state.opened.clock
        self.clock = Clock(seconds, stored.clock, self._ring, save, settings.clock_saves, self._now)
        self._adjournment = _Adjournment(store, stored.id)
        self._last_entry_at = self._now()
        self._away_since = dict.fromkeys(Side, self._now())
        self._waiting_since = self._now()  # since when some player has been here without a break
        self._announced = Presence()
        self._headcount, self._next_deadline = Timer(self._announce), Timer(self._announce)

    @property
    def guest(self) -> str | None:
        """The address of some person who is here, a player if there is one."""
        players = (peer for side, peer in self.audience.players.items() if side not in self.bots)
        person = next(players, None) or next(iter(self.audience.spectators), None)
        return person.address if person else None

    @property
    def needs_bots(self) -> bool:
        """Whether a person plays or watches two bots, or a bot owes him a turn."""
        audience, log = self.audience, self._history.state
        if owes_turn(self._history.listing, self.bots):
            return True
        watched = len(self.bots) == len(Side) and audience.spectators
        people = watched or audience.players.keys() - self.bots.keys()
        return bool(people) and log.begun and not log.battle.result

    @property
    def gone(self) -> tuple[Side, ...]:
        """The sides against which the win may be claimed."""
        return tuple(side for side, moment in self._deadlines().items() if moment <= self._now())

    def make_way(self, side: Side) -> None:
        """Prepares for a player's return, and sends away any other connection in his seat."""
        if self._adjournment.agreed:  # the time adjourned is nobody's delay
            self._last_entry_at = self._now()
        self._adjournment.returned(side, self.audience.players)
        if old := self.audience.players.get(side):
            dismiss(old, Denied(Problem.SEAT_MOVED, "the seat was taken over from elsewhere"))

    def arrive(self, peer: Peer, side: Side | None) -> None:
        """Lets in a player, or with no side a spectator."""
        if side:
            self._away_since.pop(side, None)
            if not self.audience.players:
                self._waiting_since = self._now()
            self.audience.players[side] = peer
        else:
            self.audience.spectators.add(peer)
        peer.send(encode(self._presence()))
        if side:
            self._carry_on()
        else:
            self._headcount.start(_HEADCOUNT_DELAY)

    def depart(self, peer: Peer) -> Side | None:
        """Takes the peer out of the audience, and returns the seat that he leaves empty."""
        if side := self.audience.side_of(peer):
            self._away_since[side] = self._now()
            del self.audience.players[side]
            self._carry_on()
        elif peer in self.audience.spectators:  # one whose seat has moved is neither
            self.audience.spectators.remove(peer)
            self._headcount.start(_HEADCOUNT_DELAY)
        return side

    def adjourn(self, side: Side) -> None:
        """Notes that the side asks to go on another day, or agrees to that."""
        self._adjournment.ask(side)
        self._carry_on()

    def seat_taken(self, side: Side) -> None:
        """Begins the new player's grace period, and notes whether he is one of our bots."""
        self._away_since[side] = self._now()
        self.bots = bots_among(self._history.state.seats, self._secret)

    def moved_on(self, clock: dict[Side, float]) -> None:
        """Follows a new entry, which was stored with these times on the clock."""
        self._last_entry_at = self._now()
        self.clock.set(clock)
        self._carry_on()

    def close(self, *, deleted: bool) -> None:
        """Stops the timers, and saves the clock of a battle that is still stored."""
        self.audience = Audience()
        self.clock.close(saving=not deleted)
        self._on_time_out = lambda: None  # so that its room is freed at once
        self._headcount.close()
        self._next_deadline.close()

    def _ring(self) -> None:
        """The alarm comes too soon if the server has slept meanwhile."""
        if self.clock.ticking and self.clock.left[self.clock.ticking] > 0:
            self._carry_on()
        else:
            self._on_time_out()

    def _carry_on(self) -> None:
        """Runs the clock for whoever must act, unless both players have left, and tells all."""
        log = self._history.state
        attended = self.audience.players and not self._adjournment.agreed
        live = log.begun and attended and not log.waiting
        # No order of the clock's can open a sealed army.
        self.clock.run(log.battle.to_act if live and not log.battle.revealing else None)
        self._announce()

    def _deadlines(self) -> dict[Side, float]:
        """Returns when each side counts as gone that is away, holds back a secret, or is late."""
        log, listing = self._history.state, self._history.listing
        if not log.begun or log.battle.result or self._adjournment.agreed:
            return {}
        if (left := self._store.time_left(listing)) is not None:
            late, *both = listing.awaited  # while both are late, neither may claim
            return {} if both else {late: self._now() + left}
        withholding = filter(None, (*self._history.owing, log.battle.revealing))
        since = dict.fromkeys(withholding, self._last_entry_at) | self._away_since
        grace = max(self._grace, log.opened.grace)  # the log's is a promise
        # Time in which nobody was kept waiting does not count.
        return {
            side: max(moment, self._waiting_since) + grace
            for side, moment in since.items()
            if side not in self.bots
        }

    def _presence(self) -> Presence:
        listing, clock, ticking = self._history.listing, self.clock.left, self.clock.ticking
        if (left := self._store.time_left(listing)) is not None:
            clock, ticking = dict.fromkeys(listing.awaited, left), listing.awaited[0]
        present, watching = tuple(self.audience.players), len(self.audience.spectators)
        return Presence(present, watching, self.gone, clock, ticking, self._adjournment.asking)

    def _announce(self) -> None:
        if (presence := self._presence()) != self._announced:
            self._announced = presence
            self.audience.tell_all(encode(presence))
        self._next_deadline.cancel()
        if ahead := [moment for moment in self._deadlines().values() if moment > self._now()]:
            self._next_deadline.start(min(ahead) - self._now())


class _Adjournment:
    """While both sides agree to go on another day, no clock runs and nobody counts as gone."""

    def __init__(self, store: Store, battle: int) -> None:
        self._store, self._battle = store, battle
        self.asking = store.adjourning(battle)

    @property
    def agreed(self) -> bool:
        return len(self.asking) == len(Side)

    def ask(self, side: Side) -> None:
        self._keep({*self.asking, side})

    def returned(self, side: Side, present: Collection[Side]) -> None:
        """Withdraws a returning player's request. An agreement lasts until both are back."""
        if not self.agreed:
            self._keep(set(self.asking) - {side})
        elif side.enemy in present:
            self._keep(())

    def _keep(self, sides: Collection[Side]) -> None:
        if (asking := tuple(side for side in Side if side in sides)) != self.asking:
            self._store.save_adjourning(self._battle, asking)
            self.asking = asking

"""A live battle: it plays out what the log brings, and gives the player's orders."""

import asyncio
from collections.abc import Sequence
from functools import partial

from firephase.locales import _
from firephase.protocol.entries import Entry, Ordered
from firephase.protocol.messages import Refused
from firephase.protocol.problems import Problem
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import Move, Order, Undo
from firephase.rules.model.phases import allows
from firephase.rules.model.units import Side
from firephase.rules.referee import why_not
from firephase.words.refusals import explain
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.session import Appended, LinkChanged, News
from firephase_client.play.beats import Scene
from firephase_client.play.confirming import Confirmation, confirmation, meaning
from firephase_client.play.journal import Journal
from firephase_client.play.outbox import Outbox
from firephase_client.play.playback import Playback
from firephase_client.play.recap import turn_starts
from firephase_client.play.stays import phase_of
from firephase_client.play.viewer import LookAt, Moment, Viewer
from firephase_client.problems import TROUBLES, describe, refusal_words
from firephase_client.user.settings import Settings


class Controller(Viewer):
    """Plays the `sides` given, or else those of the people at these seats. `run` it."""

    def __init__(
        self, seats: LocalSeats, settings: Settings, sides: Sequence[Side] | None = None
    ) -> None:
        self.seats, self.session, self.settings = seats, seats.view, settings
        entries, recent, missed = self.entries, list(self.session.recent), self.session.missed
        seen = len(entries) - len(missed)
        self.journal = Journal(entries[:seen], recent[: len(recent) - len(missed)])
        self.playback = Playback(lambda: self.session.log.battle, self.journal)
        self.outbox = Outbox(seats)
        self.trouble: Exception | None = None  # what stopped play for good
        self.repeating = False  # what is being played has been shown before
        super().__init__(list(seats.players) if sides is None else sides)
        self._timer: asyncio.TimerHandle | None = None
        self._awaited: object = None  # the phase and choice that the cursor was last set for
        self._phase: object = None
        self._acted = False
        self.session.listeners.append(self._hear)
        for entry, before in missed:
            self.playback.add(entry, before)
        if missed:
            self._play()
        else:
            self._settle()

    @property
    def battle(self) -> Battle:
        """This is the log's state, or the one that playback puts in its place."""
        return self.playback.battle

    @property
    def scene(self) -> Scene | None:
        """This is the scene that is being played, or the last one that was."""
        return self.playback.scene

    @property
    def entries(self) -> Sequence[Entry]:
        return self.session.log.entries

    @property
    def playing(self) -> bool:
        """Whether entries of the log are being played out."""
        return self.playback.playing

    @property
    def ready(self) -> bool:
        """Whether an order can be given now."""
        log = self.session.log
        return self.session.online and log.begun and not (log.waiting or self.outbox.blind)

    @property
    def own_side(self) -> Side | None:
        """The player's side. In hot-seat it is whoever is to act, and a spectator has none."""
        sides = self.cursor.sides
        return self.battle.to_act if len(sides) > 1 else next(iter(sides), None)

    def leave_scene(self) -> None:
        """Stops showing the last move or shot."""
        self.playback.scene = None

    async def run(self) -> None:
        """Follows the battle and sends the orders, until it is cancelled."""
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._follow())
                tasks.create_task(self.outbox.run(self._answered))
        finally:
            self.session.listeners.remove(self._hear)
            if self._timer:
                self._timer.cancel()

    # What goes out

    def propose(self, side: Side, order: Order) -> Confirmation | None:
        """Gives the order, or returns what to ask first. A yes to that goes to `confirm`."""
        moving = allows(self.battle.phase, Move)
        idle = [] if moving and not self.settings.ask_unmoved else self.cursor.to_act
        legal = not why_not(self.battle, side, order)
        if not (asking := confirmation(self.battle, side, order, idle) if legal else None):
            self.give(side, order)
        return asking

    def confirm(self, asked: Confirmation) -> None:
        """Gives the order, unless the battle has moved on since the question."""
        battle = self.session.log.battle if self.playing else self.battle
        if meaning(battle, asked.order) == asked.meant:
            self.give(asked.side, asked.order)
        else:
            self.notice = refusal_words(Refused(Problem.STALE, ""))

    def give(self, side: Side, order: Order) -> None:
        """Sends the order with no question, or says in the notice why it is illegal."""
        if refusal := why_not(self.battle, side, order):
            self.notice = explain(refusal, self.battle)
            return
        shown = not self.outbox.blind and self.playback.anticipate(side, order)
        self.outbox.post(side, order, shown=shown)
        if shown:
            self._acted = True
            self._caught_up()

    def undo(self) -> None:
        """Takes the last move or stay back, and selects whose it was."""
        if not (mover := self.cursor.stays.take_back(self.battle)):
            mover = self.battle.savepoints[-1].mover
            self.give(self.battle.side, Undo())
        self.select(self.battle.units[mover])

    def _answered(self, refused: Refused | None) -> None:
        if refused:
            self.notice = refusal_words(refused, self.battle)
            if self.playback.fall_back():
                self.journal.warn(_("Your last orders did not reach the log, and are taken back."))
                self._settle()
        self._signal(Moment.CHANGED)

    # What comes in

    def skip(self) -> None:
        """Goes to the end of what is being played."""
        self.playback.skip()
        self._play()

    def play_again(self) -> None:
        """Plays the last turn that is over, even with animations off."""
        starts = turn_starts(self.entries, 2)
        start, end = (
            (starts[0], len(self.entries)) if self.battle.result else (starts[-1], starts[0])
        )
        self.playback.repeat(
            told for told in self.session.recent if start < told.entry.n - 1 <= end
        )
        self.repeating = True
        self._play()

    async def _follow(self) -> None:
        try:
            await self.seats.run()
        except TROUBLES as trouble:
            self.trouble = trouble
            self.journal.warn(describe(trouble))
            self._signal(Moment.CHANGED)

    def _hear(self, news: News) -> None:
        match news:
            case Appended(entry, before):
                if self.repeating:  # the present comes first
                    self.repeating = False
                    self.playback.skip()
                    self.leave_scene()
                ours = isinstance(entry.body, Ordered) and entry.body.side in self.cursor.sides
                self._acted |= self.playback.add(entry, before) and ours
                if not self.playing:
                    self._play()
            case Refused():
                self.notice = refusal_words(news, self.battle)
            case LinkChanged():
                self.notice = ""
        self._signal(Moment.CHANGED)

    def _play(self) -> None:
        if self._timer:
            self._timer.cancel()
        if not (self.settings.animations or self.repeating):
            self.playback.skip()
        seconds = self.playback.step()
        if self.scene:
            self._signal(LookAt(self.scene.look_at))
        if seconds is None:
            self._caught_up()
        else:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._next_beat)

    def _next_beat(self) -> None:
        self._play()
        self._signal(Moment.CHANGED)

    def _caught_up(self) -> None:
        if self.repeating:
            self.repeating = False
            self.look(self.leave_scene)
        self._settle()
        self._signal(Moment.CAUGHT_UP)

    def _settle(self) -> None:
        """Moves the cursor on when the player has acted, or the battle has come round to him."""
        battle, cursor, log = self.battle, self.cursor, self.session.log
        if log.waiting:
            return
        phase = phase_of(battle)
        awaited = (phase, battle.choice, log.begun) if cursor.acting else None
        if awaited and (self._acted or awaited != self._awaited):
            self.look(partial(cursor.suggest, afresh=phase != self._phase))
            if self._awaited is None:
                self._signal(Moment.TURN_CAME)
        elif self._awaited and not awaited:
            cursor.select(None)
        self._awaited, self._phase, self._acted = awaited, phase, False

"""A live battle: it plays out what the log brings, and gives the player's orders."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial

from firephase.locales import _
from firephase.protocol.entries import Entry, Ordered
from firephase.protocol.messages import Refused
from firephase.protocol.problems import Problem
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Move, Order, Undo
from firephase.rules.model.units import Side
from firephase.rules.referee import why_not
from firephase.rules.space.sweep import finish
from firephase.words.refusals import explain
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.session import Appended, LinkChanged, News
from firephase_client.keys import Keymap
from firephase_client.play.advice import Advice
from firephase_client.play.beats import Scene
from firephase_client.play.confirming import Confirmation, confirmation, meaning
from firephase_client.play.journal import Journal
from firephase_client.play.notes import Deed, Draft, Notes, NotesFile, hints_taken, phase_of
from firephase_client.play.outbox import Outbox
from firephase_client.play.picking import suggest
from firephase_client.play.plans.caution import Caution
from firephase_client.play.plans.group import GroupMove
from firephase_client.play.plans.volley import VolleyUnderWay, volley
from firephase_client.play.playback import Playback
from firephase_client.play.recap import turn_starts
from firephase_client.play.viewer import LookAt, Moment, Viewer
from firephase_client.problems import TROUBLES, describe, refusal_words
from firephase_client.user.settings import Settings


class Controller(Viewer):
    """Plays a battle for the `sides` given, or else for the people at these seats. `run` it."""

    front_first = True
    adviser = Advice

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
        self.cursor.front_first, self.cursor.adviser = self.front_first, self.adviser
        kept = self.session.seat and self.session.seat.kept
        self._notes_file = NotesFile(self.session.log, self.cursor.sides) if kept else None
        self.notes = self.cursor.notes = self._notes_file.read() if self._notes_file else Notes()
        if self.notes.hints:
            self.session.orders.hints = max(0, self.notes.hints - hints_taken(self.session.log))
        self.firing: VolleyUnderWay | None = None
        self._fired_at = 0  # The log had this many entries when the volley's last shot was sent.
        self._timer: asyncio.TimerHandle | None = None
        self._awaited: object = None  # the phase and choice that the cursor was last set for
        self._phase: object = None
        self._acted = False
        self._field = self.battle.scenario
        self.session.listeners.append(self._hear)
        for entry, before in missed:
            self.playback.add(entry, before)
        if missed:
            self._play()
        else:
            self._settle()

    @property
    def battle(self) -> Battle:
        """The log's state, or the one that playback puts in its place."""
        return self.playback.battle

    @property
    def scene(self) -> Scene | None:
        """The scene that is being played, or the last one that was."""
        return self.playback.scene

    @scene.setter
    def scene(self, scene: Scene | None) -> None:
        self.playback.scene = scene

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
    def keymap(self) -> Keymap:
        """The user's keys, for a notice that names one."""
        return Keymap(self.settings.keys)

    @property
    def own_side(self) -> Side | None:
        """The player's side. In hot-seat it is whoever is to act, and a spectator has none."""
        sides = self.cursor.sides
        return self.battle.to_act if len(sides) > 1 else next(iter(sides), None)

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
        idle = [] if self.cursor.moving and not self.settings.ask_unmoved else self.cursor.to_act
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
        if self._post(side, order):
            self._caught_up()

    def walk(self, order: Move) -> None:
        """Gives the move that the cursor stands for, and remembers how far the unit was sent."""
        cursor, before, posted = self.cursor, self.battle, len(self.outbox)
        cell, goal = cursor.cell, cursor.goal
        self.give(before.side, order)
        if len(self.outbox) > posted and (goal or order.unit in self.notes.marches):
            self._note(before, cell, {order.unit: goal}, [order])

    def stay(self) -> None:
        """Ticks the selected unit or group off. To stay in the move phase also ends a march."""
        cursor, moving = self.cursor, self.cursor.moving
        units = [unit.id for unit in cursor.to_act if unit == cursor.unit or unit in cursor.group]
        goals = {unit: None if moving else self.notes.marches.get(unit) for unit in units}
        self._note(self.battle, cursor.cell, goals, [])
        self.look(partial(suggest, cursor, afresh=False))

    def send_group(self) -> None:
        """Moves the group towards the cursor, and ticks off those who get no nearer."""
        before, move = self.battle, self._group_move()
        if not (orders := move.orders):
            words = _("Nobody can get nearer to {cell}.")
            if any(stop.wary for stop in move.stops):
                words = _("Nobody can get nearer to {cell}, except into high danger.")
            self.notice = words.format(cell=move.goal)
        elif all(self._post(before.side, order) for order in orders):  # or it ends the battle
            goals = {stop.unit.id: None if stop.arrived else move.goal for stop in move.stops}
            self._note(before, move.goal, goals, orders)
            self._caught_up()

    def count_hint(self) -> None:
        """Counts a hint, which goes into the log with the next order."""
        self.session.orders.hints += 1
        self.notes.hints = hints_taken(self.session.log) + self.session.orders.hints
        self._keep_notes()

    def keep_drafts(self, side: Side, drafts: Sequence[Draft]) -> None:
        """Notes how far the side has come with the order of turn 0 that is due."""
        self.notes.turn_to(self.battle)
        self.notes.drafts[side] = list(drafts)
        self._keep_notes()

    def fire_all(self) -> None:
        """Starts on the plan of fire. Each further shot is sent once the last has been shown."""
        plan = finish(volley(self.battle, self.cursor.to_act))
        if plan.plans or plan.treatments:
            self.firing, self._fired_at = VolleyUnderWay(plan), 0
            self._caught_up()
        else:
            self.look(partial(suggest, self.cursor, afresh=True))
            self.notice = _("The plan has no shot. What is left needs your own choice.")

    def cease_fire(self) -> None:
        self.firing = None

    def undo(self) -> None:
        """Takes back the last move or stay, of a unit or a whole group, and selects them again."""
        cursor, battle = self.cursor, self.battle
        if deed := self.notes.last_deed(battle):
            ids, moves = deed.units, len(battle.savepoints[deed.depth :])
            self.notes.deeds.remove(deed)
            self.notes.march(deed.marches)
            self._keep_notes()
        else:
            ids, moves = [battle.savepoints[-1].mover], 1
        for _move in range(moves):
            self._post(battle.side, Undo())
        self._caught_up()
        units = [unit for unit in self.battle.units.values() if unit.id in ids]
        if deed and len(units) > 1:
            cursor.select_group(units)
            self.look(cursor.point, deed.cell)
        else:
            self.select(next(iter(units), None))

    def _note(
        self, before: Battle, cell: Cell, goals: Mapping[str, Cell | None], moves: Sequence[Move]
    ) -> None:
        """Notes what one key did to the units in `goals`. Those of them with no move stay."""
        notes, stops = self.notes, {move.unit: move.to for move in moves}
        notes.turn_to(before)
        marches = {unit: notes.marches.get(unit) for unit in goals}
        stayers = [unit for unit in goals if unit not in stops]
        notes.deeds.append(Deed(list(goals), cell, len(before.savepoints), marches, stops, stayers))
        notes.march(goals)
        self._keep_notes()

    def _keep_notes(self) -> None:
        if self._notes_file:
            self._notes_file.write(self.notes)

    def _group_move(self) -> GroupMove:
        cursor = self.cursor
        return finish(cursor.caution.move(cursor.cell, insist=cursor.insists))[0]

    def _post(self, side: Side, order: Order) -> bool:
        """Sends a legal order, and returns whether its outcome is shown already."""
        shown = not self.outbox.blind and self.playback.anticipate(side, order)
        self.outbox.post(side, order, shown=shown)
        self._acted |= shown
        return shown

    def _fire_on(self) -> None:
        """A volley waits for the opponent's choice, and ends at one that is the player's own."""
        battle, cursor = self.battle, self.cursor
        if not (self.firing and self.ready and len(self.entries) > self._fired_at):
            return
        if battle.choice and not cursor.acting:
            return
        if cursor.commanding and (order := self.firing.next_order(battle, cursor.to_act)):
            self._fired_at = len(self.entries)
            self._post(battle.side, order)
        else:
            self.firing = None

    def _answered(self, refused: Refused | None) -> None:
        if self.firing and not (refused or self.playing):
            self._caught_up()
        if refused:
            self.firing = None
            self.notice = refusal_words(refused, self.battle)
            if self.playback.fall_back():
                self.journal.warn(_("Your last orders did not reach the log, and are taken back."))
                self._settle()
        self._signal(Moment.CHANGED)

    # What comes in

    def skip(self) -> None:
        """Goes to the end of what is being played, and hurries the rest of a volley."""
        if self.firing:
            self.firing.hurried = True
        self.playback.skip()
        self._play()

    def play_again(self) -> None:
        """Plays the last turn that is over, even with animations off."""
        starts, recent = turn_starts(self.entries, 2), self.session.recent
        start, end = (
            (starts[0], len(self.entries)) if self.battle.result else (starts[-1], starts[0])
        )
        self.playback.repeat(told for told in recent if start < told.entry.n - 1 <= end)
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
                self.notice, self.firing = "", None
        self._signal(Moment.CHANGED)

    def _play(self) -> None:
        if self._timer:
            self._timer.cancel()
        hurried = self.firing and self.firing.hurried
        if hurried or not (self.settings.animations or self.repeating):
            self.playback.skip()
        seconds = self.playback.step()
        if self.battle.scenario is not self._field:
            self._take_the_field()
        if self.scene:
            self._signal(LookAt(self.scene.look_at))
        if seconds is None:
            self._caught_up()
        else:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._next_beat)

    def _take_the_field(self) -> None:
        """A war has gone on to another map, where nothing that was kept of the last one holds."""
        self._field, self.firing, self._phase = self.battle.scenario, None, None
        self.cursor.start_afresh()
        self._signal(Moment.NEW_FIELD)
        self._signal(LookAt(self.cursor.cell))

    def _next_beat(self) -> None:
        self._play()
        self._signal(Moment.CHANGED)

    def _caught_up(self) -> None:
        if self.repeating:
            self.repeating = False
            self.look(self.leave_scene)
        self._fire_on()
        self._settle()
        self._signal(Moment.CAUGHT_UP)

    def _settle(self) -> None:
        """Moves the cursor on when the player has acted, or the battle has come round to him."""
        battle, cursor, log = self.battle, self.cursor, self.session.log
        if battle.result and self._notes_file:
            self._notes_file.remove()
            self._notes_file = None
        if log.waiting or self.firing:
            return
        phase = phase_of(battle)
        awaited = (phase, battle.choice, log.begun) if cursor.acting else None
        if awaited and (self._acted or awaited != self._awaited):
            if cursor.moving and self.notes.turn_to(battle):
                self._halt_marches()
            self.look(partial(suggest, cursor, afresh=phase != self._phase))
            if cursor.group:  # Its goal may be far out of its sight.
                self._signal(LookAt(cursor.group[0].at))
            if self._awaited is None:
                self._signal(Moment.TURN_CAME)
        elif self._awaited and not awaited:
            cursor.select(None)
        self._awaited, self._phase, self._acted = awaited, phase, False

    def _halt_marches(self) -> None:
        """Ends the marches that cannot go on this turn, and names those that a threat has ended."""
        battle, marches = self.battle, self.notes.marches
        able = [
            unit
            for unit in battle.units.values()
            if unit.allowance and not unit.inside and marches.get(unit.id) in battle.map.terrain
        ]
        due = [unit for unit in battle.force(battle.side) if unit in able and not unit.spent]
        halted = Caution(battle, due).threatened()
        self.notes.marches = {unit.id: marches[unit.id] for unit in able if unit not in halted}
        self._keep_notes()
        if halted:
            words = _("Too dangerous to march on, so these wait for orders: {cells}.")
            self.notice = words.format(cells=", ".join(str(unit.at) for unit in halted))

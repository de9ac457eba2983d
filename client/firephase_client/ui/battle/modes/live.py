"""A battle among people: the clock, chat, draws, resigning, the result and a rematch."""

from collections.abc import Awaitable, Callable
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from firephase.locales import _, ngettext
from firephase.protocol import messages as m
from firephase.protocol.entries import Seated
from firephase.protocol.log import Log
from firephase.rules.model.orders import ClaimWin, OfferDraw, Resign, Withdraw
from firephase.rules.model.units import Side
from firephase.rules.referee import why_not
from firephase.words.names import side_name
from firephase_client.connection.ordering import OFFLINE
from firephase_client.connection.session import Appended, News
from firephase_client.keys import Action, Where
from firephase_client.play.controller import Controller
from firephase_client.play.hint import give_hint, may_ask
from firephase_client.play.other_people import (
    OtherPeople,
    absent,
    asked_to_adjourn,
    at_risk,
    leave,
    leaving_words,
    thinking_bot,
)
from firephase_client.play.recap import follows_a_turn
from firephase_client.play.viewer import Moment, Signal
from firephase_client.problems import refusal_words
from firephase_client.ui.battle import dialogs
from firephase_client.ui.battle.hints import banner, hold_up
from firephase_client.ui.battle.log_view import log_lines
from firephase_client.ui.battle.mode import KeyAction
from firephase_client.ui.battle.modes.orders import OrderingMode
from firephase_client.ui.battle.modes.preparing import AskOrder, Preparing
from firephase_client.ui.battle.status import clock_face
from firephase_client.ui.text import Line, Span, paragraph, rule

if TYPE_CHECKING:
    from firephase_client.ui.kit.reader import Company

ShowResult = Callable[[Log, Side | None, dict[str, str], "Company | None"], Awaitable[str | None]]
"""Shows a side the result, with more keys and their labels, and returns the key that closed it."""

_SPINNER, _SPIN_SECONDS = "|/-\\", 0.25
_LAST_CALL = 2  # seconds, in which an order still reaches the server
_CHAT_ROWS = 3  # under the result


class LiveMode(OrderingMode[str | None]):
    """Shows a battle to its players and spectators. It closes with a rematch's name, or None."""

    where = Where.LIVE

    def __init__(
        self,
        controller: Controller,
        show_result: ShowResult,
        ask: AskOrder,
        preparing: Callable[["LiveMode", Controller, AskOrder], Preparing] = Preparing,
    ) -> None:
        super().__init__(controller)
        self.session, self._show_result = controller.session, show_result
        self._preparing = preparing(self, controller, ask)
        self._presence_at = monotonic()
        self._spins = 0
        self._rematch: str | None = None
        self._wants_rematch = not self.cursor.sides  # a spectator goes where the players go
        self._result_keys = {"a": _("rematch")} if self.cursor.sides else {}
        battle = controller.battle
        self._result_shown = bool(battle.result and not battle.war)
        self._in_result = False  # its page is open, or the replay from it
        if battle.turn <= 1 and not battle.result:
            tip = _(
                "Press {mission} for the briefing and how to win, "
                "and {help} for the rules in a page."
            )
            self.journal.warn(controller.keymap.fill(tip))
        self._other_people = OtherPeople(self.session, self.journal)

    async def run(self) -> None:
        """Plays the battle, and keeps its clock going."""
        if self.session.log.opened.clock:
            self.screen.set_interval(1, self.screen.repaint)
        self.screen.set_interval(_SPIN_SECONDS, self._tick)
        self.session.listeners.append(self._hear)
        try:
            await super().run()
        finally:
            self.session.listeners.remove(self._hear)

    def resumed(self) -> None:
        """Catches up with a result, a page or a rematch that came under another screen."""
        self._go_to_an_agreed_rematch()
        self._preparing.open_if_due()
        if not self.controller.playing:
            self._show_a_new_result()

    def on_signal(self, signal: Signal) -> None:
        """Rings for the player's turn, and opens the result once the last shot is shown."""
        super().on_signal(signal)
        if signal in (Moment.CHANGED, Moment.CAUGHT_UP):
            self._preparing.open_if_due()
        if signal is Moment.CAUGHT_UP:
            self._show_a_new_result()
        elif signal is Moment.TURN_CAME and self.controller.settings.bell:
            self.screen.app.bell()

    def actions(self) -> list[KeyAction]:
        """Orders, the ways to end the battle, and chat."""
        battle, over = self.controller.battle, self.controller.battle.result is not None
        actions = [*super().actions(), *self.order_keys(), *self._preparing.actions()]
        actions.append(KeyAction(Action.LEAVE, self._leave, urgent=over))
        if self.session.server.address:
            actions.append(KeyAction(Action.CHAT, lambda: self.screen.start(self.chat())))
        if may_ask(self.controller):
            actions.append(KeyAction(Action.HINT, self._ask_hint))
        if follows_a_turn(battle) and not self.controller.playing:
            actions.append(KeyAction(Action.AGAIN, self.controller.play_again))
        if over and not self.controller.playing:
            actions.append(KeyAction(Action.END_PHASE, self._open_result, _("result"), urgent=True))
            actions.append(KeyAction(Action.RESULT, self._open_result, ""))
            if self.cursor.sides:
                actions.append(KeyAction(Action.ACCEPT, self._ask_rematch, _("rematch"), True))
        elif (own := self.controller.own_side) and not battle.result and self.session.log.begun:
            actions += self._endings(own)
        return actions

    def awaited(self) -> Span:
        """Names what is awaited. An empty seat, an absent player or the link comes first."""
        return hold_up(self.controller) or super().awaited()

    def notes(self) -> list[str]:
        """Tells of a thinking bot, an absent player, the clock and the spectators."""
        away = [] if hold_up(self.controller) else absent(self.session)  # which names him already
        notes = [_("{side} is away").format(side=side_name(side)) for side in away]
        if thinking_bot(self.session):
            notes.append(_("thinking") + " " + _SPINNER[self._spins % len(_SPINNER)])
        if (left := self.seconds_left()) is not None:
            notes.append(clock_face(left))
        return notes if away else [*notes, *self._watchers()]

    def seconds_left(self) -> float | None:
        """Returns what is on the clock that runs, counted on from the server's last word."""
        presence = self.session.presence
        side = presence.ticking or self.controller.battle.to_act
        if not (side and side in presence.clock and self.session.log.opened.clock):
            return None  # A deadline in days gives no order when it passes.
        running = presence.ticking and self.session.online
        return presence.clock[side] - (monotonic() - self._presence_at if running else 0)

    def guidance(self) -> Line:
        """Whatever holds the battle up, or else what Enter would do."""
        offered = bool(self._rematch) and not self._wants_rematch
        urgent = banner(self.controller, self.keymap, rematch=offered, guest=self.screen.game.guest)
        span = urgent or self._preparing.hint()
        return [span] if span else super().guidance()

    def _tick(self) -> None:
        if (left := self.seconds_left()) is not None and left <= _LAST_CALL:
            self._preparing.send_draft()
        if thinking_bot(self.session):
            self._spins += 1
            self.screen.repaint()

    def _ask_hint(self) -> None:
        self.controller.notice = _("Thinking of a hint…")  # which may take seconds
        self.screen.start(give_hint(self.controller))

    def _send(self, message: m.Adjourn | m.Rematch) -> None:
        self.screen.start(self.session.send(message))

    def _watchers(self) -> list[str]:
        n = self.session.presence.spectators
        return [ngettext("{n} watching", "{n} watching", n).format(n=n)] if n else []

    def _hear(self, news: News) -> None:
        self._other_people.hear(news)
        match news:
            case Appended(entry) if isinstance(entry.body, Seated):
                pass  # the status line names the players
            case m.Said():
                pass
            case m.Presence():
                self._presence_at = monotonic()
            case m.Rematched(battle):
                self._hear_of_rematch(battle)
            case _:
                return
        self.screen.repaint()
        if self._in_result:
            self.screen.game.repaint()

    def _endings(self, own: Side) -> list[KeyAction]:
        giving, battle = partial(self.giving, own), self.controller.battle
        offer, accept = battle.draw_offer, partial(KeyAction, Action.ACCEPT, urgent=True)
        label = _("resign the whole war") if battle.war else None
        actions = [KeyAction(Action.RESIGN, giving(Resign()), label)]
        if battle.war and not self.controller.playing:  # Where it is not listed, its key says why.
            label = "" if why_not(battle, own, Withdraw()) else None
            actions.append(KeyAction(Action.WITHDRAW, giving(Withdraw()), label))
        if own.enemy in self.session.presence.gone:
            actions.append(accept(giving(ClaimWin()), _("claim the win")))
        elif asked_to_adjourn(self.session):
            actions.append(accept(partial(self._send, m.Adjourn()), _("adjourn")))
        elif offer is own.enemy:
            actions.append(accept(giving(OfferDraw()), _("accept draw")))
        seats = self.controller.seats
        if not offer and len(seats.sessions) == len(seats.players):  # a bot takes no draw
            actions.append(KeyAction(Action.OFFER_DRAW, giving(OfferDraw())))
        return actions

    async def may_quit(self) -> bool:
        """Answers Ctrl+Q, with a question only if the player could lose by it."""
        if at_risk(self.session) and not self.controller.trouble:
            return await self._may_leave()
        await self.controller.outbox.flush()
        return True

    async def _may_leave(self) -> bool:
        """Tells the player what he risks. If he goes, his opponent is asked to adjourn."""
        if going := await dialogs.confirm_leaving(self.screen.app, leaving_words(self.session)):
            await self.controller.outbox.flush()
            await leave(self.session)
        return going

    def _leave(self) -> None:
        async def ask() -> None:
            if await self._may_leave():
                self.screen.close(None)

        if self.cursor.sides and not (self.controller.trouble or self.controller.battle.result):
            self.screen.start(ask())
        else:
            self.screen.close(None)

    async def chat(self) -> None:
        """Asks for a line, and says it."""
        to_all = self.cursor.sides or self.controller.battle.result
        prompt = _("Say") if to_all else _("Say to spectators")
        if text := await dialogs.ask_chat(self.screen.app, prompt):
            await self.session.send(m.Say(text))
            if not self.session.online:
                self.controller.notice = refusal_words(OFFLINE)

    # After the battle

    def _show_a_new_result(self) -> None:
        if self.controller.battle.result and not self._result_shown and self.screen.is_active:
            self._open_result()

    def _open_result(self) -> None:
        self._result_shown = self._in_result = True
        self.screen.start(self._result())

    async def _result(self) -> None:
        log, own = self.session.log, self.controller.own_side
        company = self if self.session.server.address else None
        key = await self._show_result(log, own, self._result_keys, company)
        self._in_result = False
        if key == "a":
            self._ask_rematch()
        elif key == "q":
            self.screen.close(None)
        else:
            self._go_to_an_agreed_rematch()

    def news(self, width: int) -> list[Line]:
        """Returns what the result's page says of the others: their last words, and any offer."""
        chat = self.journal.chat[-_CHAT_ROWS:]
        lines = [rule(width, _("Chat")), *log_lines(chat, width)[-_CHAT_ROWS:]] if chat else []
        if self._rematch and not self._wants_rematch:
            words = _("Your opponent offers a rematch, with sides swapped. {accept} accepts.")
            lines += paragraph(words.format(accept="a"), width, "chosen")
        return lines

    def _ask_rematch(self) -> None:
        self._wants_rematch = True
        if self._rematch:
            self.screen.close(self._rematch)
        else:
            self._send(m.Rematch())

    def _hear_of_rematch(self, battle: str) -> None:
        self._rematch = battle
        if not self._wants_rematch:
            self.screen.app.bell()
        elif self._in_result and not self.cursor.sides:
            self._result_keys["a"] = _("REMATCH: follow it")  # for one who is in the replay now
            dialogs.close_reader(self.screen.app)
        self._go_to_an_agreed_rematch()

    def _go_to_an_agreed_rematch(self) -> None:
        if self._rematch and self._wants_rematch and not self._in_result:
            self.screen.close(self._rematch)

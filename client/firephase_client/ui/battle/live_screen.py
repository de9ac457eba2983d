"""A battle among people: the link, the clock, chat, draws, resigning, the result and a rematch."""

from functools import partial
from time import monotonic

from firephase.locales import _, ngettext
from firephase.plain import plain
from firephase.protocol import messages as m
from firephase.rules.battle import Battle
from firephase.rules.events import Phase
from firephase.rules.orders import ClaimWin, OfferDraw, Order, Resign
from firephase.rules.units import Side
from firephase.words import narration
from firephase.words.names import side_name
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.session import OFFLINE, LinkChanged, News
from firephase_client.problems import TROUBLES, describe, refusal_words
from firephase_client.ui.battle.command_screen import CommandScreen
from firephase_client.ui.battle.status import clock_face
from firephase_client.ui.keys import Offer
from firephase_client.ui.pages.dialogs import Confirm
from firephase_client.ui.text import Line, Span


class LiveScreen(CommandScreen[str | None]):
    """It closes with the name of a rematch, or with None."""

    def __init__(self, table: LocalSeats) -> None:
        super().__init__(table)
        self.trouble: Exception | None = None  # what stopped play for good
        self._presence_at = monotonic()
        self._rematch: str | None = None
        self._wants_rematch = False
        self._result_keys = {"a": _("rematch")} if table.players else {}
        self._result_shown = self.battle.result is not None
        if self.battle.turn == 1 and not self.battle.result:
            tip = _("Press i for the briefing and how to win, and ? for the rules in a page.")
            self.stage.lines.append(narration.Line(tip, narration.Tone.HARM))
        self.stage.lines += map(_chat_line, self.session.chat)

    def on_mount(self) -> None:
        self.run_worker(self._run_table())
        if self.session.log.opened.clock:
            self.set_interval(1, self.repaint)

    async def _run_table(self) -> None:
        try:
            await self.table.run()
        except TROUBLES as trouble:
            self.trouble = trouble
            self.stage.lines.append(narration.Line(describe(trouble), narration.Tone.HARM))
            self.repaint()

    @property
    def _own_side(self) -> Side | None:
        """In hot-seat, whoever is to act."""
        sides = self.sight.sides
        return self.battle.to_act if len(sides) > 1 else next(iter(sides), None)

    @property
    def _over_network(self) -> bool:
        return bool(self.session.server.address)

    def hear(self, news: News) -> None:
        super().hear(news)
        match news:
            case m.Presence():
                self._presence_at = monotonic()
            case m.Said():
                self.stage.lines.append(_chat_line(news))
            case m.Refused():
                self.notice = refusal_words(news, self.battle)
            case LinkChanged():
                self.notice = ""
            case m.Rematched(battle):
                self._rematch = battle
                if self._wants_rematch:
                    self.close(battle)
                else:
                    self._result_keys["a"] = _("REMATCH OFFERED: accept")
                    self.game.repaint()
                    self.app.bell()

    def caught_up(self) -> None:
        if self.battle.result and not self._result_shown and self.is_active:
            self._result_shown = True
            self.start(self._result())

    def on_screen_resume(self) -> None:
        """The battle may have ended, or a rematch been agreed, under another screen."""
        if self._rematch and self._wants_rematch:
            self.close(self._rematch)
        elif not self.stage.playing:
            self.caught_up()

    def notes(self) -> list[str]:
        presence, notes = self.session.presence, []
        if (side := presence.ticking or self.battle.to_act) in presence.clock and side:
            spent = (
                monotonic() - self._presence_at if presence.ticking and self.session.online else 0
            )
            notes.append(clock_face(presence.clock[side] - spent))
        if n := presence.spectators:
            notes.append(ngettext("{n} watching", "{n} watching", n).format(n=n))
        return notes

    def hint(self) -> Line:
        banner = self._banner()
        return [banner] if banner else super().hint()

    def _banner(self) -> Span | None:
        session, battle, own = self.session, self.battle, self._own_side
        if self.trouble:
            return Span(_("Play has stopped: the log says why. q leaves."), "alert")
        if not session.online:
            return Span(_("The link is down. Reconnecting… The battle is saved."), "alert")
        if not session.log.begun:
            return Span(self._invitation(), "warn")
        if self._rematch and not self._wants_rematch:
            return Span(
                _("Your opponent offers a rematch, with sides swapped. a accepts."), "chosen"
            )
        if battle.result or self.stage.playing:
            return None
        if own and own.enemy in session.presence.gone:
            return Span(
                _("Your opponent has gone. a claims the win; q leaves the battle saved."), "chosen"
            )
        away = [side for side in Side if side not in session.presence.present]
        if away and (session.log.waiting or not self.sight.acting):
            return Span(
                _("{side} is away. Waiting for him to come back…").format(side=side_name(away[0])),
                "warn",
            )
        if own and battle.draw_offer is own.enemy and not battle.choice and _untouched(battle):
            return Span(
                _("{side} offers a draw. a accepts it; or just play on.").format(
                    side=side_name(own.enemy)
                ),
                "chosen",
            )
        return None

    def _invitation(self) -> str:
        if self.game.guest or not self.sight.sides:
            return _("Waiting for an opponent to join from the lobby…")
        words = _("Waiting for an opponent: firephase join {address} {battle}")
        battle = plain(self.session.battle_name)
        return words.format(
            address=plain(self.session.server.address),
            battle=f'"{battle}"' if " " in battle else battle,
        )

    def main_offers(self) -> list[Offer]:
        battle, own = self.battle, self._own_side
        urgent = []
        if battle.result and not self.stage.playing:
            urgent.append(Offer("space", _("result"), lambda: self.start(self._result())))
            if self.sight.sides:
                urgent.append(Offer("a", _("rematch"), self._ask_rematch))
            urgent.append(Offer("q", _("leave"), partial(self.close, None)))
        elif own and own.enemy in self.session.presence.gone:
            text = _(
                "The battle ends now, as your win. You could also leave it saved, and go on later."
            )
            urgent.append(
                self._grave("a", _("claim the win"), _("Claim the win?"), text, ClaimWin())
            )
        elif own and battle.draw_offer is own.enemy:
            text = _("The battle ends now, with no winner.")
            urgent.append(
                self._grave("a", _("accept draw"), _("Accept the draw?"), text, OfferDraw())
            )
        return urgent + super().main_offers()

    def other_offers(self) -> list[Offer]:
        chat = (
            [Offer("c", _("chat"), lambda: self.start(self._chat()))] if self._over_network else []
        )
        return [*super().other_offers(), *chat]

    def last_offers(self) -> list[Offer]:
        return [] if self.battle.result else [Offer("q", _("leave"), self._leave)]

    def menu_offers(self) -> list[Offer]:
        own = self._own_side
        if not own or self.battle.result or not self.session.log.begun:
            return []
        text = _("The battle ends now, as your defeat.")
        resign = self._grave("menu resign", _("resign"), _("Resign?"), text, Resign())
        draw = Offer("menu draw", _("offer a draw"), partial(self.give, own, OfferDraw()))
        against_bot = len(self.table.sessions) > len(self.table.players)
        return [resign] if self.battle.draw_offer or against_bot else [draw, resign]

    def _grave(self, key: str, label: str, heading: str, text: str, order: Order) -> Offer:
        """An order that ends the battle, and so asks first."""
        assert self._own_side
        return Offer(key, label, partial(self.confirm, heading, text, label, self._own_side, order))

    def _leave(self) -> None:
        async def ask() -> None:
            text = _("The battle is saved. You can come back to it from the lobby or the menu.")
            if await self.app.push_screen_wait(Confirm(_("Leave the battle?"), text, _("leave"))):
                self.close(None)

        if self.sight.sides and not self.trouble:
            self.start(ask())
        else:
            self.close(None)

    async def _chat(self) -> None:
        from firephase_client.ui.pages.ask import Ask

        question = _("Say") if self.sight.sides or self.battle.result else _("Say to spectators")
        if text := await self.app.push_screen_wait(Ask(question, longest=m.MAX_CHAT)):
            await self.session.send(m.Say(text))
            if not self.session.online:
                self.notice = refusal_words(OFFLINE)

    def _ask_rematch(self) -> None:
        self._wants_rematch = True
        if self._rematch:
            self.close(self._rematch)
        else:
            self.start(self.session.send(m.Rematch()))

    async def _result(self) -> None:
        from firephase_client.ui.flows.result import show_result

        match await show_result(self.game, self.session.log, self._own_side, self._result_keys):
            case "a":
                self._ask_rematch()
            case "q":
                self.close(None)


def _chat_line(said: m.Said) -> narration.Line:
    role = side_name(said.side) if said.side else _("watching")
    return narration.Line(f"<{plain(said.name)}, {role}> {plain(said.text)}", narration.Tone.CHAT)


def _untouched(battle: Battle) -> bool:
    """Nobody has moved yet in this turn. After that, a banner would hide the hints."""
    return battle.phase is Phase.MOVE and not battle.savepoints

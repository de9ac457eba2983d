"""The board on a live table: it shows what the log brings, and gives the player's orders."""

import asyncio
from functools import partial
from typing import TypeVar

from firephase.locales import _, ngettext
from firephase.protocol.entries import Ordered
from firephase.protocol.messages import Refused
from firephase.protocol.problems import Problem
from firephase.rules.battle import Battle
from firephase.rules.crews import bail_out_cells
from firephase.rules.events import Phase, Question
from firephase.rules.orders import ClaimWin, EndPhase, OfferDraw, Order, Resign, Stay, Undo
from firephase.rules.referee import why_not
from firephase.rules.units import Side
from firephase.words import narration
from firephase.words.chronicle import chronicle
from firephase.words.names import side_name, unit_name
from firephase.words.narration import outcome
from firephase.words.refusals import explain
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.session import Appended, News
from firephase_client.problems import refusal_words
from firephase_client.ui.battle.advice import friends_caught
from firephase_client.ui.battle.board_screen import BoardScreen
from firephase_client.ui.battle.hints import choice_hint, turn_hint
from firephase_client.ui.battle.intent import Simple, Stand, Strike, Walk
from firephase_client.ui.battle.outbox import Outbox
from firephase_client.ui.battle.selection import Job
from firephase_client.ui.battle.stage import Stage
from firephase_client.ui.keys import Offer
from firephase_client.ui.pages.dialogs import Confirm
from firephase_client.ui.text import Line, Span

T = TypeVar("T")


class CommandScreen(BoardScreen[T]):
    def __init__(self, table: LocalSeats) -> None:
        log = table.view.log
        super().__init__(Stage(log.battle, chronicle(log.entries)), list(table.players))
        self.table, self.session = table, table.view
        self.session.listeners.append(self._hear)
        self.outbox = Outbox(table)
        self._beat: asyncio.TimerHandle | None = None
        self._moment: object = None  # the turn, phase and choice that the focus was last set for
        self._phase: object = None
        self._acted = False
        self._settle()

    def on_mount(self) -> None:
        self.run_worker(self.outbox.run(self._answered))

    def on_unmount(self) -> None:
        self.session.listeners.remove(self._hear)
        if self._beat:
            self._beat.cancel()

    # What comes in

    def hear(self, news: News) -> None:
        if isinstance(news, Appended):
            is_news, body = self.stage.add(*news), news.entry.body
            self._acted |= is_news and isinstance(body, Ordered) and body.side in self.sight.sides
            if not self.stage.playing:
                self._play()

    def caught_up(self) -> None:
        """Called whenever the screen has shown all that there is."""

    def _hear(self, news: News) -> None:
        self.hear(news)
        self.repaint()

    def _play(self, *, skip: bool = False) -> None:
        if self._beat:
            self._beat.cancel()
        if skip or not self.game.settings.animations:
            self.stage.skip()
        seconds = self.stage.step()
        self.sight.show(self.battle)
        if self.stage.scene:
            self.chart.follow(self.stage.scene.look_at)
        if seconds is None:
            self._settle()
            self.caught_up()
        else:
            self._beat = asyncio.get_running_loop().call_later(seconds, self._next_beat)

    def _next_beat(self) -> None:
        self._play()
        self.repaint()

    def _settle(self) -> None:
        """Moves the focus on when the player has acted, or the battle has come round to him."""
        battle, sight = self.battle, self.sight
        sight.show(battle)
        if self.session.log.waiting:
            return
        phase = _phase_of(battle)
        moment = (phase, battle.choice, self.session.log.begun) if sight.acting else None
        if moment and (self._acted or moment != self._moment):
            self.look(partial(sight.suggest, afresh=phase != self._phase))
            if self._moment is None and self.is_attached and self.game.settings.bell:
                self.app.bell()
        elif self._moment and not moment:
            sight.select(None)
        self._moment, self._phase, self._acted = moment, phase, False

    # What goes out

    @property
    def ready(self) -> bool:
        """For an order."""
        log = self.session.log
        return self.session.online and log.begun and not (log.waiting or self.outbox.blind)

    def give(self, side: Side, order: Order) -> None:
        if refusal := why_not(self.battle, side, order):
            self.notice = explain(refusal, self.battle)
            return
        shown = not self.outbox.blind and self.stage.anticipate(side, order)
        self.outbox.post(side, order, shown=shown)
        if shown:
            self._acted = True
            self._settle()
            self.caught_up()

    def _answered(self, refused: Refused | None) -> None:
        if refused:
            self.notice = refusal_words(refused, self.battle)
            if self.stage.fall_back(self.session.log.battle):
                lost = _("Your last orders did not reach the log, and are taken back.")
                self.stage.lines.append(narration.Line(lost, narration.Tone.HARM))
                self._settle()
        self.repaint()

    def confirm(self, heading: str, text: str, yes: str, side: Side, order: Order) -> None:
        def meaning() -> object:
            """Play goes on under a dialog, and the same order may come to mean something else."""
            battle = self.session.log.battle if self.stage.playing else self.battle
            if isinstance(order, Resign | ClaimWin):
                return None
            return battle.draw_offer if isinstance(order, OfferDraw) else _phase_of(battle)

        async def ask() -> None:
            meant = meaning()
            if not await self.app.push_screen_wait(Confirm(heading, text, yes)):
                return
            if meaning() == meant:
                self.give(side, order)
            else:
                self.notice = refusal_words(Refused(Problem.STALE, ""))

        self.start(ask())

    # Keys

    def hint(self) -> Line:
        battle = self.battle
        if self.stage.playing:
            return [Span(_("Enter skips ahead."), "dim")]
        if battle.result:
            return [Span(outcome(battle, battle.result), "title")]
        if self.session.log.waiting or self.outbox.blind:
            return [Span(_("Waiting for the dice…") if self.session.log.waiting else "…", "dim")]
        if battle.choice:
            return [choice_hint(battle, battle.choice, ours=self.sight.acting)]
        if self.sight.acting or self.sight.tool is Job.BAIL_OUT:
            return [turn_hint(self.sight)]
        if self.sight.sides and not self.sight.unit:
            words = _("{side} is playing. You can look around meanwhile.")
            return [Span(words.format(side=side_name(battle.side)), "dim")]
        return super().hint()

    def handle(self, press: str) -> None:
        if self.stage.playing and press in ("tab", "shift+tab", "t", "w", "space"):
            own_shot = self.battle.side in self.sight.sides
            self._play(skip=True)
            if press == "space" and (not own_shot or self.battle.choice):
                return  # it was meant to skip, and not to answer what came next
        super().handle(press)

    def main_offers(self) -> list[Offer]:
        battle, sight = self.battle, self.sight
        if self.stage.playing:
            return [Offer("enter", _("skip"), partial(self._play, skip=True))]
        looking = self.inspect_offers()
        if not self.ready:
            return looking
        if battle.choice and (side := battle.to_act) in sight.sides and side:
            stay = Offer("space", _("stay in"), partial(self.give, side, Stay()))
            offers = [*self._order_offer(), Offer("t", _("next cell"), self.next_target)]
            return [stay, *offers] if battle.choice.question is Question.BAIL_OUT else offers
        order = self._order_offer()
        offers = [*order, *(offer for offer in looking if not (order and offer.key == "enter"))]
        if sight.acting:
            label = _("end moves") if battle.phase is Phase.MOVE else _("end turn")
            offers.insert(1, Offer("space", label, self._end_phase))
            if battle.savepoints:
                offers.insert(2, Offer("u", _("undo"), self._undo))
        if sight.selection and sight.selection.patients and sight.tool is not Job.HEAL:
            offers.append(Offer("h", _("treat"), partial(self.look, sight.take, Job.HEAL)))
        return offers

    def other_offers(self) -> list[Offer]:
        sight = self.sight
        vehicle = sight.unit if sight.unit and sight.unit.is_vehicle else sight.pointed
        if (
            not vehicle
            or vehicle.side not in sight.sides
            or self.battle.choice
            or self.battle.result
        ):
            return []

        def bail_out() -> None:
            leaving = sight.tool is not Job.BAIL_OUT
            self.select(vehicle)
            if leaving:
                sight.take(Job.BAIL_OUT)

        return [Offer("b", _("bail out"), bail_out)] if bail_out_cells(self.battle, vehicle) else []

    def _order_offer(self) -> list[Offer]:
        """Enter, if the cursor stands for an order that may be given now."""
        battle, sight, intent = self.battle, self.sight, self.sight.intent
        side = battle.to_act if battle.choice else sight.unit.side if sight.unit else None
        if side is None or side not in sight.sides:
            return []
        phase = battle.phase if side is battle.side else None
        match intent:
            case _ if phase is Phase.MOVE and sight.weapon:
                return [Offer("enter", _("back"), partial(self.select, sight.unit))]
            case Walk(order) if phase is Phase.MOVE:
                return [Offer("enter", _("move"), partial(self.give, side, order))]
            case Stand() if phase and sight.to_act:
                return [Offer("enter", _("stay"), partial(self.look, sight.next_unit, 1))]
            case Strike() if phase is Phase.FIRE:
                return [Offer("enter", _("fire"), partial(self._fire, side, intent))]
            case Simple(simple):
                label = _("treat") if sight.tool is Job.HEAL else _("go here")
                return [Offer("enter", label, partial(self.give, side, simple))]
        return []

    def _fire(self, side: Side, strike: Strike) -> None:
        if friends := friends_caught(strike.plan):
            text = _("This also hits your own: {units}.").format(
                units=", ".join(map(unit_name, friends))
            )
        elif not strike.plan.shots:
            text = _("It would catch nobody.")
        else:
            return self.give(side, strike.order)
        return self.confirm(_("Attack all the same?"), text, _("attack"), side, strike.order)

    def _undo(self) -> None:
        mover = self.battle.savepoints[-1].mover
        self.give(self.battle.side, Undo())
        self.select(self.battle.units[mover])

    def _end_phase(self) -> None:
        battle, unused = self.battle, self.sight.to_act
        if not unused or (battle.phase is Phase.MOVE and not self.idle_moves):
            self.give(battle.side, EndPhase())
        elif battle.phase is Phase.MOVE:
            text = _("None of your units has moved this turn.")
            self.confirm(_("End your moves?"), text, _("end moves"), battle.side, EndPhase())
        else:
            words = ngettext(
                "{n} unit can still act: {units}.", "{n} units can still act: {units}.", len(unused)
            )
            text = words.format(n=len(unused), units=", ".join(map(unit_name, unused[:8])))
            self.confirm(_("End your turn?"), text, _("end turn"), battle.side, EndPhase())

    @property
    def idle_moves(self) -> bool:
        """Worth a question, since a held Space would otherwise throw away turn after turn."""
        return not any(unit.spent for unit in self.battle.force(self.battle.side))


def _phase_of(battle: Battle) -> tuple[int, Side, Phase]:
    return battle.turn, battle.side, battle.phase

"""A battle by correspondence: its deadline, its standing order, and the chat that has waited."""

from time import monotonic

from firephase.locales import _
from firephase.protocol.entries import Ordered
from firephase.protocol.messages import Presence
from firephase.rules.model.orders import StandingOrder
from firephase.rules.referee import why_not
from firephase.words.terms import by_correspondence, hosts_dice, time_left
from firephase_client.connection.session import News
from firephase_client.keys import Action
from firephase_client.play.viewer import Moment, Signal
from firephase_client.ui.battle.mode import KeyAction
from firephase_client.ui.battle.modes.live import LiveMode

_REPAINT = 20  # seconds: the deadline is shown to the minute


class CorrespondenceMode(LiveMode):
    """Shows a battle by correspondence. While the opponent is there, it plays like a live one."""

    async def run(self) -> None:
        """Warns of the host's dice. This is the one place, as only the log's terms are certain."""
        log, own = self.session.log, self.controller.own_side
        bodies = (entry.body for entry in log.entries)
        played = any(isinstance(body, Ordered) and body.side is own for body in bodies)
        if own and log.opened.days and not played:
            self.journal.warn(f"{by_correspondence(log.opened.days)} {hosts_dice()}")
        self._tell_chat()
        self.screen.set_interval(_REPAINT, self.screen.repaint)
        await super().run()

    def on_signal(self, signal: Signal) -> None:
        """Tells the opponent's chat once his turn has been shown."""
        super().on_signal(signal)
        if signal is Moment.CAUGHT_UP:
            self._tell_chat()

    def actions(self) -> list[KeyAction]:
        """Adds the standing order, for a side that has a crew to follow it."""
        controller, actions = self.controller, super().actions()
        battle, own = controller.battle, controller.own_side
        if not (own and controller.ready) or controller.playing:
            return actions
        order = StandingOrder(bail_out=own not in battle.bailing_out)
        has_crews = any(unit.is_vehicle and unit.active for unit in battle.force(own))
        if has_crews and not why_not(battle, own, order):
            label = _("crews: bail out if immobilised") if order.bail_out else _("crews: stay in")
            actions.append(KeyAction(Action.STANDING_ORDER, self.giving(own, order), label))
        return actions

    def notes(self) -> list[str]:
        """The time left for the turn, and how many are watching."""
        presence = self.session.presence
        spent = monotonic() - self._presence_at if self.session.online else 0
        left = [time_left(max(0, seconds - spent)) for seconds in presence.clock.values()]
        return [*left[:1], *self._watchers()]

    def _leave(self) -> None:
        """With his turn over, leaving is what he is meant to do, so nothing is asked."""
        if self.controller.own_side in self.session.log.awaited:
            super()._leave()
        else:
            self.screen.close(None)

    def _hear(self, news: News) -> None:
        super()._hear(news)
        if isinstance(news, Presence):  # it follows the kept chat
            self._tell_chat()

    def _tell_chat(self) -> None:
        if not self.controller.playing:
            self._other_people.tell_unanswered()

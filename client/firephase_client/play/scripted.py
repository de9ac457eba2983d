"""A battle in which the game gives some orders itself: a lesson, or an attempt at a puzzle."""

from abc import abstractmethod

from firephase.protocol.entries import Ordered
from firephase.rules.model.battle import PHASES
from firephase.rules.model.orders import EndPhase, Order
from firephase.rules.model.units import Side
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.session import Appended, News
from firephase_client.play.confirming import Confirmation
from firephase_client.play.controller import Controller
from firephase_client.user.settings import Settings


class ScriptedController(Controller):
    """Gives a script's orders between the player's, who has the side that goes first."""

    def __init__(self, seats: LocalSeats, settings: Settings) -> None:
        self._unheard = 0  # orders given that the log has yet to bring
        super().__init__(seats, settings, [seats.view.log.battle.scenario.first])
        self._proceed()

    def propose(self, side: Side, order: Order) -> Confirmation | None:
        """Asks nothing about units that have not moved, since few need to."""
        if isinstance(order, EndPhase) and not PHASES[self.battle.phase].closes_turn:
            self.give(side, order)
            return None
        return super().propose(side, order)

    @abstractmethod
    def _comes_next(self) -> Order | None:
        """Is asked whenever the board is still. It returns the script's order, if one is due."""

    def _proceed(self) -> None:
        log, battle = self.session.log, self.battle
        if self._unheard or log.waiting or not log.begun or battle.revealing:
            return
        if order := self._comes_next():
            assert battle.to_act
            self._unheard += 1
            self.outbox.post(battle.to_act, order, shown=False)  # so that it is played out

    def _post(self, side: Side, order: Order) -> bool:
        self._unheard += 1
        return super()._post(side, order)

    def _hear(self, news: News) -> None:
        if isinstance(news, Appended) and isinstance(news.entry.body, Ordered):
            self._unheard -= not news.before.revealing  # The seat reveals its army by itself.
        super()._hear(news)

    def _caught_up(self) -> None:
        super()._caught_up()
        self._proceed()

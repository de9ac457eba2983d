"""A lesson: the battle screen with a coach, which takes only the orders that the lesson needs."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from firephase.locales import _, pick
from firephase.protocol.entries import Ordered
from firephase.rules.legal import default_order
from firephase.rules.orders import Order
from firephase.rules.referee import why_not
from firephase.rules.units import Side
from firephase.words.names import named
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.session import Appended, News
from firephase_client.lessons import LESSONS, Lesson
from firephase_client.lessons.deeds import Act, Deed, deed_of, difference, order_of
from firephase_client.ui.battle import coach
from firephase_client.ui.battle.command_screen import CommandScreen
from firephase_client.ui.battle.overlays import Mark, Marks
from firephase_client.ui.battle.playback import Scene
from firephase_client.ui.keys import Offer
from firephase_client.ui.text import Line, indented

_GOAL = Mark("chosen", glyph="()")  # the cell that a step asks for


class Exit(Enum):
    ONWARD = auto()
    AGAIN = auto()
    LEAVE = auto()


class LessonScreen(CommandScreen[Exit]):
    SMALLEST_LOG = coach.ROWS + 3

    def __init__(self, table: LocalSeats, lesson: Lesson) -> None:
        self._last_scene: Scene | None = None
        super().__init__(table)
        self.lesson, self.side = lesson, lesson.scenario.first
        self.sight.sides = [self.side]  # the lesson plays the other seat
        self.index = 0  # of the step that is shown
        self._coming: int | None = 0  # the step to show once the board is still
        self._to_play = deque(lesson.steps[0].played)
        self._unheard = 0  # orders given that the log has yet to bring

    @property
    def waiting(self) -> bool:
        """For the player."""
        return self._coming is None

    @property
    def finished(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    @property
    def idle_moves(self) -> bool:
        return False  # the lesson has asked for it

    @property
    def _wanted(self) -> Deed | None:
        return self.lesson.steps[self.index].wants if self.waiting else None

    def on_mount(self) -> None:
        self.run_worker(self.table.run())
        self.caught_up()

    # From step to step

    def hear(self, news: News) -> None:
        if isinstance(news, Appended) and isinstance(news.entry.body, Ordered):
            self._unheard -= 1
        super().hear(news)

    def caught_up(self) -> None:
        log = self.session.log
        if self._coming is None or self._unheard or log.waiting or not log.begun:
            return
        battle = self.battle
        if battle.choice and battle.to_act is self.side.enemy:
            self._give_itself(default_order(battle))
        elif self._to_play:
            self._give_itself(order_of(battle, self._to_play.popleft()))
        else:
            self.index, self._coming = self._coming, None
            if not self.index:
                self.stage.lines.clear()  # of who took which seat
            if not self._wanted:  # the text is about the dice, so they stay in the panel
                self.stage.scene = self.stage.scene or self._last_scene

    def look(self, change: Callable[..., object], *arguments: object) -> None:
        if self.stage.scene and self.stage.scene.rolls:
            self._last_scene = self.stage.scene
        super().look(change, *arguments)

    def _advance(self) -> None:
        self._coming, self._last_scene, self.stage.scene = self.index + 1, None, None
        self._to_play += self.lesson.steps[self._coming].played

    def _read_on(self) -> None:
        self._advance()
        self.caught_up()

    def _give_itself(self, order: Order) -> None:
        assert self.battle.to_act
        self._unheard += 1
        self.outbox.post(self.battle.to_act, order, shown=False)  # so that it is played out

    # What the player does

    def give(self, side: Side, order: Order) -> None:
        if why_not(self.battle, side, order):
            super().give(side, order)  # which says why not
        elif self._welcome(order):
            self._advance()
            self._unheard += 1
            super().give(side, order)

    def confirm(self, heading: str, text: str, yes: str, side: Side, order: Order) -> None:
        if self._welcome(order):
            super().confirm(heading, text, yes, side, order)

    def _welcome(self, order: Order) -> bool:
        """Any other order would spend the dice that the next steps speak of."""
        if not (wanted := self._wanted):
            self.notice = _("Press n to go on.") if self.waiting else ""
            return False
        if field := difference(wanted, deed_of(self.battle, order)):
            self.notice = coach.correction(self.battle, wanted, field)
        return field is None

    def handle(self, press: str) -> None:
        wanted = self._wanted
        super().handle(press)
        sight = self.sight
        weapon = sight.weapon.id if sight.weapon else None
        look = Deed(Act.LOOK, sight.unit.id if sight.unit else None, weapon, sight.cursor)
        if not wanted or wanted.act not in (Act.LOOK, Act.PRESS):
            return
        field = difference(wanted, look if wanted.act is Act.LOOK else Deed(Act.PRESS, key=press))
        if field is None:
            self._read_on()
        elif wanted.at == sight.cursor:
            self.notice = coach.correction(self.battle, wanted, field)

    def main_offers(self) -> list[Offer]:
        offers = super().main_offers()
        if not self.waiting or self._wanted:
            return offers
        onward = partial(self.close, Exit.ONWARD) if self.finished else self._read_on
        return [Offer("n", _("go on"), onward), *offers]

    def last_offers(self) -> list[Offer]:
        return [Offer("q", _("leave"), partial(self.close, Exit.LEAVE))]

    def menu_offers(self) -> list[Offer]:
        return [Offer("menu again", _("start the lesson again"), partial(self.close, Exit.AGAIN))]

    # Drawing

    def hint(self) -> Line:
        return [] if self.waiting and not self._wanted else super().hint()

    def notes(self) -> list[str]:
        number = LESSONS.index(self.lesson.id) + 1
        return [_("lesson {n}/{count}").format(n=number, count=len(LESSONS))]

    def marks(self) -> Marks:
        at = self._wanted.at if self._wanted else None
        pointer = (
            {at: _GOAL} if at and at not in (*self.battle.occupants, self.sight.cursor) else {}
        )
        return super().marks() | pointer

    def paint_log(self, width: int, height: int) -> list[Line]:
        heading = f"{named(self.lesson.scenario.name)} {self.index + 1}/{len(self.lesson.steps)}"
        lines = coach.coach_lines(
            heading, self.lesson.steps[self.index], self._task_line(), width - 2
        )
        room = max(1, height - len(lines))
        log = super().paint_log(width, room)
        return [*log, *[[]] * (room - len(log)), *indented(lines)]

    def _task_line(self) -> str:
        if not self.waiting:
            return ""
        if self._wanted:
            return pick(self.lesson.steps[self.index].task)
        if not self.finished:
            return _("Press n to go on.")
        if self.lesson.id == LESSONS[-1]:
            return _("That was the last lesson. Press n to pick your first battle.")
        return _("Lesson done. Press n for the next one.")

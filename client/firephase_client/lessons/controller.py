"""A lesson as it is played: a controller that takes only the orders that the lesson needs."""

from collections import deque
from collections.abc import Callable

from firephase.locales import _
from firephase.rules.legal import default_order
from firephase.rules.model.orders import Order
from firephase.rules.model.units import Side
from firephase.rules.referee import why_not
from firephase.words.names import named, unit_name
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.keys import Action
from firephase_client.lessons import (
    Act,
    Lesson,
    LessonStep,
    PlayerAction,
    action_of,
    difference,
    order_of,
)
from firephase_client.play.beats import Scene
from firephase_client.play.confirming import Confirmation
from firephase_client.play.intent import Simple, Strike, Walk
from firephase_client.play.scripted import ScriptedController
from firephase_client.user.settings import Settings


class LessonController(ScriptedController):
    """Leads the player through a lesson's steps. It calls `on_finished` as the last is shown."""

    front_first = False  # The steps take the units in the scenario's order.

    def __init__(
        self, seats: LocalSeats, settings: Settings, lesson: Lesson, on_finished: Callable[[], None]
    ) -> None:
        self.lesson, self._on_finished = lesson, on_finished
        self.index = 0  # of the step that is shown
        self._coming: int | None = 0  # the step to show once the board is still
        self._to_play = deque(lesson.steps[0].played)
        self._last_scene: Scene | None = None
        super().__init__(seats, settings)

    @property
    def step(self) -> LessonStep:
        """The step that is shown."""
        return self.lesson.steps[self.index]

    @property
    def waiting(self) -> bool:
        """Whether the lesson waits for the player."""
        return self._coming is None

    @property
    def finished(self) -> bool:
        """Whether the last step is shown."""
        return self.index == len(self.lesson.steps) - 1

    @property
    def wanted(self) -> PlayerAction | None:
        """What the lesson waits for, unless that is only to be read."""
        return self.step.wants if self.waiting else None

    def leave_scene(self) -> None:
        """Keeps the last dice, for a step that speaks of them."""
        if self.scene and self.scene.rolls:
            self._last_scene = self.scene
        super().leave_scene()

    def read_on(self) -> None:
        """Goes to the next step."""
        self._advance()
        self._proceed()

    def propose(self, side: Side, order: Order) -> Confirmation | None:
        """Asks no question about an order that it would turn down."""
        if not (why_not(self.battle, side, order) or self._welcome(action_of(self.battle, order))):
            return None
        return super().propose(side, order)

    def give(self, side: Side, order: Order) -> None:
        """Sends the order that the step asks for. Of any other it says what to mend."""
        if why_not(self.battle, side, order):
            super().give(side, order)  # which says why not
        elif self._welcome(action_of(self.battle, order)):
            self._advance()
            super().give(side, order)

    def send_group(self) -> None:
        if self._welcome(self.meant) and self._group_move().orders:
            self._advance()
            super().send_group()

    def fire_all(self) -> None:
        if self._welcome(self.meant):
            self._advance()
            super().fire_all()

    def cease_fire(self) -> None:
        """Does nothing, since the next step speaks of the whole volley."""

    @property
    def meant(self) -> PlayerAction | None:
        """Describes the order that Enter would give, if it would give one."""
        cursor, intent = self.cursor, self.cursor.intent
        if cursor.sending:
            return PlayerAction(Act.SEND_GROUP, at=cursor.cell)
        if cursor.volley:
            return PlayerAction(Act.FIRE_ALL)
        if isinstance(intent, Walk | Strike | Simple) and (side := self.battle.to_act):
            legal = not why_not(self.battle, side, intent.order)
            return action_of(self.battle, intent.order) if legal else None
        return None

    def accepts(self, action: PlayerAction | None) -> bool:
        """Tells whether this is what the step asks for."""
        return bool(self.wanted and not difference(self.wanted, action))

    def notice_input(self, pressed: Action | None) -> None:
        """Goes on after a key or a click, if the step asked for that key or for this look."""
        wanted, cursor = self.wanted, self.cursor
        self._keep_the_group()
        if not wanted or wanted.act not in (Act.LOOK, Act.PRESS):
            return
        unit = cursor.unit.id if cursor.unit else None
        weapon = cursor.weapon.id if cursor.weapon else None
        done = PlayerAction(wanted.act, unit, weapon, cursor.cell, key=pressed)
        if (field := difference(wanted, done)) is None:
            self.read_on()
        elif wanted.at == cursor.cell:
            self.notice = self._correction(wanted, field)

    def stay(self) -> None:
        """Is turned down, since a step may need the unit that would be ticked off."""
        self._welcome(None)

    def undo(self) -> None:
        """Is turned down, since the next steps build on every move."""
        self._welcome(None)

    def _comes_next(self) -> Order | None:
        """Plays the lesson's own orders, and then shows the step."""
        if self._coming is None or self.firing:
            return None
        if self.battle.choice and not self.cursor.acting:
            return default_order(self.battle)
        if self._to_play:
            return order_of(self.battle, self._to_play.popleft())
        self.index, self._coming = self._coming, None
        if not self.index:
            self.journal.clear()  # of who took which seat
        self._keep_the_group()
        if not self.wanted:  # the text is about the dice, so they stay in the panel
            self.scene = self.scene or self._last_scene
        if self.finished:
            self._on_finished()
        return None

    def _keep_the_group(self) -> None:
        """A step that sends everyone needs them selected, whatever a stray key has done."""
        cursor = self.cursor
        if self.wanted and self.wanted.act is Act.SEND_GROUP and cursor.group != cursor.to_act:
            cursor.select_group(cursor.to_act)
            self.notice = self._correction(self.wanted, "at")

    def _advance(self) -> None:
        self._coming, self._last_scene, self.scene = self.index + 1, None, None
        self._to_play += self.lesson.steps[self._coming].played

    def _welcome(self, action: PlayerAction | None) -> bool:
        """Any other order would spend the dice that the next steps speak of."""
        if not (wanted := self.wanted):
            self.notice = self.keymap.fill(_("Press {go_on} to go on.")) if self.waiting else ""
            return False
        if field := difference(wanted, action):
            self.notice = self._correction(wanted, field)
        return field is None

    def _correction(self, wanted: PlayerAction, field: str) -> str:
        """Says what to mend, where `field` is the one that the player's order got wrong."""
        battle, keymap = self.battle, self.keymap
        if field == "unit" and wanted.unit:
            words = _("This step is for another unit: {unit}. Tab selects it.")
            return words.format(unit=unit_name(battle.units[wanted.unit]))
        if field == "weapon" and wanted.weapon:
            words = _("Nearly. Press {weapon} to take this weapon: {name}.")
            return keymap.fill(words, name=named(battle.rules.weapons[wanted.weapon].name))
        if field == "at":
            return _("Nearly. Put the cursor on {cell} first.").format(cell=wanted.at)
        if field == "face":
            return keymap.fill(_("Nearly. Press {face} to aim at the other face."))
        if field == "burst":
            return keymap.fill(_("Nearly. Press {second_target} to add the second target."))
        return _("In a battle you could. Here, first do what the line marked >> asks.")

"""The base of every mode in which the player gives orders, and the keys that give them."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from firephase.locales import _
from firephase.rules.model.battle import allows
from firephase.rules.model.events import Question
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Attack, EndPhase, Order, Stay
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.crews import bail_out_cells
from firephase_client.keys import Action
from firephase_client.play.confirming import Confirmation
from firephase_client.play.controller import Controller
from firephase_client.play.intent import Simple, Stand, Strike, Walk
from firephase_client.play.picking import select_all, select_box, toggle_member
from firephase_client.play.selection import Job
from firephase_client.ui.battle import dialogs
from firephase_client.ui.battle.forecast_marks import with_plans
from firephase_client.ui.battle.hints import order_hint
from firephase_client.ui.battle.mode import KeyAction
from firephase_client.ui.battle.modes.viewing import ViewingMode, cursor_actions
from firephase_client.ui.map.marks import Marks
from firephase_client.ui.text import Line

T = TypeVar("T")

_SKIPPING = (Action.NEXT_UNIT, Action.PREVIOUS_UNIT, Action.TARGET, Action.WEAPON, Action.END_PHASE)


class OrderingMode(ViewingMode[T]):
    """Runs a controller. A subclass lists the `order_keys` among its own."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.controller = controller

    async def run(self) -> None:
        await asyncio.gather(self.controller.run(), super().run())

    def before_input(self, action: Action | None) -> bool:
        """Ends playback for a key that means to get on."""
        controller = self.controller
        super().before_input(action)
        if not (controller.playing and action in _SKIPPING):
            return True
        own_shot = controller.battle.side in self.cursor.sides and not controller.repeating
        controller.skip()
        # Space was meant to skip, and not to answer what came next.
        return action is not Action.END_PHASE or (own_shot and not controller.battle.choice)

    def drag(self, start: Cell, cell: Cell, *, done: bool) -> None:
        """Boxes a group."""
        controller, cursor = self.controller, self.cursor
        if cursor.commanding and not controller.playing and cursor.moving:
            controller.leave_scene()
            select_box(cursor, start, cell)

    def marks(self) -> Marks:
        return with_plans(super().marks(), self.viewer, self.threats.background)

    def guidance(self) -> Line:
        """What Enter would do."""
        span = order_hint(self.controller, self.keymap)
        return [span] if span else super().guidance()

    def order_keys(self) -> list[KeyAction]:
        """The orders that can be given now, with the ways to select and aim."""
        controller = self.controller
        if controller.playing:
            actions = [KeyAction(Action.CONFIRM, controller.skip, _("skip"))]
        elif controller.firing:
            actions = []
        elif not controller.ready or controller.battle.preparing:
            actions = cursor_actions(controller)
        elif controller.battle.choice and self.cursor.acting:
            actions = self._answers()
        else:
            actions = self._orders()
        if controller.firing:
            return [*actions, KeyAction(Action.ALL, controller.cease_fire, _("cease fire"))]
        return actions + self._bail_out()

    def giving(self, side: Side, order: Order) -> Callable[[], None]:
        """What gives the order, after any question that it needs."""
        return partial(self._propose, side, order)

    def _propose(self, side: Side, order: Order) -> None:
        if asked := self.controller.propose(side, order):
            self.screen.start(self._ask(asked))

    async def _ask(self, asked: Confirmation) -> None:
        if yes := await dialogs.confirm_order(self.screen.app, asked):
            self.controller.confirm(asked)
        elif yes is False and asked.instead:
            self._propose(asked.side, asked.instead)

    def _answers(self) -> list[KeyAction]:
        battle = self.controller.battle
        assert battle.choice
        assert battle.to_act
        next_cell = KeyAction(Action.TARGET, self.controller.next_target, _("next cell"))
        actions = [*self._enter(), next_cell]
        if battle.choice.question is Question.BAIL_OUT:
            stay = self.giving(battle.to_act, Stay())
            actions.append(KeyAction(Action.END_PHASE, stay, _("stay in"), urgent=True))
        elif actions == [next_cell]:  # Off the marked cells, Enter leads back to one.
            actions.append(next_cell._replace(action=Action.CONFIRM))
        return actions

    def _orders(self) -> list[KeyAction]:
        controller, cursor, battle = self.controller, self.cursor, self.controller.battle
        actions = list({a.action: a for a in cursor_actions(controller) + self._enter()}.values())
        if cursor.acting:
            end = self.giving(battle.side, EndPhase())
            label = _("end moves") if cursor.moving else _("end turn")
            actions.append(KeyAction(Action.END_PHASE, end, label))
            if battle.savepoints or controller.notes.last_deed(battle):
                actions.append(KeyAction(Action.UNDO, controller.undo))
            actions += self._for_several()
        if cursor.selection and cursor.selection.patients and cursor.tool is not Job.HEAL:
            actions.append(KeyAction(Action.TREAT, partial(controller.look, cursor.take, Job.HEAL)))
        return actions

    def _for_several(self) -> list[KeyAction]:
        """Lists the keys that pick units together, or tick them off."""
        controller, cursor, actions = self.controller, self.cursor, []
        moving, waiting = cursor.moving, cursor.to_act
        if waiting:
            label = _("all") if moving else _("fire all")
            label = _("one by one") if cursor.volley or cursor.group == waiting else label
            everyone = partial(controller.look, select_all, cursor)
            actions.append(KeyAction(Action.ALL, everyone, label))
        if cursor.sending:
            label = _("stop short") if cursor.insists else _("press on")
            actions.append(KeyAction(Action.SAFEST, cursor.insist, label))
        if cursor.group or cursor.unit in waiting:
            label = _("stay") if moving else _("hold fire")
            actions.append(KeyAction(Action.STAY, controller.stay, label))
        if moving and (cursor.pointed in waiting or cursor.unit in waiting):
            toggle = partial(controller.look, toggle_member, cursor)
            actions.append(KeyAction(Action.GROUP, toggle, urgent=bool(cursor.group)))
        return actions

    def _enter(self) -> list[KeyAction]:
        """Enter, if the cursor stands for an order that may be given now."""
        controller, cursor, battle = self.controller, self.cursor, self.controller.battle
        if cursor.sending:
            return [KeyAction(Action.CONFIRM, controller.send_group, _("move"))]
        if cursor.volley:
            return [KeyAction(Action.CONFIRM, controller.fire_all, _("fire"))]
        side = battle.to_act if battle.choice else cursor.unit.side if cursor.unit else None
        if side is None or side not in cursor.sides:
            return []
        own_turn = side is battle.side
        moving = own_turn and cursor.moving
        run: Callable[[], object]
        match cursor.intent:
            case _ if moving and cursor.weapon:
                label, run = _("back"), partial(controller.select, cursor.unit)
            case Walk(move) if moving:
                label, run = _("move"), partial(controller.walk, move)
            case Stand() if moving and cursor.unit in cursor.to_act:
                label, run = _("move"), self._ask_for_a_cell
            case Stand() if cursor.driving_on:
                label, run = _("done"), partial(controller.look, cursor.pass_on)
            case Strike(plan) if own_turn and allows(battle.phase, Attack):
                label, run = _("fire"), self.giving(side, plan.order)
            case Simple(order):
                label = _("treat") if cursor.tool is Job.HEAL else _("go here")
                run = self.giving(side, order)
            case _:
                return []
        return [KeyAction(Action.CONFIRM, run, label)]

    def _ask_for_a_cell(self) -> None:
        words = _("Point at another cell first. To stay here, press {stay}.")
        self.controller.notice = self.keymap.fill(words)

    def _bail_out(self) -> list[KeyAction]:
        cursor, battle = self.cursor, self.controller.battle
        vehicle = cursor.unit if cursor.unit and cursor.unit.is_vehicle else cursor.pointed
        if not vehicle or vehicle.side not in cursor.sides or battle.choice or battle.result:
            return []
        toggle = partial(self._toggle_bailing_out, vehicle)
        return [KeyAction(Action.BAIL_OUT, toggle)] if bail_out_cells(battle, vehicle) else []

    def _toggle_bailing_out(self, vehicle: Unit) -> None:
        leaving = self.cursor.tool is not Job.BAIL_OUT
        self.controller.select(vehicle)
        if leaving:
            self.cursor.take(Job.BAIL_OUT)

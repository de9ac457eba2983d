"""Placing an army. It lies over the battle's own mode, which goes on underneath."""

from functools import partial
from typing import Any

from firephase.locales import _
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Deploy
from firephase.words.armies import force_words
from firephase.words.names import named, side_name, terrain_name, unit_name
from firephase.words.refusals import explain
from firephase_client.keys import Action
from firephase_client.play.placing import Placing
from firephase_client.ui.battle.mode import KeyAction, Mode
from firephase_client.ui.battle.modes.viewing import ViewingMode
from firephase_client.ui.cards.units import badge, card
from firephase_client.ui.map import marks as m
from firephase_client.ui.map.backdrop import Backdrop, backdrop_of
from firephase_client.ui.text import Line, Span, flow, paragraph, rule


class DeployMode(ViewingMode[Deploy | None]):
    """Changes a placement. It closes with the order, or with None to go back to the `host`."""

    def __init__(self, draft: Placing, host: Mode[Any]) -> None:
        super().__init__(draft)
        self._draft, self._host = draft, host
        self.where, self.rows_under_map = host.where, host.rows_under_map
        self._drawn: tuple[Backdrop, Backdrop] | None = None

    async def run(self) -> None:
        """Keeps the host's clock and chat in view."""
        self.screen.set_interval(1, self.screen.repaint)
        await super().run()

    def actions(self) -> list[KeyAction]:
        """Lists the keys. Accepting comes first, since that is all that a player needs."""
        draft, close = self._draft, self.screen.close
        actions = [
            *super().actions(),
            *self._enter(),
            KeyAction(Action.END_PHASE, partial(close, draft.order), _("accept"), urgent=True),
            KeyAction(Action.NEXT_UNIT, partial(draft.next_unit, 1)),
            KeyAction(Action.PREVIOUS_UNIT, partial(draft.next_unit, -1)),
            KeyAction(Action.LEAVE, partial(close, None), _("back")),
        ]
        if draft.changed:
            actions.append(KeyAction(Action.UNDO, draft.undo))
        if (unit := draft.held) and unit.is_vehicle:
            actions.append(KeyAction(Action.TURN_RIGHT, partial(draft.turn, unit, 1)))
            actions.append(KeyAction(Action.TURN_LEFT, partial(draft.turn, unit, -1)))
        return actions

    def click(self, cell: Cell) -> Action | None:
        """Acts on the first click, since nothing here is final."""
        self.viewer.look(self.cursor.point, cell)
        return Action.CONFIRM

    def drag(self, start: Cell, cell: Cell, *, done: bool) -> None:
        """Carries a unit to another cell."""
        if (unit := self._draft.battle.occupants.get(start)) and unit in self._draft.units:
            self._draft.select(unit)
            self.cursor.point(cell)
            if done:
                self._draft.put(unit, cell)

    def backdrop(self) -> Backdrop:
        """The zones, and in ours the cells that the selected unit can take."""
        usual, draft = super().backdrop(), self._draft
        if not self._drawn or self._drawn[0] is not usual:
            plain = backdrop_of(draft.battle, selected=draft.held.id if draft.held else None)
            free = dict.fromkeys(draft.free_cells(draft.held), m.REACH) if draft.held else {}
            self._drawn = usual, plain._replace(zone={**plain.zone, **free}, signs=usual.signs)
        return self._drawn[1]

    def marks(self) -> m.Marks:
        """The selected unit as it would stand under the cursor."""
        unit, cell = self._draft.held, self.cursor.cell
        if not unit or cell not in self._draft.free_cells(unit):
            return {}
        return {cell: m.ghost(self._draft.battle, unit.but(inside=None))}

    def notes(self) -> list[str]:
        """The host's, such as the clock."""
        return self._host.notes()

    def caption(self, width: int) -> list[Line]:
        """The host's, such as a lesson's coach."""
        return self._host.caption(width)

    def panel(self, width: int, height: int) -> list[Line]:
        """The unit and the cell, our army to click on, and what the enemy has brought."""
        battle, cursor, enemy = self._draft.battle, self.cursor, self._draft.side.enemy
        lines = card(battle, unit, width) if (unit := cursor.unit or cursor.pointed) else []
        ground = terrain_name(battle.map.terrain[cursor.cell])
        lines.append([Span(f"{cursor.cell}: {ground}", "dim")])
        lines += [rule(width, side_name(self._draft.side))]
        lines += flow([[badge(battle, own)] for own in self._draft.units], width)
        if enemy in battle.armies:  # In a war he may muster after this placement.
            lines += [rule(width, side_name(enemy))]
            lines += paragraph(force_words(battle, enemy), width)
        return lines

    def guidance(self) -> Line:
        """What Enter would do."""
        draft, cell, there = self._draft, self.cursor.cell, self.cursor.pointed
        if not (unit := draft.held):
            return [Span(_("Space accepts this placement. To change it, pick a unit with Tab."))]
        if unit.at == cell:
            words = _("Arrows pick a marked cell, and Enter puts it there. Space accepts all.")
            turning = _("Arrows and Enter move it; {turn_right} and {turn_left} turn it.")
            return [Span(self.keymap.fill(turning) if unit.is_vehicle else words)]
        if not (refusal := draft.why_not(unit, cell)):
            words = _("Enter seats him in {unit}.") if there else _("Enter puts it on {cell}.")
            return [Span(words.format(cell=cell, unit=there and named(there.type.name)))]
        if there:
            return [Span(_("Enter selects {unit}.").format(unit=unit_name(there)))]
        return [Span(explain(refusal, draft.battle), "bad")]

    def _enter(self) -> list[KeyAction]:
        draft, cell, there = self._draft, self.cursor.cell, self.cursor.pointed
        unit = draft.held
        if unit and unit.at != cell and not (there and draft.why_not(unit, cell)):
            return [KeyAction(Action.CONFIRM, partial(draft.put, unit, cell), _("put here"))]
        if there and there != self.cursor.unit:
            return [KeyAction(Action.CONFIRM, partial(draft.select, there))]
        return []

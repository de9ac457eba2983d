"""The referee for a real table: a shot's terms, its odds, and its rolls as they are typed."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from firephase.locales import _
from firephase.rules.combat.odds import odds
from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Ruleset, UnitType
from firephase.rules.model.units import Side, Unit
from firephase.words.names import accuracy_name, face_name, named, percent, side_name, state_name
from firephase.words.narration import step_name
from firephase_client.paper import rolls
from firephase_client.paper.refereeing import Refereeing
from firephase_client.paper.shot import Setup, type_name
from firephase_client.ui.kit.fields import Chooser, Field, Flag, OneOf, TextField, Typed
from firephase_client.ui.kit.form import FormRow, RowsPage
from firephase_client.ui.kit.page import Shortcut
from firephase_client.ui.kit.widgets.text_view import TextView
from firephase_client.ui.literal import literal
from firephase_client.ui.text import Line, Span, bar, beside, flow, pad, paragraph

_LEAST_BAR = 5
_MOST_TYPED = 20


class ShotFields:
    """What describes a shot. The values stay from one shot to the next."""

    def __init__(self, rules: Ruleset, scale: str) -> None:
        self.rules = rules
        types = {kind.id: _type_label(kind) for kind in rules.types.values()}
        first, *_others = rules.types.values()
        enemy = next((kind for kind in rules.types.values() if kind.side != first.side), first)
        self.attacker = OneOf(_("Attacker"), first.id, types)
        self.weapon = OneOf(_("Weapon"), "", {})
        self.commander = Flag(
            _("Commander"), False, about=_("A friendly commander is near the attacker.")
        )
        self.target = OneOf(_("Target"), enemy.id, types)
        self.wounds = OneOf(_("Its state"), "0", {})
        self.face = OneOf(_("Face"), Face.FRONT, {face: face_name(face) for face in Face})
        self.off_sector = Flag(
            _("Off-sector"), False, about=_("The attacker is outside that face's sector.")
        )
        self.cover = Flag(
            _("In cover"), False, about=_("The target is in cover: a house rule, not the book's.")
        )
        self.scale = Typed(
            _("Cell width"), scale, scale, _MOST_TYPED, about=_("The scale, as in 2.5cm or 1in.")
        )
        self.distance = Typed(
            _("Distance"),
            "",
            _("7.5, 30cm or 12in"),
            _MOST_TYPED,
            about=_("From centre to centre: 7.5 cells, 30cm or 12in."),
        )
        self.follow_types()

    @property
    def all(self) -> list[Field]:
        """Returns the fields in the order of the page."""
        attack = [self.attacker, self.weapon, self.commander]
        target = [self.target, self.wounds, self.face, self.off_sector, self.cover]
        return [*attack, *target, self.scale, self.distance]

    def applies(self, field: Field) -> bool:
        """Only a vehicle has faces, and only a soldier takes cover."""
        if self.rules.types[self.target.value].is_vehicle:
            return field is not self.cover
        return field is not self.face and field is not self.off_sector

    def follow_types(self) -> None:
        """Offers the attacker's weapons and the target's states."""
        attacker, target = (self.rules.types[each.value] for each in (self.attacker, self.target))
        carried = {weapon: named(self.rules.weapons[weapon].name) for weapon in attacker.weapons}
        self.weapon.choices = {"": _("the first that can harm"), **carried}
        self.wounds.choices = {str(n): _state_label(target, n) for n in range(target.hits)}
        for field in (self.weapon, self.wounds):
            if field.value not in field.choices:
                field.value = next(iter(field.choices))

    def setup(self) -> Setup:
        """The shot that they describe, but for its distance."""
        vehicle = self.applies(self.face)
        return Setup(
            self.rules.types[self.attacker.value],
            self.rules.types[self.target.value],
            distance=1,
            weapon=self.weapon.value or None,
            commander=self.commander.value,
            wounds=int(self.wounds.value),
            face=Face(self.face.value) if vehicle else None,
            off_sector=vehicle and self.off_sector.value,
            cover=not vehicle and self.cover.value,
        )


def _type_label(kind: UnitType) -> str:
    """Both sides have a commander, a sniper and a medic."""
    name = named(kind.name)
    return f"{name} ({side_name(Side(kind.side))})" if kind.side and not kind.is_vehicle else name


def _state_label(kind: UnitType, damage: int) -> str:
    state = state_name(Unit("", kind, Side.STEEL, Cell(0, 0), damage=damage).state)
    return f"{state} ({damage})" if damage else state


class RefereePage(RowsPage[Ruleset]):
    """A shot beside its odds. `keys` lead to other pages, which may close it with other rules."""

    def __init__(self, fields: ShotFields, keys: Sequence[Shortcut]) -> None:
        dice = Typed(_("Dice"), "", "", longest=10)
        super().__init__(_("Referee"), [*fields.all, dice], 3, named(fields.rules.name))
        self._fields, self._state, self._keys = fields, Refereeing(fields.rules), keys
        self._dice = cast(TextField, self._rows[-1].control)
        self._odds, self._rolls = TextView(), TextView()
        self._rolls.id = "rolls"
        self._odds.can_focus = self._rolls.can_focus = False
        self._mistyped = ""

    def body(self) -> ComposeResult:
        """The shot beside its odds, and under them the rolls."""
        with Horizontal(id="shot"):
            yield Vertical(*self._rows, id="fields")
            yield self._odds
        yield self._rolls
        yield self._about

    def row_shortcuts(self, row: FormRow | None) -> list[Shortcut]:
        """Enter does what the row is for."""
        state, at_dice = self._state, self.focused is self._dice
        if at_dice and state.due:
            keys = [Shortcut("enter", _("take the roll"), self._throw)]
        elif at_dice:
            keys = [Shortcut("enter", _("next shot"), self._next_shot)]
        elif row and isinstance(row.field, Typed):
            keys = [Shortcut("enter", _("next"), self.focus_next)]
        else:
            keys = [Shortcut("enter", _("change"))]
        if at_dice and state.throws and not self._dice.value:
            keys.append(Shortcut("backspace", _("undo"), state.throws.pop))
        return [*keys, *self._keys]

    def repaint(self) -> None:
        """Writes the odds and the rolls afresh."""
        super().repaint()
        dice = len(due.roll.dice) if (due := self._state.due) else 0
        self._dice.placeholder = {0: "", 1: _("1 to 6")}.get(dice, _("3 5, or the total"))
        self._odds.show(partial(_odds_lines, self._state))
        self._rolls.show(partial(_roll_lines, self._state))
        self._rolls.scroll_end(animate=False)
        if self._mistyped:
            self._about.update(literal(self._mistyped, "bad"))

    def _throw(self) -> None:
        try:
            self._state.throw(self._dice.value)
            self._mistyped = ""
            self._dice.clear()
        except ValueError as error:
            self._mistyped = str(error)
            self._dice.select_all()

    def _next_shot(self) -> None:
        self._state.throws.clear()
        self._dice.clear()
        self.set_focus(self._rows[-2].control)

    def _changed(self) -> None:
        """Works the shot out again."""
        fields = self._fields
        self.read_fields()
        fields.follow_types()
        for row in self._rows:
            row.display = fields.applies(row.field)
            if isinstance(row.field, OneOf) and isinstance(row.control, Chooser):
                row.control.offer(row.field.choices, row.field.value)
        scale = fields.scale.value or fields.scale.example
        self._state.set_up(fields.setup(), fields.distance.value, scale)
        self.repaint()

    on_mount = on_select_changed = on_checkbox_changed = _changed

    def on_input_changed(self) -> None:
        """Works the shot out again, and drops a complaint about what was typed before."""
        self._mistyped = ""
        self._changed()


def _odds_lines(state: Refereeing, width: int) -> list[Line]:
    if not state.shot:
        words = state.fault or _("Type the distance to see the odds.")
        lines = paragraph(words, width, "bad" if state.fault else "dim")
        return lines + paragraph(state.distance, width, "dim")
    aimed = state.shot.aimed
    lines = paragraph(named(state.shot.plan.weapon.name), width, "title")
    lines += paragraph(accuracy_name(aimed.accuracy), width)
    chances = {f"{percent(p):>4} {state_name(end)}": p for end, p in odds(aimed).items()}
    room = width - max(map(cell_len, chances)) - 1
    for words, chance in chances.items():
        if room >= _LEAST_BAR:
            lines.append([Span(pad(words, width - room)), bar(float(chance), room, "key")])
        else:
            lines += beside([[Span(words[:5])]], 5, paragraph(words[5:], width - 5))
    return [*lines, *paragraph(state.distance, width, "dim")]


def _roll_lines(state: Refereeing, width: int) -> list[Line]:
    """What was thrown, and then what to throw or what to mark."""

    def whose(made: rolls.ShotRoll) -> str:
        several = state.shot and len(state.shot.plan.shots) > 1
        return f"{type_name(made.shot.target)}: " if several else ""

    lines = [
        [
            Span(f"{whose(made)}{step_name(made.roll.step)} ", "dim"),
            Span(rolls.throw_words(made, t)),
        ]
        for made, t in state.made
    ]
    if due := state.due:
        wanted = whose(due) + rolls.roll_wanted(due.roll)
        lines += paragraph(_("Next: {what}").format(what=wanted), width, "key")
        lines += flow([[Span(span, "dim")] for span in rolls.row_key(due)], width, gap=3)
    return [*lines, *(line for words in state.outcome for line in paragraph(words, width, "title"))]

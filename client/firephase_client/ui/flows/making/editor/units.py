"""The editor's pages for units: which type to put down, and one unit's state."""

from functools import partial

from firephase.files.battlefields import MAX_TURNS
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.model.grid import Facing
from firephase.rules.model.units import Side, Unit
from firephase.words.names import (
    facing_name,
    named,
    objective_name,
    side_name,
    state_name,
    unit_name,
)
from firephase_client.editor import edits
from firephase_client.editor.brushes import UnitBrush
from firephase_client.editor.controller import Editor
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.making.editor.mission import change_rules
from firephase_client.ui.flows.making.unit_types import FIRST_RULESET, new_type, new_type_item
from firephase_client.ui.flows.troubles import fill_in
from firephase_client.ui.kit.dialogs import Menu, MenuItem
from firephase_client.ui.kit.fields import Field, Flag, Number, OneOf
from firephase_client.ui.kit.page import answer
from firephase_client.ui.kit.picker import Item, Picker
from firephase_client.ui.pages.ruleset import type_label, type_lines
from firephase_client.ui.text import Span


async def pick_unit(app: Firephase, editor: Editor) -> None:
    """Takes up a type of unit for one side. A new type goes into the mission's own ruleset."""
    rules, held = editor.scenario.ruleset, editor.unit_brush
    items: list[Item[tuple[Side, str]]] = []
    for side in (Side.STEEL, Side.EMPIRE):
        for kind in (kind for kind in rules.types.values() if kind.side in (side, None)):
            label = [Span(f"{side_name(side):8}", "dim"), *type_label(rules, kind, side)]
            items.append(Item((side, kind.id), label, partial(type_lines, rules, kind)))
    items.append(new_type_item((Side.STEEL, "")))
    values = [item.value for item in items]
    last = (held.side, held.type_id) if held else None
    index = values.index(last) if last in values else 0
    keys = {"tab": _("other side"), "n": _("new type")}
    while True:
        page = Picker(_("Which unit?"), items, index, keys=lambda _value: keys)
        side, type_id = await answer(app, page)
        if page.pressed != "tab":
            break
        index = next((n for n, value in enumerate(values) if value[0] is not side), 0)
    if page.pressed == "n" or not type_id:
        side, type_id = await _add_type(app, editor, side)
    usual = Facing.E if side is Side.STEEL else Facing.W
    editor.take(UnitBrush(type_id, side, held.facing if held and held.side is side else usual))


async def _add_type(app: Firephase, editor: Editor, side: Side) -> tuple[Side, str]:
    name = editor.scenario.ruleset_file or f"{FIRST_RULESET}.toml"
    ruleset, type_id = await new_type(app, editor.document.folder / name)
    await change_rules(app, editor, editor.scenario, ruleset, name)
    return Side(ruleset.types[type_id].side or side), type_id


async def change_unit(app: Firephase, editor: Editor) -> None:
    """Edits the unit under the cursor. Where there are several, it asks which."""
    scenario, (unit, *others) = editor.scenario, editor.here
    if others:
        items = [MenuItem(each, named(each.type.name)) for each in editor.here]
        unit = await answer(app, Menu(_("Which unit?"), items))
    side = OneOf(_("Side"), unit.side, {side: side_name(side) for side in Side})
    facing = OneOf(_("Facing"), unit.facing, {facing: facing_name(facing) for facing in Facing})
    most = 1 if unit.inside else unit.type.hits - (not unit.is_vehicle)
    harms = {str(n): _harm(unit, n) for n in (*range(most + 1), unit.damage)}
    damage, crewed = OneOf(_("State"), str(unit.damage), harms), Flag(_("Has a crew"), unit.crewed)
    arrives = Number(_("Arrives in turn"), unit.arrives, 1, MAX_TURNS)
    about = _("Is it on this objective's list?")
    listed = {
        index: Flag(objective_name(o), unit.id in o.units, about=about)
        for index, o in enumerate(scenario.objectives)
        if o.may_name(unit)
    }
    fields: list[Field] = [damage] if unit.inside else [side, damage, arrives]
    fields += [facing, crewed] if unit.is_vehicle else []
    heading = f"{unit_name(unit)} ({plain(unit.id)})"
    await fill_in(app, heading, [*fields, *listed.values()], _("Done"), from_top=True)
    changed = unit.but(
        side=Side(side.value),
        facing=Facing(facing.value),
        damage=int(damage.value),
        crewed=crewed.value,
        arrives=int(arrives),
    )
    scenario = edits.with_unit(scenario, changed)
    for index, flag in listed.items():
        scenario = edits.named_in(scenario, index, unit, named=flag.value)
    editor.change(scenario)


def _harm(unit: Unit, damage: int) -> str:
    state = state_name(unit.but(damage=damage, crewed=True).state)
    return f"{state} {damage}/{unit.type.hits}" if unit.is_vehicle and damage else state

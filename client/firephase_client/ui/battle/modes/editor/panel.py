"""The editor's words: its panel, its hint, and the list of faults."""

from firephase.locales import _, ngettext
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import SYMBOLS, Cell, Terrain
from firephase.rules.model.objectives import UnitList
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side, muster
from firephase.signs import OBJECTIVE
from firephase.words.names import facing_name, named, objective_name, side_name, terrain_name
from firephase_client.editor.brushes import Brush, Mirror, ObjectiveBrush, UnitBrush, ZoneBrush
from firephase_client.editor.controller import Editor
from firephase_client.editor.warnings import Defect
from firephase_client.glyphs import terrain_glyph, unit_glyph
from firephase_client.keys import Action, Keymap
from firephase_client.ui.cards.units import card, headline
from firephase_client.ui.line_view import remembered
from firephase_client.ui.map.marks import ZONES
from firephase_client.ui.text import Line, Span, beside, clip, fit, flow, paragraph, rule, width_of

_FAULT_ROWS = 3
_GROUND_COLUMN = 15  # the width of the first of two
_CELL_ROWS = 4  # the panel keeps them for the cell, so that nothing under it jumps
_PAGES = (
    Action.ADD_UNIT,
    Action.OBJECTIVES,
    Action.TERMS,
    Action.RESIZE,
    Action.SIGHT,
    Action.TRY_OUT,
    Action.SIMULATE,
    Action.SAVE,
)


def editor_panel(
    editor: Editor, battle: Battle, keymap: Keymap, width: int, height: int
) -> list[Line]:
    """Returns the panel as exactly `height` lines."""
    cell = _cell(editor, battle, width)[:_CELL_ROWS]
    rest = _tools(
        editor.scenario, editor.brushes, editor.brush, editor.mirror, keymap, width, height
    )
    return [*cell, *[[]] * (_CELL_ROWS - len(cell)), *rest]


def _cell(editor: Editor, battle: Battle, width: int) -> list[Line]:
    cell, scenario = editor.cell, editor.scenario
    facts = [terrain_name(SYMBOLS[scenario.map.rows[cell.y][cell.x]])]
    facts += [objective_name(o) for o in scenario.objectives if cell in o.cells]
    lines = [[Span(clip(f"{cell}: {', '.join(facts)}", width), "dim")]]
    if here := editor.here:
        lines += [
            [span._replace(click=Action.CHANGE_UNIT) for span in line]
            for line in card(battle, here[0], width)
        ]
        if here[0].arrives > 1:
            lines.insert(
                2, [Span(_("arrives in turn {turn}").format(turn=here[0].arrives), "warn")]
            )
        lines += (row for rider in here[1:] for row in headline(battle, rider, width, "text"))
    return lines


@remembered
def _tools(
    scenario: Scenario,
    brushes: list[Brush],
    held: Brush,
    mirror: Mirror,
    keymap: Keymap,
    width: int,
    height: int,
) -> list[Line]:
    """The brushes get the rows that the keys leave, and scroll to the one that is held."""
    mirrors = {
        Mirror.OFF: _("mirror: off"),
        Mirror.ACROSS: _("mirror: left and right"),
        Mirror.DOWN: _("mirror: top and bottom"),
        Mirror.TURNED: _("mirror: half a turn"),
    }
    keys = [_key(keymap, Action.MIRROR, mirrors[mirror], "dim" if mirror is Mirror.OFF else "warn")]
    keys += flow([_key(keymap, action, _(action.label)) for action in _PAGES], width, gap=2)
    forces = flow([_force(scenario, side) for side in Side], width, gap=2)
    listed = [_brush(scenario, brush, brush == held) for brush in brushes]
    grounds = beside(listed[: len(Terrain) : 2], _GROUND_COLUMN, listed[1 : len(Terrain) : 2])
    others, room = listed[len(Terrain) :], height - _CELL_ROWS - len(keys + forces + grounds) - 2
    first = max(0, brushes.index(held) - len(Terrain) - max(1, room) + 1)
    lines = [rule(width, _("Brush (Tab)")), *grounds, *others[first : first + max(1, room)]]
    gap: list[Line] = [[]] * (room - len(others))
    return [*lines, rule(width), *keys, *gap, *forces]


def _key(keymap: Keymap, action: Action, label: str, ink: str = "dim") -> Line:
    key = keymap.name(action)
    return [Span(key and f"{key} ", "key", action), Span(label, ink, action)]


def _force(scenario: Scenario, side: Side) -> Line:
    """Says how many units there are, and what they would cost."""
    units = [unit for unit in scenario.units if unit.side is side]
    cost = sum(unit.type.cost or 0 for unit in units)
    return [
        Span(side_name(side), f"{side}-text"),
        Span(f" {len(units)}" + f" ({cost})" * bool(cost), "dim"),
    ]


def _brush(scenario: Scenario, brush: Brush, held: bool) -> Line:
    match brush:
        case UnitBrush(type_id, side, facing):
            unit = muster(scenario.ruleset, "", type_id, side, Cell(0, 0))
            sample = Span(unit_glyph(unit.but(facing=facing), scenario.ruleset), side.value)
        case ZoneBrush(side):
            sample = Span(ZONES[side].sign + " ", f"open {ZONES[side].ink}")
        case ObjectiveBrush():
            sample = Span(OBJECTIVE + " ", "open objective")
        case _:
            sample = Span(terrain_glyph(brush), brush.value)
    name = brush_name(scenario, brush)
    line = [Span("▸" if held else " ", "key"), sample, Span(f" {name}", "title" if held else "dim")]
    return [span._replace(click=brush) for span in line]


def brush_name(scenario: Scenario, brush: Brush) -> str:
    """What it lays down."""
    match brush:
        case UnitBrush(type_id):
            return named(scenario.ruleset.types[type_id].name)
        case ZoneBrush(side):
            return _("army zone: {side}").format(side=side_name(side))
        case ObjectiveBrush(index):
            return objective_name(scenario.objectives[index])
    return {Terrain.OPEN: _("open"), Terrain.ROUGH: _("rough")}.get(brush) or terrain_name(brush)


def enter_label(editor: Editor) -> str:
    """What Enter does, in a word. With none, it does nothing here."""
    brush, here = editor.brush, editor.here
    if editor.carried:
        return _("put here")
    if isinstance(brush, ObjectiveBrush):
        return _("mark") if editor.draws or here else ""
    if isinstance(brush, UnitBrush) and (not here or editor.seat_for(brush)):
        return _("put here")
    return _("pick up") if here and not editor.corner else _("paint")


def editor_hint(editor: Editor, keymap: Keymap) -> str:
    """Says in a sentence what Enter would do."""
    brush, here, scenario = editor.brush, editor.here, editor.scenario
    values: dict[str, object] = {"brush": brush_name(scenario, brush), "cell": editor.cell}
    if editor.carried:
        words = (
            _("Enter puts it on {cell}, facing {facing}.")
            if editor.carried.is_vehicle
            else _("Enter puts it on {cell}.")
        )
        values["facing"] = facing_name(editor.carried.facing)
    elif editor.corner:
        words = _("Go to the opposite corner. Enter fills the rectangle, and {erase} clears it.")
    elif editor.pen_down:
        words = _("The cursor draws as it moves. Space stops.")
    elif isinstance(brush, ObjectiveBrush) and not editor.draws:
        capture = scenario.objectives[brush.index].listing is UnitList.ONE_VEHICLE
        words = (
            _("Enter on a vehicle makes it the one to capture.")
            if capture
            else _("Enter on a unit lists it, or takes it off. With none, any enemy counts.")
        )
    elif isinstance(brush, UnitBrush) and editor.seat_for(brush):
        words = _("Enter seats him in the vehicle.")
    elif here and not isinstance(brush, ObjectiveBrush):
        words = _("Enter picks the unit up, {change_unit} changes it, and {erase} removes it.")
    elif isinstance(brush, UnitBrush):
        words = _("Enter puts a unit here: {brush}. {add_unit}: another type.")
    else:
        words = _("Enter paints: {brush}. Tab: the next brush. {add_unit}: add a unit.")
    return keymap.fill(words, **values)


def fault_lines(faults: list[Defect], current: int, keymap: Keymap, width: int) -> list[Line]:
    """Always as many lines, so that the map keeps its place. They scroll to the `current` one."""
    if n := sum(fault.fatal for fault in faults):
        heading = Span(" " + ngettext("{n} fault", "{n} faults", n).format(n=n), "bar title bad")
    else:
        heading = Span(" " + _("It can be played."), "bar good")
    key = _key(keymap, Action.NEXT_FAULT, _(Action.NEXT_FAULT.label) + " ") if faults else []
    key = [span._replace(ink=f"bar {span.ink}") for span in key]
    lines = [fit([heading], width - width_of(key), "bar") + key]
    first = max(0, min(current, len(faults) - 1) - _FAULT_ROWS + 1)
    for index, fault in list(enumerate(faults[: first + _FAULT_ROWS]))[first:]:
        ink = "bad" if fault.fatal else "warn"
        rows = (
            paragraph(fault.text, width - 2, ink) if len(faults) == 1 else [[Span(fault.text, ink)]]
        )
        mark = Span("▸" if index == current else " ", "key")
        lines += [[mark, *(span._replace(click=fault) for span in row)] for row in rows]
    return [*lines, *[[]] * _FAULT_ROWS][: _FAULT_ROWS + 1]

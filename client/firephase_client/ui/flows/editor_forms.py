"""The editor's pages: types of unit, one unit, the objectives, the mission's terms, the size."""

from functools import partial

from msgspec.structs import replace

from firephase.files.names import find
from firephase.files.nodes import MAX_NAME
from firephase.files.rulesets import load_ruleset
from firephase.files.scenarios import (
    MAX_BRIEFING,
    MAX_OBJECTIVES,
    MAX_POINTS,
    MAX_SIDE,
    MAX_TURNS,
)
from firephase.files.shelves import read_shelf
from firephase.locales import _, language, pgettext
from firephase.plain import plain
from firephase.rules.grid import Facing
from firephase.rules.ruleset import Localised, Ruleset
from firephase.rules.scenario import Objective, Scenario, Scoring, Task
from firephase.rules.units import Side, Unit
from firephase.words.names import (
    facing_name,
    named,
    objective_name,
    side_name,
    state_name,
    task_name,
    unit_name,
)
from firephase_client.editor import edits
from firephase_client.editor.brushes import ObjectiveBrush, UnitBrush
from firephase_client.editor.controller import Editor
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.house_rules import HouseRulesField
from firephase_client.ui.flows.troubles import Cancelled, confirm
from firephase_client.ui.flows.unit_types import new_type
from firephase_client.ui.pages.fields import Choice, Field, Flag, Typed
from firephase_client.ui.pages.form import Form
from firephase_client.ui.pages.menu import Menu, MenuItem
from firephase_client.ui.pages.picker import Item, Picker
from firephase_client.ui.pages.ruleset import type_label, type_lines
from firephase_client.ui.pages.type_fields import number_field, typed_number
from firephase_client.ui.text import Span, paragraph

_FIRST_RULESET = "my-units.toml"
_MOST_SCORED, _MOST_TO_WIN = 999, 9999


async def pick_unit(app: Firephase, editor: Editor) -> None:
    """Takes up a type of unit for one side. A new type goes into the mission's own ruleset."""
    rules, held = editor.scenario.ruleset, editor.unit_brush
    items: list[Item[tuple[Side, str]]] = []
    for side in (Side.STEEL, Side.EMPIRE):
        for kind in (kind for kind in rules.types.values() if kind.side in (side, None)):
            label = [Span(f"{side_name(side):8}", "dim"), *type_label(rules, kind, side)]
            items.append(Item((side, kind.id), label, partial(type_lines, rules, kind)))
    about = _("Take a soldier or a vehicle, and give it your own name, weapons, armour and price.")
    new = [Span(_("A new type of unit") + "…", "key")]
    items.append(Item((Side.STEEL, ""), new, partial(paragraph, about)))
    values = [item.value for item in items]
    last = (held.side, held.type_id) if held else None
    index = values.index(last) if last in values else 0
    keys = {"tab": _("other side"), "n": _("new type")}
    while True:
        page = Picker(_("Which unit?"), items, index, keys=lambda _value: keys)
        if not (chosen := await app.push_screen_wait(page)):
            return
        side, type_id = chosen
        if page.pressed != "tab":
            break
        index = next((n for n, value in enumerate(values) if value[0] is not side), 0)
    if page.pressed == "n" or not type_id:
        side, type_id = await _add_type(app, editor, side)
    facing = (
        held.facing if held and held.side is side else Facing.E if side is Side.STEEL else Facing.W
    )
    editor.take(UnitBrush(type_id, side, facing))


async def _add_type(app: Firephase, editor: Editor, side: Side) -> tuple[Side, str]:
    name = editor.scenario.ruleset_file or _FIRST_RULESET
    ruleset, type_id = await new_type(app, editor.document.folder / name)
    await _change_rules(app, editor, editor.scenario, ruleset, name)
    return Side(ruleset.types[type_id].side or side), type_id


async def _change_rules(
    app: Firephase, editor: Editor, scenario: Scenario, ruleset: Ruleset, file: str | None
) -> None:
    if lacking := {named(u.type.name) for u in scenario.units if u.type.id not in ruleset.types}:
        text = _("These rules have no such type: {types}.").format(types=", ".join(sorted(lacking)))
        await confirm(app, _("Remove those units?"), text, _("remove"))
    editor.change(edits.under_rules(scenario, ruleset, file))


async def change_unit(app: Firephase, editor: Editor) -> None:
    """The one under the cursor. Where there are several, it asks which."""
    scenario, (unit, *others) = editor.scenario, editor.here
    if others:
        items = [MenuItem(each, named(each.type.name)) for each in editor.here]
        if not (picked := await app.push_screen_wait(Menu(_("Which unit?"), items))):
            return
        unit = picked
    side = Choice(_("Side"), unit.side, {side: side_name(side) for side in Side})
    facing = Choice(_("Facing"), unit.facing, {facing: facing_name(facing) for facing in Facing})
    most = 1 if unit.inside else unit.type.hits - (not unit.is_vehicle)
    harms = {str(n): _harm(unit, n) for n in (*range(most + 1), unit.damage)}
    damage, crewed = Choice(_("State"), str(unit.damage), harms), Flag(_("Has a crew"), unit.crewed)
    arrives = number_field(_("Arrives in turn"), unit.arrives, 1, MAX_TURNS)
    listed = {
        index: Flag(
            objective_name(o), unit.id in o.units, about=_("Is it on this objective's list?")
        )
        for index, o in enumerate(scenario.objectives)
        if o.kind is not Task.HOLD and (unit.is_vehicle or o.kind is not Task.CAPTURE)
    }
    fields: list[Field] = [damage] if unit.inside else [side, damage, arrives]
    fields += [facing, crewed] if unit.is_vehicle else []
    await _fill_in(app, f"{unit_name(unit)} ({plain(unit.id)})", [*fields, *listed.values()])
    changed = unit.but(
        side=Side(side.value),
        facing=Facing(facing.value),
        damage=int(damage.value),
        crewed=crewed.value,
        arrives=_whole(arrives) or 1,
    )
    scenario = edits.with_unit(scenario, changed)
    for index, flag in listed.items():
        scenario = edits.named_in(scenario, index, unit, named=flag.value)
    editor.change(scenario)


def _harm(unit: Unit, damage: int) -> str:
    state = state_name(unit.but(damage=damage, crewed=True).state)
    return f"{state} {damage}/{unit.type.hits}" if unit.is_vehicle and damage else state


async def edit_objectives(app: Firephase, editor: Editor) -> None:
    """Lists them. The one that is picked, or made, becomes the brush."""
    while objectives := editor.scenario.objectives:
        items = [
            Item(n, objective_name(o), partial(paragraph, _about(o)))
            for n, o in enumerate(objectives)
        ]
        if len(objectives) < MAX_OBJECTIVES:
            items.append(Item(len(objectives), [Span(_("A new objective") + "…", "key")]))
        keys = {"enter": _("mark it on the map"), "c": _("change"), "d": _("delete")}
        page = Picker(_("Objectives"), items, keys=lambda n: keys if n < len(objectives) else {})  # noqa: B023
        if (index := await app.push_screen_wait(page)) is None:
            return
        if page.pressed == "d":
            editor.change(edits.with_objective(editor.scenario, index, None))
            if not editor.scenario.objectives:
                return
        elif page.pressed == "c" or index == len(objectives):
            await _objective_form(app, editor, index)
            return
        else:
            editor.take(ObjectiveBrush(index))
            return
    await _objective_form(app, editor, 0)


def _about(objective: Objective) -> str:
    sides = ", ".join(map(side_name, objective.sides))
    points = _("points: {points}").format(points=objective.points)
    return f"{_meaning(objective.kind)} {sides}; {points}."


def _meaning(kind: Task) -> str:
    return {
        Task.HOLD: _("Hold: scores each turn in which only your units are on its cells."),
        Task.CAPTURE: _("Capture: scores each turn in which you crew the vehicle."),
        Task.DESTROY: _("Destroy: scores once for each enemy on its list."),
        Task.BREAK_THROUGH: _("Break through: scores once for each unit that reaches its cells."),
    }[kind]


async def _objective_form(app: Firephase, editor: Editor, index: int) -> None:
    old = (*editor.scenario.objectives, Objective(Task.HOLD, {}))[index]
    name = Typed(pgettext("mission", "Name"), named(old.name), _("the bridge"), MAX_NAME)
    kind = Choice(_("Task"), old.kind, {task: task_name(task) for task in Task})
    who = {"": _("either side"), **{side.value: side_name(side) for side in Side}}
    side = Choice(_("Who scores"), old.sides[0].value if len(old.sides) == 1 else "", who)
    points = number_field(_("Points"), old.points, 1, _MOST_SCORED)
    await _fill_in(app, _("Objective"), [name, kind, side, points], "\n".join(map(_meaning, Task)))
    objective = replace(
        old,
        name=_retold(old.name, name),
        kind=Task(kind.value),
        sides=(Side(side.value),) if side.value else tuple(Side),
        points=_whole(points) or 1,
    )
    editor.change(edits.with_objective(editor.scenario, index, objective))
    editor.take(ObjectiveBrush(index))


async def edit_terms(app: Firephase, editor: Editor) -> None:
    """The name, the briefing, how it is won, and the rules."""
    old, shelf = editor.scenario, read_shelf(editor.document.folder)
    name = Typed(pgettext("mission", "Name"), named(old.name), _("The farm"), MAX_NAME)
    briefing = Typed(_("Briefing"), named(old.briefing), _("What is at stake"), MAX_BRIEFING)
    name.about = briefing.about = _("This is the text in your language. The others stay.")
    turns = number_field(_("Turns"), old.turns, 1, MAX_TURNS)
    first = Choice(_("Moves first"), old.first, {side: side_name(side) for side in Side})
    to_win = number_field(_("Points to win"), old.points_to_win, 1, _MOST_TO_WIN)
    to_win.example = _("none: play to the last turn")
    whens = {
        Scoring.FULL_TURN: _("once both have played"),
        Scoring.OWN_TURN: _("as your turn begins"),
    }
    scoring = Choice(_("Places score"), old.scoring, {w.value: words for w, words in whens.items()})
    house = HouseRulesField(app, old.house_rules)
    files = {shelf.paths[stem].name: ruleset for stem, ruleset in shelf.rulesets.items()}
    now = find(old.ruleset_file or "", files) or old.ruleset_file or ""
    rules = Choice(_("Rules"), now, {"": _("built-in")} | {f: plain(f) for f in (*files, now) if f})
    rules.about = _("A ruleset's file, which lies beside the mission's.")
    army = number_field(
        _("Army points"), old.deployment.points if old.deployment else 1, 1, MAX_POINTS
    )
    fields = [name, briefing, turns, first, to_win, scoring, *[army] * bool(old.deployment)]
    await _fill_in(app, _("Mission"), [*fields, house, rules])
    scenario = replace(
        old,
        name=_retold(old.name, name),
        briefing=_retold(old.briefing, briefing),
        turns=_whole(turns) or old.turns,
        first=Side(first.value),
        points_to_win=_whole(to_win) or None,
        scoring=Scoring(scoring.value),
        house_rules=old.house_rules if house.chosen is None else house.chosen,
    )
    if old.deployment and army.value:
        scenario = replace(scenario, deployment=replace(old.deployment, points=_whole(army)))
    if rules.value == now:
        editor.change(scenario)
    else:
        ruleset = files[rules.value] if rules.value else load_ruleset()
        await _change_rules(app, editor, scenario, ruleset, rules.value or None)


async def resize(app: Firephase, editor: Editor) -> None:
    """Says how many units a smaller map has cost."""
    scenario, old = editor.scenario, editor.scenario.map
    width = number_field(_("Columns"), old.width, 1, MAX_SIDE)
    height = number_field(_("Rows"), old.height, 1, MAX_SIDE)
    edges = {
        "0": _("the right and the bottom"),
        "1": _("all edges"),
        "2": _("the left and the top"),
    }
    edge = Choice(_("Add or cut at"), "0", edges)
    await _fill_in(app, _("Size"), [width, height, edge])
    columns, rows = _whole(width) or old.width, _whole(height) or old.height
    dx, dy = (int(edge.value) * grown // 2 for grown in (columns - old.width, rows - old.height))
    editor.change(edits.resized(scenario, columns, rows, dx, dy))
    if lost := len(scenario.units) - len(editor.scenario.units):
        editor.notice = _("Units that fell off the map: {n}. Undo brings them back.").format(n=lost)


async def _fill_in(app: Firephase, heading: str, fields: list[Field], note: str = "") -> None:
    if not await app.push_screen_wait(Form(heading, fields, _("Done"), note, from_top=True)):
        raise Cancelled


def _whole(field: Typed) -> int:
    """0 if it was left empty."""
    return int(typed_number(field.value or "0"))


def _retold(old: Localised, field: Typed) -> Localised:
    """A text that was left as it was shown keeps its line breaks."""
    if field.value == named(old).strip():
        return old
    if field.value:
        return old | {language(): field.value}
    others = {code: text for code, text in old.items() if code != language()}
    return others if language() in old else {}  # what he has cleared was another language's

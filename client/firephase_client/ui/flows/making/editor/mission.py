"""The editor's pages for the whole mission: its objectives, its terms and its size."""

import re
from functools import partial

from msgspec.structs import replace

from firephase.files.battlefields import (
    MAX_BRIEFING,
    MAX_OBJECTIVES,
    MAX_POINTS,
    MAX_RISES,
    MAX_SIDE,
    MAX_TURNS,
)
from firephase.files.names import find
from firephase.files.rulesets import load_ruleset
from firephase.files.toml.nodes import MAX_NAME
from firephase.locales import _, language, pgettext
from firephase.plain import plain
from firephase.rules.model.objectives import KINDS, Hold, Objective
from firephase.rules.model.ruleset import Localised, Ruleset
from firephase.rules.model.scenario import Scenario, Scoring
from firephase.rules.model.units import Side
from firephase.words.names import named, objective_name, side_name, task_name
from firephase.words.objectives import meaning
from firephase_client.editor import edits
from firephase_client.editor.brushes import ObjectiveBrush
from firephase_client.editor.controller import Editor
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.files import open_shelf
from firephase_client.ui.flows.setup import HouseRulesField
from firephase_client.ui.flows.troubles import confirm, fill_in
from firephase_client.ui.kit.fields import Flag, Number, OneOf, Typed
from firephase_client.ui.kit.picker import Item, Picker, way_on
from firephase_client.ui.text import paragraph

_MOST_SCORED, _MOST_TO_WIN = 999, 9999


async def edit_objectives(app: Firephase, editor: Editor) -> None:
    """Lists them. The one that is picked, or made, becomes the brush."""
    while objectives := editor.scenario.objectives:
        items = [
            Item(n, objective_name(o), partial(paragraph, _about(o)))
            for n, o in enumerate(objectives)
        ]
        if len(objectives) < MAX_OBJECTIVES:
            items.append(way_on(len(objectives), _("A new objective")))
        keys = {"enter": _("mark it on the map"), "c": _("change"), "d": _("delete")}
        page = Picker(_("Objectives"), items, keys=lambda n: keys if n < len(objectives) else {})  # noqa: B023
        if (index := await app.push_screen_wait(page)) is None:
            return
        if page.pressed == "d":
            editor.change(edits.with_objective(editor.scenario, index, None))
            if editor.scenario.objectives:
                continue
        elif page.pressed == "c" or index == len(objectives):
            await _objective_form(app, editor, index)
        else:
            editor.take(ObjectiveBrush(index))
        return
    await _objective_form(app, editor, 0)


def _about(objective: Objective) -> str:
    sides = ", ".join(map(side_name, objective.sides))
    points = _("points: {points}").format(points=objective.points)
    return f"{meaning(objective)} {sides}; {points}."


async def _objective_form(app: Firephase, editor: Editor, index: int) -> None:
    old = (*editor.scenario.objectives, Hold())[index]
    name = Typed(pgettext("mission", "Name"), named(old.name), _("the bridge"), MAX_NAME)
    blanks = [kind() for kind in KINDS.values()]
    kind = OneOf(_("Task"), old.kind, {blank.kind: task_name(blank) for blank in blanks})
    who = {"": _("either side"), **{side.value: side_name(side) for side in Side}}
    side = OneOf(_("Who scores"), old.sides[0].value if len(old.sides) == 1 else "", who)
    points = Number(_("Points"), old.points, 1, _MOST_SCORED)
    note = "\n".join(map(meaning, blanks))
    await fill_in(app, _("Objective"), [name, kind, side, points], _("Done"), note, from_top=True)
    objective = replace(
        old.recast(KINDS[kind.value]),
        name=_retold(old.name, name),
        sides=(Side(side.value),) if side.value else tuple(Side),
        points=int(points),
    )
    editor.change(edits.with_objective(editor.scenario, index, objective))
    editor.take(ObjectiveBrush(index))


async def edit_terms(app: Firephase, editor: Editor) -> None:
    """Edits the name, the briefing, how the mission is won, and its rules."""
    old, shelf = editor.scenario, await open_shelf(app, editor.document.folder)
    name = Typed(pgettext("mission", "Name"), named(old.name), _("The farm"), MAX_NAME)
    briefing = Typed(_("Briefing"), named(old.briefing), _("What is at stake"), MAX_BRIEFING)
    name.about = briefing.about = _("This is the text in your language. The others stay.")
    turns = Number(_("Turns"), old.turns, 1, MAX_TURNS)
    first = OneOf(_("Moves first"), old.first, {side: side_name(side) for side in Side})
    to_the_end = _("none: play to the last turn")
    to_win = Number(_("Points to win"), old.points_to_win, 1, _MOST_TO_WIN, to_the_end)
    whens = {
        Scoring.FULL_TURN: _("once both have played"),
        Scoring.OWN_TURN: _("as your turn begins"),
    }
    scoring = OneOf(_("Places score"), old.scoring, {w.value: words for w, words in whens.items()})
    on_foot = Flag(_("Only soldiers hold"), old.only_soldiers_hold)
    on_foot.about = _("Vehicles neither hold a place nor contest it.")
    rises = Typed(_("Stakes rise in turns"), ", ".join(map(str, old.stakes_rise)), _("never"))
    rises.fault = _rises_fault
    rises.about = _("With 4, 6 a place scores twice its points from turn 4, and thrice from 6.")
    breaks = Number(_("Breaks below, %"), old.breaks_below, 1, 100, _("never"))
    breaks.about = _("A side with less of its army left loses, if the enemy is twice as strong.")
    by_cost = Flag(_("Losses by cost"), old.losses_by_cost)
    by_cost.about = _("A costly unit counts as several losses.")
    house = HouseRulesField(old.house_rules)
    files = {shelf.paths[stem].name: ruleset for stem, ruleset in shelf.rulesets.items()}
    now = find(old.ruleset_file or "", files) or old.ruleset_file or ""
    rules = OneOf(_("Rules"), now, {"": _("built-in")} | {f: plain(f) for f in (*files, now) if f})
    rules.about = _("A ruleset's file, which lies beside the mission's.")
    army = Number(_("Army points"), old.deployment.points if old.deployment else 1, 1, MAX_POINTS)
    fields = [name, briefing, turns, first, to_win, scoring, on_foot, rises, breaks, by_cost]
    fields += [army] * bool(old.deployment)
    await fill_in(app, _("Mission"), [*fields, house, rules], _("Done"), from_top=True)
    scenario = replace(
        old,
        name=_retold(old.name, name),
        briefing=_retold(old.briefing, briefing),
        turns=int(turns),
        first=Side(first.value),
        points_to_win=int(to_win) or None,
        scoring=Scoring(scoring.value),
        only_soldiers_hold=on_foot.value,
        stakes_rise=tuple(sorted(map(int, _listed(rises.value)))),
        breaks_below=int(breaks) or None,
        losses_by_cost=by_cost.value,
        house_rules=old.house_rules if house.chosen is None else house.chosen,
        deployment=old.deployment and replace(old.deployment, points=int(army)),
    )
    if rules.value == now:
        editor.change(scenario)
    else:
        ruleset = files[rules.value] if rules.value else load_ruleset()
        await change_rules(app, editor, scenario, ruleset, rules.value or None)


def _listed(typed: str) -> list[str]:
    return re.findall(r"[^\s,;\[\]]+", typed)


def _rises_fault(typed: str) -> str:
    turns = _listed(typed)
    if len(turns) <= MAX_RISES and all(t.isdecimal() and 2 <= int(t) <= MAX_TURNS for t in turns):
        return ""
    words = _("Stakes rise: type up to {most} turns from 2 to {last}, as in 4, 6.")
    return words.format(most=MAX_RISES, last=MAX_TURNS)


async def resize(app: Firephase, editor: Editor) -> None:
    """Says how many units a smaller map has cost."""
    scenario, old = editor.scenario, editor.scenario.map
    width = Number(_("Columns"), old.width, 1, MAX_SIDE)
    height = Number(_("Rows"), old.height, 1, MAX_SIDE)
    edges = {
        "0": _("the right and the bottom"),
        "1": _("all edges"),
        "2": _("the left and the top"),
    }
    edge = OneOf(_("Add or cut at"), "0", edges)
    await fill_in(app, _("Size"), [width, height, edge], _("Done"), from_top=True)
    columns, rows = int(width), int(height)
    dx, dy = (int(edge.value) * grown // 2 for grown in (columns - old.width, rows - old.height))
    editor.change(edits.resized(scenario, columns, rows, dx, dy))
    if lost := len(scenario.units) - len(editor.scenario.units):
        fell = _("Units that fell off the map: {n}. Undo brings them back.").format(n=lost)
        editor.notice = f"{fell} {editor.notice}".rstrip()


def _retold(old: Localised, field: Typed) -> Localised:
    """Puts the field's text in the current language. One left as shown keeps its line breaks."""
    if field.value == named(old).strip():
        return old
    if field.value:
        return old | {language(): field.value}
    others = {code: text for code, text in old.items() if code != language()}
    return others if language() in old else {}  # what he has cleared was another language's


async def change_rules(
    app: Firephase, editor: Editor, scenario: Scenario, ruleset: Ruleset, file: str | None
) -> None:
    """Changes the ruleset, and asks first if that would remove units. Raises `Cancelled`."""
    if lacking := {named(u.type.name) for u in scenario.units if u.type.id not in ruleset.types}:
        text = _("These rules have no such type: {types}.").format(types=", ".join(sorted(lacking)))
        await confirm(app, _("Remove those units?"), text, _("remove"))
    editor.change(edits.under_rules(scenario, ruleset, file))

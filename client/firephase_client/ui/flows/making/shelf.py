"""The page of the user's own missions and rulesets, and the ways to more of them."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path

from firephase.files.shelves import Shelf, stem_of
from firephase.locales import _
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.scenario import Scenario
from firephase_client.editor.document import Document
from firephase_client.editor.warnings import likely_mistakes
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.files import open_file, open_shelf
from firephase_client.ui.flows.making.editor.entering import edit, new_mission
from firephase_client.ui.flows.making.unit_types import (
    FIRST_RULESET,
    edit_types,
    new_type,
    new_type_item,
)
from firephase_client.ui.flows.troubles import confirm, telling_troubles
from firephase_client.ui.kit.picker import Item, Picker, way_on
from firephase_client.ui.pages.mission import preview
from firephase_client.ui.pages.mission_picker import Listed, broken_item, mission_item
from firephase_client.ui.pages.ruleset import ruleset_lines
from firephase_client.ui.text import Line, Span, paragraph
from firephase_client.user.shelf import remove_file, shelf_folder, shelve

Play = Callable[[Scenario], Awaitable[None]]


async def show_shelf(app: Firephase, play: Play) -> None:
    """Shows the user's files until he goes back. `play` starts a battle of one of his missions."""
    at: str | None = None
    while True:
        shelf = await open_shelf(app, shelf_folder())
        items = [*_files(shelf), *_ways_to_more()]
        index = next((n for n, item in enumerate(items) if item.value.name == at), 0)
        page = Picker(_("Make your own"), items, index, keys=partial(_keys, shelf))
        if not (row := await app.push_screen_wait(page)):
            return
        at = row.name
        async with telling_troubles(app):
            at = await _act_on(app, play, shelf, row, page.pressed) or at


def _keys(shelf: Shelf, row: Listed) -> dict[str, str]:
    enter = {"own": _("play"), "rules": _("unit types"), "broken": _("read it again")}
    one_map = not isinstance(shelf.missions.get(row.name), Campaign)  # The editor draws no more.
    editing = {"e": _("edit")} if row.kind in ("own", "broken") and one_map else {}
    return {"enter": enter[row.kind], **editing, "d": _("delete")} if row.kind in enter else {}


async def _act_on(app: Firephase, play: Play, shelf: Shelf, row: Listed, key: str) -> str | None:
    """Returns the name of any file that it adds."""
    if key == "d":
        await _remove(app, shelf, shelf.paths[row.name])
    elif key == "e" or row.kind == "new":
        own = shelf.paths.get(row.name)
        saved = await (edit(app, Document.read(own)) if own else new_mission(app))
        return stem_of(saved) if saved else None
    elif row.kind == "own":
        await play(shelf.missions[row.name])
    elif row.kind == "rules":
        await edit_types(app, shelf.paths[row.name])
    elif row.kind == "type":
        path = shelf.paths.get(FIRST_RULESET) or shelf_folder() / f"{FIRST_RULESET}.toml"
        await new_type(app, path)
        return FIRST_RULESET
    elif row.kind == "file":
        return await open_file(app, _("Add a file"), "farm.toml", _added)
    return None


async def _added(path: Path) -> str:
    return stem_of(shelve(path))


async def _remove(app: Firephase, shelf: Shelf, path: Path) -> None:
    text = _("The file is deleted from the disk. Battles already begun need nothing from it.")
    if users := [stem for stem, own in shelf.missions.items() if own.ruleset_file == path.name]:
        words = _("These missions will no longer open: {names}.")
        text += " " + words.format(names=", ".join(users))
    await confirm(app, _("Delete {name}?").format(name=path.name), text, _("delete"))
    remove_file(path)


def _files(shelf: Shelf) -> Iterator[Item[Listed]]:
    for stem, scenario in shelf.missions.items():
        item = mission_item(Listed("own", stem), scenario, stem if scenario.name else "")
        yield item._replace(about=partial(_with_warnings, scenario))
    for stem, ruleset in shelf.rulesets.items():
        label = [Span(stem), Span("  " + _("rules"), "dim")]
        yield Item(Listed("rules", stem), label, partial(_with_its_use, ruleset))
    for stem, fault in shelf.faults.items():
        yield broken_item(stem, fault)


def _with_warnings(scenario: Scenario, width: int) -> list[Line]:
    found = [] if isinstance(scenario, Campaign) else likely_mistakes(scenario)
    notes = [line for mistake in found for line in paragraph(mistake.text, width, "warn")]
    return notes + preview(scenario, width)


def _with_its_use(ruleset: Ruleset, width: int) -> list[Line]:
    use = _("To play under these rules, press r in any list of missions.")
    return [*ruleset_lines(ruleset, width), [], *paragraph(use, width, "dim")]


def _ways_to_more() -> Iterator[Item[Listed]]:
    about = _("Draw a map, place the units, and try it out. Work that was never saved is here too.")
    yield way_on(Listed("new", "/new"), _("A new mission"), about)
    yield new_type_item(Listed("type", "/type"))
    about = _("Copies a mission or a ruleset into {folder}. All that is there is in every list.")
    yield way_on(Listed("file", "/file"), _("Add a file"), about.format(folder=shelf_folder()))

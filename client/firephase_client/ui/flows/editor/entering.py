"""Into the editor: on a file, on something new, or on work that was never saved."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from firephase.files.rulesets import load_ruleset
from firephase.files.text import FileError
from firephase.locales import _
from firephase.plain import plain
from firephase.words.names import named
from firephase_client.editor import edits
from firephase_client.editor.document import Document, spare_files
from firephase_client.shelf import shelf_folder
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.battle import run_mode
from firephase_client.ui.flows.editor.visit import Visit, with_rules_in
from firephase_client.ui.flows.missions import pick_scenario
from firephase_client.ui.flows.troubles import Cancelled, telling_troubles
from firephase_client.ui.pages.menu import Menu, MenuItem


async def editor_alone(app: Firephase, document: Document | None) -> None:
    """For the command, which ends when the editor does."""
    async with telling_troubles(app):
        await (edit(app, document) if document else new_mission(app))


async def new_mission(app: Firephase) -> Path | None:
    """Asks what to start from. Returns the file that the work was saved to, if it was."""
    items: list[MenuItem[Document | str]] = [
        *_unsaved_work(),
        MenuItem("blank", _("An empty field")),
        MenuItem("mission", _("A copy of a mission, or a generated map")),
    ]
    if not (start := await app.push_screen_wait(Menu(_("Start from"), items))):
        raise Cancelled
    if isinstance(start, Document):
        return await edit(app, start, recovered=True)
    if start == "blank":
        return await edit(app, Document(edits.blank(load_ruleset())))
    scenario = await pick_scenario(app)
    return await edit(app, Document(with_rules_in(shelf_folder(), scenario)))


def _unsaved_work() -> Iterator[MenuItem[Document | str]]:
    for file in spare_files():
        with suppress(FileError):
            document = Document.recovered(file)
            name = plain(document.path.name) if document.path else named(document.scenario.name)
            yield MenuItem(document, _("Unsaved work: {name}").format(name=name or _("no name")))


async def edit(app: Firephase, document: Document, *, recovered: bool = False) -> Path | None:
    """Until the user leaves. Returns the document's file, if it has one by then."""
    assert not app.guest
    if document.spare_file.exists() and not recovered:
        document = await _offer_spare(app, document)
    visit, may_exit = Visit(app, document), app.may_exit

    async def may_quit() -> bool:
        return await visit.may_leave() and (not may_exit or await may_exit())

    app.may_exit = may_quit
    try:
        await run_mode(app, visit.mode)
    finally:  # also when a signal or a fault ends the game
        app.may_exit = may_exit
        with suppress(FileError):
            document.keep_spare()
    return document.path


async def _offer_spare(app: Firephase, document: Document) -> Document:
    items = [MenuItem(True, _("Go on with them")), MenuItem(False, _("Throw them away"))]
    wanted = await app.push_screen_wait(Menu(_("This file has unsaved changes"), items))
    if wanted is None:
        raise Cancelled
    async with telling_troubles(app):
        if wanted:
            return Document.recovered(document.spare_file)
    document.drop_spare()
    return document

"""Into the editor: on a file, on something new, or on work that was never saved."""

import os
from contextlib import suppress
from pathlib import Path
from time import localtime, strftime

from firephase.files.rulesets import load_ruleset, parse_ruleset
from firephase.files.scenarios import parse_unfinished
from firephase.files.text import FileError
from firephase.locales import _
from firephase.plain import plain
from firephase.words.names import named
from firephase_client.editor import edits
from firephase_client.editor.document import Document, left_unsaved
from firephase_client.editor.spares import Spare
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.making.editor.visit import Visit, with_rules_in
from firephase_client.ui.flows.missions import pick_scenario
from firephase_client.ui.flows.modes import run_mode
from firephase_client.ui.flows.troubles import telling_troubles
from firephase_client.ui.kit.dialogs import Menu, MenuItem
from firephase_client.ui.kit.page import answer
from firephase_client.user.shelf import shelf_folder


async def editor_alone(app: Firephase, document: Document | None) -> None:
    """Runs the editor for the `edit` command, which ends when the editor does."""
    async with telling_troubles(app):
        await (edit(app, document) if document else new_mission(app))


async def new_mission(app: Firephase) -> Path | None:
    """Asks what to start from. Returns the file that the work was saved to, if it was."""
    items: list[MenuItem[Spare | str]] = [
        *(MenuItem[Spare | str](spare, _unsaved_label(spare)) for spare in left_unsaved()),
        MenuItem("blank", _("An empty field")),
        MenuItem("mission", _("A copy of a mission, or a generated map")),
    ]
    start = await answer(app, Menu(_("Start from"), items))
    if isinstance(start, Spare):
        return await _run_editor(app, Document.recovered(start.file))
    if start == "blank":
        return await edit(app, Document(edits.blank(load_ruleset())))
    scenario = await pick_scenario(app)
    return await edit(app, Document(with_rules_in(shelf_folder(), scenario)))


def _unsaved_label(spare: Spare) -> str:
    """A spare copy that cannot be read is listed too, and picking it names the cause."""
    try:
        if (work := spare.read()).path:
            name = Path(os.fsdecode(work.path)).name
        else:
            name = named(parse_unfinished(work.text, parse_ruleset(work.rules)).name)
    except FileError:
        name = spare.file.name
    return _("Unsaved work: {name}").format(name=plain(name) or _("no name"))


def _when(spare: Spare) -> str:
    with suppress(OSError):
        return strftime("%Y-%m-%d %H:%M", localtime(spare.file.stat().st_mtime))
    return ""


async def edit(app: Firephase, document: Document) -> Path | None:
    """Offers any unsaved work on its file first. Returns the file, if it has one by the end."""
    for spare in left_unsaved():
        if document.path and spare.is_of(document.path) and (work := await _offer(app, spare)):
            return await _run_editor(app, work)
    return await _run_editor(app, document)


async def _offer(app: Firephase, spare: Spare) -> Document | None:
    items = [
        MenuItem("recover", _("Go on with them") + f"  {_when(spare)}"),
        MenuItem("keep", _("Keep them for later")),
        MenuItem("drop", _("Throw them away")),
    ]
    wish = await answer(app, Menu(_("This file has unsaved changes"), items))
    async with telling_troubles(app):
        if wish == "recover":
            return Document.recovered(spare.file)
        if wish == "drop":
            spare.take()
            spare.drop()
    return None


async def _run_editor(app: Firephase, document: Document) -> Path | None:
    assert not app.guest
    visit = Visit(app, document)
    try:
        with app.asking_before_exit(visit.may_leave):
            await run_mode(app, visit.mode)
    finally:  # also when a signal or a fault ends the game
        try:
            document.keep_spare()
        except FileError as error:
            words = _("Your last changes in the editor could not be kept: {cause}")
            app.exit_message = words.format(cause=error.cause)
        document.spare.release()
    return document.path

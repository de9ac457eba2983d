"""From what was typed after `edit` to a document."""

import os

from firephase.files.missions import built_in_ids, built_in_mission, is_generated
from firephase.files.rulesets import load_ruleset
from firephase.files.text import FileError
from firephase.locales import _
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.ruleset import Ruleset
from firephase_client.editor.document import Document
from firephase_client.editor.edits import blank
from firephase_client.user.shelf import file_named, shelf_folder


def document_named(name: str, ruleset: Ruleset | None) -> Document:
    """Opens a file, a copy of a built-in mission, or an empty field. Raises `FileError`.

    A new name with neither a folder nor an ending is for the shelf.
    """
    if name in built_in_ids() or is_generated(name):
        if isinstance(scenario := built_in_mission(name, ruleset), Campaign):
            raise FileError(name, "", _("this is a campaign, and a scenario is needed"))
        return Document(scenario)
    path = file_named(name)
    if os.path.exists(path):  # noqa: PTH110 (Path.exists raises for too long a name)
        return Document.read(path, ruleset)
    if path.name == name and not path.suffix:
        path = shelf_folder() / f"{name}.toml"
    return Document(blank(ruleset or load_ruleset()), path)

"""Reading a mission's file, which is a scenario (docs/files.md) or a campaign."""

import os
from os import PathLike
from pathlib import Path

from msgspec.structs import replace

from firephase.files.armies import is_army
from firephase.files.battlefields import BATTLEFIELD_KEYS, read_battlefield
from firephase.files.campaigns import (
    CAMPAIGN_KEYS,
    is_campaign,
    read_campaign,
    require_no_sectors_key,
)
from firephase.files.rulesets import is_ruleset, load_ruleset
from firephase.files.skills import read_skills
from firephase.files.text import read_text
from firephase.files.toml.nodes import MAX_NAME, Node
from firephase.locales import _
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.scenario import HouseRule, Scenario, in_order

FORMAT = 4

_FILE_KEYS = ("format", "rules", "house_rules", "skills")


def load_scenario(path: str | PathLike[str], ruleset: Ruleset | None = None) -> Scenario:
    """Reads a scenario file. Raises `FileError`.

    With no `ruleset`, it takes the one that the file names, or else the built-in one.
    """
    text = read_text(Path(path))
    root = Node.parse(text, str(path), FORMAT)
    return _scenario(root, text, ruleset or own_ruleset(root, Path(path)))


def own_ruleset(root: Node, path: Path) -> Ruleset | None:
    """Loads the ruleset that the scenario in this file names, if any. Raises `FileError`."""
    if not (name := _ruleset_file(root)):
        return None
    beside = path.parent / name
    if not os.path.isfile(beside):  # noqa: PTH113 (Path.is_file raises for too long a name)
        root["rules"].fail(_("there is no file {name!r} beside the scenario").format(name=name))
    return load_ruleset(beside)


def _ruleset_file(root: Node) -> str | None:
    if not (node := root.get("rules")):
        return None
    name = node.text(MAX_NAME).strip()
    if not name or not name.isprintable() or any(mark in name for mark in "/\\:"):
        node.fail(_('expected the name of a file beside the scenario, as in rules = "mine.toml"'))
    return name


def parse_scenario(text: str, ruleset: Ruleset | None = None, file: str = "scenario") -> Scenario:
    """Reads a scenario from a text, and opens no file that it names.

    Raises `FileError`, which calls the text `file`.
    """
    return _scenario(Node.parse(text, file, FORMAT), text, ruleset)


def parse_unfinished(text: str, ruleset: Ruleset | None = None, file: str = "scenario") -> Scenario:
    """Reads a scenario for the editor, allowing a misplaced unit or a faulty objective or zone."""
    return _scenario(Node.parse(text, file, FORMAT), text, ruleset, whole=False)


def _scenario(root: Node, text: str, ruleset: Ruleset | None, *, whole: bool = True) -> Scenario:
    if is_ruleset(root):
        root.fail(_("this is a ruleset, and a scenario is needed"))
    if is_army(root):
        root.fail(_("this is an army, and a scenario is needed"))
    if campaign := is_campaign(root):
        if not whole:
            root.fail(_("this is a campaign, and a scenario is needed"))
        require_no_sectors_key(root)
    root.only(*_FILE_KEYS, *(CAMPAIGN_KEYS if campaign else BATTLEFIELD_KEYS))
    if (ruleset_file := _ruleset_file(root)) and not ruleset:
        words = _("the ruleset {name!r} did not come with the scenario")
        root["rules"].fail(words.format(name=ruleset_file))
    ruleset = ruleset or load_ruleset()
    skills = read_skills(root, ruleset)
    if campaign:
        read: Scenario = read_campaign(root, ruleset, skills)
    else:
        read = read_battlefield(root, ruleset, skills, whole=whole)
    listed = root.optional("house_rules", []).elements()
    house_rules = in_order(rule.one_of(HouseRule, "house rule") for rule in listed)
    return replace(read, source=text, house_rules=house_rules, ruleset_file=ruleset_file)

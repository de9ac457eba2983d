"""`firephase check`: which of our files this is, and whether it can be used and sent."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click
from rich.text import Text

from firephase.files.armies import SavedArmy, is_army, parse_army
from firephase.files.rulesets import is_ruleset, load_ruleset, parse_ruleset
from firephase.files.scenarios import FORMAT, load_scenario
from firephase.files.text import FileError, read_start, read_text
from firephase.files.toml.nodes import Node
from firephase.locales import _
from firephase.plain import plain
from firephase.protocol.messages import Create
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.setup.armies import Allowance, ArmyFlaw, cost_of
from firephase.words.armies import army_words, fault_words
from firephase.words.names import side_name
from firephase_client.cli.commands.verify import verify
from firephase_client.cli.options import rules_option
from firephase_client.connection.sending import sendable, sent_ruleset, with_file
from firephase_client.reports.check import mission_lines, tables_lines
from firephase_client.reports.columns import Words, show
from firephase_client.user.settings import Settings
from firephase_client.user.shelf import mission_file, mission_under, open_ruleset


@click.command()
@click.argument("file", help="A mission, ruleset, army, record or settings, or a mission's id.")
@rules_option
def check(file: str, rules: Path | None) -> None:
    """Validate any of the game's files, and explain a scenario or a campaign.

    \b
    Example:
      firephase check farm.toml --rules book.toml
    """
    if (path := mission_file(file)) and _is_a_record(path):
        click.get_current_context().invoke(verify, file=path)
    else:
        show(_inspect_file(file, open_ruleset(rules)))


def _is_a_record(path: Path) -> bool:
    """Tells whether the file is meant for a record, though it may be spoiled.

    Raises `FileError`.
    """
    start = read_start(path).lstrip()
    has_our_keys = start.startswith("{") and ('"record"' in start or '"hash"' in start)
    return has_our_keys or path.suffix.lower() == ".jsonl"


def _inspect_file(file: str, rules: Ruleset | None) -> Iterable[Words]:
    """Returns the lines about any file but a record. Raises `FileError` before the first one."""
    if not (path := mission_file(file)):
        return mission_lines(file, mission_under(file, rules))
    text = read_text(path)
    if text.lstrip().startswith("{") or path.suffix.lower() == ".json":
        return _settings(path)
    root = Node.parse(text, str(path), FORMAT)
    if is_ruleset(root):
        sent_ruleset((tables := parse_ruleset(text, str(path))).source, str(path))
        return tables_lines(str(path), tables)
    if is_army(root):
        return _army(path, parse_army(text, str(path)), rules)
    lines = mission_lines(str(path), load_scenario(path, rules))
    if rules:
        sendable(Create("", scenario=text, rules=rules.source), str(path))
    else:
        with_file(Create(""), path)
    return lines


def _settings(path: Path) -> list[Words]:
    """The game's other JSON files, such as a seat's, would pass for settings with unknown keys."""
    settings = Settings.read(path)
    if not settings.ignored:
        return [_("{file} holds valid settings.").format(file=plain(str(path)))]
    shared = Settings(settings.format, settings.name, address=settings.address)
    if settings == shared and "settings" not in path.name.lower():
        cause = _("this is no scenario, ruleset, army, record or file of settings")
        raise FileError(str(path), "", cause)
    words = _("{file} holds settings, of which the game skips these:")
    return [words.format(file=plain(str(path))), *map(plain, settings.ignored)]


def _army(path: Path, saved: SavedArmy, given: Ruleset | None) -> list[Words]:
    """The budget is a mission's, so the army is judged by all else."""
    rules = given or load_ruleset()
    allowance, army = Allowance(rules, saved.side, points=sys.maxsize), saved.under(rules)
    if faults := allowance.faults(army):
        sentences = [fault_words(fault, allowance) for fault in faults]
        if not given and any(fault.flaw is ArmyFlaw.UNKNOWN_TYPE for fault in faults):
            sentences.append(_("For an army of your own types, name their ruleset with --rules."))
        raise FileError(str(path), "", " ".join(sentences))
    facts = _("{side}, cost {cost}").format(side=side_name(saved.side), cost=cost_of(rules, army))
    return [
        _("{file} is a valid army.").format(file=plain(str(path))),
        "",
        Text.assemble((plain(saved.name), "bold"), ": " if saved.name else "", facts),
        army_words(rules, army),
    ]

"""What `firephase check` says of a file that is right."""

from collections.abc import Iterator

from rich.text import Text

from firephase import Ruleset, Scenario, parse_ruleset
from firephase.files import rulesets, scenarios
from firephase.files.differences import differences
from firephase.files.text import read_text
from firephase.files.toml.nodes import Node
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.model.campaign import Campaign
from firephase.words import names
from firephase.words.terms import edited_tables
from firephase_client.reports.battlefield import battlefield_lines, heading
from firephase_client.reports.campaign import campaign_lines
from firephase_client.reports.columns import Words, columns
from firephase_client.user.shelf import mission_file, mission_under


def inspect(file: str, rules: Ruleset | None) -> Iterator[Words]:
    """Yields the lines about a mission or a ruleset. Raises `FileError` before the first one."""
    if path := mission_file(file):
        text = read_text(path)
        if rulesets.is_ruleset(Node.parse(text, str(path), scenarios.FORMAT)):
            return _ruleset(str(path), parse_ruleset(text, str(path)))
    if isinstance(mission := mission_under(file, rules), Campaign):
        return _campaign(str(path or file), mission)
    return _scenario(str(path or file), mission)


def _ruleset(file: str, rules: Ruleset) -> Iterator[Words]:
    vehicles = sum(kind.is_vehicle for kind in rules.types.values())
    yield _("{file} is a valid ruleset.").format(file=plain(file))
    yield ""
    yield Text(names.named(rules.name), "bold")
    counts = {
        _("weapons"): len(rules.weapons),
        _("soldier types"): len(rules.types) - vehicles,
        _("vehicles and guns"): vehicles,
    }
    yield from columns([(str(count), what) for what, count in counts.items()], right=(0,))
    yield from _edits(rules)


def _edits(rules: Ruleset) -> Iterator[str]:
    if places := differences(rules):
        yield edited_tables(places, most=len(places))


def _scenario(file: str, scenario: Scenario) -> Iterator[Words]:
    yield _("{file} is a valid scenario.").format(file=plain(file))
    yield ""
    yield heading(scenario)
    yield from _edits(scenario.ruleset)
    yield ""
    yield from battlefield_lines(scenario)


def _campaign(file: str, campaign: Campaign) -> Iterator[Words]:
    yield _("{file} is a valid campaign.").format(file=plain(file))
    yield from _edits(campaign.ruleset)
    yield ""
    yield from campaign_lines(campaign)

"""What `firephase check` says of a file that is right."""

from collections.abc import Iterator

from rich.text import Text

from firephase import Ruleset, Scenario
from firephase.files.differences import differences
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.model.campaign import Campaign
from firephase.words import names
from firephase.words.terms import edited_tables
from firephase_client.reports.battlefield import battlefield_lines, heading
from firephase_client.reports.campaign import campaign_lines
from firephase_client.reports.columns import Words, columns


def mission_lines(file: str, mission: Scenario) -> Iterator[Words]:
    """Yields the lines about a scenario or a campaign."""
    if isinstance(mission, Campaign):
        yield _("{file} is a valid campaign.").format(file=plain(file))
        yield from (*_edits(mission.ruleset), "")
        yield from campaign_lines(mission)
    else:
        yield _("{file} is a valid scenario.").format(file=plain(file))
        yield ""
        yield heading(mission)
        yield from (*_edits(mission.ruleset), "")
        yield from battlefield_lines(mission)


def tables_lines(file: str, rules: Ruleset) -> Iterator[Words]:
    """Yields the lines about a ruleset."""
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

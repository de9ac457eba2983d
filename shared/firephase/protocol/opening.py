"""A new battle's first entry, in the oldest form that can hold it."""

from firephase.files.first_format import in_first_format
from firephase.protocol.entries import Opened
from firephase.protocol.prelude import Played
from firephase.rules.battle import REVISION
from firephase.rules.scenario import Scenario


def opening(
    name: str,
    scenario: Scenario,
    clock: int | None,
    script: tuple[int, ...],
    days: int | None = None,
    prelude: tuple[Played, ...] = (),
) -> Opened:
    """The server has still to put its commitment in."""
    texts = scenario.ruleset.source, scenario.source
    if scenario.plain and not (days or prelude):
        ruleset, mission = map(in_first_format, texts)
        return Opened(name, ruleset, mission, "", clock, script)
    return Opened(name, *texts, "", clock, script, REVISION, days, prelude)

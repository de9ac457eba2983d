"""What `firephase missions` says of the missions."""

import shutil
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from firephase import Scenario, Side
from firephase.generator.sizes import SIZES
from firephase.locales import _, ngettext
from firephase.plain import plain
from firephase.rules.model.campaign import Campaign
from firephase.words.names import named


def missions_json(scenarios: Mapping[str, Scenario]) -> list[dict[str, Any]]:
    """Describes the missions. A campaign has the map and the turns of its last battle."""
    return [
        {
            "id": mission,
            "name": named(scenario.name),
            "briefing": named(scenario.briefing),
            "width": scenario.map.width,
            "height": scenario.map.height,
            "turns": scenario.turns,
            "first": scenario.first,
            "units": {side: sum(u.side is side for u in scenario.units) for side in Side},
            "objectives": [objective.kind for objective in scenario.objectives],
        }
        | (
            {"campaign": True, "battles": scenario.battles}
            if isinstance(scenario, Campaign)
            else {}
        )
        for mission, scenario in scenarios.items()
    ]


def missions_lines(scenarios: Mapping[str, Scenario], shelf: Path) -> Iterator[str]:
    """Yields each mission's title and briefing, wrapped to the terminal, and how to play one."""
    indent = " " * min(max(map(len, scenarios)) + 2, 20)
    width = max(40, min(shutil.get_terminal_size().columns, 100)) - 1
    for mission, scenario in scenarios.items():
        yield f"{mission:{len(indent) - 1}} {named(scenario.name)} ({_extent(scenario)})"
        if briefing := named(scenario.briefing):
            yield textwrap.fill(briefing, width, initial_indent=indent, subsequent_indent=indent)
        yield ""
    for mission, drawn in SIZES.items():
        turns = ngettext("{n} turn", "{n} turns", drawn.turns).format(n=drawn.turns)
        points = _("armies of {points} points").format(points=drawn.points)
        yield f"{mission:{max(map(len, SIZES)) + 2}}{drawn.width}×{drawn.height}, {turns}, {points}"
    about = _(
        "Each of these draws a new map, for armies that you pick. "
        "Add a seed, as in generated-small:7, to get the same one again."
    )
    yield textwrap.fill(about, width, initial_indent=indent, subsequent_indent=indent)
    yield ""
    own = _("Scenarios in this folder are listed too: {folder}").format(folder=plain(str(shelf)))
    yield textwrap.fill(own, width, break_on_hyphens=False)
    yield _("To play one: firephase play {mission}").format(mission=next(iter(scenarios)))


def _extent(scenario: Scenario) -> str:
    if isinstance(scenario, Campaign):
        n = scenario.battles
        return ngettext("a campaign of {n} battle", "a campaign of {n} battles", n).format(n=n)
    turns = ngettext("{n} turn", "{n} turns", scenario.turns).format(n=scenario.turns)
    return f"{scenario.map.width}×{scenario.map.height}, {turns}"

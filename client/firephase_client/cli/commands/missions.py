"""`firephase missions`, `scenario` and `edit`."""

import json
import shutil
import textwrap
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click

from firephase import Scenario, Side, load_mission
from firephase.files.missions import BUILT_IN_IDS, GENERATED_WAR
from firephase.files.shelves import read_shelf
from firephase.generator.sizes import SIZES
from firephase.locales import _, ngettext
from firephase.plain import plain
from firephase.rules.model.campaign import Campaign
from firephase.words.names import named
from firephase.words.terms import house_rules_notice
from firephase_client.cli.options import (
    PATH,
    ascii_option,
    complete_mission,
    json_option,
    mission_argument,
    rules_option,
)
from firephase_client.editor.document import document_named
from firephase_client.failure import require_new, warn
from firephase_client.launch.running import run_screen
from firephase_client.reports.columns import show
from firephase_client.user.shelf import (
    copy_mission,
    mission_file,
    open_mission,
    open_ruleset,
    shelf_folder,
)


@click.command(epilog="Example: firephase missions --json")
@json_option
def missions(as_json: bool) -> None:
    """List the game's missions from small to large, its campaigns, and then your own."""
    scenarios = {mission: load_mission(mission) for mission in BUILT_IN_IDS}
    shelf = read_shelf(shelf_folder())
    for stem, own in shelf.missions.items():  # a built-in mission's id is never the shelf's
        scenarios[stem if mission_file(stem) else shelf.paths[stem].name] = own
    for fault in shelf.faults.values():
        warn(fault)
    if as_json:
        print(json.dumps(_missions_json(scenarios), indent=2))
    else:
        print("\n".join(_missions_lines(scenarios, shelf_folder())))


@click.command(epilog="Example: firephase scenario generated-small:7 farm.toml")
@mission_argument
@click.argument("file", type=PATH, help="Where to write the copy.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@rules_option
def scenario(mission: str, file: Path, force: bool, rules: Path | None) -> None:
    """Write a mission's text to a file, to edit and play."""
    opened = open_mission(mission, rules)
    if not force:
        require_new(file)
    copy_mission(opened, mission_file(mission), file)
    words = _("Wrote {file}. Edit it, then play it with: firephase play {file}")
    show([words.format(file=plain(str(file)))])


@click.command(epilog="Example: firephase edit farm.toml")
@click.argument(
    "file",
    required=False,
    shell_complete=complete_mission,
    help="A scenario file, which need not exist yet, or a mission's id to start from.",
)
@rules_option
@ascii_option
def edit(file: str | None, rules: Path | None) -> None:
    """Draw a mission, try it out and save it. Ctrl+S saves, and Ctrl+Q quits."""
    document = document_named(file, open_ruleset(rules)) if file else None
    # `--help` needs no screen.
    from firephase_client.ui.flows.making.editor.entering import editor_alone

    run_screen(partial(editor_alone, document=document))


def _missions_json(scenarios: Mapping[str, Scenario]) -> list[dict[str, Any]]:
    """A generated war comes last, without what its seed decides."""
    listed = [{"id": mission, **_described(scenario)} for mission, scenario in scenarios.items()]
    war = {"id": GENERATED_WAR, **_described(load_mission(f"{GENERATED_WAR}:1"))}
    words = {"name": _("A new war"), "briefing": _("a campaign on new maps")}
    return [*listed, war | words | {"first": None, "objectives": []}]


def _described(scenario: Scenario) -> dict[str, Any]:
    """Describes a mission. A campaign has the map, the turns and the terms of its last battle."""
    last, war = scenario, {}
    if isinstance(scenario, Campaign):
        last, war = scenario.last.scenario, {"campaign": True, "battles": scenario.battles}
    return {
        "name": named(scenario.name),
        "briefing": named(scenario.briefing),
        "width": scenario.map.width,
        "height": scenario.map.height,
        "turns": scenario.turns,
        "first": scenario.first,
        "units": {side: sum(u.side is side for u in scenario.units) for side in Side},
        "objectives": [objective.kind for objective in scenario.objectives],
        "only_soldiers_hold": last.only_soldiers_hold,
        "stakes_rise": last.stakes_rise,
        "breaks_below": last.breaks_below,
        "house_rules": scenario.house_rules,
        **war,
    }


def _missions_lines(scenarios: Mapping[str, Scenario], shelf: Path) -> Iterator[str]:
    """Yields each mission's title and briefing, wrapped to the terminal, and how to play one."""
    indent = " " * min(max(map(len, scenarios)) + 2, 20)
    width = max(40, min(shutil.get_terminal_size().columns, 100)) - 1
    for mission, scenario in scenarios.items():
        yield f"{mission:{len(indent) - 1}} {named(scenario.name)} ({_extent(scenario)})"
        house = house_rules_notice(scenario.house_rules) if scenario.house_rules else ""
        for text in filter(None, (named(scenario.briefing), house)):
            yield textwrap.fill(text, width, initial_indent=indent, subsequent_indent=indent)
        yield ""
    for mission, drawn in SIZES.items():
        turns = ngettext("{n} turn", "{n} turns", drawn.turns).format(n=drawn.turns)
        points = _("armies of {points} points").format(points=drawn.points)
        yield f"{mission:{max(map(len, SIZES)) + 2}}{drawn.width}×{drawn.height}, {turns}, {points}"
    yield f"{GENERATED_WAR:{max(map(len, SIZES)) + 2}}" + _("a campaign on new maps")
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

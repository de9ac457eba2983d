"""`firephase missions` and `firephase scenario`."""

import json
from pathlib import Path

import click

from firephase import load_mission
from firephase.files.missions import built_in_ids
from firephase.files.shelves import read_shelf
from firephase.locales import _
from firephase.plain import plain
from firephase_client.cli.options import complete_mission, json_option, lang_option, rules_option
from firephase_client.consent import require_new
from firephase_client.reports.columns import show
from firephase_client.reports.missions import missions_json, missions_lines
from firephase_client.user.shelf import copy_mission, mission_file, open_mission, shelf_folder


@click.command(epilog="Example: firephase missions --json")
@json_option
@lang_option
def missions(as_json: bool) -> None:
    """List the game's missions from small to large, its campaigns, and then your own."""
    scenarios = {mission: load_mission(mission) for mission in built_in_ids()}
    shelf = read_shelf(shelf_folder())
    for stem, own in shelf.missions.items():  # a built-in mission's id is never the shelf's
        scenarios[stem if mission_file(stem) else shelf.paths[stem].name] = own
    for fault in shelf.faults.values():
        click.echo(f"firephase: {plain(str(fault))}", err=True)
    if as_json:
        print(json.dumps(missions_json(scenarios), indent=2))
    else:
        print("\n".join(missions_lines(scenarios, shelf_folder())))


@click.command(epilog="Example: firephase scenario generated-small:7 farm.toml")
@click.argument(
    "mission", shell_complete=complete_mission, help="A mission's id, or a scenario file."
)
@click.argument("file", type=click.Path(path_type=Path), help="Where to write the copy.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@rules_option
@lang_option
def scenario(mission: str, file: Path, force: bool, rules: Path | None) -> None:
    """Write a mission's text to a file, to edit and play."""
    opened = open_mission(mission, rules)
    if not force:
        require_new(file)
    copy_mission(opened, mission_file(mission), file)
    words = _("Wrote {file}. Edit it, then play it with: firephase play {file}")
    show([words.format(file=plain(str(file)))])

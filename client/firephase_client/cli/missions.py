"""`firephase missions` and `firephase scenario`."""

from pathlib import Path

import click

from firephase.locales import _
from firephase_client.cli.common import app, complete_mission, json_option, rules_option
from firephase_client.failure import Failure


@app.command(epilog="Example: firephase missions --json")
@json_option
def missions(as_json: bool) -> None:
    """List the missions that come with the game, from small to large."""
    import json

    from firephase import load_mission, mission_ids
    from firephase_client.reports.missions import missions_json, missions_lines

    scenarios = {mission: load_mission(mission) for mission in mission_ids()}
    if as_json:
        print(json.dumps(missions_json(scenarios), indent=2))
    else:
        print("\n".join(missions_lines(scenarios)))


@app.command(epilog="Example: firephase scenario generated-small:7 farm.toml")
@click.argument(
    "mission", shell_complete=complete_mission, help="A mission's id, or a scenario file."
)
@click.argument("file", type=click.Path(path_type=Path), help="Where to write the copy.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@rules_option
def scenario(mission: str, file: Path, force: bool, rules: Path | None) -> None:
    """Write a mission's text to a file, to edit and play."""
    from firephase import load_mission, load_ruleset
    from firephase.files.writing import write_file
    from firephase.plain import plain
    from firephase_client.reports.columns import show

    text = load_mission(mission, load_ruleset(rules)).source
    if file.is_file() and not force:
        words = _("{file} exists already. Pick another name, or replace it with --force.")
        raise Failure(words.format(file=file))
    write_file(file, text.encode())
    words = _("Wrote {file}. Edit it, then play it with: firephase play {file}")
    show([words.format(file=plain(str(file)))])

"""`firephase missions`."""

from firephase_client.cli.common import app, json_option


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

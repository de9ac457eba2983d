"""`firephase missions`."""

from firephase_client.cli.common import app, json_option


@app.command(epilog="Example: firephase missions --json")
@json_option
def missions(as_json: bool) -> None:
    """List the missions that come with the game, from small to large."""
    import json
    import shutil
    import textwrap

    from firephase import Side, load_mission, mission_ids
    from firephase.locales import _, ngettext
    from firephase.words.names import named

    scenarios = {mission: load_mission(mission) for mission in mission_ids()}
    if as_json:
        listed = [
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
            for mission, scenario in scenarios.items()
        ]
        print(json.dumps(listed, indent=2))
        return

    indent = " " * (max(map(len, scenarios)) + 2)
    width = max(40, min(shutil.get_terminal_size().columns, 100)) - 1
    for mission, scenario in scenarios.items():
        size = f"{scenario.map.width}×{scenario.map.height}"
        turns = ngettext("{n} turn", "{n} turns", scenario.turns).format(n=scenario.turns)
        print(f"{mission:{len(indent)}}{named(scenario.name)} ({size}, {turns})")
        briefing = named(scenario.briefing)
        print(textwrap.fill(briefing, width, initial_indent=indent, subsequent_indent=indent))
        print()
    print(_("To play one: firephase play {mission}").format(mission=next(iter(scenarios))))

"""`firephase puzzles` and `firephase puzzle`."""

from functools import partial

import click

from firephase.locales import _, ngettext
from firephase.words.names import percent
from firephase.words.puzzles import theme_name
from firephase_client.cli.options import ascii_option, json_option
from firephase_client.failure import warn
from firephase_client.launch.running import run_screen
from firephase_client.puzzles.progress import Progress
from firephase_client.reports.columns import columns, show, show_json


@click.command(epilog="Example: firephase puzzles --json")
@json_option
def puzzles(as_json: bool) -> None:
    """List the puzzles, from easy to hard, and which of them you have solved."""
    progress = Progress()
    for fault in progress.faults:
        warn(fault)
    if as_json:
        listed = [
            {
                "id": one.id,
                "theme": one.theme or "missed-kill",
                "scenario": one.text,
                "target": one.target,
                "best": one.best,
                "solved": progress.is_solved(one),
                "moves": one.moves,
            }
            for one in progress.puzzles
        ]
        show_json(listed)
        return
    rows = [
        [
            "[x]" if progress.is_solved(one) else "[ ]",
            one.id,
            theme_name(one.theme),
            ngettext("{n} move", "{n} moves", one.moves).format(n=one.moves),
            percent(one.chance),
        ]
        for one in progress.puzzles
    ]
    how = _("To solve the next one: firephase puzzle {id}").format(id=progress.next().id)
    earlier = [f"{theme_name(theme)} {n}" for theme, n in progress.solved_earlier.items()]
    also = [_("Solved in an earlier release: {themes}.").format(themes=", ".join(earlier))]
    show([*columns(rows, right=(1, 4)), "", *(also if earlier else ()), how])


@click.command(epilog="Example: firephase puzzle 12")
@click.argument(
    "name", metavar="[ID]", required=False, help="A puzzle's id. With none, the next one for you."
)
@ascii_option
def puzzle(name: str | None) -> None:
    """Solve a puzzle: find the plan with the best chance against one enemy."""
    progress = Progress()
    by_id = {one.id: one for one in progress.puzzles}
    if name is not None and name not in by_id:
        words = _("there is no puzzle {name!r}; `firephase puzzles` lists them")
        raise click.BadParameter(words.format(name=name))
    from firephase_client.ui.flows.puzzles import solve_puzzles  # `--help` needs no screen.

    run_screen(partial(solve_puzzles, puzzle=by_id[name] if name else progress.next()))

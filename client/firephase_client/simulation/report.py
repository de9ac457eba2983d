"""A simulation's sums, for a program and for a mission's author."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.cells import cell_len, set_cell_size

from firephase import Scenario, Side
from firephase.bots.simulation import Tally, wilson
from firephase.locales import N_, _, ngettext
from firephase.plain import plain
from firephase.rules.events import Ending
from firephase.words.names import named, percent, side_name

_ENDINGS = {
    Ending.POINTS: N_("on points"),
    Ending.WIPED_OUT: N_("a side wiped out"),
    Ending.LOSSES: N_("on losses"),
    Ending.TIE: N_("a tie"),
}


def as_data(tally: Tally) -> dict[str, Any]:
    losses: dict[Side, dict[str, dict[str, float]]] = {side: {} for side in Side}
    for (side, kind), fielded in tally.fielded.items():
        lost = round(tally.losses[side, kind] / tally.games, 3)
        losses[side][kind] = {"fielded": fielded // tally.games, "lost": lost}
    return {
        "games": tally.games,
        "wins": {side: tally.winners[side] for side in Side},
        "draws": tally.winners[None],
        "share": {side: round(tally.share(side), 4) for side in Side},
        "interval": {
            side: [round(end, 4) for end in wilson(tally.share(side), tally.games)] for side in Side
        },
        "turns": {
            "mean": round(tally.mean_length, 2),
            "min": min(tally.lengths),
            "max": max(tally.lengths),
        },
        "endings": dict(tally.endings.most_common()),
        "losses": losses,
    }


def as_lines(
    scenario: Scenario, levels: Mapping[Side, str], seed: int, tally: Tally
) -> Iterator[str]:
    battles = ngettext("{n} battle, seed {seed}", "{n} battles, seed {seed}", tally.games)
    title = (named(scenario.name), battles.format(n=tally.games, seed=seed))
    yield ": ".join(filter(None, title))
    yield ""
    rows = [["", _("wins"), _("points"), _("95% interval")]]
    for side in Side:
        share = tally.share(side)
        low, high = wilson(share, tally.games)
        who = f"{side_name(side)} ({plain(levels[side])})"
        rows.append([who, str(tally.winners[side]), f"{share:.1%}", f"{low:.1%} - {high:.1%}"])
    yield from _table([*rows, [_("Draws"), str(tally.winners[None]), "", ""]])
    yield ""
    yield _("Length in turns: {mean:.1f} on average, from {least} to {most}").format(
        mean=tally.mean_length, least=min(tally.lengths), most=max(tally.lengths)
    )
    endings = (
        f"{_(_ENDINGS.get(ending, ending))} {percent(games / tally.games)}"
        for ending, games in tally.endings.most_common()
    )
    yield _("Endings: {endings}").format(endings=", ".join(endings))
    yield ""
    yield from _table(list(_losses(scenario, tally)))


def _losses(scenario: Scenario, tally: Tally) -> Iterator[list[str]]:
    yield [_("Losses in a battle"), _("fielded"), _("lost"), ""]
    for side in Side:
        yield [side_name(side), "", "", ""]
        for (owner, kind), fielded in tally.fielded.items():
            if owner is side:
                lost, name = tally.losses[side, kind], named(scenario.ruleset.types[kind].name)
                count, mean = fielded // tally.games, lost / tally.games
                yield [f"  {name or kind}", str(count), f"{mean:.2f}", percent(lost / fielded)]


def _table(rows: list[list[str]]) -> Iterator[str]:
    """Names to the left, and figures to the right."""
    first, *widths = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
    for name, *figures in rows:
        cells = (figure.rjust(width) for figure, width in zip(figures, widths, strict=True))
        yield "   ".join((set_cell_size(name, first), *cells)).rstrip()

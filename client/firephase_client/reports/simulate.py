"""A simulation's sums, for a program and for a mission's author."""

from collections.abc import Iterator, Mapping
from typing import Any

from firephase import Scenario, Side
from firephase.bots.simulation import Tally, wilson
from firephase.locales import N_, _, ngettext
from firephase.plain import plain
from firephase.rules.events import Ending
from firephase.words.names import named, percent, side_name
from firephase_client.reports.columns import Words, columns

_FIGURES = (1, 2, 3)  # the columns that are set flush right
_ENDINGS = {
    Ending.POINTS: N_("on points"),
    Ending.WIPED_OUT: N_("a side wiped out"),
    Ending.LOSSES: N_("on losses"),
    Ending.TIE: N_("a tie"),
}


def tally_json(tally: Tally) -> dict[str, Any]:
    """Wins, length, endings and losses, for a program."""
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


def tally_lines(
    scenario: Scenario, levels: Mapping[Side, str], seed: int, tally: Tally
) -> Iterator[Words]:
    """Wins, length, endings and losses, as tables."""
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
    yield from columns([*rows, [_("Draws"), str(tally.winners[None])]], _FIGURES)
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
    yield from columns(list(_losses(scenario, tally)), _FIGURES)


def _losses(scenario: Scenario, tally: Tally) -> Iterator[list[str]]:
    yield [_("Losses in a battle"), _("fielded"), _("lost")]
    for side in Side:
        yield [side_name(side)]
        for (owner, kind), fielded in tally.fielded.items():
            if owner is side:
                lost, name = tally.losses[side, kind], named(scenario.ruleset.types[kind].name)
                count, mean = fielded // tally.games, lost / tally.games
                yield [f"  {name or kind}", str(count), f"{mean:.2f}", percent(lost / fielded)]

"""One side's fighters after a battle, sorted by what became of them."""

from typing import NamedTuple

from msgspec.structs import replace

from firephase.rules.model.campaign import Rank
from firephase.rules.model.events import Fate, Report
from firephase.rules.model.units import Side
from firephase.rules.model.war import Fighter, War
from firephase.rules.setup.muster import skills_on_offer

Served = tuple[Fighter, Report]


class Debrief(NamedTuple):
    """Each list has the most deserving first."""

    lost: list[Served]
    saved: list[Served]
    wounded: list[Served]
    unhurt: list[Served]
    promoted: list[tuple[Fighter, Rank]]
    joined: list[Fighter]


def debrief(war: War, number: int, side: Side) -> Debrief:
    """Tells of the battle of this number, from 1, however many have been fought since."""
    past = war.fought[number - 1]
    everyone = ((war.fighters[report.unit], report) for report in past.reports)
    served = sorted((s for s in everyone if s[0].side is side), key=lambda s: -s[0].merit)
    living = [one for one, report in served if not report.fate.is_final]
    return Debrief(
        [s for s in served if s[1].fate.is_final],
        [s for s in served if s[1].fate is Fate.SAVED],
        [s for s in served if s[1].fate is Fate.WOUNDED],
        [s for s in served if s[1].fate is Fate.UNHURT],
        [(one, rank) for one in living if (rank := _rank_earned(war, number, one))],
        [war.fighters[unit] for unit in past.joined if war.fighters[unit].side is side],
    )


def _rank_earned(war: War, number: int, fighter: Fighter) -> Rank | None:
    """A rank is taken at the next muster, so none comes of the last battle."""
    after = fighter.merit - sum(r.merit for n, r in fighter.record.items() if n > number)
    before = after - fighter.record[number].merit
    earned = [
        rank
        for place, rank in enumerate(war.campaign.ranks)
        if before < rank.merit <= after
        and skills_on_offer(war, replace(fighter, skills=fighter.skills[:place]))
    ]
    return earned[-1] if earned and number < war.campaign.battles else None

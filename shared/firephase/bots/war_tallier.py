"""Tallying a whole war: each of its battles as any other, and then what only a war has."""

from collections import Counter
from collections.abc import Sequence

from firephase.bots.tally import Tallier, Tally, WarTally
from firephase.rules.fold import fold
from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Side
from firephase.rules.setup.sectors import war_of


class WarTallier:
    """Follows one war, order by order."""

    def __init__(self) -> None:
        self._tally, self._battle = Tally(), Tallier()

    def follow(self, before: Battle, events: Sequence[e.Event]) -> None:
        """Takes in one order's events."""
        self._battle.follow(before, events)
        for n, event in enumerate(events):
            if isinstance(event, e.SectorDecided):
                ended = fold(before, events[:n]).but(result=e.Ended(event.winner, event.ending))
                self._tally.add(self._battle.tally(ended))
                self._battle = Tallier()

    def tally(self, battle: Battle) -> Tally:
        """Returns the tally of the war, which must have ended."""
        assert battle.result
        war, winner = war_of(battle), battle.result.winner
        *earlier, last = war.fought
        wars = self._tally.wars = WarTally(games=1, winners=Counter([winner]))
        for past in war.fought:
            wars.sectors[past.sector.id, past.winner] += 1
        wars.skills.update({skill.id for one in war.fighters.values() for skill in one.skills})
        fielded = [war.fighters[report.unit] for report in last.reports]
        for side in Side:
            wars.veterans[side, sum(one.side is side and one.rank > 0 for one in fielded)] += 1
            if 2 * sum(past.winner is side for past in earlier) > len(earlier):
                wars.leads, wars.leads_won = 1, int(side is winner)
        return self._tally

"""The master's plan for a move phase, before any search: the veteran's, with a style for a unit."""

from collections.abc import Mapping
from copy import copy
from random import Random

from firephase.analysis.estimates.worth import Worth
from firephase.bots.master.scorer import MasterScorer, Style, master_worths
from firephase.bots.regular.scorer import Scorer
from firephase.bots.veteran.planner import VeteranPlanner
from firephase.bots.weights import Weights
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Side, Unit


class MasterPlanner(VeteranPlanner):
    """Plans with the master's worths and scorer."""

    styles: Mapping[str, Style] = {}

    @staticmethod
    def worths(battle: Battle, side: Side, weights: Weights) -> Worth:
        """The master's."""
        return master_worths(battle, side, weights)

    def afresh(self, styles: Mapping[str, Style], seed: int) -> "MasterPlanner":
        """One for another try at the same phase, which shares what is known of the enemy."""
        planner = copy(self)
        planner.styles, planner.random = styles, Random(seed)
        planner.placed, planner.intended = set(), {}
        return planner

    def scorer(self, battle: Battle, unit: Unit) -> Scorer:
        """One in the unit's style."""
        scorer = MasterScorer(battle, unit, self.context, self.answer, self.lined_up(battle))
        scorer.adopt(self.styles.get(unit.id, Style()))
        return scorer

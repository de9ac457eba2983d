"""The master's plan for a move phase. It is the veteran's, with a style for each unit."""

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
    styles: Mapping[str, Style] = {}

    @staticmethod
    def worths(battle: Battle, side: Side, weights: Weights) -> Worth:
        return master_worths(battle, side, weights)

    def afresh(self, styles: Mapping[str, Style], seed: int) -> "MasterPlanner":
        """Returns a planner for another try from here, which shares what this one knows."""
        planner = copy(self)
        planner.styles, planner.random = styles, Random(seed)
        planner.placed, planner.intended = self.placed.copy(), self.intended.copy()
        return planner

    def scorer(self, battle: Battle, unit: Unit) -> Scorer:
        scorer = MasterScorer(battle, unit, self.context, self.answer, self.lined_up(battle))
        scorer.adopt(self.styles.get(unit.id, Style()))
        return scorer

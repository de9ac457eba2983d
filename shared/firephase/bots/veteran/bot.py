"""The bot that looks a move ahead."""

from firephase.analysis.estimates.squads import SQUAD
from firephase.bots.evaluation.firing import Option, options, splashes
from firephase.bots.regular.bot import RegularBot
from firephase.bots.veteran.planner import VeteranPlanner
from firephase.bots.weights import VETERAN
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import Order
from firephase.rules.model.units import Side


class VeteranBot(RegularBot):
    """The level `veteran`."""

    planner, weights = VeteranPlanner, VETERAN

    def fire(self, battle: Battle, side: Side) -> Order | None:
        """Whoever has most to lose by waiting fires first, and the rest see how it went."""
        terms = self.planner.worths(battle, side, self.weights), self.weights.prices
        choices: list[tuple[float, Option]] = []
        for unit in battle.force(side):
            found = [*options(battle, unit, *terms), *splashes(battle, unit, *terms)]
            if found and (best := max(found, key=lambda option: option.gain)).gain > 0:
                others = [o.gain for o in found if not _targets(o) & _targets(best)]
                choices.append((best.gain - max([0, *others]), best))
            if len(choices) == SQUAD:
                break
        return max(choices, key=lambda choice: choice[0])[1].order if choices else None


def _targets(option: Option) -> set[str]:
    return {shot.target.id for shot in option.plan.shots} if option.plan else {""}

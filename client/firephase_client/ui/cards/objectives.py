"""How the objectives stand, as lines for a panel."""

from firephase.locales import _
from firephase.rules.battle import Battle
from firephase.words.objectives import points_words, reinforcements, standing
from firephase.words.objectives import terms as terms
from firephase_client.ui.text import Line, paragraph


def objective_lines(battle: Battle, width: int) -> list[Line]:
    """How each objective stands, and the points that win."""
    scenario = battle.scenario
    told = ["* " + standing(battle, n) for n in range(len(scenario.objectives))]
    if scenario.points_to_win:
        told.append(
            "  " + _("to win: {points}").format(points=points_words(scenario.points_to_win))
        )
    told += ["+ " + wave for wave in reinforcements(battle)]
    return [line for text in told for line in paragraph(text, width, "warn", 2)]

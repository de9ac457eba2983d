"""What a lesson says: its step, and what to mend in an order that it did not ask for."""

from firephase.locales import _, pick
from firephase.rules.battle import Battle
from firephase.words.names import named, unit_name
from firephase_client.lessons import Step
from firephase_client.lessons.deeds import Deed
from firephase_client.ui.text import Line, Span, paragraph, width_of

ROWS = 5  # the most that a step takes at the narrowest, with its heading
_WIDEST = 100


def coach_lines(heading: str, step: Step, task: str, width: int) -> list[Line]:
    left = [Span("── ", "frame"), Span(heading + " ", "title")]
    right = [Span(" " + _("the dice are scripted") + " ", "dim"), Span("──", "frame")]
    return [
        [*left, Span("─" * (width - width_of(left + right)), "frame"), *right],
        *paragraph(pick(step.say), min(width, _WIDEST)),
        *paragraph(task and f">> {task}", width, "title good", hang=3),
    ]


def correction(battle: Battle, wanted: Deed, field: str) -> str:
    """`field` is the one that the player's order got wrong."""
    if field == "unit" and wanted.unit:
        words = _("This step is for another unit: {unit}. Tab selects it.")
        return words.format(unit=unit_name(battle.units[wanted.unit]))
    if field == "weapon" and wanted.weapon:
        words = _("Nearly. Press w to take this weapon: {weapon}.")
        return words.format(weapon=named(battle.rules.weapons[wanted.weapon].name))
    if field == "at":
        return _("Nearly. Put the cursor on {cell} first.").format(cell=wanted.at)
    if field == "face":
        return _("Nearly. Press f to aim at the other face.")
    if field == "burst":
        return _("Nearly. Press s to add the second target.")
    return _("In a battle you could. Here, first do what the line marked >> asks.")

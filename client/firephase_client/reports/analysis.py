"""What `analyse` prints."""

from typing import Any

from msgspec import to_builtins

from firephase.analysis.review.analysis import Analysis
from firephase.locales import _
from firephase.rules.model.units import Side
from firephase.words import review as words
from firephase.words.names import percent, side_name

_BAR = 40


def analysis_json(analysis: Analysis) -> dict[str, Any]:
    """Returns the review with the keys that docs/review.md lists."""
    return {
        "chances": [{"entry": entry, "steel": chance} for entry, chance in analysis.graph],
        "luck": {side.value: analysis.luck(side) for side in Side},
        "play": {side.value: analysis.play(side) for side in Side},
        "mistakes": [
            {
                "entry": mistake.decision.entry,
                "side": mistake.decision.side.value,
                "turn": mistake.decision.before.turn,
                "cost": mistake.cost,
                "played": to_builtins(mistake.decision.order),
                "better": to_builtins(mistake.better),
                "reason": words.reason(mistake),
            }
            for mistake in analysis.mistakes
        ],
    }


def analysis_lines(analysis: Analysis) -> list[str]:
    """Returns the chance as each side's turn began, then luck and play, then the mistakes."""
    lines = [_("Steel's chance to win, as measured between bots:")]
    lines.append(_row(_("At the start"), analysis.graph[0][1]))
    for decision in analysis.decisions:
        before, after = decision.before, decision.after
        if after.result or (after.side is not before.side and not before.preparing):
            label = _("After turn {turn}, {side}").format(
                turn=before.turn, side=side_name(before.side)
            )
            lines.append(_row(label, analysis.chances[decision.done]))
    lines += ["", _("Points of win chance") + ":"]
    lines += ("  " + words.luck_and_play(analysis, side) for side in Side)
    lines += ["", _("Costliest decisions") + ":"]
    for mistake in analysis.mistakes:
        battle = mistake.decision.before
        lines += [
            "  " + words.mistake_heading(mistake),
            "    "
            + _("Played: {order}").format(order=words.order_words(battle, mistake.decision.order)),
            "    " + _("Better: {order}").format(order=words.order_words(battle, mistake.better)),
            "    " + words.reason(mistake),
        ]
    return lines if analysis.mistakes else [*lines, "  " + _("No decision was costly.")]


def _row(label: str, chance: float) -> str:
    return f"  {label:24}{percent(chance):>5} {'#' * round(chance * _BAR):.<{_BAR}}"

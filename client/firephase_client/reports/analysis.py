"""What `analyse` prints."""

from textwrap import wrap
from typing import Any

from msgspec import to_builtins

from firephase.analysis.review.analysis import Analysis
from firephase.locales import _
from firephase.rules.model.units import Side
from firephase.words import mistakes as words
from firephase.words.names import percent, side_name

_BAR = 40
_WIDTH, _INDENT = 79, "    "


def analysis_json(analysis: Analysis, offset: int = 0) -> dict[str, Any]:
    """Returns the review with the keys that docs/review.md lists.

    With a chapter's `offset`, the entries are numbered as in its campaign's record.
    """
    return {
        "chances": [{"entry": offset + n, "steel": chance} for n, chance in analysis.graph],
        "luck": {side.value: analysis.luck(side) for side in Side},
        "play": {side.value: analysis.play(side) for side in Side},
        "account": {
            side.value: [
                {"part": part.heading.value, "change": part.change, "mistakes": len(part.mistakes)}
                for part in analysis.account(side)
            ]
            for side in Side
        },
        "mistakes": [
            {
                "entry": offset + mistake.decision.entry,
                "side": mistake.decision.side.value,
                "turn": mistake.decision.before.turn,
                "unit": mistake.unit,
                "kind": mistake.kind.value,
                "cost": mistake.cost,
                "played": to_builtins(mistake.decision.order),
                "better": to_builtins(mistake.better),
                "reason": words.reason(mistake),
            }
            for mistake in analysis.mistakes
        ],
        "verdict": " ".join(words.verdict_words(analysis)),
    }


def analysis_lines(analysis: Analysis) -> list[str]:
    """Returns the chance after each turn, each side's account, the mistakes and the verdict."""
    lines = [_("Steel's chance to win, as measured between bots:")]
    lines.append(_row(_("At the start"), analysis.graph[0][1]))
    for decision in analysis.decisions:
        before, after = decision.before, decision.after
        if after.result or (after.side is not before.side and not before.preparing):
            label = _("After turn {turn}, {side}").format(
                turn=before.turn, side=side_name(before.side)
            )
            lines.append(_row(label, analysis.chances[decision.done]))
    for side in (analysis.pupil, analysis.pupil.enemy):
        title, luck, play, rows = words.account_words(analysis, side)
        lines += ["", title, f"  {luck}", f"  {play}"]
        lines += (f"{row.figure:>7} {row.words}" for row in rows)
    lines += ["", _("Costliest decisions") + ":"]
    for mistake in analysis.mistakes:
        lines.append(f"  {words.heading(mistake)}: {words.kind_name(mistake.kind)}")
        for told in (words.played_words, words.better_words, words.reason):
            lines += wrap(told(mistake), _WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT)
    if not analysis.mistakes:
        lines.append("  " + _("No costly decision was found."))
    verdict = wrap(" ".join(words.verdict_words(analysis)), _WIDTH)
    return [*lines, "", *verdict] if verdict else lines


def _row(label: str, chance: float) -> str:
    return f"  {label:24}{percent(chance):>5} {'#' * round(chance * _BAR):.<{_BAR}}"

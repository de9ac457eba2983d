"""How a battle went: the outcome, the losses, and each side's luck."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from firephase.analysis.luck import Luck, luck
from firephase.locales import _
from firephase.protocol.log import Log
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Side
from firephase.rules.victory import losses
from firephase.words.names import loss_name, named, player_name, side_name
from firephase.words.narration import outcome
from firephase_client.ui.kit.widgets.text_view import Writer
from firephase_client.ui.pages.mission import forces
from firephase_client.ui.text import Line, Span, beside, paragraph, rule
from firephase_client.user.hints_taken import hints_taken

_HALF_BAR = 7


def result_tabs(log: Log, reader: Side | None = None) -> dict[str, Writer]:
    """Returns a `Reader`'s tabs. The verdict is worded for the side that reads it, if any."""
    shots = list(luck(log.start, (entry.events for entry in log.entries)))
    return {
        _("Result"): partial(_summary, log, shots, reader),
        _("Luck"): partial(_luck, log.battle, shots),
        _("Forces"): partial(forces, log.battle),
    }


def _summary(log: Log, shots: Sequence[Luck], reader: Side | None, width: int) -> list[Line]:
    battle, half = log.battle, width // 2
    verdict = outcome(battle, battle.result) if battle.result else _("The battle is not finished.")
    if reader and battle.result and battle.result.winner:
        word = _("VICTORY.") if battle.result.winner is reader else _("DEFEAT.")
        verdict = f"{word} {verdict}"
    empire, steel = (_side(log, side, shots, half - 2) for side in Side)
    return [
        *paragraph(f" {verdict} ", width, "chosen"),
        [],
        *beside(empire, half, steel),
        *_hints(log, width),
        [],
        *paragraph(
            _("The log's last hash. If both players see the same one, they saw the same battle."),
            width,
            "dim",
        ),
        [Span(log.last.hash, "dim")],
    ]


def _hints(log: Log, width: int) -> list[Line]:
    if not (n := hints_taken(log)):
        return []
    return [[], *paragraph(_("Hints were used: {n}.").format(n=n), width, "warn")]


def _side(log: Log, side: Side, shots: Sequence[Luck], width: int) -> list[Line]:
    battle = log.battle
    player = player_name(log.seats[side].name) if side in log.seats else ""
    dealt, expected = _totals([shot for shot in shots if shot.side is side])
    out = Counter((named(unit.type.name), loss_name(unit, side)) for unit in losses(battle, side))
    listed = [f"{name}{f' ×{n}' if n > 1 else ''}: {state}" for (name, state), n in out.items()]
    words = _("Damage dealt: {dealt}, expected {expected:.1f}")
    return [
        [Span(f"{side_name(side)}: {player}", f"title {side}-text")],
        [Span(_("Points: {n}").format(n=battle.points(side)))],
        *paragraph(words.format(dealt=dealt, expected=expected), width),
        rule(width, _("Losses: {n}").format(n=out.total())),
        *(line for loss in listed for line in paragraph(loss, width, hang=2)),
    ]


def _luck(battle: Battle, shots: Sequence[Luck], width: int) -> list[Line]:
    words = _(
        "Damage dealt to the enemy / what the exact odds expected. A bar to the right is good luck."
    )
    turns = range(1, battle.turn + 1)
    rows = {str(turn): [shot for shot in shots if shot.turn == turn] for turn in turns} | {
        _("All"): list(shots)
    }
    lines = [*paragraph(words, width, "dim"), []]
    lines.append(
        [
            Span(_("Turn").ljust(6), "dim"),
            *(Span(f"{side_name(side):33}", f"{side}-text") for side in Side),
        ]
    )
    for label, fired in rows.items():
        cells = (
            span for side in Side for span in _swing([shot for shot in fired if shot.side is side])
        )
        lines.append([Span(f"{label:6}", "dim"), *cells])
    return lines


def _swing(shots: Sequence[Luck]) -> Line:
    dealt, expected = _totals(shots)
    length = min(_HALF_BAR, round(abs(dealt - expected) * 1.5))
    worse, better = (0, length) if dealt > expected else (length, 0)
    return [
        Span(f"{dealt:3} /{expected:5.1f} {dealt - expected:+5.1f} "),
        Span(("█" * worse).rjust(_HALF_BAR), "bad"),
        Span("│", "rule"),
        Span(("█" * better).ljust(_HALF_BAR + 1), "good"),
    ]


def _totals(shots: Sequence[Luck]) -> tuple[int, float]:
    return sum(shot.dealt for shot in shots), float(sum(shot.expected for shot in shots))

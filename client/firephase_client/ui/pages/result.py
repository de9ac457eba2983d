"""How a battle went: the outcome, the losses, and each side's luck."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from time import monotonic

from firephase.analysis.review import may_review
from firephase.analysis.review.decisions import Decision, decisions
from firephase.analysis.review.outcomes import steels_lucks
from firephase.locales import _
from firephase.protocol.log import Log
from firephase.rules.model.units import Side
from firephase.rules.victory import losses
from firephase.words.names import loss_name, named, percent, player_name, side_name
from firephase.words.narration import outcome
from firephase.words.review import luck_words
from firephase_client.play.notes import hints_taken
from firephase_client.ui.kit.reader import Reader
from firephase_client.ui.kit.widgets.text_view import Writer
from firephase_client.ui.pages.mission import forces
from firephase_client.ui.text import Line, Span, beside, paragraph, rule

_HALF_BAR = 20  # columns, which stand for half of the whole chance to win
_SLICE = 0.1  # seconds of counting between two repaints


class LuckCount:
    """Steel's luck in each turn, as the review counts it. A long battle takes seconds."""

    def __init__(self, log: Log) -> None:
        self.by_turn = defaultdict[int, float](float)
        self.done = 0.0  # the share of the log that is counted
        self._lucks, self._entries = _lucks(log), len(log.entries)

    @property
    def complete(self) -> bool:
        return self.done == 1

    def total(self, side: Side) -> float:
        return sum(self.by_turn.values()) * (1 if side is Side.STEEL else -1)

    def count_on(self) -> None:
        """Counts for a moment. It is called again until the count is complete."""
        until = monotonic() + _SLICE
        for decision, luck in self._lucks:
            self.by_turn[decision.before.turn] += luck
            if monotonic() > until:
                self.done = decision.done / (self._entries + 1)
                return
        self.done = 1


def _lucks(log: Log) -> Iterator[tuple[Decision, float]]:
    taken = list(decisions(log))
    yield from zip(taken, steels_lucks(taken), strict=True)


class ResultPage(Reader):
    """It opens at once, and counts the luck while it is read."""

    def __init__(self, log: Log, reader: Side | None = None, exits: Mapping[str, str] = {}) -> None:
        self._luck = LuckCount(log) if may_review(log) else None
        super().__init__(result_tabs(log, reader, self._luck), exits)

    def on_mount(self) -> None:
        self.run_worker(self._count_luck())

    async def _count_luck(self) -> None:
        while self._luck and not self._luck.complete:
            await asyncio.to_thread(self._luck.count_on)
            self._view.rewrite()


def result_tabs(
    log: Log, reader: Side | None = None, luck: LuckCount | None = None
) -> dict[str, Writer]:
    """Returns a `Reader`'s tabs. The verdict is worded for the side that reads it, if any."""
    return {
        _("Result"): partial(_summary, log, luck, reader),
        **({_("Luck"): partial(_luck_by_turn, luck)} if luck else {}),
        _("Forces"): partial(forces, log.battle),
    }


def _summary(log: Log, luck: LuckCount | None, reader: Side | None, width: int) -> list[Line]:
    battle, half = log.battle, width // 2
    verdict = outcome(battle, battle.result) if battle.result else _("The battle is not finished.")
    empire, steel = (_side(log, side, half - 2) for side in Side)
    return [
        *verdict_lines(verdict, battle.result.winner if battle.result else None, reader, width),
        *(_luck_lines(luck, reader, width) if luck else []),
        [],
        *beside(empire, half, steel),
        *hints_lines(log, width),
    ]


def verdict_lines(verdict: str, winner: Side | None, reader: Side | None, width: int) -> list[Line]:
    """Sets the verdict out as a banner, after what it means for the side that reads it."""
    if reader and winner:
        verdict = (_("VICTORY.") if winner is reader else _("DEFEAT.")) + f" {verdict}"
    return paragraph(f" {verdict} ", width, "chosen")


def hints_lines(log: Log, width: int) -> list[Line]:
    if not (n := hints_taken(log)):
        return []
    return [[], *paragraph(_("Hints were used: {n}.").format(n=n), width, "warn")]


def _side(log: Log, side: Side, width: int) -> list[Line]:
    battle = log.battle
    player = player_name(log.seats[side].name) if side in log.seats else ""
    out = Counter((named(unit.type.name), loss_name(unit, side)) for unit in losses(battle, side))
    listed = [f"{name}{f' ×{n}' if n > 1 else ''}: {state}" for (name, state), n in out.items()]
    return [
        [Span(f"{side_name(side)}: {player}", f"title {side}-text")],
        [Span(_("Points: {n}").format(n=battle.points(side)))],
        rule(width, _("Losses: {n}").format(n=out.total())),
        *(line for loss in listed for line in paragraph(loss, width, hang=2)),
    ]


def _luck_lines(luck: LuckCount, reader: Side | None, width: int) -> list[Line]:
    """One side's luck mirrors the other's, so it tells the reader's, or else the lucky side's."""
    if not luck.complete:
        return paragraph(
            _("Counting the luck: {done}").format(done=percent(luck.done)), width, "dim"
        )
    side = reader or max(Side, key=luck.total)
    return paragraph(luck_words(luck.total(side), None if reader else side), width)


def _luck_by_turn(luck: LuckCount, width: int) -> list[Line]:
    if not luck.complete:
        return _luck_lines(luck, None, width)
    words = _(
        "The points of win chance, out of 100, that the dice gave a side beyond the average roll. "
        "A roll counts by what hung on it. The review gives the same total."
    )
    rows = {str(turn): gain for turn, gain in luck.by_turn.items()}
    rows[_("All")] = luck.total(Side.STEEL)
    heads = [
        Span(_("Turn").ljust(6), "dim"),
        Span(side_name(Side.EMPIRE).rjust(_HALF_BAR + 5) + " ", "empire-text"),
        Span(" " + side_name(Side.STEEL), "steel-text"),
    ]
    swings = ([Span(f"{label:6}", "dim"), *_swing(gain)] for label, gain in rows.items())
    return [*paragraph(words, width, "dim"), [], heads, *swings]


def _swing(steels_gain: float) -> Line:
    """Draws a bar towards the side that the dice favoured."""
    gain = abs(steels_gain)
    bar = "█" * min(_HALF_BAR, round(gain * 2 * _HALF_BAR))
    empire = f"{100 * gain:+.0f} {bar}" if round(100 * steels_gain) < 0 else ""
    steel = f"{bar} {100 * gain:+.0f}" if round(100 * steels_gain) > 0 else ""
    return [
        Span(empire.rjust(_HALF_BAR + 5), "empire-text"),
        Span("│", "rule"),
        Span(steel, "steel-text"),
    ]

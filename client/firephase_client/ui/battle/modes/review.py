"""A replay with its review: the graph, each side's account, and its costliest decisions."""

import asyncio
from bisect import bisect_right
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial

from firephase.analysis.review.analysis import Analysis
from firephase.analysis.review.faults import OfAShot
from firephase.analysis.review.mistakes import Mistake
from firephase.locales import _
from firephase.protocol.entries import BEGUN
from firephase.rules.combat.targeting import Plan, plan_attack
from firephase.rules.combat.weapons import blockers_of
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import Side
from firephase.rules.movement.moving import plan_move
from firephase.rules.space.lines_of_fire import line_to
from firephase.words import mistakes as words
from firephase.words.names import percent, side_name
from firephase_client.keys import Action
from firephase_client.play.replay import Replay
from firephase_client.ui.battle.mode import KeyAction
from firephase_client.ui.battle.modes.replay import ReplayMode
from firephase_client.ui.map.marks import LINE, PATH, Mark, Marks
from firephase_client.ui.text import Line, Span, pad, paragraph, rule, wrap

_TALL = 30  # rows, from which the screen has room for the taller graph
_PLAYED, _BETTER = Mark("cut", PATH.sign), Mark("better", "»")
_BLOCKS = " ▁▂▃▄▅▆▇█"
_LABEL = 9  # columns


@dataclass(frozen=True)
class _MistakeLink:
    place: int  # in the review's list


class ReviewMode(ReplayMode):
    """Shows a replay with its graph, and adds the findings as they are worked out."""

    def __init__(self, replay: Replay, analysis: Analysis, chosen: Mistake | None = None) -> None:
        super().__init__(replay)
        self._analysis, self._going = analysis, asyncio.Event()
        self._going.set()
        self._chosen = chosen  # One end of a phase may stand for several mistakes.
        self._side = chosen.decision.side if chosen else analysis.pupil  # whose account is shown
        self._account_at = None if chosen else self._entry  # There it stands in for a mistake.

    @property
    def mistake(self) -> Mistake | None:
        """The one that comes next in the log, unless the shot before it is being looked at."""
        if self.replay.scene or self.cursor.unit or self._entry == self._account_at:
            return None
        here = [m for m in self._analysis.mistakes if m.decision.entry == self._entry + 1]
        return next((m for m in here if m is self._chosen), here[0] if here else None)

    async def run(self) -> None:
        """Looks at each decision in a thread, so that the keys stay quick."""

        async def analyse() -> None:
            steps = self._analysis.steps()
            while not self._analysis.complete and await self._going.wait():
                await asyncio.to_thread(next, steps, None)
                if self._analysis.complete or not self._analysis.looked_at % 8:
                    self.screen.repaint()

        await asyncio.gather(analyse(), super().run())

    def actions(self) -> list[KeyAction]:
        """The replay's, with its key for the review going through the mistakes."""
        actions = [listed for listed in super().actions() if listed.action is not Action.REVIEW]
        if self._analysis.mistakes:
            actions.append(KeyAction(Action.REVIEW, self._next_mistake, _("mistake"), urgent=True))
        if mistake := self.mistake:
            errands = [Action.TRY_AGAIN, *([Action.OWN_PUZZLE] if mistake.missed_kill else [])]
            actions += (KeyAction(e, partial(self.screen.close, e), urgent=True) for e in errands)
        other = _("summary") if mistake else side_name(self._side.enemy)
        actions.append(KeyAction(Action.OTHER_SIDE, self._change_sides, other, urgent=True))
        if not self._analysis.complete:
            going = self._going.is_set()
            toggle = self._going.clear if going else self._going.set
            label = _("stop") if going else _("go on")
            actions.append(KeyAction(Action.STOP_REVIEW, toggle, label, urgent=True))
        return actions

    def follow_link(self, link: Hashable) -> None:
        """A column of the graph, or a mistake in the list."""
        if isinstance(link, _MistakeLink):
            self._show(self._analysis.mistakes[link.place])
        elif not self.hover_link(link):
            super().follow_link(link)

    def hover_link(self, link: Hashable) -> bool:
        """Moves the replay to the column of the graph that is pointed at."""
        if isinstance(link, EntryLink):
            self.replay.go_to_entry(link.entry)
        return isinstance(link, EntryLink)

    def marks(self) -> Marks:
        """At a mistake, marks the order that was given, the better one and any lost shot."""
        if not (mistake := self.mistake):
            return super().marks()
        battle, marks = mistake.decision.before, dict[Cell, Mark]()
        if isinstance(fault := mistake.faults[0], OfAShot):
            marks = dict.fromkeys(_line_of(fault.better.plan, battle), LINE)
        for decision in mistake.orders:
            marks |= _order_marks(decision.before, decision.order, _PLAYED)
        better = _order_marks(battle, mistake.better, _BETTER)
        return marks | (better or {battle.units[mistake.unit].at: _BETTER})

    def caption(self, width: int) -> list[Line]:
        """Draws the graph of the win chance under the log."""
        rows = 4 if self.screen.app.size.height >= _TALL else 2
        return graph_lines(self._analysis, self._entry, width, rows)

    def panel(self, width: int, height: int) -> list[Line]:
        """A mistake, or else the findings. A selected unit gets the replay's own panel."""
        if self.cursor.unit:
            return super().panel(width, height)
        mistake = self.mistake
        return mistake_lines(mistake, width, height) if mistake else self._findings(width, height)

    def guidance(self) -> Line:
        """How far the review has got, and then how to read it."""
        analysis = self._analysis
        if self.cursor.unit:
            return super().guidance()
        if not analysis.complete:
            done = percent(analysis.looked_at / len(analysis.decisions))
            told = _("Reviewing: {done}") if self._going.is_set() else _("Stopped at {done}")
            return [Span(told.format(done=done), "warn")]
        tip = _("{review} shows the next mistake; {play_on} plays on from here against a bot.")
        if self.mistake:
            tip = _("{try_again} lets you try it again; {review} shows the next mistake.")
        return [Span(self.keymap.fill(tip), "dim")]

    @property
    def _entry(self) -> int:
        """The last that is shown. The first frame stands for the seating too."""
        return max(self.replay.entries[-1].n, BEGUN)

    def _next_mistake(self) -> None:
        """Goes through those of the side whose account is shown, and then through its enemy's."""
        mistakes = sorted(self._analysis.mistakes, key=lambda m: m.decision.side is not self._side)
        own = (m for m in mistakes if m.decision.side is self._side)
        later = [m for m in own if m.decision.entry > self._entry]
        if shown := self.mistake:
            later = mistakes[[m is shown for m in mistakes].index(True) + 1 :]
        self._show((later or mistakes)[0])

    def _change_sides(self) -> None:
        self._side = self.mistake.decision.side if self.mistake else self._side.enemy
        self._account_at = self._entry
        self.replay.select(None)

    def _show(self, mistake: Mistake) -> None:
        self._chosen, self._account_at = mistake, None
        self.replay.go_to_entry(mistake.decision.entry - 1)
        self.replay.select(None)
        self.replay.look(self.cursor.point, mistake.decision.before.units[mistake.unit].at)

    def _findings(self, width: int, height: int) -> list[Line]:
        """The verdict and one side's account. A low panel drops details, and then the advice."""
        analysis = self._analysis
        steels = next(chance for entry, chance in reversed(analysis.graph) if entry <= self._entry)
        leader = Side.STEEL if steels >= 0.5 else Side.EMPIRE
        chance = _("To win: {side} {chance}").format(
            side=side_name(leader), chance=percent(max(steels, 1 - steels))
        )
        told = [paragraph(sentence, width, "warn") for sentence in words.verdict_words(analysis)]
        title, luck, play, rows = words.account_words(analysis, self._side)
        head = [[Span(chance, f"title {leader}-text")], *(told[0] if told else [])]
        head += [rule(width, title), *paragraph(luck, width), *paragraph(play, width)]
        whole = head + self._rows(rows, width)
        brief = head + self._rows([r._replace(words=r.words.split(",")[0]) for r in rows], width)
        advice = told[1] if told[1:] and self._side is analysis.pupil else []
        forms = (whole + advice, brief + advice, brief)
        return next((lines for lines in forms if len(lines) <= height), brief[-height:])

    def _rows(self, rows: list[words.AccountRow], width: int) -> list[Line]:
        places = {id(mistake): _MistakeLink(n) for n, mistake in enumerate(self._analysis.mistakes)}
        lines = []
        for figure, what, mistake in rows:
            ink, link = f"{self._side}-text" if mistake else "text", places.get(id(mistake))
            for n, text in enumerate(wrap(what, width - 4)):
                lines.append([Span(f"{'' if n else figure:>3} {text}", ink, link)])
        return lines


def mistake_lines(mistake: Mistake, width: int, height: int) -> list[Line]:
    """Tells of a mistake. A low panel has only the gravest fact, and drops the played order."""
    kind = words.kind_name(mistake.kind)
    head = [
        [Span(words.heading(mistake), f"title {mistake.decision.side}-text")],
        *paragraph(kind[0].upper() + kind[1:], width, "warn"),
    ]
    played = paragraph(f"{_PLAYED.sign} {words.played_words(mistake)}", width, "bad", 2)
    better = paragraph(f"{_BETTER.sign} {words.better_words(mistake)}", width, "good", 2)
    whole = paragraph(words.reason(mistake), width)
    brief = paragraph(words.reason(mistake._replace(faults=mistake.faults[:1])), width)
    forms = (head + played + better + reason for reason in (whole, brief))
    return next((lines for lines in forms if len(lines) <= height), head + better + brief)


def _line_of(plan: Plan, battle: Battle) -> list[Cell]:
    return [*line_to(battle, plan.attacker, plan.aim, blockers_of(battle, plan.weapon)), plan.aim]


def _order_marks(battle: Battle, order: o.Order, mark: Mark) -> dict[Cell, Mark]:
    """The way of a move, or the line of a shot with its targets."""
    cells: list[Cell] = []
    match order:
        case o.Move():
            cells = [pose.cell for pose in plan_move(battle, order).path[1:]]
        case o.Attack():
            plan = plan_attack(battle, order)
            cells = [*_line_of(plan, battle), *(shot.target.at for shot in plan.shots)]
        case o.Heal(_medic, patient):
            cells = [battle.units[patient].at]
        case o.BailOut(to=to) | o.StepAside(to):
            cells = [to]
    return dict.fromkeys(cells, mark)


@dataclass(frozen=True)
class EntryLink:
    """A link to the battle after the entry of this number."""

    entry: int


def graph_lines(analysis: Analysis, shown: int, width: int, rows: int) -> list[Line]:
    """Draws Steel's win chance as blocks, over the turns, the mistakes and the `shown` entry."""
    entries, chances = zip(*analysis.graph, strict=True)
    first, columns = entries[0], max(2, width - _LABEL - 1)
    step = max(1, entries[-1] - first) / (columns - 1)

    def column_of(entry: int) -> int:
        return max(0, min(columns - 1, round((entry - first) / step)))

    links = [EntryLink(first + round(x * step)) for x in range(columns)]
    heights = [round(chances[bisect_right(entries, link.entry) - 1] * rows * 8) for link in links]
    labels = {0: side_name(Side.STEEL), 1: percent(chances[bisect_right(entries, shown) - 1])}
    here, lines = column_of(shown), []
    for row in range(rows):
        floor = (rows - 1 - row) * 8
        line = [Span(pad(" " + labels.get(row, ""), _LABEL), "steel-text")]
        for x, (link, height) in enumerate(zip(links, heights, strict=True)):
            block = _BLOCKS[max(0, min(8, height - floor))]
            line.append(Span(block, "graph-here" if x == here else "graph", link))
        lines.append(line)

    axis = [Span(" ", "dim", link) for link in links]
    for decision in analysis.decisions:
        if (turn := decision.after.turn) != decision.before.turn:
            x = column_of(decision.done)
            axis[x] = Span(str(turn % 10), "dim", links[x])
    for mistake in analysis.mistakes:
        x = column_of(mistake.decision.entry - 1)
        x = min(columns - 1, x + axis[x].text.isdigit())
        axis[x] = Span("!", f"title {mistake.decision.side}-text", links[x])
    axis[here] = Span("^", "key", links[here])
    return [*lines, [Span(pad(" " + _("Turn"), _LABEL), "dim"), *axis]]

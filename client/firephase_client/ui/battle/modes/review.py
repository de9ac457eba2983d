"""A replay with its review: the graph, luck and play, and each side's costliest decisions."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial

from firephase.analysis.review.analysis import BEGUN, Analysis, Mistake
from firephase.locales import _
from firephase.rules.combat.targeting import plan_attack
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import Side
from firephase.rules.movement.moving import plan_move
from firephase.rules.space.sight import line_cells
from firephase.words import review as words
from firephase.words.names import percent, side_name
from firephase_client.keys import Action
from firephase_client.play.replay import Replay
from firephase_client.ui.battle.mode import KeyAction
from firephase_client.ui.battle.modes.replay import ReplayMode
from firephase_client.ui.battle.win_graph import EntryLink, graph_lines
from firephase_client.ui.map.marks import Mark, Marks
from firephase_client.ui.text import Line, Span, paragraph, rule

_GRAPH_ROWS = 4
_PLAYED, _BETTER = Mark("blocked", "x"), Mark("better", "+")


@dataclass(frozen=True)
class _MistakeLink:
    entry: int


class ReviewMode(ReplayMode):
    """The graph is there at once. The rest is worked out meanwhile, unless that is stopped."""

    rows_under_map = _GRAPH_ROWS + 2

    def __init__(self, replay: Replay, analysis: Analysis) -> None:
        super().__init__(replay)
        self._analysis, self._going = analysis, asyncio.Event()
        self._going.set()
        self._reasons: dict[int, str] = {}

    async def run(self) -> None:
        """Looks at each decision in a thread, so that the keys stay quick."""

        async def analyse() -> None:
            steps = self._analysis.steps()
            while not self._analysis.complete and await self._going.wait():
                await asyncio.to_thread(next, steps)
                if self._analysis.complete or not self._analysis.looked_at % 8:
                    self.screen.repaint()

        await asyncio.gather(analyse(), super().run())

    def actions(self) -> list[KeyAction]:
        """The replay's, with its key for the review going through the mistakes."""
        actions = [listed for listed in super().actions() if listed.action is not Action.REVIEW]
        if self._analysis.mistakes:
            actions.append(KeyAction(Action.REVIEW, self._next_mistake, _("mistake"), urgent=True))
        if not self._analysis.complete:
            going = self._going.is_set()
            toggle = self._going.clear if going else self._going.set
            label = _("stop") if going else _("go on")
            actions.append(KeyAction(Action.STOP_REVIEW, toggle, label, urgent=True))
        return actions

    def follow_link(self, link: Hashable) -> None:
        """A column of the graph, or a mistake in the list."""
        if isinstance(link, _MistakeLink):
            self._show(next(m for m in self._analysis.mistakes if m.decision.entry == link.entry))
        elif not self.hover_link(link):
            super().follow_link(link)

    def hover_link(self, link: Hashable) -> bool:
        """Pointing at the graph is enough to move the replay."""
        if isinstance(link, EntryLink):
            self.replay.go_to_entry(link.entry)
        return isinstance(link, EntryLink)

    def marks(self) -> Marks:
        """At a mistake, marks both the order that was given and the better one."""
        if not (mistake := self._mistake):
            return super().marks()
        battle = mistake.decision.before
        played = _order_marks(battle, mistake.decision.order, _PLAYED)
        return {**played, **_order_marks(battle, mistake.better, _BETTER)}

    def caption(self, width: int) -> list[Line]:
        """Draws the graph of the win chance under the log."""
        return graph_lines(self._analysis, self._entry, width, _GRAPH_ROWS)

    def panel(self, width: int, height: int) -> list[Line]:
        """A mistake, or else the findings. A selected unit gets the replay's own panel."""
        if self.cursor.unit:
            return super().panel(width, height)
        mistake = self._mistake
        lines = self._mistake_lines(mistake, width) if mistake else self._findings(width)
        return [*lines, *[[]] * (height - len(lines))]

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
        return [Span(self.keymap.fill(tip), "dim")]

    @property
    def _entry(self) -> int:
        """The last that is shown. The first frame stands for the seating too."""
        return max(self.replay.entries[-1].n, BEGUN)

    @property
    def _mistake(self) -> Mistake | None:
        """The one that comes next in the log, unless the shot before it is being looked at."""
        following = self._entry + 1
        here = (m for m in self._analysis.mistakes if m.decision.entry == following)
        return None if self.replay.scene or self.cursor.unit else next(here, None)

    def _next_mistake(self) -> None:
        mistakes, following = self._analysis.mistakes, self._entry + 1
        later = (m for m in mistakes if m.decision.entry >= following and m is not self._mistake)
        self._show(next(later, mistakes[0]))

    def _show(self, mistake: Mistake) -> None:
        self.replay.go_to_entry(mistake.decision.entry - 1)
        self.replay.select(None)
        battle = mistake.decision.before
        if unit := getattr(mistake.better, "unit", None) or (battle.choice and battle.choice.unit):
            self.replay.look(self.cursor.point, battle.units[unit].at)

    def _findings(self, width: int) -> list[Line]:
        analysis, shown = self._analysis, self._entry
        known = [chance for entry, chance in analysis.graph if entry <= shown]
        steels = known[-1] if known else analysis.graph[0][1]
        leader = Side.STEEL if steels >= 0.5 else Side.EMPIRE
        chance = _("To win: {side} {chance}")
        lines = [
            [
                Span(
                    chance.format(side=side_name(leader), chance=percent(max(steels, 1 - steels))),
                    f"title {leader}-text",
                )
            ],
            rule(width, _("Points of win chance")),
        ]
        for side in Side:
            lines += paragraph(words.luck_and_play(analysis, side), width, f"{side}-text", hang=2)
        lines.append(rule(width, _("Costliest decisions")))
        for mistake in analysis.mistakes:
            link, ink = _MistakeLink(mistake.decision.entry), f"{mistake.decision.side}-text"
            lines.append([Span(words.mistake_heading(mistake), ink, link)])
        if analysis.complete and not analysis.mistakes:
            lines += paragraph(_("No decision was costly."), width, "dim")
        return lines

    def _mistake_lines(self, mistake: Mistake, width: int) -> list[Line]:
        decision = mistake.decision
        if decision.entry not in self._reasons:
            self._reasons[decision.entry] = words.reason(mistake)
        told = partial(words.order_words, decision.before)
        return [
            [Span(words.mistake_heading(mistake), f"title {decision.side}-text")],
            *paragraph(
                "x " + _("Played: {order}").format(order=told(decision.order)), width, "bad", 2
            ),
            *paragraph(
                "+ " + _("Better: {order}").format(order=told(mistake.better)), width, "good", 2
            ),
            *paragraph(self._reasons[decision.entry], width),
        ]


def _order_marks(battle: Battle, order: o.Order, mark: Mark) -> dict[Cell, Mark]:
    """The way of a move, or the line of a shot with its targets."""
    cells: list[Cell] = []
    match order:
        case o.Move():
            cells = [pose.cell for pose in plan_move(battle, order).path[1:]]
        case o.Attack():
            plan = plan_attack(battle, order)
            line = line_cells(
                plan.attacker.at, plan.aim, battle.shape_at(plan.aim), battle.blockers
            )
            cells = [*line, plan.aim, *(shot.target.at for shot in plan.shots)]
        case o.Heal(_medic, patient):
            cells = [battle.units[patient].at]
        case o.BailOut(to=to) | o.StepAside(to):
            cells = [to]
    return dict.fromkeys(cells, mark)
